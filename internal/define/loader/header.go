package loader

import (
	"errors"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file reads the header of a protocol's frames.

// maxHeaderParts is the most elements in a Header.
const maxHeaderParts = 32

// headerState is the open Header element.
type headerState struct {
	direction types.Direction
	exact     bool
	errors    int // the load's number of errors when the element started
}

func headerPart(role schema.Role, t types.DataType, order buffer.ByteOrder) schema.Field {
	return schema.Field{Role: role, Type: t, Order: order, Size: 1}
}

// leastHeader returns the fewest bytes that the header of a frame of fixed length takes.
func leastHeader(h *schema.Header) uint64 {
	parts := h.Parts
	if h.PerStruct {
		parts = parts[:1]
	}
	return uint64(construct.PartsSize(parts).LeastBytes())
}

// readShortHeader reads the Opcode and Length of a Protocol. They stand for a header of an opcode
// and, in a variable frame, the length of the whole frame.
func (l *loader) readShortHeader(p *schema.Protocol) {
	if !l.tag.has(aOpcode) && !l.tag.has(aLength) {
		return
	}
	typeOf := func(part *schema.Field) types.DataType {
		if part == nil {
			return types.DataStructNone
		}
		return part.Type
	}
	old := &p.Headers[types.Both]
	opcode := attr.OneOf(l, aOpcode, attr.Integers, typeOf(old.Opcode()))
	length := attr.OneOf(l, aLength, attr.Integers, typeOf(old.Length()))
	if opcode == types.DataStructNone && l.tag.has(aOpcode) {
		return // It has been refused.
	}
	if opcode == types.DataStructNone {
		l.Ignore(aLength, "it needs an Opcode beside it; a Header has a Length of its own")
		return
	}
	h := schema.Header{Order: p.Order, Parts: []schema.Field{headerPart(schema.Opcode, opcode, p.Order)}, PerStruct: length != types.DataStructNone}
	if h.PerStruct {
		h.Parts = append(h.Parts, headerPart(schema.FrameBytes, length, p.Order))
	}
	if err := construct.CheckHeader(&h); err != nil {
		l.Refuse("bad-framing", "%v", err)
	}
	p.Headers = [...]schema.Header{h, h, h}
}

func (l *loader) startHeader() {
	l.root.header = headerState{errors: l.errors()}
	l.root.header.direction = attr.OneOf(l, aDirection, directions, types.Both)
	l.startFields(&schema.Struct{Name: "Header", File: l.file, Line: l.tag.line}, true)
}

func (l *loader) addHeaderPart() {
	if !l.require(aType) {
		return
	}
	part := headerPart(schema.Opcode, attr.OneOf(l, aType, attr.Integers, types.DataStructInt8), attr.OneOf(l, aByteOrder, attr.ByteOrders, l.current.order))
	part.Line = l.tag.line
	if l.tag.kind == eLength {
		part.Role = attr.OneOf(l, aCounts, construct.LengthRoles, schema.RestBytes)
		l.root.header.exact = attr.OneOf(l, aExact, attr.Truths, false)
	}
	l.fields = append(l.fields, part)
}

func (l *loader) endHeader() {
	state, line := l.root.header, l.current.Line
	if l.errors() > state.errors {
		l.halted, l.result.Partial = true, true // Every frame would have an error of its own.
		return
	}
	p := l.editProtocol()
	h := schema.Header{Order: p.Order, Parts: slices.Clone(l.fields), Exact: state.exact}
	err := construct.CheckHeader(&h)
	if len(h.Parts) > maxHeaderParts {
		err = fmt.Errorf("its parts are %w of %d", buffer.ErrLimit, maxHeaderParts)
	}
	for d := range p.Headers {
		if p.Headers[d].Parts != nil && state.direction.Matches(types.Direction(d)) {
			err = errors.New("the protocol already has a header for this direction, from its Opcode or from another Header")
		}
	}
	if err != nil {
		l.refuseFor(line, label{kind: eHeader}, "bad-framing", err)
		l.halted, l.result.Partial = true, true
		return
	}
	p.Headers[state.direction] = h
	if state.direction == types.Both {
		p.Headers = [...]schema.Header{h, h, h}
	}
}
