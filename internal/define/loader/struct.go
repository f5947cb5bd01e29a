package loader

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// structState is the struct being read.
type structState struct {
	*schema.Struct
	order       buffer.ByteOrder
	lowBitFirst bool
	encoding    buffer.Encoding
	charset     *schema.Charset
	// subcommandField is the index of the field that holds the subcommand, if ownSubcommand is set.
	subcommandField int
	ownSubcommand   bool

	open     []openField
	elements int
	// unusable keeps the struct out of the draft. A fault in one field does not set it,
	// so that the structs that refer to this one are still checked.
	unusable bool
}

// startFields makes s the struct being read.
func (l *loader) startFields(s *schema.Struct, inProtocol bool) *structState {
	l.defines, l.fields = true, l.fields[:0]
	l.current = structState{Struct: s, encoding: buffer.UTF8, open: l.current.open[:0]}
	c := &l.current
	if p := l.draft.Protocol; p != nil && inProtocol {
		c.order, c.lowBitFirst, c.encoding, c.charset = p.Order, p.LowBitFirst, p.Encoding, p.Charset
	}
	return c
}

func (l *loader) startStruct() {
	t := &l.tag
	s := &schema.Struct{Name: t.text(aName), OpcodeName: t.text(aOpcodeName), OpcodeType: t.text(aOpcodeType), File: l.file, Line: t.line, Comment: l.takeComment()}
	framed := t.has(aOpcode) || t.has(aOpensUnless)
	c := l.startFields(s, l.root.inProtocol || framed)
	c.lowBitFirst = attr.OneOf(l, aBitOrder, attr.BitOrders, c.lowBitFirst)
	c.order = attr.OneOf(l, aByteOrder, attr.ByteOrders, c.order)

	sound := l.require(aName)
	if t.has(aClientVersion) {
		var ok bool
		s.Version, ok = l.version()
		sound = sound && ok
	} else if !l.root.inProtocol && !framed {
		sound = l.require(aClientVersion)
	}
	c.unusable = !sound
	l.readFraming(&s.Framing)
}

func (l *loader) endStruct() {
	s := l.current.Struct
	s.Fields = slices.Clone(l.fields)
	if s.Framing.HasSubcommand && !l.current.unusable {
		l.fixSubcommand(s)
	}
	if l.current.unusable || !l.seal(s) {
		l.refused[s.Name], l.result.Partial = true, true
		return
	}
	if replaced := l.root.replacedStructs; replaced != nil && !replaced[s.Name] {
		replaced[s.Name] = true
		l.draft.Remove(s.Name)
	}
	l.add(s)
}

func (l *loader) seal(s *schema.Struct) bool {
	if err := s.Seal(); err != nil {
		l.exceed(s.Line, "%v", err)
		return false
	}
	if len(s.Breaks) > maxBreaks {
		l.halt(s.Line, "%v tests more client versions than the limit of %d", label{eStruct, s.Name}, maxBreaks)
	}
	return !l.halted
}

func (l *loader) add(s *schema.Struct) {
	l.breaks += len(s.Breaks) // Each version that a condition tests adds a layout.
	if len(l.draft.Structs)+l.breaks >= maxStructs {
		l.halt(s.Line, "there are more structs than the limit of %d", maxStructs)
	}
	if len(l.draft.Versions(s.Name)) >= maxVersions {
		l.halt(s.Line, "%v has more versions than the limit of %d", label{eStruct, s.Name}, maxVersions)
	}
	switch first, err := l.draft.Add(s); {
	case err != nil:
		l.halt(s.Line, "%v", err)
	case first != nil:
		l.warn(s.Line, "duplicate-version", "%v version %v is never chosen: it is first defined at %s",
			label{eStruct, s.Name}, s.Version, l.place(first.File, first.Line))
	}
}

// place names a line for a message. It adds the file unless that is the one being read.
func (l *loader) place(file string, line int) string {
	if file == l.file {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("%s:%d", file, line)
}
