package packet

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"golang.org/x/text/encoding"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// DataStruct describes one field, for a definition that is built in code. Its
// settings have the meaning of the plain XML attributes. A mistake in them is
// reported by [PacketStruct.AddDataStruct].
type DataStruct struct {
	def      schema.Field
	template *PacketStruct
	// prefix and presence are the types that their setters gave, or DataStructNone.
	prefix, presence types.DataType
	err              error
}

// Case is one case of [DataStruct.SetSwitch].
type Case struct {
	// Is lists the values that choose the case, as in "1, 2". It is empty for the default.
	Is string
	// Fields holds the fields of the case. It may be nil.
	Fields *PacketStruct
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
// a bytes field or a group, and its Length is the size of padding.
func (d *DataStruct) SetTextFormat(form buffer.Text) { d.def.Text = form }

// SetEncoding gives text an encoding of golang.org/x/text, in place of that of its format.
// The name is the one that XML would use.
func (d *DataStruct) SetEncoding(name string, e encoding.Encoding) {
	d.def.Charset = &schema.Charset{Name: name, Encoding: e}
	if name == "" || e == nil {
		d.err = errors.New("its encoding is nil, or has no name")
	}
}

// SetOptionalTerminator makes reading end text at a NUL, though none is written.
func (d *DataStruct) SetOptionalTerminator(is bool) { d.def.EndsAtNUL = is }

// SetPrefix puts a computed count of an integer type in front of text, bytes, a group, a zlib
// block or an array.
func (d *DataStruct) SetPrefix(t types.DataType) { d.prefix = t }

// SetEmptyPrefix makes an empty zlib block write its prefix, in place of nothing.
func (d *DataStruct) SetEmptyPrefix(is bool) { d.def.KeepsPrefix = is }

// SetLengthVariable names the earlier field that gives the length of text, bytes or a
// group, plus or minus a constant: "size", "size - 2".
func (d *DataStruct) SetLengthVariable(name string) {
	d.def.LengthFrom = strings.TrimSpace(name)
	if _, _, ok := schema.SplitCount(name); !ok {
		d.err = fmt.Errorf("its length %q is not a field as in %s", name, schema.CountForms)
	}
}

// SetBits makes an integer or a bool a bit field of a width.
func (d *DataStruct) SetBits(width int) {
	d.def.Bits = uint8(width)
	if width < 0 || width > 64 {
		d.err = fmt.Errorf("its width of %d bits is out of range", width)
	}
}

// SetLowBitFirst makes a bit field fill its bytes from their least significant bit.
func (d *DataStruct) SetLowBitFirst(is bool) { d.def.LowBitFirst = is }

// SetDefaultValue makes every element of a number start as value, which is any Go
// number or bool.
func (d *DataStruct) SetDefaultValue(value any) {
	n, ok := reflectedNumber(reflect.ValueOf(value))
	d.def.Default = &n
	if !ok {
		d.err = fmt.Errorf("its default is a %T, not a number", value)
	}
}

// SetConstant makes the default the only value that a number can have. With no name,
// the number is then written and checked, but is no field.
func (d *DataStruct) SetConstant(is bool) { d.def.Constant = is }

// SetEnum gives names to the values of an integer. It copies them. The Mask of a value is
// needed only for a flag that names one value of several bits.
func (d *DataStruct) SetEnum(e *describe.Enum) {
	d.def.Enum = nil
	if e == nil {
		return
	}
	names := construct.NewNames(&describe.Enum{Name: e.Name, Comment: e.Comment, IsFlags: e.IsFlags})
	d.def.Enum = names.Enum
	for _, v := range e.Values {
		if err := names.Add(v); err != nil {
			d.err = fmt.Errorf("the name %q of its enumeration: %w", v.Name, err)
			return
		}
	}
}

// SetBytesCodec hands the bytes of text, bytes or a group to a codec. The name is the one
// that XML would use.
func (d *DataStruct) SetBytesCodec(name string, codec buffer.BytesCodec) {
	d.def.Codec = &schema.Codec{Name: name, Bytes: codec}
}

// SetIntegerCodec is [DataStruct.SetBytesCodec] for an integer.
func (d *DataStruct) SetIntegerCodec(name string, codec buffer.IntegerCodec) {
	d.def.Codec = &schema.Codec{Name: name, Integer: codec}
}

// SetPresence makes the field optional. A bool or an integer of type t stands in front of it,
// and says whether it follows.
func (d *DataStruct) SetPresence(t types.DataType) { d.presence = t }

// SetAnnounces makes an integer or a bool say whether a later element of a name is there.
// It is then no field, and needs no name.
func (d *DataStruct) SetAnnounces(name string) { d.def.Announces = name }

// SetMarker makes an integer 1 if the wire holds the marker here, and otherwise 0 with no
// bytes. The marker is any Go integer.
func (d *DataStruct) SetMarker(marker any) {
	n, ok := reflectedNumber(reflect.ValueOf(marker))
	if n.Kind == number.Signed && int64(n.Bits) >= 0 {
		n = number.Uint(n.Bits)
	}
	d.def.Lookahead = &n
	if !ok || n.IsFloat() {
		d.err = fmt.Errorf("its marker is a %T, not an integer", marker)
	}
}

// SetTolerant makes reading accept input that ends early in the field, or before it.
func (d *DataStruct) SetTolerant(is bool) { d.def.Tolerant = is }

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
// such a field, the array has no rows. The forms "n - 1" and "ones(mask)" work too.
func (d *DataStruct) SetArraySizeVariable(name string) {
	d.def.Rows = construct.CountedBy(name)
}

// SetArraySize gives an array a fixed number of rows.
func (d *DataStruct) SetArraySize(rows int) {
	d.def.Rows = &schema.Rows{Kind: schema.FixedCount, Fixed: rows}
	if rows < 0 || rows > schema.MaxSize {
		d.err = fmt.Errorf("its array size %d is out of range", rows)
	}
}

// SetArrayUntil says where an array with no count ends, as the Until attribute does: at a
// value such as "0", at the "end", or with the row that is "last".
func (d *DataStruct) SetArrayUntil(end string) {
	rows, err := construct.Until(end)
	d.def.Rows, d.err = rows, cmp.Or(err, d.err)
}

// SetArrayElement makes an array a list of plain values. It copies the element, which needs no name.
func (d *DataStruct) SetArrayElement(element *DataStruct) {
	if element == nil {
		d.err = errors.New("its element is nil")
		return
	}
	named := *element
	named.def.Name = describe.ListElement
	f, err := named.field()
	if err == nil && !construct.NeedsName(&f) {
		err = errors.New("it holds no value")
	}
	if err != nil {
		d.err = fmt.Errorf("its element: %w", err)
	}
	d.def.Fields, d.template = []schema.Field{f}, nil
}

// SetSwitch makes the element a Switch, which needs no name or type. It has the fields of the
// case that an earlier field chooses, such as "kind" or "flags has 3". It copies the cases.
func (d *DataStruct) SetSwitch(on string, cases ...Case) {
	groups := make([]schema.Field, len(cases))
	for i, c := range cases {
		var err error
		groups[i], err = c.group(on)
		if err != nil {
			d.err = fmt.Errorf("its case %q of %q: %w", c.Is, on, err)
			return
		}
	}
	groups, _, err := construct.CompleteCases(groups, 0)
	d.def.Type, d.def.Case = types.DataStructGroup, &schema.Case{Kind: schema.Switch, Text: strings.TrimSpace(on)}
	d.def.Fields, d.template, d.err = groups, nil, cmp.Or(err, d.err)
}

// SetArrayTemplate gives an array the fields of template as its row. For a field of
// type substruct, a group or a zlib block, they are its content. They are read when the field is added.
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

// NewPacketStruct returns a packet with no fields, to be built with
// [PacketStruct.AddDataStruct].
func NewPacketStruct() *PacketStruct { return new(PacketStruct) }

// SetName names the struct, for errors and for export as XML.
func (p *PacketStruct) SetName(name string) { p.shell().Extend().Name = name }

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
	if err == nil {
		err = p.shell().Extend().Grow(f)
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
		d := &DataStruct{def: f}
		if f.Presence != nil {
			d.presence, d.def.Presence = f.Presence.Type, nil
		}
		list = append(list, d)
	}
	return list
}
