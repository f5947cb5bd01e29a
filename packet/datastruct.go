package packet

import (
	"errors"
	"fmt"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// DataStruct describes one field, for a definition that is built in code. Its
// settings have the meaning of the plain XML attributes. A mistake in them is
// reported by [PacketStruct.AddDataStruct].
type DataStruct struct {
	def      schema.Field
	template *PacketStruct
	err      error
}

// NewDataStruct returns a field of one element that still needs a name and a type.
func NewDataStruct() *DataStruct {
	return &DataStruct{def: schema.Field{Size: 1, Marker: 0xFF, Unambiguous: true}}
}

// SetName sets the name of the field.
func (d *DataStruct) SetName(name string) { d.def.Name = name }

// GetName returns the name of the field.
func (d *DataStruct) GetName() string { return d.def.Name }

// SetDataType sets the type of the field.
func (d *DataStruct) SetDataType(t types.DataType) { d.def.Type = t }

// GetDataType returns the type of the field.
func (d *DataStruct) GetDataType() types.DataType { return d.def.Type }

// SetType2 sets the type that [PacketStruct.SetType2DataByName] switches to.
func (d *DataStruct) SetType2(t types.DataType) { d.def.Type2 = t }

// SetSize sets the number of elements, or of repetitions for a substruct.
func (d *DataStruct) SetSize(n int) { d.def.Size = n }

// GetSize returns the number of elements, or of repetitions for a substruct.
func (d *DataStruct) GetSize() int { return d.def.Size }

// SetByteOrder sets the byte order of a number, or of a string's count.
func (d *DataStruct) SetByteOrder(order buffer.ByteOrder) {
	d.def.Order, d.def.Text.Order = order, order
}

// SetTextFormat sets the wire form of a text field. Its Length and Prefix also frame
// a bytes field, and its Length is the size of padding.
func (d *DataStruct) SetTextFormat(form buffer.Text) { d.def.Text = form }

// SetDefaultValue makes every element of a number start as value, which is any Go
// number or bool.
func (d *DataStruct) SetDefaultValue(value any) {
	n, ok := reflectedNumber(reflect.ValueOf(value))
	d.def.Default = &n
	if !ok {
		d.err = fmt.Errorf("its default is a %T, not a number", value)
	}
}

// SetOversized gives an int16, sint16 or int32 a short form for values below threshold.
func (d *DataStruct) SetOversized(threshold int) {
	d.def.Threshold = uint32(threshold)
	if threshold < 0 || threshold > 1<<16 {
		d.err = fmt.Errorf("its oversized threshold %d is out of range", threshold)
	}
}

// SetOversizedByte sets the marker of the long form. The default is 0xFF.
func (d *DataStruct) SetOversizedByte(marker byte) { d.def.Marker = marker }

// SetArraySizeVariable names the field that counts the rows of an array. Without
// such a field, the array has no rows.
func (d *DataStruct) SetArraySizeVariable(name string) {
	d.def.Rows = construct.CountedBy(name)
}

// SetArrayTemplate gives an array the fields of template as its row. For a field of
// type substruct, they are the substruct. They are read when the field is added.
func (d *DataStruct) SetArrayTemplate(template *PacketStruct) { d.template = template }

// SetCondition makes the field present only while an expression holds, as the If
// attribute does: "has_guild", "kind == 3", "flag(rare)".
func (d *DataStruct) SetCondition(expression string) {
	e, err := schema.ParseExpr(expression)
	d.def.If = e
	if err != nil {
		d.err = fmt.Errorf("its condition %q: %w", expression, err)
	}
}

// field returns the checked definition.
func (d *DataStruct) field() (schema.Field, error) {
	f := d.def
	var inner *schema.Struct
	if d.template != nil {
		inner = d.template.in().Layout().Struct
	}
	switch {
	case d.err != nil:
		return f, d.err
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
	if f.Text.Prefix > 0 && !f.Text.Count().Type.IsInteger() || f.Text.Encoding > buffer.UTF16LE {
		return f, errors.New("its text format has no such prefix or encoding")
	}
	if err := construct.Check(&f); err != nil || f.Type2 == types.DataStructNone {
		return f, err
	}
	return f, construct.CheckSwitch(&f) // Code has no warnings, so a Type2 that cannot work is refused.
}

// NewPacketStruct returns a packet with no fields, to be built with
// [PacketStruct.AddDataStruct].
func NewPacketStruct() *PacketStruct { return new(PacketStruct) }

// SetName names the struct, for errors and for export as XML.
func (p *PacketStruct) SetName(name string) { p.in().Extend().Name = name }

// SetSubPacket notes that the packet is the template of an array. Any packet can be
// one, so this changes no byte.
func (p *PacketStruct) SetSubPacket(is bool) { p.in().Extras().SubPacket = is }

// IsSubPacket returns what [PacketStruct.SetSubPacket] noted.
func (p *PacketStruct) IsSubPacket() bool { return p.in().Peek().SubPacket }

// AddDataStruct adds a copy of a field after the last one. It changes this instance
// alone, which keeps its values and needs new handles. An error also stays on the
// instance, as that of a setter does.
func (p *PacketStruct) AddDataStruct(d *DataStruct) error {
	if d == nil {
		d = &DataStruct{err: errors.New("it is nil")}
	}
	f, err := d.field()
	if err == nil && d.template != nil {
		err = d.template.Err()
	}
	if err == nil {
		err = p.in().Extend().Grow(f)
	}
	if err == nil {
		return nil
	}
	s := p.in().Definition()
	return p.keep(&FieldError{Struct: s.Name, Version: s.Version, Field: f.Name, Err: fmt.Errorf("%w: %w", ErrDefinition, err)})
}

// GetDataStructs returns copies of the struct's own fields as they were defined,
// with substructs and arrays not expanded.
func (p *PacketStruct) GetDataStructs() []*DataStruct {
	var list []*DataStruct
	for _, f := range p.in().Definition().Fields {
		list = append(list, &DataStruct{def: f})
	}
	return list
}
