package search

import (
	"regexp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file reaches the values of a packet through handles, which are resolved once for
// each layout. A trace of every packet would be simpler, and many times slower.

// field is a field with a value, or an array around one.
type field struct {
	*describe.Field
	path   string // with open rows
	handle packet.Handle
	arrays []*field // outermost first
	isText bool
}

// layout lists the fields of one variant that hold a value.
type layout struct {
	all    []*field
	byName map[string][]*field
}

func (f *Filter) layoutOf(ps *packet.PacketStruct) *layout {
	described := ps.Layout()
	l := f.layouts[described]
	if l == nil {
		l = &layout{byName: map[string][]*field{}}
		l.add(ps, described.Fields, nil)
		f.layouts[described] = l
	}
	return l
}

func (l *layout) add(ps *packet.PacketStruct, fields []*describe.Field, arrays []*field) {
	for _, d := range fields {
		if d.Type == types.DataStructSubstruct {
			l.add(ps, d.Fields, arrays)
			continue
		}
		f := &field{Field: d, path: d.Path(), arrays: arrays}
		var err error
		f.handle, err = ps.Handle(f.path)
		switch {
		case d.Key == "" || err != nil: // It is padding, framing or an array that has no rows.
		case d.Type == types.DataStructArray:
			l.add(ps, d.Fields, append(slices.Clip(arrays), f))
		default:
			f.isText = d.Type.IsString() || workbench.IsRaw(d.Type) || d.Type == types.DataStructChar && d.Elements > 1
			l.all = append(l.all, f)
		}
	}
}

// indexes matches the numbers of rows, of copies and of repeated names in a path.
var indexes = regexp.MustCompile(`\[\d*\]|#\d+`)

// named returns the fields whose path ends in a name, such as serial or items.serial.
func (l *layout) named(name string) []*field {
	fields, ok := l.byName[name]
	if ok {
		return fields
	}
	end := indexes.ReplaceAllString(name, "")
	for _, f := range l.all {
		if (f.Name == describe.ListElement || strings.HasSuffix(end, f.Name)) && endsIn(indexes.ReplaceAllString(f.path, ""), end) {
			fields = append(fields, f)
		}
	}
	l.byName[name] = fields
	return fields
}

// keyNumbers matches the numbers of repeated names alone.
var keyNumbers = regexp.MustCompile(`#\d+`)

// isAt reports whether the path of a value ends in a name that has indexes. The numbers of
// repeated names count only if the name has any.
func (v value) isAt(name string) bool {
	path := v.Path(v.index...)
	if !strings.Contains(name, "#") {
		path = keyNumbers.ReplaceAllString(path, "")
	}
	return endsIn(path, name)
}

// names returns the names that a value has in its field's enumeration.
func (v value) names() []string {
	if v.Enum == nil {
		return nil
	}
	return strings.FieldsFunc(workbench.Names(v.values, v.Field, v.handle, v.index), func(c rune) bool { return c == '|' })
}

func endsIn(path, name string) bool { return path == name || strings.HasSuffix(path, "."+name) }

// value is the text of a field, or one of its elements, in one row of one packet.
type value struct {
	*field
	values *packet.PacketStruct
	// index holds the rows, and then the element unless that is 0.
	index []int
}

// text returns the text or the raw bytes of a field. The getters cannot fail on a row that exists.
func (v value) text() string {
	if workbench.IsRaw(v.Type) {
		data, _ := v.values.GetBytes(v.handle, v.index...)
		return string(data)
	}
	text, _ := v.values.GetString(v.handle, v.index...)
	return text
}

// anyValue reports whether a value that was read, in a packet or its parts, passes a test.
// It looks only at the fields that choose picks from a layout.
func (f *Filter) anyValue(r *workbench.Report, choose func(*layout) []*field, holds func(value) bool) bool {
	for _, part := range r.Parts {
		if f.anyValue(part, choose, holds) {
			return true
		}
	}
	if r.Values == nil {
		return false
	}
	fields := choose(f.layoutOf(r.Values))
	if r.Err != nil {
		return len(fields) > 0 && anyBeforeFailure(r, fields, holds)
	}
	for _, field := range fields {
		if anyRow(value{field, r.Values, f.index[:0]}, holds) {
			return true
		}
	}
	return false
}

// anyRow goes through the rows that v.index leaves open.
func anyRow(v value, holds func(value) bool) bool {
	depth := len(v.index)
	if depth == len(v.arrays) {
		if !anyElement(v, holds) {
			return false
		}
		// A field that a condition has left out still has a value.
		present, _ := v.values.IsPresent(v.path, v.index...)
		return present
	}
	n, _ := v.values.GetLength(v.arrays[depth].handle, v.index...)
	v.index = append(v.index, 0)
	for row := range n {
		v.index[depth] = row
		if anyRow(v, holds) {
			return true
		}
	}
	return false
}

func anyElement(v value, holds func(value) bool) bool {
	found := holds(v)
	for i, rows := 1, v.index; !found && !v.isText && i < v.Elements; i++ {
		v.index = append(rows, i) //nolint:gocritic // Each element takes the place of the last.
		found = holds(v)
	}
	return found
}

// anyBeforeFailure is for a packet that failed. Only its trace tells which values were read.
func anyBeforeFailure(r *workbench.Report, fields []*field, holds func(value) bool) bool {
	wanted := make(map[*describe.Field]*field, len(fields))
	for _, f := range fields {
		wanted[f.Field] = f
	}
	spans, _ := r.Values.Trace(r.Packet.Data) // The error is r.Err.
	return slices.ContainsFunc(spans, func(s packet.Span) bool {
		return wanted[s.Field] != nil && anyElement(value{wanted[s.Field], r.Values, s.Rows}, holds)
	})
}

// anyFact is anyValue for the numbers that an EverQuest II packet has outside its fields,
// such as spawn_index.
func (f *Filter) anyFact(r *workbench.Report, name string, holds func(uint32) bool) bool {
	p := &r.Packet
	if p.Wire == nil {
		return false
	}
	facts := p.Facts()
	for i := range p.Wire.Parts {
		facts = append(facts, p.PartFacts(&p.Wire.Parts[i])...)
	}
	return slices.ContainsFunc(facts, func(fact workbench.Fact) bool {
		if fact.Key != name {
			return false
		}
		f.facts[name] = true
		return holds(fact.Value)
	})
}
