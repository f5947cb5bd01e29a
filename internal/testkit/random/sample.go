package random

import (
	"math/rand/v2"
	"slices"
)

// Sample is a packet: its values in wire order, and its bytes.
type Sample struct {
	Values []*Value
	Bytes  []byte
}

// Value is what one place of a sample holds.
type Value struct {
	Place
	// Data is a uint64, int64, float64, string, []byte or types.Color, or for an array
	// its number of rows as an int.
	Data    any
	Present bool
	// Given is false where the caller leaves the value to the library. It is then the
	// default, or a Derived count.
	Given bool
	// Derived marks a count that follows from the rows that are given.
	Derived bool
	// Waits marks a Derived count whose array is present only by the value of a count.
	Waits bool
	// Switched says that the field takes its Type2.
	Switched bool

	// witnesses has an entry for each given array that is present and has this count.
	// The entry lists the values that the conditions around that array test.
	witnesses [][]*Value
}

// Sample draws a packet.
func (d *Definition) Sample(r *rand.Rand) Sample {
	s := &sampler{Rand: r, latest: map[*Field]*Value{}}
	var w wire
	s.fields(d.Fields, position{wire: &w, present: true})
	s.deriveCounts()
	return Sample{s.values, frame(d, w.data)}
}

// sampler draws values in wire order, and writes each one as it goes.
type sampler struct {
	*rand.Rand
	values []*Value
	latest map[*Field]*Value // What a condition or an array finds under a name.
}

// position is where the sampler stands.
type position struct {
	Place
	wire    *wire
	present bool
	tested  []*Value // The conditions around the place test these.
}

func (s *sampler) fields(fields []*Field, in position) {
	ended := false // Once an optional field is absent, so are those after it.
	for _, f := range fields {
		at := in
		switch {
		case f.IsOptional():
			ended = ended || f.Kind == Pad || s.IntN(3) == 0
			at.present = in.present && !ended
		case f.When != nil:
			subject := s.latest[f.When.Field]
			at.present = in.present && f.When.holds(subject)
			at.tested = append(slices.Clip(in.tested), subject)
		}
		if f != f.first() {
			// The alternative that is present takes over the value of their name.
			if !at.present {
				continue
			}
			s.values = s.values[:len(s.values)-1]
		}
		for _, place := range in.Enter(f) {
			at.Place = place
			s.field(at)
		}
	}
}

func (c *Condition) holds(subject *Value) bool {
	n, negative := subject.integer()
	switch c.Test {
	case Equal:
		return (n == c.Operand) != c.Not
	case Above:
		return (n > c.Operand && !negative) != c.Not
	case Has:
		return (n&c.Operand != 0) != c.Not
	case Marked:
		return (subject.Given && n > 0) != c.Not
	}
	return (n != 0) != c.Not
}

func (v *Value) integer() (bits uint64, negative bool) {
	if n, ok := v.Data.(int64); ok {
		return uint64(n), n < 0
	}
	return v.Data.(uint64), false
}

func (s *sampler) field(at position) {
	switch {
	case at.HasValue():
		s.value(at)
	case at.Kind == Array:
		s.array(at)
	case at.Kind == Substruct, at.Kind == Group && at.Prefix == 0:
		s.fields(at.Fields, at)
	default:
		s.block(at)
	}
}

// block draws a zlib block or a group with a length. A pad and an align are blocks
// with no content.
func (s *sampler) block(at position) {
	inner := at
	inner.wire = new(wire)
	s.fields(at.Fields, inner)
	switch {
	case !at.present:
	case at.Kind == Zlib:
		at.wire.zlib(at.Field, inner.wire.data)
	default:
		at.wire.span(at.Field, inner.wire.data)
	}
}

func (s *sampler) add(at position) *Value {
	v := &Value{Place: at.Place, Present: at.present}
	s.values = append(s.values, v)
	s.latest[at.first()] = v
	return v
}

func (s *sampler) value(at position) {
	v := s.add(at)
	switch {
	case at.Path[len(at.Path)-1].Index > 0:
		v.Given = s.values[len(s.values)-2].Given // JSON gives all elements or none.
	case at.present:
		v.Given = at.needsValue() || s.IntN(4) > 0
	default:
		v.Given = !at.Optional && !at.marked && !at.Dual && !at.counts && at.Alternatives == nil && s.IntN(4) == 0
	}
	if at.Dual {
		v.Switched = at.Selector == nil || !slices.Contains([]any{uint64(6), uint64(7)}, s.latest[at.Selector].Data)
	}
	v.Data = at.initial()
	if v.Given && !at.Constant {
		v.Data = at.draw(s.Rand)
	}
	if at.present {
		at.wire.value(v)
	}
}

func (s *sampler) array(at position) {
	v, rows := s.add(at), 0
	switch {
	case !at.present:
	case at.Count != nil:
		count, _ := s.latest[at.Count].integer()
		rows = int(count)
	case at.Length > 0:
		rows = at.Length
	default:
		rows = s.IntN(4)
	}
	v.Data = rows
	start, inner := len(s.values), at
	for row := range rows {
		inner.Place = at.Row(row)
		s.fields(at.Fields, inner)
	}
	if at.present && at.Until == "0" {
		at.wire.bytes(0)
	}
	// Rows that hold only defaults can be left to a plain count.
	needed := at.Optional || at.Classic || at.Until != "" || slices.ContainsFunc(s.values[start:], func(v *Value) bool { return v.Given })
	v.Given = at.present && (needed || s.IntN(2) == 0)
	if v.Given && at.Count != nil {
		count := s.latest[at.Count]
		count.witnesses = append(count.witnesses, at.tested)
	}
}

// deriveCounts leaves out some of the counts that follow from their arrays. It takes
// them in a random order, and lets each wait only for itself and for earlier ones, so
// that one answer is right.
func (s *sampler) deriveCounts() {
	settled := map[*Value]bool{}
	isCount := func(v *Value) bool { return v.counts }
	isOpen := func(v *Value) bool { return v.counts && !settled[v] }
	for _, i := range s.Perm(len(s.values)) {
		v := s.values[i]
		settled[v] = true
		usable := slices.IndexFunc(v.witnesses, func(tested []*Value) bool { return !slices.ContainsFunc(tested, isOpen) })
		if usable >= 0 && v.Given && v.Default == 0 && !v.leadsRow && s.IntN(3) > 0 {
			v.Given, v.Derived = false, true
			v.Waits = slices.ContainsFunc(v.witnesses[usable], isCount)
		}
	}
}
