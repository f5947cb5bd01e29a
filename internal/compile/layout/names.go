package layout

// This file holds the flattened names: how they are made, and how the emulator's
// lookup finds a field by one.
//
//	f          a field of the root
//	P_f_2      field f of repetition 2 of the substruct P; P_f inside an array
//	f_3        field f in row 3 of an array
//	f1_3       field f in row 3 of an array that stands in row 1 of another
//
// The lookup tries a name, and then the name with a hint as suffix, in the root and
// then in each array in turn. Rows are not named in advance: a name is taken apart
// in each way that could match, and the match that the emulator would meet first wins.

import (
	"cmp"
	"iter"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/describe"
)

// NamedDepth is how deep arrays nest and still have flattened names for their rows.
const NamedDepth = 2

// NameBuffer is stack room in which to build a flattened name.
type NameBuffer [128]byte

// AppendIndex appends the suffix of a row or repetition.
func AppendIndex(name []byte, i int) []byte { return appendNumber(append(name, '_'), i) }

// AppendNested appends the suffix of a row of a nested array.
func AppendNested(name []byte, outer, row int) []byte {
	return AppendIndex(appendNumber(name, outer), row)
}

// AppendSubstruct appends the prefix that a substruct gives to its fields.
func AppendSubstruct(dst []byte, substruct string) []byte {
	return append(append(dst, substruct...), '_')
}

func appendNumber(dst []byte, i int) []byte {
	if uint(i) < 10 {
		return append(dst, '0'+byte(i))
	}
	return strconv.AppendInt(dst, int64(i), 10)
}

// SubstructName returns the name that a field gets in a repetition of a substruct.
func SubstructName(substruct, name string, rep int, inArray bool) string {
	var buf NameBuffer
	flat := append(AppendSubstruct(buf[:0], substruct), name...)
	if !inArray {
		flat = AppendIndex(flat, rep)
	}
	return string(flat)
}

func isDigit(c byte) bool { return c-'0' < 10 }

// maxDigits keeps a row number within 32 bits.
const maxDigits = 9

// SplitIndex takes the suffix of a row off a name.
func SplitIndex(name string) (stem string, row int, ok bool) {
	for i, scale := len(name)-1, 1; i > 0 && isDigit(name[i]) && scale < 1e9; i, scale = i-1, scale*10 {
		row += int(name[i]-'0') * scale
		if name[i-1] == '_' {
			return name[:i-1], row, row >= scale || scale == 1 // There may be no leading zero.
		}
	}
	return "", 0, false
}

// trailingDigits returns how many digits at the end of stem could be an outer row.
func trailingDigits(stem string) int {
	n := 0
	for n < min(len(stem)-1, maxDigits) && isDigit(stem[len(stem)-1-n]) {
		n++
	}
	return n
}

// splitOuter reads stem as a field's name and an outer row of n digits.
func splitOuter(stem string, n int) (name string, outer int, ok bool) {
	name = stem[:len(stem)-n]
	for i := len(name); i < len(stem); i++ {
		outer = 10*outer + int(stem[i]-'0')
	}
	return name, outer, n == 1 || stem[len(name)] != '0'
}

// NoRow is the Row of a prototype that no row hides.
const NoRow = -1

// Match is a field that a name could stand for, if the rows are there.
type Match struct {
	Field      *Field
	Outer, Row int // Row alone at depth 1, and neither in the root
	// Prototype is set when the name is that of a row's field but lacks the row. It
	// ends the search, unless row Row exists, in which a field has the same full name.
	Prototype bool
	hinted    bool
}

// Path returns the path to the row of the match, for a lookup that began in the row at from.
func (m Match) Path(from RowPath) RowPath {
	depth := m.Field.Body.Depth
	if depth > 0 {
		from[depth-1] = m.Row
	}
	if depth > 1 {
		from[depth-2] = m.Outer
	}
	return from
}

// compareMatches orders matches as the emulator's search meets them.
func compareMatches(a, b Match) int {
	rank := func(m Match) (top, outer, step int) {
		body := m.Field.Body
		outer = m.Outer
		if body.Depth <= 1 {
			outer = -1
		}
		for body.Depth > 1 {
			body = body.Parent
		}
		if m.hinted {
			step = 2
		}
		if m.Prototype {
			step++
		}
		return body.ID, outer, step
	}
	topA, outerA, stepA := rank(a)
	topB, outerB, stepB := rank(b)
	return cmp.Or(topA-topB, outerA-outerB, a.Field.Body.ID-b.Field.Body.ID, stepA-stepB)
}

// scope is where a search starts: a body, and for a nested one its enclosing row.
type scope struct {
	body  *Body
	outer int
}

// Sees reports whether a lookup that starts in b can come to another body.
func (b *Body) Sees(other *Body) bool {
	for b.Depth < NamedDepth && other.Depth > b.Depth {
		other = other.Parent
	}
	return other == b
}

// Find is the emulator's lookup from the root. Of the matches for which exists
// holds, it returns the first. It may append to name.
func (l *Layout) Find(name []byte, hint, index int, exists func(Match) bool) (Match, bool) {
	return l.find(scope{body: l.Root}, name, hint, index, exists)
}

func (l *Layout) find(from scope, name []byte, hint, index int, exists func(Match) bool) (best Match, found bool) {
	offer := func(m Match) {
		if uint(index) < uint(m.Field.Elements) && from.body.Sees(m.Field.Body) && (!found || compareMatches(m, best) < 0) && exists(m) {
			best, found = m, true
		}
	}
	for _, hinted := range [...]bool{false, true} {
		if hinted {
			name = AppendIndex(name, hint)
		}
		full := view(name)
		stem, row, inRow := SplitIndex(full)
		for _, f := range l.fieldsNamed(full) {
			m := Match{Field: f, Row: NoRow, Prototype: f.Body.Depth > 0, hinted: hinted}
			if from.body.Depth >= NamedDepth {
				m.Outer = from.outer
			}
			if inRow && f.Body.Depth == 1 && l.FieldIn(f.Body, stem) != nil {
				m.Row = row
			}
			offer(m)
		}
		if !inRow {
			continue
		}
		for _, f := range l.fieldsNamed(stem) {
			if f.Body.Depth == 1 {
				offer(Match{Field: f, Row: row, hinted: hinted})
			}
		}
		for n := range trailingDigits(stem) {
			name, outer, ok := splitOuter(stem, n+1)
			for _, f := range l.fieldsNamed(name) {
				if ok && f.Body.Depth == max(from.body.Depth, NamedDepth) && (f.Body != from.body || outer == from.outer) {
					offer(Match{Field: f, Outer: outer, Row: row, hinted: hinted})
				}
			}
		}
	}
	return best, found
}

func (l *Layout) fieldsNamed(name string) []*Field {
	if entry := l.names.get(name); entry != nil {
		return entry.fields
	}
	return nil
}

// Names yields every flattened name without its row suffix.
func (l *Layout) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, f := range l.Fields {
			if f.Member != nil && f.Name != describe.ListElement && !yield(f.Name) {
				return
			}
		}
	}
}
