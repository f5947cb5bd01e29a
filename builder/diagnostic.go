package builder

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/lint"
	"git.sharkk.net/eq2go/packetstruct/internal/define/loader"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// Severity says how much a [Diagnostic] matters.
type Severity string

// The severities.
const (
	// SeverityNote marks a harmless slip.
	SeverityNote Severity = "note"
	// SeverityWarning marks a definition that loads, but does less than it says.
	SeverityWarning Severity = "warning"
	// SeverityError marks a fault that fails the load.
	SeverityError Severity = "error"
)

// Diagnostic is one finding about a definition.
type Diagnostic struct {
	File string `json:"file"`
	// Line counts from 1. It is 0 for a file that could not be read.
	Line     int      `json:"line"`
	Severity Severity `json:"severity"`
	// Kind is a stable name for the kind of fault, such as "dangling-condition".
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// String returns "file:line: severity: message [kind]". That is always one line, because
// line breaks and other invisible characters are escaped.
func (d Diagnostic) String() string {
	place := d.File
	if d.Line > 0 {
		place = fmt.Sprintf("%s:%d", d.File, d.Line)
	}
	return textfile.Escape(fmt.Sprintf("%s: %s: %s [%s]", place, d.Severity, d.Message, d.Kind))
}

func export(found []schema.Diagnostic) []Diagnostic {
	severities := [...]Severity{schema.Note: SeverityNote, schema.Warning: SeverityWarning, schema.Error: SeverityError}
	var list []Diagnostic
	for _, d := range found {
		list = append(list, Diagnostic{d.File, d.Line, severities[d.Severity], d.Kind, d.Message})
	}
	return list
}

// LoadError is the error of a load. It matches [ErrLimit] if something was refused for
// its size, and the error of any file that could not be read, such as [io/fs.ErrNotExist].
type LoadError struct {
	// Diagnostics holds all that the load found, by file and line: at least one
	// error, and any warnings and notes.
	Diagnostics []Diagnostic

	causes []error
}

func newLoadError(draft *catalog.Draft, files []loader.File, result loader.Result) *LoadError {
	found := result.Diagnostics
	if !result.Partial { // With structs missing, the linter would raise false alarms.
		for _, d := range lint.Findings(draft.Finish()) {
			if slices.ContainsFunc(files, func(f loader.File) bool { return f.Name == d.File }) {
				found = append(found, d)
			}
		}
	}
	report.Sort(found)
	return &LoadError{export(found), result.Causes}
}

// Error lists the diagnostics that are errors, one a line.
func (e *LoadError) Error() string {
	var lines []string
	for _, d := range e.Diagnostics {
		if d.Severity == SeverityError {
			lines = append(lines, d.String())
		}
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the errors that e matches.
func (e *LoadError) Unwrap() []error { return e.causes }
