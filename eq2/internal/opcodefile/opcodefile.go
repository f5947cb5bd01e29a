// Package opcodefile reads the rows of an opcode table from an SQL dump or a flat file.
package opcodefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Range is a range of client versions with both ends included.
type Range struct{ First, Last types.Version }

var everyVersion = Range{0, types.Latest}

func (r Range) String() string {
	if r == everyVersion {
		return "all versions"
	}
	return fmt.Sprintf("versions %v-%v", r.First, r.Last)
}

// Group holds the rows of one range in the order of the file, one for each name.
type Group struct {
	Range
	Rows []Row

	index   map[string]int // by folded name
	sources []*source      // those that have rows of this range
}

// Row gives a name its number. Its strings are copies, so the text of the file can be freed.
type Row struct {
	Name   string
	Folded string // the name as AppendFolded writes it
	Opcode uint16
	ID     uint64 // the column id; a row without one gets the next, as in the database

	pos    int
	source *source
}

// AppendFolded appends name in ASCII lower case, which is the form in which names are compared.
func AppendFolded(dst []byte, name string) []byte {
	for _, c := range []byte(name) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

// File is what an opcode file holds.
type File struct {
	Groups  []*Group // sorted by their first version and then their last
	Skipped []error  // one for each line of a flat file that looks like an opcode and is not read
}

// Parse reads a file, which may be compressed with gzip.
func Parse(file string, data []byte) (File, error) {
	data, err := gunzip(data)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", file, err)
	}
	t := table{file: file, text: textfile.Plain(data), groups: map[Range]*Group{}, names: map[string]Row{}}
	read := readSQL
	if isFlat(t.text) {
		read = readFlat
	}
	if err := read(&t); err != nil {
		return File{}, err
	}
	switch {
	case len(t.groups) > 0:
	case len(t.skipped) > 0:
		return File{}, fmt.Errorf("%w; no opcodes found", t.skipped[0])
	default:
		return File{}, fmt.Errorf("%s: no opcodes found: want an SQL dump with rows of the table %q, or lines such as OP_Demo=0x012C",
			file, tableName)
	}
	groups := slices.SortedFunc(maps.Values(t.groups), func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Last, b.Last))
	})
	return File{groups, t.skipped}, t.checkOverlaps(groups)
}

// table collects the rows of a file.
type table struct {
	file, text string
	groups     map[Range]*Group
	names      map[string]Row // one copy of each name for all ranges
	skipped    []error
}

// onRepeat is what happens when a name gets a second number in one range.
type onRepeat int

const (
	refuse onRepeat = iota
	keepFirst
	keepLast
)

// add records a row, whose Folded it fills in.
func (t *table) add(versions Range, row Row, repeat onRepeat) error {
	known, ok := t.names[row.Name]
	if !ok {
		known = Row{Name: strings.Clone(row.Name), Folded: string(AppendFolded(nil, row.Name))}
		t.names[row.Name] = known
	}
	row.Name, row.Folded = known.Name, known.Folded

	g := t.groups[versions]
	if g == nil {
		g = &Group{Range: versions, index: map[string]int{}}
		t.groups[versions] = g
	}
	if !slices.Contains(g.sources, row.source) {
		g.sources = append(g.sources, row.source)
	}
	i, seen := g.index[row.Folded]
	if !seen {
		g.index[row.Folded] = len(g.Rows)
		g.Rows = append(g.Rows, row)
		return nil
	}
	earlier := g.Rows[i]
	if earlier.Opcode != row.Opcode && (repeat == refuse || earlier.source != row.source) {
		err := t.errorf(row.pos, "%s is %d here, but %d on line %d (%v)",
			textfile.Clip(row.Name), row.Opcode, earlier.Opcode, t.line(earlier.pos), versions)
		return t.adviseChoice(err, earlier.source, row.source)
	}
	if repeat == keepLast {
		g.Rows[i] = row
	}
	return nil
}

func (t *table) line(pos int) int { return 1 + strings.Count(t.text[:pos], "\n") }

func (t *table) errorf(pos int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", t.file, t.line(pos), fmt.Sprintf(format, args...))
}
