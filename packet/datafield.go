package packet

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file turns a DataStruct into the definition that the loader would make of the same settings.

// field returns the checked definition.
func (d *DataStruct) field() (schema.Field, error) {
	f := d.def
	err := cmp.Or(d.err, d.frame(&f))
	var inner *schema.Struct
	if d.template != nil {
		inner, err = d.template.in().Layout().Struct, cmp.Or(err, d.template.Err())
	}
	switch {
	case err != nil:
		return f, err
	case f.Type >= types.DataStructString8 && f.Type <= types.DataStructString32:
		f.Text = schema.StringForm(f.Type, f.Order)
	case f.Type == types.DataStructItem:
		f.Size = 1
	case f.Type == types.DataStructBytes:
		f.Text = buffer.Text{Length: f.Text.Length, Prefix: f.Text.Prefix, Order: f.Text.Order}
	case f.Type == types.DataStructArray && f.Rows == nil:
		return f, errors.New("the array has no size variable")
	case f.Type == types.DataStructSubstruct && inner != nil:
		f.Struct = inner
	case (f.Type == types.DataStructArray || f.IsTransparent()) && inner != nil:
		f.Fields, f.Size = inner.Fields, 1
	case f.Type == types.DataStructArray && f.Fields == nil, f.Type == types.DataStructSubstruct && f.Struct == nil:
		return f, errors.New("it has no template")
	}
	if err := checkSettings(&f); err != nil {
		return f, err
	}
	if err := construct.Check(&f); err != nil || f.Type2 == types.DataStructNone {
		return f, err
	}
	return f, construct.CheckSwitch(&f) // Code has no warnings, so a Type2 that cannot work is refused.
}

// frame applies the settings that put bytes in front of a field, or say how its own end.
func (d *DataStruct) frame(f *schema.Field) error {
	if d.prefix != types.DataStructNone {
		switch {
		case !d.prefix.IsInteger():
			return fmt.Errorf("its prefix is %v, which is no integer", d.prefix)
		case f.Type == types.DataStructArray && f.Rows != nil && f.Rows.Kind != schema.PrefixCount:
			return errors.New("an array takes only one of a size, a size variable, a prefix and an end")
		case f.Type == types.DataStructArray:
			f.Rows = &schema.Rows{Kind: schema.PrefixCount}
		case f.Type != types.DataStructText && f.Type != types.DataStructBytes && !f.IsTransparent():
			return errors.New("a prefix needs text, bytes, a group, a zlib block or an array")
		}
		f.Text.Prefix, f.Text.Order = buffer.PrefixOf(d.prefix), cmp.Or(f.Order, f.Text.Order)
	}
	if d.presence != types.DataStructNone {
		if !d.presence.IsInteger() && d.presence != types.DataStructBool {
			return fmt.Errorf("its presence is %v, which is no integer or bool", d.presence)
		}
		construct.SetPresence(f, d.presence)
	}
	if f.Charset != nil {
		f.Text.Encoding = buffer.Raw
	}
	return nil
}

// checkSettings refuses the settings that XML cannot write, or that it would warn of as having no effect.
func checkSettings(f *schema.Field) error {
	isText := f.Type == types.DataStructText
	switch {
	case f.Text.Prefix > 0 && !f.Text.Count().Type.IsInteger() || f.Text.Encoding > buffer.UTF16LE:
		return errors.New("its text format has no such prefix or encoding")
	case f.Constant && f.Default == nil:
		return errors.New("a constant needs a default value")
	case f.Enum != nil && (!f.Type.IsInteger() || f.Enum.Name == ""):
		return errors.New("an enumeration needs an integer, and a name")
	case f.Codec != nil && f.Codec.Name == "":
		return errors.New("its codec has no name")
	case f.LengthFrom != "" && !isText && f.Type != types.DataStructBytes && f.Type != types.DataStructGroup:
		return errors.New("a length variable needs text, bytes or a group")
	case f.LengthFrom != "" && f.Text.Length > 0:
		return errors.New("it has both a Length and a length variable")
	case f.Charset != nil && !isText:
		return errors.New("an encoding needs text")
	case f.EndsAtNUL && (!isText || f.Text.Terminated):
		return errors.New("an optional terminator needs text that is not Terminated")
	case f.KeepsPrefix && (f.Type != types.DataStructZlib || f.Text.Prefix == 0):
		return errors.New("an empty prefix needs a zlib block with a prefix")
	case f.Case != nil && (f.Type != types.DataStructGroup || f.Name != "" || f.IsBlock() || f.Presence != nil || f.Tolerant):
		return errors.New("a switch takes no name, and no setting but a condition; put it in a group")
	}
	return nil
}

// group returns the group that stands for a case.
func (c Case) group(on string) (f schema.Field, err error) {
	f = schema.Field{Size: 1, Type: types.DataStructGroup, Case: &schema.Case{Kind: schema.DefaultCase}}
	if is := strings.TrimSpace(c.Is); is != "" {
		f.Case = &schema.Case{Kind: schema.ListedCase, Text: is}
		f.If, err = schema.ParseCase(on, is)
	}
	if c.Fields != nil {
		f.Fields, err = c.Fields.in().Layout().Struct.Fields, cmp.Or(err, c.Fields.Err())
	}
	return f, err
}
