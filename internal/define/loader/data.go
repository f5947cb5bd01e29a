package loader

import (
	"math"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// openField is a Data element whose end tag is still to come.
type openField struct {
	index  int  // in loader.fields, where its content follows it
	faulty bool // an error in it has been reported
}

func hasContent(f *schema.Field) bool {
	return f.Type == types.DataStructArray || f.IsTransparent() && f.Struct == nil
}

// admitData reports whether a Data element counts where it stands.
func (l *loader) admitData(line int) bool {
	c := &l.current
	if c.elements++; c.elements > schema.MaxFields {
		if c.elements == schema.MaxFields+1 {
			l.exceed(c.Line, "%v has more fields than the limit of %d", label{eStruct, c.Name}, schema.MaxFields)
		}
		c.unusable = true
		return false
	}
	if len(c.open) == 0 {
		return true
	}
	open := c.open[len(c.open)-1]
	parent := &l.fields[open.index]
	if open.faulty || hasContent(parent) {
		return true
	}
	l.warn(line, "ignored-element", "<Data> is ignored inside %v: only an array, a group and a zlib block have content", label{eData, parent.Name})
	return false
}

func (l *loader) startData() {
	t, c, before := &l.tag, &l.current, l.errors()
	order := c.order
	if len(c.open) > 0 {
		order = l.fields[c.open[len(c.open)-1].index].Order
	}
	l.fields = append(l.fields, schema.Field{Name: t.text(aElementName), Line: t.line, Size: 1, Order: order, Marker: math.MaxUint8})
	f := &l.fields[len(l.fields)-1]

	switch substruct, include := t.text(aSubstruct), t.text(aInclude); {
	case substruct != "" && include != "":
		l.refuse("bad-field", "it has both a Substruct and an Include")
	case substruct != "":
		t.text(aType) // The emulator's files give a Type beside it, which means nothing.
		f.Type, f.Struct = types.DataStructSubstruct, l.resolve(aSubstruct)
		l.readSize(f)
	case include != "":
		f.Type, f.Struct = types.DataStructGroup, l.resolve(aInclude)
		l.allowOnlySizeOne()
	case t.peek(aType) == "":
		l.fail(t.line, "missing-attribute", "%v has no Type, Substruct or Include", t.label())
	default:
		f.Type = l.dataType(aType)
		l.readShape(f)
	}
	if f.Type != types.DataStructNone && !f.IsTransparent() && f.Type != types.DataStructPad && f.Type != types.DataStructAlign {
		l.require(aElementName)
	}
	f.Text.Order = f.Order
	l.readConditions(f)
	if t.has(aOptional) {
		t.text(aOptional)
		l.note(t.line, "optional-has-no-effect", `%v: Optional has no effect; If="remaining" makes a field optional`, t.label())
	}
	c.open = append(c.open, openField{len(l.fields) - 1, l.errors() > before})
}

func (l *loader) endData() {
	c := &l.current
	open := c.open[len(c.open)-1]
	c.open = c.open[:len(c.open)-1]
	f := &l.fields[open.index]
	if content := l.fields[open.index+1:]; len(content) > 0 {
		f.Fields, l.fields = slices.Clone(content), l.fields[:open.index+1]
	}
	if !open.faulty {
		err := f.Check()
		if err == nil {
			return
		}
		l.refuseFor(f.Line, label{eData, f.Name}, "bad-field", err)
	}
	// The load has failed. A stand-in that any count or condition accepts keeps this
	// one fault from showing as many.
	l.result.Partial = l.result.Partial || len(f.Content()) > 0 || f.Name == ""
	*f = schema.Field{Name: f.Name, Line: f.Line, Size: 1, Type: types.DataStructInt16}
}

func (l *loader) dataType(a attr) types.DataType {
	name := l.tag.text(a)
	t, rest := findType(name)
	switch {
	case t == types.DataStructNone:
		l.refuse("unknown-type", "unknown %v %v%s", a, quoted(name), l.list.Hint(name, typeNames.names()))
	case t.IsInteger() && rest != "" && !strings.EqualFold(rest, "_t"):
		l.warn(l.tag.line, "ignored-type-suffix", "%v: %v=%v is read as %v, and %v is ignored", l.tag.label(), a, quoted(name), t, quoted(rest))
	}
	return t
}

// readShape reads the attributes that belong to the field's type.
func (l *loader) readShape(f *schema.Field) {
	if f.Type != types.DataStructPad && f.Type != types.DataStructAlign {
		f.Order = oneOf(l, aByteOrder, byteOrders, f.Order)
	}
	if f.Type == types.DataStructArray || f.Type == types.DataStructItem {
		l.allowOnlySizeOne()
	} else {
		l.readSize(f)
	}
	switch f.Type {
	case types.DataStructArray:
		f.Rows = l.readRows()
	case types.DataStructString8, types.DataStructString16, types.DataStructString32:
		f.Text = schema.StringForm(f.Type, f.Order)
	case types.DataStructText:
		l.readText(f)
	case types.DataStructBytes:
		f.Text = buffer.Text{Length: l.length(), Prefix: l.prefix()}
	case types.DataStructPad:
		f.Text.Length = l.length()
	case types.DataStructGroup, types.DataStructZlib:
		f.Text.Prefix = l.prefix()
	default:
		if f.Type.IsNumber() {
			l.readNumber(f)
		}
	}
	if f.Type != types.DataStructNone {
		l.readOversized(f)
	}
}

func (l *loader) readSize(f *schema.Field) {
	if n, ok := l.integer(aSize, 1, schema.MaxSize); ok {
		f.Size = int(n)
	}
}

// allowOnlySizeOne handles Size where it means nothing. Size="1" is true there, so it passes.
func (l *loader) allowOnlySizeOne() {
	if n, ok := l.integer(aSize, 0, schema.MaxSize); ok && n != 1 {
		l.ignore(aSize, uses[aSize]+`; ArraySize gives an array a fixed number of rows`)
	}
}

func (l *loader) length() uint16 {
	n, _ := l.integer(aLength, 1, math.MaxUint16)
	return uint16(n)
}

func (l *loader) prefix() uint8 { return uint8(oneOf(l, aPrefix, widths, 0)) }

func (l *loader) readText(f *schema.Field) {
	f.Text = buffer.Text{
		Length:     l.length(),
		Prefix:     l.prefix(),
		Encoding:   oneOf(l, aEncoding, encodings, l.current.encoding),
		Terminated: oneOf(l, aTerminated, truths, false),
	}
	if l.tag.has(aPrefix) {
		f.Text.CountsUnits = oneOf(l, aCounts, countUnits, false)
	}
	if f.Size > 1 && l.tag.present&setOf(aLength, aPrefix, aTerminated) == 0 {
		l.refuse("bad-field", `Size repeats a field; for text of a fixed width write Length="%d"`, f.Size)
	}
}

func (l *loader) readRows() *schema.Rows {
	t := &l.tag
	rows := &schema.Rows{Count: t.text(aArraySizeVariable)}
	size, until := t.text(aArraySize), t.text(aUntil)
	switch {
	case rows.Count != "" && size != "" || until != "" && rows.Count+size != "":
		l.refuse("bad-field", "an array takes only one of ArraySize, ArraySizeVariable and Until")
	case size != "":
		if _, ok := number.ParseInteger(size); !ok && !isDecimal(size) {
			rows.Kind, rows.Count = schema.PlainCount, size
			break
		}
		n, _ := l.integer(aArraySize, 0, schema.MaxSize)
		rows.Kind, rows.Fixed = schema.FixedCount, int(n)
	case strings.EqualFold(until, "end"):
		rows.Kind = schema.UntilEnd
	case until != "":
		sentinel, ok := number.ParseInteger(l.numeral(aUntil))
		if rows.Kind, rows.Sentinel = schema.UntilValue, sentinel; !ok {
			l.refuse("bad-number", `Until=%v is neither a number nor "end"`, quoted(until))
		}
	case rows.Count == "":
		l.warn(t.line, "missing-size-variable", "array %v never has rows: it needs an ArraySize, ArraySizeVariable or Until", quoted(t.peek(aElementName)))
	}
	most := uint64(schema.MaxSize)
	if rows.Kind == schema.ClassicCount {
		most = math.MaxUint8 // The emulator would cut a larger one.
	}
	n, _ := l.integer(aMaxArraySize, 0, most)
	if rows.Max = int(n); rows.Max > 0 && rows.Fixed > rows.Max {
		l.refuse("bad-field", "its ArraySize of %d is above its MaxArraySize of %d", rows.Fixed, rows.Max)
	}
	return rows
}
