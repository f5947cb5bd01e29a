package fix

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// These patterns need not reject anything, because the parser has already accepted the text.
const (
	space  = `\s\v\x{85}\pZ\x{200b}\x{feff}`
	quoted = `"[^"]*"|'[^']*'`
)

var (
	markup    = regexp.MustCompile(`(?s)<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>|<(?:` + quoted + `|[^>"'])*>`)
	attribute = regexp.MustCompile(`([^` + space + `<="']+)[` + space + `]*=[` + space + `]*(` + quoted + `|[^` + space + `>]+)`)
)

// file is a definition file on its way to being mended.
type file struct {
	name     string
	original []byte
	current  []byte
	mends    int

	text string // current, decoded
	tags []span // its start tags; nil until they are needed
}

type span struct{ start, end int }

// edit replaces the name or the value of one attribute.
type edit struct {
	span
	text      string
	tag, attr int
	isName    bool
}

// probe returns the file with its line breaks moved, so that start tag i is the only one on
// line i+2. The line of a loader's note then identifies its tag, even in a one-line file.
func (f *file) probe() []byte {
	if f.tags == nil {
		f.text = textfile.Decode(f.current)
		for _, at := range markup.FindAllStringIndex(f.text, -1) {
			if c := f.text[at[0]+1]; c != '!' && c != '?' && c != '/' {
				f.tags = append(f.tags, span{at[0], at[1]})
			}
		}
	}
	oneLine := strings.NewReplacer("\r", " ", "\n", " ")
	var probe bytes.Buffer
	done := 0
	for _, tag := range f.tags {
		probe.WriteString(oneLine.Replace(f.text[done:tag.start]))
		probe.WriteByte('\n')
		done = tag.start
	}
	probe.WriteString(oneLine.Replace(f.text[done:]))
	return probe.Bytes()
}

// mend acts on the notes about the probe, and returns the number of edits.
func (f *file) mend(notes []schema.Diagnostic) (int, error) {
	var edits []edit
	for _, note := range notes {
		if e, ok := f.editFor(note); ok {
			edits = append(edits, e)
		}
	}
	if len(edits) == 0 {
		return 0, nil
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	edits = slices.Compact(edits) // A file that is loaded twice has each note twice.

	var text strings.Builder
	done := 0
	for _, e := range edits {
		text.WriteString(f.text[done:e.start])
		text.WriteString(e.text)
		done = e.end
	}
	text.WriteString(f.text[done:])
	if err := crossCheck(f.text, text.String(), edits); err != nil {
		return 0, err
	}

	encoding := textfile.Detect(f.current)
	if again, err := encoding.Encode(f.text); err != nil || !bytes.Equal(again, f.current) {
		return 0, errors.New("its encoding is broken, so saving it would change other text")
	}
	mended, err := encoding.Encode(text.String())
	f.current, f.tags = mended, nil
	f.mends += len(edits)
	return len(edits), err
}

// editFor returns the edit that a note calls for. The message of a note starts with the
// attribute's name. A note about letter case also ends with the usual spelling.
func (f *file) editFor(note schema.Diagnostic) (edit, bool) {
	e := edit{tag: note.Line - 2, isName: note.Kind == "attribute-case"}
	if note.File != f.name || !e.isName && note.Kind != "padded-number" || e.tag < 0 || e.tag >= len(f.tags) {
		return e, false
	}
	words, start := strings.Fields(note.Message), f.tags[e.tag].start
	tag := f.text[start:f.tags[e.tag].end]
	attrs := attribute.FindAllStringSubmatchIndex(tag, -1)
	isIt := func(at []int) bool { return strings.EqualFold(tag[at[2]:at[3]], words[0]) }
	e.attr = slices.IndexFunc(attrs, isIt)
	if e.attr < 0 {
		return e, false
	}
	at := attrs[e.attr]
	if e.isName {
		// Which of two attributes is meant is the author's choice, and giving both
		// one name would make the file ill-formed for other programs.
		e.span, e.text = span{start + at[2], start + at[3]}, words[len(words)-1]
		return e, !slices.ContainsFunc(attrs[e.attr+1:], isIt) && e.text != f.text[e.start:e.end]
	}
	if quote := tag[at[4]]; quote != '"' && quote != '\'' {
		return e, false
	}
	e.span = span{start + at[4] + 1, start + at[5] - 1}
	e.text = strings.TrimSpace(f.text[e.start:e.end])
	return e, len(e.text) < e.end-e.start
}
