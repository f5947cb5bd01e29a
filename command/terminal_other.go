//go:build !windows

package command

import "os"

// endOfInput is the keys that end standard input.
const endOfInput = "Ctrl-D"

// enableEscapes reports whether a terminal obeys escape sequences. Only Windows has to be asked.
func enableEscapes(*os.File) bool { return true }
