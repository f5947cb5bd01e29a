package command

import (
	"os"

	"golang.org/x/sys/windows"
)

// endOfInput is the keys that end standard input.
const endOfInput = "Ctrl-Z and Enter"

// enableEscapes makes a console obey escape sequences, and reports whether it does.
func enableEscapes(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
