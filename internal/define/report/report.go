// Package report collects diagnostics. It bounds their number and the work spent on
// suggestions, so that a file full of faults loads about as fast as a correct one.
package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

const (
	// Most is how many diagnostics of each severity a list keeps.
	Most = 10_000
	// hintWork bounds the letter pairs that the suggestions of one list compare.
	hintWork = 50_000_000
)

// List is a list of diagnostics. The zero value is empty.
type List struct {
	Diagnostics []schema.Diagnostic

	counts [schema.Error + 1]int
	work   int
}

// Add adds a diagnostic. The first one past [Most] is replaced by a notice that the rest are left out.
func (l *List) Add(file string, line int, severity schema.Severity, kind, format string, args ...any) {
	if l.Full(severity) {
		return
	}
	d := schema.Diagnostic{File: file, Line: line, Severity: severity, Kind: kind, Message: textfile.Escape(fmt.Sprintf(format, args...))}
	l.counts[severity]++
	if l.Full(severity) {
		d.Kind, d.Message = "too-many", fmt.Sprintf("there are more of these than the limit of %d, and the rest are left out", Most)
	}
	l.Diagnostics = append(l.Diagnostics, d)
}

// Full reports whether the list takes no more diagnostics of a severity.
func (l *List) Full(severity schema.Severity) bool { return l.counts[severity] > Most }

// Count returns how many diagnostics of a severity the list holds.
func (l *List) Count(severity schema.Severity) int { return l.counts[severity] }

// Hint is like [suggest.Hint], but gives no suggestion once the list has used up hintWork.
func (l *List) Hint(name string, known iter.Seq[string]) string {
	if l.work > hintWork {
		return ""
	}
	return suggest.Hint(name, func(yield func(string) bool) {
		for candidate := range known {
			l.work += 100 + min(len(name), 128)*min(len(candidate), 128)
			if l.work > hintWork || !yield(candidate) {
				return
			}
		}
	})
}

// Quoted is text from a file. It prints in quotes, shortened and with control
// characters escaped.
type Quoted string

func (q Quoted) String() string { return strconv.Quote(textfile.Clip(string(q))) }

// Sort orders diagnostics by file and line, and otherwise keeps their order.
func Sort(diagnostics []schema.Diagnostic) {
	slices.SortStableFunc(diagnostics, func(a, b schema.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}
