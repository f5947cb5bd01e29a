package command

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// complain prints an error. Its text may come from a file, a packet or an argument, so it is escaped.
func complain(stderr io.Writer, err error) {
	lines := linesOf(err)
	for i, line := range lines {
		lines[i] = textfile.Escape(line)
	}
	fmt.Fprintf(stderr, "packetstruct: %s\n", strings.Join(lines, "\n"))
}

// linesOf cuts a message into lines. Only a list of errors has several. In any other
// message a line break comes from the user's text, and must not start a line.
//
//nolint:errorlint // The lines follow the shape of the error itself, not what it wraps.
func linesOf(err error) []string {
	switch err := err.(type) {
	case usageError:
		return linesOf(err.error)
	case *builder.LoadError:
		return strings.Split(err.Error(), "\n")
	case interface{ Unwrap() []error }:
		if parts := err.Unwrap(); errors.Join(parts...).Error() == err.(error).Error() {
			var lines []string
			for _, part := range parts {
				lines = append(lines, linesOf(part)...)
			}
			return lines
		}
	}
	return []string{err.Error()}
}
