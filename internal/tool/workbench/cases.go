package workbench

import (
	"regexp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
)

// The cases of a Switch may give one name to values of several kinds, whose keys are then numbered.
// A packet has only one of them, so a report shows the bare name, as JSON does.

// keyAmong returns the key by which a report shows a field that stands among siblings.
func keyAmong(f *describe.Field, siblings []*describe.Field) string {
	if f.Cases == nil || f.Key == "" || f.Key == f.Name {
		return f.Key
	}
	// Another field of the name may be there too, unless it stands in other cases of the same Switch.
	excludesF := func(c describe.Case) bool { return c.On == f.Cases[0].On && !slices.Contains(f.Cases, c) }
	for _, s := range siblings {
		if s.Name == f.Name && s.Key != f.Key && (s.Key == f.Name || !slices.ContainsFunc(s.Cases, excludesF)) {
			return f.Key
		}
	}
	return f.Name
}

var (
	rowNumbers = regexp.MustCompile(`\[\d*\]`)
	keyNumbers = regexp.MustCompile(`#\d+`)
)

// ShownPath returns the path of something that was read, without the numbers of the cases of a Switch.
func (r *Report) ShownPath(path string) string {
	if r.Values == nil || !strings.Contains(path, "#") {
		return path
	}
	if r.cases == nil {
		r.cases = map[string]bool{}
		r.findCases(r.Values.Layout().Fields)
	}
	var shown strings.Builder
	from := 0
	for _, at := range keyNumbers.FindAllStringIndex(path, -1) {
		if r.cases[rowNumbers.ReplaceAllString(path[:at[1]], "")] {
			shown.WriteString(path[from:at[0]])
			from = at[1]
		}
	}
	return shown.String() + path[from:]
}

func (r *Report) findCases(fields []*describe.Field) {
	for _, f := range fields {
		if keyAmong(f, fields) != f.Key {
			r.cases[rowNumbers.ReplaceAllString(f.Path(), "")] = true
		}
		r.findCases(f.Fields)
	}
}
