package loader

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// structState is the struct being read.
type structState struct {
	*schema.Struct
	order    buffer.ByteOrder
	encoding buffer.Encoding
	open     []openField
	elements int
	// unusable keeps the struct out of the draft. A fault in one field does not set it,
	// so that the structs that refer to this one are still checked.
	unusable bool
}

func (l *loader) startStruct() {
	t := &l.tag
	s := &schema.Struct{Name: t.text(aName), OpcodeName: t.text(aOpcodeName), OpcodeType: t.text(aOpcodeType), File: l.file, Line: t.line}
	l.defines, l.fields = true, l.fields[:0]
	l.current = structState{Struct: s, encoding: buffer.UTF8, open: l.current.open[:0]}
	c := &l.current

	framed := t.has(aOpcode) || t.has(aOpensUnless)
	if p := l.draft.Protocol; p != nil && (l.root.inProtocol || framed) {
		c.order, c.encoding = p.Header.Order, p.Encoding
	}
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

func (l *loader) readFraming(f *schema.Framing) {
	t := &l.tag
	f.Direction = attr.OneOf(l, aDirection, directions, types.Both)
	if !t.has(aOpcode) {
		for a := range (t.present & attr.SetOf(aLength, aSubcommand)).All {
			l.Refuse("bad-framing", "%v needs an Opcode", a)
		}
		if t.has(aOpensUnless) {
			f.OpensUnless, f.Opens = l.opcode(aOpensUnless)
		}
		return
	}
	if t.has(aOpensUnless) {
		l.Refuse("bad-framing", "OpensUnless is for a struct with no Opcode")
	}
	var ok bool
	f.Opcode, ok = l.opcode(aOpcode)
	if !ok {
		return
	}
	f.Header = l.draft.Protocol.Header
	f.ByNameOnly = !attr.OneOf(l, aDispatch, attr.Truths, true)
	f.Subcommand, f.HasSubcommand = l.Integer(aSubcommand, 0, 1<<64-1)
	switch {
	case !t.has(aLength):
		f.Header.LengthWidth = 0
	case !l.isVariable():
		l.Refuse("bad-framing", `Length=%v is not "variable"; leave it out, because a fixed length follows from the fields`, quoted(t.peek(aLength)))
	}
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

// fixSubcommand makes the first field a constant that holds the subcommand.
func (l *loader) fixSubcommand(s *schema.Struct) {
	name, value := label{eStruct, s.Name}, number.Uint(s.Framing.Subcommand)
	if len(s.Fields) == 0 || !construct.IsFixedInteger(&s.Fields[0]) {
		l.fail(s.Line, "bad-framing", "%v: a Subcommand needs a first field to hold it: one unconditional integer of whole bytes", name)
		return
	}
	f := &s.Fields[0]
	if f.Default != nil && *f.Default != value {
		l.fail(f.Line, "bad-framing", "%v: its first field holds %v, but its Subcommand is %v", name, *f.Default, value)
		return
	}
	if _, err := f.Format().Convert(value, number.Exact); err != nil {
		l.fail(s.Line, "bad-framing", "%v: its Subcommand does not fit its first field: %v", name, err)
		return
	}
	f.Default, f.Constant = &value, true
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
	if l.draft.Count(s.Name) >= maxVersions {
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
