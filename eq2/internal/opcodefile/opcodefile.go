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

	index map[string]int // by folded name
}

// Row gives a name its number. Its strings are copies, so the text of the file can be freed.
type Row struct {
	Name   string
	Folded string // the name as AppendFolded writes it
	Opcode uint16

	pos int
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

// Parse returns the groups of a file, sorted by their first version and then their last.
func Parse(file string, data []byte) ([]*Group, error) {
	t := table{file: file, text: textfile.Plain(data), groups: map[Range]*Group{}, names: map[string]Row{}}
	read := readSQL
	if isFlat(t.text) {
		read = readFlat
	}
	if err := read(&t); err != nil {
		return nil, err
	}
	if len(t.groups) == 0 {
		return nil, fmt.Errorf("%s: no opcodes found: want an SQL dump with rows of the table %q, or lines such as OP_Demo=0x012C",
			file, tableName)
	}
	return slices.SortedFunc(maps.Values(t.groups), func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Last, b.Last))
	}), nil
}

// table collects the rows of a file.
type table struct {
	file, text string
	groups     map[Range]*Group
	names      map[string]Row // one copy of each name for all ranges
}

// onRepeat is what happens when a name gets a second number in one range.
type onRepeat int

const (
	refuse onRepeat = iota
	keepFirst
	keepLast
)

// add records the row that starts at byte pos of the text.
func (t *table) add(versions Range, name string, opcode uint16, pos int, repeat onRepeat) error {
	row, ok := t.names[name]
	if !ok {
		row = Row{Name: strings.Clone(name), Folded: string(AppendFolded(nil, name))}
		t.names[name] = row
	}
	row.Opcode, row.pos = opcode, pos

	g := t.groups[versions]
	if g == nil {
		g = &Group{Range: versions, index: map[string]int{}}
		t.groups[versions] = g
	}
	switch i, seen := g.index[row.Folded]; {
	case !seen:
		g.index[row.Folded] = len(g.Rows)
		g.Rows = append(g.Rows, row)
	case repeat == keepLast:
		g.Rows[i] = row
	case repeat == refuse && g.Rows[i].Opcode != opcode:
		return t.errorf(pos, "%s is %d here, but %d on line %d (%v)",
			textfile.Clip(name), opcode, g.Rows[i].Opcode, t.line(g.Rows[i].pos), versions)
	}
	return nil
}

func (t *table) line(pos int) int { return 1 + strings.Count(t.text[:pos], "\n") }

func (t *table) errorf(pos int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", t.file, t.line(pos), fmt.Sprintf(format, args...))
}
