package loader

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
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

// admitData reports whether a Data element counts where it stands.
func (l *loader) admitData(line int) bool {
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
		l.Refuse("bad-field", "it has both a Substruct and an Include")
	case substruct != "":
		t.text(aType) // The emulator's files give a Type beside it, which means nothing.
		f.Type, f.Struct = types.DataStructSubstruct, l.resolve(aSubstruct)
		construct.Read(l, f)
	case include != "":
		f.Type, f.Struct = types.DataStructGroup, l.resolve(aInclude)
		construct.IgnoreSize(l)
	case t.peek(aType) == "":
		l.fail(t.line, "missing-attribute", "%v has no Type, Substruct or Include", t.label())
	default:
		f.Type = l.Type(aType)
		if f.Type != types.DataStructNone {
			construct.Read(l, f)
		}
	}
	if construct.Of(f.Type).Named {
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
		err := construct.Check(f)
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
