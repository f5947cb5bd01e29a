package gobind

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// GoFormat returns the format of a Go number or bool, and false for any other type.
func GoFormat(t reflect.Type) (number.Format, bool) {
	f := number.UintOf(int(t.Size()), interp.HostOrder)
	switch k := t.Kind(); {
	case k == reflect.Bool:
		f.Kind, f.Bits = number.Bool, 1
	case k >= reflect.Int && k <= reflect.Int64:
		f.Kind = number.Signed
	case k == reflect.Float32:
		f.Kind = number.Float32
	case k == reflect.Float64:
		f.Kind = number.Float64
	case k < reflect.Uint || k > reflect.Uint64:
		return f, false
	}
	return f, true
}

// locate returns the location of a field that a part of the Go type holds.
func locate(f *layout.Field, g goPart) *interp.Location {
	at, t := &interp.Location{Storage: f.Storage, Offset: g.offset, NeverNil: g.isOptional(f) && canBePresentAndEmpty(f), Via: g.behind()}, g.typ
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		at.Pointee = t
	}
	if t.Kind() == reflect.Array && !f.IsArray() {
		t = t.Elem()
	}
	switch format, isNumber := GoFormat(t); {
	case t.Kind() == reflect.String:
		at.Storage, at.Format = layout.InTexts, f.Format
	case isNumber:
		at.Format = format
	default:
		at.Format = number.FormatOf(f.Type, interp.HostOrder)
	}
	if at.Pointee != nil {
		at.IfNil = reflect.New(at.Pointee).UnsafePointer()
	}
	standIn := at.IfNil
	if standIn == nil && at.Via != nil {
		standIn = unsafe.Add(at.Via.IfNil, at.Offset)
	}
	if standIn != nil && at.Storage == layout.InImage {
		initial := initialValue(f, at)
		copy(unsafe.Slice((*byte)(standIn), len(initial)), initial)
	}
	return at
}

// canBePresentAndEmpty reports whether optional bytes or rows can be empty although they were
// read. Their slice is then nil only while they are absent.
func canBePresentAndEmpty(f *layout.Field) bool {
	return f.Storage == layout.InSlots && slices.ContainsFunc(f.WithAlternatives(), func(f *layout.Field) bool {
		def := f.Def
		isWholeTail := def.If != nil && len(f.Guards) > 0 && f.Guards[len(f.Guards)-1].Find(layout.Remaining) != nil
		isFixed := def.Text.Length > 0 || f.IsArray() && def.Rows.Fixed > 0
		return !isFixed && (!isWholeTail || !construct.Alone(def).Size().TakesAll)
	})
}

// initialValue returns the elements that a field starts with, as they lie at a location.
func initialValue(f *layout.Field, at *interp.Location) []byte {
	elements := make([]byte, f.Elements*int(at.Format.Width))
	_ = number.Copy(elements, at.Format, f.Initial(), f.Format, number.Wrapped) // With that rule it cannot fail.
	return elements
}

// assemble makes the codec of a type that has been matched.
func (m *matcher) assemble() *Codec {
	c := &Codec{layout: m.template.Layout}
	bound := interp.Binding{Fields: map[*layout.Field]*interp.Location{}, Arrays: map[*layout.Body]*interp.GoArray{}, Pointers: map[*layout.Member]*interp.Location{}}
	for _, p := range m.pointers {
		bound.Pointers[p.substruct] = p.at
	}
	for f, g := range m.parts {
		bound.Fields[f] = locate(f, g)
		if f.IsArray() {
			bound.Arrays[f.Rows] = &interp.GoArray{Offset: g.offset, Type: g.typ, NeverNil: bound.Fields[f].NeverNil, Via: g.behind()}
		}
	}
	plan := Plan{Decoder: m.assembleDecoder(c, bound), LengthOf: make([]*layout.Field, len(c.layout.Fields))}
	plan.Encoder = m.assembleEncoder(c, bound, plan.LengthOf)
	if m.Plans {
		c.Plan = m.complete(plan, c, &bound)
	}
	return c
}

func (m *matcher) lower(bound *interp.Binding, decoding bool) *step.Program {
	goStruct := &lower.GoStruct{Fields: map[*layout.Field]lower.GoField{}, Pointers: map[*layout.Member]bool{}, Flags: m.flags, Excluded: m.excluded}
	for _, p := range m.pointers {
		goStruct.Pointers[p.substruct] = true
	}
	for f, at := range bound.Fields {
		goStruct.Fields[f] = lower.GoField{
			InString: at.Storage == layout.InTexts, NilIsAbsent: at.Pointee != nil || at.NeverNil, IsSlice: at.Storage == layout.InSlots,
			InPointer: m.parts[f].isInPointer(f),
		}
	}
	return lower.Program(m.template.Layout, lower.Options{Decoding: decoding, FloatColors: m.FloatColors, Go: goStruct})
}

func (m *matcher) program(steps *step.Program, bound *interp.Binding) *interp.Program {
	return interp.Assemble(steps, interp.Options{Limits: m.template.Limits, Binding: bound, Stepwise: m.Stepwise})
}

// store gives a body, and those around it, Rows beside the Go struct.
func store(bound *interp.Binding, body *layout.Body) {
	if bound.Stored == nil {
		bound.Stored = map[*layout.Body]bool{}
	}
	for ; body != nil; body = body.Parent {
		bound.Stored[body] = true
	}
}

func (m *matcher) assembleDecoder(c *Codec, bound interp.Binding) *step.Program {
	steps := m.lower(&bound, true)
	for body, stores := range steps.Stores {
		if stores > 0 {
			store(&bound, body)
		}
	}
	m.addResets(&bound)
	c.decoder, c.decodesToRows = m.program(steps, &bound), bound.Stored != nil
	return steps
}

// assembleEncoder makes each count follow the slices that it sizes. By the ID of a count, it
// notes in lengthOf the array whose length is read in its place.
func (m *matcher) assembleEncoder(c *Codec, bound interp.Binding, lengthOf []*layout.Field) *step.Program {
	bound.Fields = maps.Clone(bound.Fields)
	for _, count := range c.layout.Counts {
		arrays := slices.DeleteFunc(slices.Clone(count.Counts), func(array *layout.Field) bool {
			return bound.Arrays[array.Rows] == nil || m.excluded[array]
		})
		switch {
		case len(arrays) == 0 || count.Def.Constant:
		case isLength(count, arrays) && bound.Arrays[arrays[0].Rows].Type.Kind() == reflect.Slice:
			length := bound.Fields[arrays[0].Rows.Array].Length()
			bound.Fields[count], lengthOf[count.ID] = &length, arrays[0].Rows.Array
		default:
			c.derived = append(c.derived, derivedCount{count, bound.Fields[count]})
			delete(bound.Fields, count)
			store(&bound, count.Body)
		}
	}
	if len(c.derived) > 1 && slices.ContainsFunc(c.derived, func(d derivedCount) bool { return d.field.Tested }) {
		// In a circle of counts, the first ones were worked out before those that they depend on.
		c.derived = slices.Repeat(c.derived, 2)
	}
	for _, f := range c.layout.Fields {
		if f.Measures && !f.Def.Constant {
			c.lengths = append(c.lengths, derivedCount{f, bound.Fields[f]})
			delete(bound.Fields, f)
			store(&bound, f.Body)
		}
	}
	for _, body := range c.layout.Bodies {
		if body.HasExtents && bound.Arrays[body] == nil {
			store(&bound, body) // Its rows may be default ones, which have lengths too.
		}
	}
	c.derives = bound.Stored != nil
	for _, body := range c.layout.Bodies[1:] {
		if bound.Stored[body] && bound.Arrays[body] != nil {
			c.mirrored = append(c.mirrored, body)
		}
	}
	steps := m.lower(&bound, false)
	c.encoder = m.program(steps, &bound)
	return steps
}

// isLength reports whether the length of the first of a count's arrays can be read in its place.
func isLength(count *layout.Field, arrays []*layout.Field) bool {
	first := arrays[0]
	// The array is there whenever the count matters if it is always there, or if
	// nothing else looks at a count that comes and goes with it.
	together := len(first.Guards) == 0 || len(arrays) == 1 && !count.Tested && slices.EqualFunc(first.Guards, count.Guards, (*layout.Cond).Equal)
	return together && first.CountAdd == 0 && !count.Measures && first.Body == count.Body && count.Elements == 1 && !count.Optional && len(count.Alternatives) == 0 && count.KeepsType == nil
}
