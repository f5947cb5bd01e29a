package inspect

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

const (
	maxFaults  = 20  // the most errors that are shown at once
	maxLineLen = 400 // in bytes
	// maxEndTags is how many lines after its last field a struct's end tag is looked for.
	maxEndTags = 32
)

// sourceLine is a line of XML with the diagnostics that point at it.
type sourceLine struct {
	Number   int      `json:"number"`
	Text     string   `json:"text"`
	Messages []string `json:"messages,omitempty"`
}

// diagnostic is an error with the lines around it.
type diagnostic struct {
	builder.Diagnostic
	Excerpt []sourceLine `json:"excerpt"`
}

func withExcerpts(faults []builder.Diagnostic, t texts) (list []diagnostic) {
	for _, d := range faults[:min(len(faults), maxFaults)] {
		list = append(list, diagnostic{d, excerpt(t.lines(d.File), d.Line-1, d.Line+1)})
	}
	return list
}

// excerpt returns those of the lines from first to last that exist.
func excerpt(lines []string, first, last int) []sourceLine {
	list := []sourceLine{}
	for n := max(first, 1); n <= min(last, len(lines)); n++ {
		text := lines[n-1]
		if len(text) > maxLineLen {
			text = strings.ToValidUTF8(text[:maxLineLen], "") + "…"
		}
		list = append(list, sourceLine{Number: n, Text: textfile.Escape(strings.ReplaceAll(text, "\t", "  "))})
	}
	return list
}

// place is a line of a file.
type place struct {
	file string
	line int
}

func (w *watchedSet) warningsByPlace() map[place][]string {
	byPlace := map[place][]string{}
	for _, d := range w.warnings {
		at := place{d.File, d.Line}
		byPlace[at] = append(byPlace[at], d.Message+" ["+d.Kind+"]")
	}
	return byPlace
}

// sourceOf returns the XML of a definition, with its warnings in place.
func (w *watchedSet) sourceOf(s *describe.Variant, warnings map[place][]string) []sourceLine {
	last := s.LastLine
	lines := w.texts.lines(s.File)
	for n := last; n <= min(last+maxEndTags, len(lines)); n++ {
		if strings.Contains(strings.ToLower(lines[n-1]), "</struct") {
			last = n
			break
		}
	}
	source := excerpt(lines, s.Line, last)
	for i := range source {
		source[i].Messages = warnings[place{s.File, source[i].Number}]
	}
	return source
}

// definitionText is the XML of one definition.
type definitionText struct {
	File   string       `json:"file"`
	Source []sourceLine `json:"source"`
}

// substructsOf returns the XML of each other definition that has a field in a layout.
func (w *watchedSet) substructsOf(l *describe.Layout, warnings map[place][]string) (list []definitionText) {
	shown := []describe.Variant{l.Variant}
	var visit func([]*describe.Field)
	visit = func(fields []*describe.Field) {
		for _, f := range fields {
			defines := func(v describe.Variant) bool { return v.File == f.File && v.Line <= f.Line && f.Line <= v.LastLine }
			if f.Struct != "" && !slices.ContainsFunc(shown, defines) {
				variants := w.sb.Variants(f.Struct)
				if i := slices.IndexFunc(variants, defines); i >= 0 {
					shown = append(shown, variants[i])
					list = append(list, definitionText{f.File, w.sourceOf(&variants[i], warnings)})
				}
			}
			visit(f.Fields)
		}
	}
	visit(l.Fields)
	return list
}

// alertsOf returns one line about the warnings in the XML of a view, if it has any. The
// line quotes the warning that came last, since that is likely the user's own slip.
func (w *watchedSet) alertsOf(v *view) []string {
	shown := map[place]bool{}
	for _, text := range append([]definitionText{{v.File, v.Source}}, v.Substructs...) {
		for _, line := range text.Source {
			shown[place{text.File, line.Number}] = true
		}
	}
	own := slices.DeleteFunc(slices.Clone(w.warnings), func(d builder.Diagnostic) bool { return !shown[place{d.File, d.Line}] })
	if len(own) == 0 {
		return nil
	}
	d := slices.MaxFunc(own, func(a, b builder.Diagnostic) int { return cmp.Compare(w.firstSeen[a.Message], w.firstSeen[b.Message]) })
	if v.Outcome == workbench.Exact && w.firstSeen[d.Message] == 1 {
		return nil // The warning was there from the start, and does this packet no harm.
	}
	alert := fmt.Sprintf("%s:%d: %s", filepath.Base(d.File), d.Line, d.Message)
	if len(own) > 1 {
		alert += " (and " + workbench.Count(len(own)-1, "other warning") + ")"
	}
	return []string{textfile.Escape(alert)}
}
