package random_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// checker checks the properties of one struct.
type checker struct {
	*subject
	// fail reports a property that does not hold.
	fail func(property, detail string)
}

// same compares two values by how they print, which makes all integers one type.
func (c checker) same(property, input string, want, got any) bool {
	if fmt.Sprint(want) == fmt.Sprint(got) {
		return true
	}
	c.fail(property, fmt.Sprintf("%s\nwant %v\ngot  %v", input, want, got))
	return false
}

// checkSample checks that every way gives a sample its bytes, and that they read back.
func (c checker) checkSample(s random.Sample) {
	input, want := string(s.JSON()), written(s.Bytes, nil)

	named := c.blank.Clone()
	fill(names{named}, s)
	c.same("names give the bytes", input, want, written(named.Serialize()))
	c.checkValues("getters give what is written", input, s, named)
	c.checkPrinted(input, named)
	c.same("stepwise writing gives the bytes", input, want, written(writeStepwise(named)))

	c.used.Reset()
	fill(handles{c.used}, s)
	c.same("handles give the bytes", input, want, written(c.used.Serialize()))

	_ = c.used.UnmarshalJSON(s.JSON()) // The error comes back from Serialize.
	c.same("JSON gives the bytes", input, want, written(c.used.Serialize()))
	c.used.ClearErr()

	for _, b := range c.bindings {
		c.same(b.name+" gives the bytes", input, want, b.write(s))
	}
	if c.bindings != nil {
		c.same("a struct of only the given fields gives the bytes", input, want, c.writeGiven(s))
	}

	if c.readsBack {
		p, input := c.blank.Clone(), fmt.Sprintf("%x", s.Bytes)
		err := p.LoadPacketData(s.Bytes)
		if c.same("a sample decodes", input, outcome(len(s.Bytes), nil), outcome(p.Consumed(), err)) {
			c.checkValues("a sample reads back", input, s, p)
			c.same("a sample is written again", input, want, written(p.Serialize()))
		}
	}
}

// writeGiven encodes a sample through a Go type that lacks the fields which it never gives.
func (c checker) writeGiven(s random.Sample) string {
	given := map[string]bool{}
	for _, v := range s.Values {
		for _, step := range v.Path {
			given[step.Key()] = given[step.Key()] || v.Given
		}
	}
	sparse, err := c.bind("", goStyle{only: given}, false)
	if err != nil {
		return written(nil, err)
	}
	return sparse.write(s)
}

// checkCut checks that the front of a sample, if it is a packet, has no number that the whole lacks.
func (c checker) checkCut(s random.Sample, n int) {
	p := c.blank.Clone()
	// The front of a marker is read as what follows it.
	if !c.readsBack || c.hasMarker() || p.LoadPacketData(s.Bytes[:n]) != nil {
		return
	}
	s.Values = slices.DeleteFunc(slices.Clone(s.Values), func(v *random.Value) bool {
		present, _ := p.IsPresent(v.String())
		return !present || v.Kind >= random.Text || v.Optional && v.Bits > 0 // Padding may read as such bits.
	})
	c.checkValues("a cut sample reads back", fmt.Sprintf("%x of %x", s.Bytes[:n], s.Bytes), s, p)
}

// checkValues checks that an instance has the values of a sample that are on the wire.
func (c checker) checkValues(property, input string, s random.Sample, p *packet.PacketStruct) {
	for _, v := range s.Values {
		// Spare bits may read as more rows, and bytes that were never set are filled up.
		if !v.Present || v.Until == "end" && v.Fields[0].Bits > 0 || v.Kind == random.Bytes && !v.Given {
			continue
		}
		got, err := names{p}.get(v.Place)
		if !c.same(property, input+" at "+v.String(), []any{v.Data, nil}, []any{got, err}) {
			return
		}
	}
}

// checkPrinted checks that the JSON of an instance that can be encoded gives the same bytes.
func (c checker) checkPrinted(input string, p *packet.PacketStruct) {
	data, err := p.Serialize()
	if err != nil {
		return
	}
	text, err := p.MarshalJSON()
	if c.same("an instance prints as JSON", input, nil, err) {
		again := c.blank.Clone()
		_ = again.UnmarshalJSON(text) // The error comes back from Serialize.
		c.same("printed JSON gives the same bytes", input+" as "+string(text), written(data, nil), written(again.Serialize()))
	}
}

// checkDocument reads any text as JSON.
func (c checker) checkDocument(text []byte) {
	p := c.blank.Clone()
	if err := p.UnmarshalJSON(text); err != nil {
		c.same("an error of JSON names a field", string(text), true, errors.As(err, new(*packet.FieldError)))
		return
	}
	c.checkPrinted(string(text), p)
}

// checkBytes decodes any bytes, and reports whether they were a packet.
func (c checker) checkBytes(data []byte) bool {
	p, input := c.blank.Clone(), fmt.Sprintf("%x", data)
	err := p.LoadPacketData(data)
	want := outcome(p.Consumed(), err)
	c.same("every byte is consumed or left over", input, len(data), p.Consumed()+p.LeftOver())
	text, printErr := p.MarshalJSON()
	// After a failure, the counts may speak of more rows than may be printed.
	if err == nil || !errors.Is(printErr, packet.ErrLimit) {
		c.same("what was read prints as JSON", input, nil, printErr)
	}

	if length, ok := measure(p, data); ok && err == nil {
		c.same("a stream gives the same length", input, []any{p.Consumed(), true}, []any{length.Consumed, length.Err == nil})
	} else if ok && !errors.Is(err, packet.ErrLimit) {
		c.same("a stream fails too, or waits", input, true, length.Err != nil || length.Consumed > len(data))
	}

	// A server uses its buffer again, so no value may lie in it.
	buffer := slices.Clone(data)
	usedErr := c.used.LoadPacketData(buffer)
	clear(buffer)
	c.same("a used instance decodes as a fresh one", input, want, outcome(c.used.Consumed(), usedErr))
	usedText, _ := c.used.MarshalJSON()
	c.same("a used instance has the values of a fresh one", input, string(text), string(usedText))

	traced := c.blank.Clone()
	_, traceErr := traced.Trace(data)
	if !errors.Is(traceErr, packet.ErrLimit) { // The trace takes memory too.
		c.same("stepwise reading ends alike", input, want, outcome(traced.Consumed(), traceErr))
	}
	if err == nil && traceErr == nil {
		tracedText, _ := traced.MarshalJSON()
		c.same("stepwise reading gives the same values", input, string(text), string(tracedText))
	}

	// The initial values of missing fields need not make a packet.
	whole := c.strict == nil || c.strict.LoadPacketData(data) == nil
	if c.strict != nil && whole {
		strictText, _ := c.strict.MarshalJSON()
		c.same("tolerance changes no whole packet", input, outcome(c.strict.Consumed(), nil)+string(strictText), want+string(text))
	}
	writesBack := c.readsBack && whole && !wasCutShort(p)

	for i, b := range c.bindings {
		if i == 0 {
			c.checkStruct(b, data, b.fresh(), p, err, writesBack)
		}
		b.name += " that is used"
		c.checkStruct(b, data, b.used, p, err, writesBack)
	}
	if err != nil {
		var at *packet.DecodeError
		c.same("an error names a place in the input", input+": "+err.Error(), true, errors.As(err, &at) && at.Offset <= len(data))
		return false
	}
	if writesBack {
		c.checkRoundTrip(data, p)
	}
	return true
}

// checkStruct decodes into g the bytes that p has loaded, with the error loadErr.
func (c checker) checkStruct(b binding, data []byte, g goStruct, p *packet.PacketStruct, loadErr error, writesBack bool) {
	way, input := b.name, fmt.Sprintf("%x", data)
	buffer := slices.Clone(data)
	n, err := b.decode(buffer, g.Value)
	clear(buffer)
	if !c.same(way+" decodes as names do", input, outcome(p.Consumed(), loadErr), outcome(n, err)) || err != nil {
		return
	}
	if !c.sameValues(way, input, c.definition.Fields, random.Place{}, g, p) {
		return
	}
	// A float64 cannot keep all the bits of an f32 that is not a number.
	text, _ := p.MarshalJSON()
	if writesBack && !c.hasOptionalPad() && !bytes.Contains(text, []byte("NaN:")) {
		c.same(way+" writes again what names do", input, written(p.Clone().Serialize()), written(b.encode(g.Value)))
	}
}

// sameValues compares what names, handles and a Go struct have read into some fields.
func (c checker) sameValues(way, input string, fields []*random.Field, in random.Place, g goStruct, p *packet.PacketStruct) bool {
	return !slices.ContainsFunc(random.Members(fields, in), func(at random.Place) bool {
		if at.Kind == random.Substruct && g.find(at, false).IsValid() {
			return !c.sameValues(way, input, at.Fields, g.inside(at), g, p)
		}
		if at.Kind == random.Substruct {
			at.Optional = true // All in it must be absent.
			return !c.sameValues(way, input, at.Fields, at, g, p)
		}
		label := input + " at " + at.String()
		want, err := names{p}.get(at)
		got, handleErr := handles{c.used}.get(at)
		if !c.same("handles read what names do", label, []any{want, nil, nil}, []any{got, err, handleErr}) {
			return true
		}
		got = g.get(at)
		switch present, _ := p.IsPresent(at.String()); {
		case present:
		case at.Optional:
			want = nil
		case at.Kind == random.Array:
			want = 0
		case at.Alternatives != nil && c.strict != nil:
			return false // Of missing alternatives, a Go field has the default of the first.
		}
		if !c.same(way+" reads what names do", label, want, got) {
			return true
		}
		rows, _ := want.(int)
		for row := range rows {
			if !c.sameValues(way, input, at.Fields, at.Row(row), g, p) {
				return true
			}
		}
		return false
	})
}

// checkRoundTrip checks that p, which has decoded data, encodes again,
// loses no byte, and then reads the same.
func (c checker) checkRoundTrip(data []byte, p *packet.PacketStruct) {
	input := fmt.Sprintf("%x", data)
	encoded, err := p.Serialize()
	if err != nil && c.hasMarker() && !c.definition.KeepsBytes() && strings.Contains(err.Error(), "read in its place") {
		return // The bytes that have changed now look like a marker.
	}
	if !c.same("what decodes encodes", input, nil, err) {
		return
	}
	if d := c.definition; d != nil && d.KeepsBytes() {
		c.same("no byte changes", input, written(data[:p.Consumed()], nil), written(encoded, nil))
	} else if d != nil && d.KeepsLength() {
		c.same("no byte is lost", input, p.Consumed(), len(encoded))
	}

	again := c.blank.Clone()
	err = again.LoadPacketData(encoded)
	label := fmt.Sprintf("%s, written as %x", input, encoded)
	if c.same("what was written again decodes", label, outcome(len(encoded), nil), outcome(again.Consumed(), err)) {
		c.same("a second round changes no byte", label, written(encoded, nil), written(again.Serialize()))
		text, _ := p.MarshalJSON() // Writing has dropped any room to spare from its lengths.
		if againText, _ := again.MarshalJSON(); !c.hasOptionalCountedArray() && !c.fillsBytes() {
			c.same("a second round changes no value", label, string(text), string(againText))
		}
	}
	if !c.hasOptionalPad() && !c.countsByOptional() {
		c.checkPrinted(input, p)
	}
}
