package parser

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// maxFaults is how many faults are reported for one file.
const maxFaults = 100

// ErrLimit matches the error for a file that is past [MaxFileSize], [MaxDepth] or [MaxAttrs].
var ErrLimit = errors.New("limit exceeded")

// SyntaxError is a fault in the markup of a file.
type SyntaxError struct {
	File string
	// Line counts from 1. For a fault inside a tag, it is the line where the tag starts.
	Line    int
	Message string

	cause error
}

// Error returns "file:line: message" on one line, with any invisible characters escaped.
func (e *SyntaxError) Error() string {
	return textfile.Escape(fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message))
}

// Unwrap returns [ErrLimit] if the fault is an exceeded limit, and otherwise nil.
func (e *SyntaxError) Unwrap() error { return e.cause }

// fileError is an error about a whole file, which has no line.
func fileError(file string, err error) error {
	return textfile.OneLine(fmt.Errorf("%s: %w", file, err))
}

func tooLarge(file string) error {
	message := fmt.Sprintf("the file is larger than the limit of %d MiB", MaxFileSize>>20)
	return errors.Join(&SyntaxError{File: file, Line: 1, Message: message, cause: ErrLimit})
}

// report records a fault after which the scan can go on.
func (s *scanner) report(line int, format string, args ...any) {
	if len(s.faults) == maxFaults {
		s.fail(line, "more than %d faults; the rest of the file is not checked", maxFaults)
		return
	}
	s.record(line, nil, fmt.Sprintf(format, args...))
}

// fail records a fault and ends the scan.
func (s *scanner) fail(line int, format string, args ...any) {
	s.record(line, nil, fmt.Sprintf(format, args...))
	s.stopped = true
}

// failLimit ends the scan at an element that is past a limit. The format takes its name and the limit.
func (s *scanner) failLimit(format string, limit int) {
	message := fmt.Sprintf(format, clip(s.element.Name), limit)
	s.record(s.element.Line, ErrLimit, message)
	s.stopped = true
}

func (s *scanner) record(line int, cause error, message string) {
	if !s.stopped {
		s.faults = append(s.faults, &SyntaxError{File: s.file, Line: line, Message: message, cause: cause})
	}
}

// found describes what stands at the current position, for a message that says what was expected there.
func (s *scanner) found() string {
	rest := s.src[s.pos:]
	r, _ := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return "the end of the file (EOF)"
	case r == 0:
		return foundNUL
	case strings.HasPrefix(rest, conflictMarker):
		return "a merge conflict marker"
	case isCurlyQuote(r):
		return fmt.Sprintf("the curly quote %c (only straight quotes work)", r)
	}
	return fmt.Sprintf("%q", r)
}

const (
	conflictMarker = "<<<<<<<"
	foundNUL       = "a NUL byte (the file is damaged, binary, or UTF-16 without a byte order mark)"
)

func clip(text string) string { return textfile.Clip(text) }
