package inspect

import (
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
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

type definitionsRequest struct {
	Set int `json:"set"`
	// Known is the revision that the page has.
	Known string `json:"known"`
}

// definitionsReply describes a set. If the page already has its revision, it holds nothing else.
type definitionsReply struct {
	Revision string               `json:"revision"`
	Watching []string             `json:"watching,omitempty"`
	Structs  []listing.Entry      `json:"structs,omitempty"`
	Faults   []diagnostic         `json:"faults,omitempty"`
	Warnings []builder.Diagnostic `json:"warnings,omitempty"`
}

// definitions is what the page polls, and the only call that looks at the files again.
func (s *Server) definitions(r definitionsRequest) (*definitionsReply, error) {
	w, err := s.set(r.Set)
	if err != nil {
		return nil, err
	}
	w.refresh()
	if w.revision == r.Known {
		return &definitionsReply{Revision: w.revision}, nil
	}
	structs := listing.List(w.sb, listing.Filter{})
	return &definitionsReply{w.revision, w.Watch, structs, w.faults, w.warnings}, nil
}
