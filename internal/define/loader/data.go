package loader

import (
	"cmp"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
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

// admitData reports whether an element that makes a field counts where it stands.
func (l *loader) admitData(kind element, line int) bool {
	c := &l.current
	c.elements++
	if c.elements > schema.MaxFields {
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
	l.warn(line, "ignored-element", "<%v> is ignored inside %v: only an array, a group and a zlib block have content", kind, label{eData, parent.Name})
	return false
}

// parent returns the open element that makes a field, or nil.
func (l *loader) parent() *schema.Field {
	if open := l.current.open; len(open) > 0 {
		return &l.fields[open[len(open)-1].index]
	}
	return nil
}

// newField adds the field of the start tag being handled, with what it inherits.
func (l *loader) newField() *schema.Field {
	order, lowBitFirst := l.current.order, l.current.lowBitFirst
	if parent := l.parent(); parent != nil {
		order, lowBitFirst = parent.Order, parent.LowBitFirst
	}
	l.fields = append(l.fields, schema.Field{})
	f := &l.fields[len(l.fields)-1]
	f.Line, f.Comment, f.Size, f.Order, f.LowBitFirst, f.Marker = l.tag.line, l.takeComment(), 1, order, lowBitFirst, math.MaxUint8
	return f
}

// openField makes the last field take content. The load had some errors before its start tag.
func (l *loader) openField(errors int) {
	l.current.open = append(l.current.open, openField{len(l.fields) - 1, l.errors() > errors})
}

func (l *loader) startData() {
	t, before := &l.tag, l.errors()
	f := l.newField()
	f.Name = t.text(aElementName)
	if parent := l.parent(); f.Name == "" && parent != nil && parent.Type == types.DataStructArray && l.holdsValue() {
		f.Name = describe.ListElement
	}
	switch substruct, include := t.text(aSubstruct), t.text(aInclude); {
	case substruct != "" && include != "":
		l.Refuse("bad-field", "it has both a Substruct and an Include")
	case substruct != "":
		t.text(aType) // The emulator's files give a Type beside it, which means nothing.
		f.Type, f.Struct = types.DataStructSubstruct, l.resolve(aSubstruct)
		f.ByClient = attr.OneOf(l, aByClient, attr.Truths, false)
		construct.Read(l, f)
	case include != "":
		f.Type, f.Struct = types.DataStructGroup, l.resolve(aInclude)
		f.ByClient = attr.OneOf(l, aByClient, attr.Truths, false)
		construct.Read(l, f)
	case t.peek(aType) == "":
		l.fail(t.line, "missing-attribute", "%v has no Type, Substruct or Include", t.label())
	default:
		f.Type = l.Type(aType)
		if f.Type != types.DataStructNone {
			construct.Read(l, f)
		}
	}
	if f.Name == "" && construct.NeedsName(f) {
		l.refuseNameless()
	}
	f.Text.Order = f.Order
	l.readConditions(f)
	if t.has(aOptional) {
		t.text(aOptional)
		l.note(t.line, "optional-has-no-effect", `%v: Optional has no effect; If="remaining" makes a field optional`, t.label())
	}
	if t.has(aSubcommand) && l.parent() == nil && l.current.Framing.HasOpcode() {
		l.readOwnSubcommand()
	}
	l.openField(before)
}

func (l *loader) refuseNameless() {
	switch t := &l.tag; {
	case t.peek(construct.Announces) != "":
		l.Refuse("bad-field", "only an integer or a bool can announce an element")
	case t.has(construct.Marker):
		l.Refuse("missing-attribute", "a Marker needs an ElementName or an Announces; bytes that are always there are a Value")
	default:
		l.require(aElementName)
	}
}

// holdsValue reports whether the Data element being handled is of a kind that needs a name.
func (l *loader) holdsValue() bool {
	t := &l.tag
	typ, _ := findType(cmp.Or(t.peek(aType), "group"))
	isHidden := t.has(construct.Constant) || t.has(construct.Announces)
	return t.peek(aSubstruct) != "" || t.peek(aInclude) == "" && construct.Of(typ).Named && !isHidden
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
		err := construct.Check(f)
		if err == nil && f.ByClient && f.Struct != nil {
			l.fields = append(l.fields[:open.index], l.versionsOf(*f)...)
		}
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
