package loader

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file reads how a struct is framed and dispatched.

// maxOpcodes is the most opcodes of one struct.
const maxOpcodes = 4096

func (l *loader) readFraming(f *schema.Framing) {
	t := &l.tag
	f.Direction = attr.OneOf(l, aDirection, directions, types.Both)
	if !t.has(aOpcode) {
		if t.has(aLength) {
			l.Refuse("bad-framing", "Length needs an Opcode; to give the fields a size, put them in a group with a Length or a Prefix")
		}
		if t.has(aSubcommand) {
			l.Refuse("bad-framing", "Subcommand needs an Opcode; to make a field constant, give it a Value")
		}
		if t.has(aOpensUnless) {
			f.OpensUnless, f.Opens = l.opcode(aOpensUnless, f.Direction)
			l.readState(f)
		}
		return
	}
	if t.has(aOpensUnless) {
		l.Refuse("bad-framing", "OpensUnless is for a struct with no Opcode")
	}
	f.Opcodes = l.opcodes(f.Direction)
	if f.Opcodes == nil {
		return
	}
	f.Header = l.draft.Protocol.Headers[f.Direction]
	f.ByNameOnly = !attr.OneOf(l, aDispatch, attr.Truths, true)
	f.Subcommand, f.HasSubcommand = l.Integer(aSubcommand, 0, math.MaxUint64)
	l.readState(f)
	switch {
	case !t.has(aLength) && f.Header.PerStruct:
		f.Header.Parts, f.Header.PerStruct = f.Header.Parts[:1], false
	case t.has(aLength) && !l.isVariable(&f.Header):
		l.Refuse("bad-framing", `Length=%v is not "variable"; leave it out, because a fixed length follows from the fields`, quoted(t.peek(aLength)))
	}
	if len(f.Opcodes) > 1 {
		first := number.Uint(uint64(f.Opcodes[0]))
		f.Header.Parts = slices.Clone(f.Header.Parts)
		opcode := f.Header.Opcode()
		opcode.Name, opcode.Line, opcode.Default = "opcode", t.line, &first
	}
}

// opcodes reads one opcode, or a list of opcodes and ranges. It gives nil if that is refused.
func (l *loader) opcodes(direction types.Direction) (list []uint32) {
	text := l.tag.peek(aOpcode)
	if !strings.Contains(text, ",") && strings.LastIndexByte(text, '-') <= 0 {
		if opcode, ok := l.opcode(aOpcode, direction); ok {
			return []uint32{opcode}
		}
		return nil
	}
	most, ok := l.greatestOpcode(aOpcode, direction)
	seen := map[uint32]bool{}
	for items := strings.Split(l.tag.text(aOpcode), ","); ok && len(items) > 0; items = items[1:] {
		from, to, isRange := strings.Cut(items[0], "-")
		if !isRange {
			to = from
		}
		first, isFirst := number.ParseInteger(strings.TrimSpace(from))
		last, isLast := number.ParseInteger(strings.TrimSpace(to))
		if !isFirst || !isLast || first.Bits > last.Bits || last.Bits > most || last.Bits-first.Bits+uint64(len(list)) >= maxOpcodes {
			l.Refuse("bad-number", `Opcode=%v is not a list such as "1, 5-9" of at most %d opcodes up to %d`, quoted(text), maxOpcodes, most)
			return nil
		}
		for opcode := first.Bits; opcode <= last.Bits; opcode++ {
			if !seen[uint32(opcode)] {
				list, seen[uint32(opcode)] = append(list, uint32(opcode)), true
			}
		}
	}
	l.spend(l.tag.line, len(list))
	return list
}

// names reads a list of names that are joined by commas.
func (l *loader) names(a attr.Attr) (list []string) {
	for name := range strings.SplitSeq(l.tag.text(a), ",") {
		name = strings.TrimSpace(name)
		if name != "" && !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

func (l *loader) readState(f *schema.Framing) {
	if !l.tag.has(aState) || l.draft.Protocol == nil {
		return
	}
	known := l.draft.Protocol.States
	f.States = l.names(aState)
	for _, state := range f.States {
		if !slices.Contains(known, state) {
			l.Refuse("bad-framing", "the State %v is not among the States of the Protocol%s", quoted(state), l.list.Hint(state, slices.Values(known)))
		}
	}
}

// readOwnSubcommand reads the Subcommand of the field being handled.
func (l *loader) readOwnSubcommand() {
	c := &l.current
	switch value, ok := l.Integer(aSubcommand, 0, math.MaxUint64); {
	case !ok:
	case c.ownSubcommand || c.Framing.HasSubcommand && c.Framing.Subcommand != value:
		l.Refuse("bad-framing", "its struct already has the Subcommand %d", c.Framing.Subcommand)
	default:
		c.Framing.Subcommand, c.Framing.HasSubcommand, c.ownSubcommand, c.subcommandField = value, true, true, len(l.fields)-1
	}
}

// fixSubcommand makes the field that holds the subcommand a constant.
func (l *loader) fixSubcommand(s *schema.Struct) {
	name, value, i := label{eStruct, s.Name}, number.Uint(s.Framing.Subcommand), l.current.subcommandField
	which := "first field"
	if i > 0 {
		which = label{eData, s.Fields[i].Name}.String()
	}
	if l.current.ownSubcommand && !construct.IsPlainInteger(&s.Fields[i]) {
		l.fail(s.Fields[i].Line, "bad-framing", "%v: its Subcommand needs one unconditional integer of whole bytes", name)
		return
	}
	if len(s.Fields) == 0 || !construct.IsPlainInteger(&s.Fields[i]) {
		l.fail(s.Line, "bad-framing", "%v: a Subcommand needs a field to hold it, and its %s is not one unconditional integer of whole bytes; any other field can say Subcommand itself", name, which)
		return
	}
	f := &s.Fields[i]
	if slices.ContainsFunc(s.Fields[:i], func(f schema.Field) bool { return !construct.HasFixedSize(&f) }) {
		l.fail(f.Line, "bad-framing", "%v: the fields before its Subcommand must stand directly in it, and always take the same whole bytes", name)
		return
	}
	if f.Default != nil && *f.Default != value {
		l.fail(f.Line, "bad-framing", "%v: its %s holds %v, but its Subcommand is %v", name, which, *f.Default, value)
		return
	}
	if _, err := f.Format().Convert(value, number.Exact); err != nil {
		l.fail(s.Line, "bad-framing", "%v: its Subcommand does not fit its %s: %v", name, which, err)
		return
	}
	if !l.current.ownSubcommand {
		l.warnOfOtherSubcommand(s, value)
	}
	f.Default, f.Constant = &value, true
	s.Framing.SubcommandAt, s.Framing.SubcommandForm = int(construct.PartsSize(s.Fields[:i]).LeastBytes()), f.Integer()
}

var (
	subcommandName = regexp.MustCompile(`(?i)^sub_?(command|cmd|op|opcode|code|id|type)?(_?id)?$`)
	// selectorName matches the names of fields that usually choose what follows.
	selectorName = regexp.MustCompile(`(?i)(^sub|command|cmd|code|type|kind|action|mode|^op)`)
)

// warnOfOtherSubcommand warns if the Subcommand of a struct seems not to be meant for its first field.
func (l *loader) warnOfOtherSubcommand(s *schema.Struct, value number.Value) {
	first := &s.Fields[0]
	if subcommandName.MatchString(first.Name) || first.Default != nil {
		return
	}
	const start = `%v: its Subcommand is the value of its first field, %v`
	for i := 1; i < len(s.Fields); i++ {
		f, count := &s.Fields[i], s.Fields[i].LengthFrom
		if f.Rows != nil {
			count = f.Rows.Count
		}
		counted, _, _ := schema.SplitCount(count)
		hasValue := f.Default != nil && *f.Default == value
		isLikelier := (hasValue || i == 1 && selectorName.MatchString(f.Name)) && !selectorName.MatchString(first.Name)
		switch {
		case f.Type.IsInteger() && (subcommandName.MatchString(f.Name) || hasValue && f.Constant && f.Name != "" || isLikelier):
			l.warn(f.Line, "subcommand-field", start+`; if this field is meant, move Subcommand="%v" here`, label{eStruct, s.Name}, quoted(first.Name), value)
			return
		case counted == first.Name:
			l.warn(s.Line, "subcommand-field", start+`, which is the count of %v; move Subcommand="%v" to the field that holds it`, label{eStruct, s.Name}, quoted(first.Name), label{eData, f.Name}, value)
			return
		}
	}
}
