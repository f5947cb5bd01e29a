package random

import (
	"cmp"
	"math"
	"math/bits"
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
	// Derived marks a count or a length that follows from what is given.
	Derived bool
	// Waits marks a Derived count whose array is present only by the value of a count.
	Waits bool
	// Switched says that the field takes its Type2.
	Switched bool

	// witnesses has an entry for each given array that is present and has this count.
	// The entry lists the values that the conditions around that array test.
	witnesses [][]*Value
	// lengths gives, for each element that is present and has this length, the least value that it needs.
	lengths []func() int
	// ones is the number of set bits in an integer, or in a list of them.
	ones int
}

// Sample draws a packet.
func (d *Definition) Sample(r *rand.Rand) Sample {
	s := &sampler{Rand: r, latest: map[*Field]*Value{}, announced: map[*Field]*bool{}}
	header, body := d.split()
	parts := make([]script, len(header)+1)
	for i := range header {
		s.fields(header[i:i+1], position{script: &parts[i], present: true})
	}
	s.fields(body, position{script: &parts[len(header)], present: true})
	s.deriveCounts()
	return Sample{s.values, frame(header, parts)}
}

// longest returns the value of a field that gives the length of elements.
func (v *Value) longest() (n int) {
	if v.Kind == Int {
		n = math.MinInt
	}
	for _, length := range v.lengths {
		n = max(n, length())
	}
	return n
}

// sampler draws values in wire order, and notes how to write each one as it goes.
type sampler struct {
	*rand.Rand
	values    []*Value
	latest    map[*Field]*Value // What a condition or an array finds under a name.
	announced map[*Field]*bool  // What the announcer of an element, or of its next row, is to say.
}

// position is where the sampler stands.
type position struct {
	Place
	*script
	present bool
	tested  []*Value // The conditions around the place test these.
}

// write adds to the bytes, if the place is present.
func (p position) write(step func(*wire)) {
	if p.present {
		*p.script = append(*p.script, step)
	}
}

func (s *sampler) fields(fields []*Field, in position) {
	ended := false // Once a tail is absent, so are those after it.
	for _, f := range fields {
		at := in
		switch {
		case f.IsTail():
			ended = ended || f.Kind == Pad || s.IntN(3) == 0
			at.present = in.present && !ended
		case f.When != nil:
			subject := s.latest[f.When.Field]
			at.present = in.present && f.When.holds(subject)
			at.tested = append(slices.Clip(in.tested), subject)
		}
		if f.Presence != nil || f.Announced {
			isGiven := s.IntN(3) > 0
			if f.Announced {
				*s.announced[f] = isGiven
			} else {
				at.write(func(w *wire) { w.inFront(f, f.Presence, truth(isGiven)) })
			}
			at.present = at.present && isGiven
		}
		if f != f.first() {
			// The alternative that is present takes over the value of their name.
			if !at.present {
				continue
			}
			s.values = slices.DeleteFunc(s.values, func(v *Value) bool { return v == s.latest[f.first()] })
		}
		for _, place := range in.Enter(f) {
			at.Place = place
			s.field(at)
		}
	}
}

func (c *Condition) holds(subject *Value) bool {
	if text, ok := subject.Data.(string); ok {
		return slices.Contains(c.Values, any(text)) != c.Not
	}
	n, negative := bitsOf(subject.Data)
	switch c.Test {
	case In:
		return slices.Contains(c.Values, any(n&cmp.Or(c.Operand, math.MaxUint64))) != c.Not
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

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func (s *sampler) field(at position) {
	switch {
	case at.Announces != nil:
		says := new(bool)
		s.announced[at.Announces] = says
		at.write(func(w *wire) { w.number(at.Field, truth(*says)) })
	case at.HasValue() && !at.IsField():
		at.write(func(w *wire) { w.number(at.Field, at.Default) })
	case at.HasValue():
		s.value(at)
	case at.Kind == Array:
		s.array(at)
	case at.Kind > Array && at.Kind != Zlib && at.Prefix == nil && at.Length == 0 && at.Count == nil && at.Codec == "":
		s.fields(at.Fields, at)
	default: // A pad and an align are blocks with no content.
		inner := at
		inner.script = new(script)
		s.fields(at.Fields, inner)
		s.span(at, inner.run)
	}
}

// span writes the content of text, bytes or a block, and tells the field that gives its length.
func (s *sampler) span(at position, content func() []byte) {
	length := func() int { return at.Length }
	if count := s.latest[at.Count]; count != nil && at.present {
		count.lengths = append(count.lengths, func() int { return len(content())/at.unit() - at.Add })
		length = func() int { return count.longest() + at.Add }
	}
	at.write(func(w *wire) { w.span(at.Field, content(), length()*at.unit()) })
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
	case at.measures:
	case at.Path[len(at.Path)-1].Index > 0:
		v.Given = s.values[len(s.values)-2].Given // JSON gives all elements or none.
	case at.present:
		v.Given = at.needsValue() || s.IntN(4) > 0
	default:
		isRival := slices.ContainsFunc(at.Path, func(step Step) bool { return step.Rival > 0 })
		v.Given = !isRival && !at.Optional && !at.marked && !at.Dual && !at.counts && at.Alternatives == nil && s.IntN(4) == 0
	}
	if at.Dual {
		v.Switched = at.Selector == nil || !slices.Contains([]any{uint64(6), uint64(7)}, s.latest[at.Selector].Data)
	}
	v.Data = at.initial()
	if v.Given && !at.Constant {
		v.Data = at.draw(s.Rand)
	}
	switch x := v.Data.(type) {
	case string:
		s.span(at, func() []byte { return at.encode(x) })
	case []byte:
		s.span(at, func() []byte { return x })
	default:
		if at.Kind <= Int {
			n, _ := bitsOf(x)
			v.ones = bits.OnesCount64(n << (64 - 8*at.Width))
		}
		at.write(func(w *wire) {
			if v.lengths != nil {
				v.Data, v.Derived = v.integer(uint64(v.longest())), true
			}
			w.value(v)
		})
	}
}

func (s *sampler) rows(at position) int {
	switch {
	case !at.present:
		return 0
	case at.Ones:
		return s.latest[at.Count].ones
	case at.Count != nil:
		count, _ := bitsOf(s.latest[at.Count].Data)
		return int(count) + at.Add
	case at.Length > 0:
		return at.Length
	case at.Until == "last":
		return 1 + s.IntN(3)
	}
	return s.IntN(4)
}

func (s *sampler) array(at position) {
	v, rows := s.add(at), s.rows(at)
	v.Data = rows
	if at.Prefix != nil {
		at.write(func(w *wire) { w.inFront(at.Field, at.Prefix, uint64(rows)) })
	}
	start, inner := len(s.values), at
	for row := range rows {
		inner.Place = at.Row(row)
		s.fields(at.Fields, inner)
		if at.Until == "last" {
			*s.announced[at.Field] = row+1 < rows
		}
	}
	if at.HasSentinel() {
		at.write(func(w *wire) { w.number(at.Fields[0], -truth(at.Until == "-1")) })
	}
	// Rows that hold only defaults can be left to a plain count.
	needed := at.Optional || at.Classic || at.Ones || at.Element || at.Until != "" || at.Prefix != nil
	for _, inRow := range s.values[start:] {
		needed, v.ones = needed || inRow.Given, v.ones+inRow.ones
	}
	v.Given = at.present && (needed || s.IntN(2) == 0)
	if v.Given && at.Count != nil && !at.Ones {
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
