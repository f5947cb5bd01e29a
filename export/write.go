package export

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// writer builds the file of one normalized struct.
type writer struct {
	file *etree.Element
	// Every struct gets this version, so that each finds its parts.
	version    types.Version
	order      buffer.ByteOrder // that structs inherit
	names      map[*schema.Struct]string
	taken      map[string]bool
	enums      map[*describe.Enum]string
	takenEnums map[string]bool

	// wide is set once the file has a version that would wrap.
	wide bool
	// options registers the encodings that the file names.
	options []builder.Option
}

// write returns the file, and the options that a builder needs to load it.
func write(s *schema.Struct) ([]byte, []builder.Option, error) {
	doc := etree.NewDocument()
	doc.WriteSettings.CanonicalAttrVal = true
	doc.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	w := writer{
		file: etree.NewElement("EQ2Emulator"), version: s.Version, wide: wraps(s.Version), order: s.Framing.Header.Order,
		names: map[*schema.Struct]string{}, taken: map[string]bool{s.Name: true},
		enums: map[*describe.Enum]string{}, takenEnums: map[string]bool{},
	}
	doc.SetRoot(w.file)
	e := w.structElement(s.Name, s.Fields)
	set(e, "OpcodeName", s.OpcodeName)
	set(e, "OpcodeType", s.OpcodeType)
	setFraming(e, s)
	w.protocol(s)
	doc.Indent(2)
	text, err := doc.WriteToBytes()
	return text, w.options, err
}

// structElement adds a struct to the file, after the parts that it brings in.
func (w *writer) structElement(name string, fields []schema.Field) *etree.Element {
	e := etree.NewElement("Struct")
	set(e, "Name", name)
	set(e, "ClientVersion", w.version.String())
	w.fields(e, fields, w.order)
	w.file.AddChild(e)
	return e
}

// part writes the struct of a field once, and returns a name that no other has.
func (w *writer) part(f *schema.Field) string {
	if name, written := w.names[f.Struct]; written {
		return name
	}
	name := claim(w.taken, cmp.Or(strings.TrimSpace(f.Struct.Name), ownName(f), "Part"))
	w.names[f.Struct] = name
	w.structElement(name, f.Struct.Fields)
	return name
}

// enum writes an enumeration once, in front of all that may use it, and returns a name that no other has.
func (w *writer) enum(enum *describe.Enum) string {
	if name, written := w.enums[enum]; written {
		return name
	}
	e, name := etree.NewElement("Enum"), claim(w.takenEnums, enum.Name)
	if enum.IsFlags {
		e.Tag = "Flags"
	}
	set(e, "Name", name)
	for _, v := range enum.Values {
		value := e.CreateElement("Value")
		set(value, "Name", v.Name)
		switch {
		case enum.IsFlags:
			set(value, "Is", hex(v.Value))
			setIf(v.Mask != cmp.Or(v.Value, math.MaxUint64), value, "Mask", hex(v.Mask))
		case v.IsNegative:
			set(value, "Is", strconv.FormatInt(int64(v.Value), 10))
		default:
			set(value, "Is", strconv.FormatUint(v.Value, 10))
		}
	}
	w.file.InsertChildAt(len(w.enums), e)
	w.enums[enum] = name
	return name
}

// claim takes a name, or else the first free one of name_2, name_3 and so on.
func claim(taken map[string]bool, want string) string {
	name := want
	for n := 2; taken[name]; n++ {
		name = want + "_" + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// ownName returns the ElementName, which the element of a list lacks.
func ownName(f *schema.Field) string {
	if f.Name == describe.ListElement {
		return ""
	}
	return f.Name
}

func (w *writer) fields(parent *etree.Element, fields []schema.Field, order buffer.ByteOrder) {
	for i := range fields {
		if f := &fields[i]; f.Case != nil {
			w.choice(parent, f, order)
		} else {
			w.field(parent, f, order)
		}
	}
}

// choice writes a Switch or one of its cases.
func (w *writer) choice(parent *etree.Element, f *schema.Field, order buffer.ByteOrder) {
	var e *etree.Element
	switch f.Case.Kind {
	case schema.Switch:
		e = parent.CreateElement("Switch")
		set(e, "On", f.Case.Text)
		w.setConditions(e, f)
	case schema.ListedCase:
		e = parent.CreateElement("Case")
		set(e, "Is", f.Case.Text)
	case schema.DefaultCase:
		e = parent.CreateElement("Default")
	case schema.NoCase:
		return // The loader adds it again.
	}
	w.fields(e, f.Fields, order)
}

func (w *writer) field(parent *etree.Element, f *schema.Field, order buffer.ByteOrder) {
	e := parent.CreateElement("Data")
	set(e, "ElementName", ownName(f))
	switch {
	case f.Type == types.DataStructSubstruct:
		set(e, "Substruct", w.part(f))
	case f.Struct != nil:
		set(e, "Include", w.part(f))
	default:
		set(e, "Type", f.Type.String())
	}
	setIf(f.Size > 1, e, "Size", strconv.Itoa(f.Size))
	if construct.HasOrder(f) && f.Order != order {
		set(e, "ByteOrder", orderName(f.Order))
		order = f.Order
	}
	if f.Enum != nil {
		set(e, "Enum", w.enum(f.Enum))
	}
	if f.Codec != nil {
		set(e, "Codec", f.Codec.Name)
	}
	setNumber(e, f)
	w.setText(e, f)
	setRows(e, f.Rows)
	setPresence(e, f)
	w.setConditions(e, f)
	w.fields(e, f.Fields, order)
}

func setPresence(e *etree.Element, f *schema.Field) {
	if f.Presence != nil {
		set(e, "Presence", attr.NameOf(construct.PresenceTypes, f.Presence.Type))
	}
	set(e, "Announces", f.Announces)
	if marker := f.Lookahead; marker != nil {
		setIf(marker.Kind == number.Signed, e, "Marker", marker.String())
		setIf(marker.Kind != number.Signed, e, "Marker", hex(marker.Bits))
	}
	setIf(f.Tolerant, e, "Tolerant", "true")
}

func setNumber(e *etree.Element, f *schema.Field) {
	setIf(f.Type2 != types.DataStructNone, e, "Type2", f.Type2.String())
	setIf(f.Bits > 0, e, "Bits", strconv.Itoa(int(f.Bits)))
	setIf(f.LowBitFirst, e, "BitOrder", "low")
	if f.Threshold > 0 {
		threshold := strconv.FormatUint(uint64(f.Threshold), 10)
		setIf(f.Unambiguous, e, "Size", threshold)
		setIf(!f.Unambiguous, e, "OversizedValue", threshold)
		set(e, "OversizedByte", hex(uint64(f.Marker)))
	}
	setIf(f.Fill != 0, e, "DefaultByteValue", strconv.Itoa(int(f.Fill)))
	if f.Default != nil {
		setIf(f.Constant, e, "Value", literal(*f.Default, f.Type))
		setIf(!f.Constant, e, "Default", literal(*f.Default, f.Type))
	}
}

func literal(v number.Value, t types.DataType) string {
	switch x := v.Float(); {
	case t == types.DataStructBool:
		return strconv.FormatBool(!v.IsZero())
	case !v.IsFloat():
		return v.String()
	case math.IsNaN(x):
		return "NaN"
	default:
		return strconv.FormatFloat(x, 'g', -1, 8*t.Width())
	}
}

func (w *writer) setText(e *etree.Element, f *schema.Field) {
	if f.Type.IsString() && f.Type != types.DataStructText {
		return // The type says it all.
	}
	t := f.Text
	setIf(t.Length > 0, e, "Length", strconv.Itoa(int(t.Length)))
	set(e, "Length", f.LengthFrom)
	set(e, "Prefix", attr.NameOf(attr.Integers, t.Count().Type))
	setIf(t.CountsUnits, e, "Counts", "units")
	setIf(t.Terminated, e, "Terminated", "true")
	setIf(f.EndsAtNUL, e, "Terminated", "optional")
	setIf(f.KeepsPrefix, e, "Empty", "prefix")
	setIf(f.Type == types.DataStructText && t.Encoding != buffer.UTF8, e, "Encoding", t.Encoding.String())
	if c := f.Charset; c != nil {
		set(e, "Encoding", c.Name)
		w.options = append(w.options, builder.WithEncoding(c.Name, c.Encoding))
	}
}

func setRows(e *etree.Element, rows *schema.Rows) {
	if rows == nil {
		return
	}
	switch rows.Kind {
	case schema.ClassicCount:
		set(e, "ArraySizeVariable", rows.Count)
	case schema.PlainCount:
		set(e, "ArraySize", rows.Count)
	case schema.FixedCount:
		set(e, "ArraySize", strconv.Itoa(rows.Fixed))
	case schema.UntilValue:
		set(e, "Until", rows.Sentinel.String())
	case schema.UntilEnd:
		set(e, "Until", "end")
	case schema.UntilLast:
		set(e, "Until", "last")
	case schema.OnesCount:
		set(e, "ArraySize", "ones("+rows.Count+")")
	case schema.PrefixCount: // The Prefix is written with those of text.
	}
	setIf(rows.Max > 0, e, "MaxArraySize", strconv.Itoa(rows.Max))
}

func (w *writer) setConditions(e *etree.Element, f *schema.Field) {
	if f.If != nil {
		set(e, "If", f.If.String())
		w.wide = w.wide || testsWideVersion(f.If)
	}
	if c := f.Classic; c != nil {
		set(e, "IfVariableSet", c.Set)
		set(e, "IfVariableNotSet", c.NotSet)
		set(e, "IfVariableEquals", c.Equals)
		set(e, "IfVariableNotEquals", c.NotEquals)
		set(e, "IfFlagSet", c.FlagSet)
		set(e, "IfFlagNotSet", c.FlagNotSet)
	}
}

// set adds an attribute, unless its value is empty.
func set(e *etree.Element, name, value string) { setIf(value != "", e, name, value) }

func setIf(wanted bool, e *etree.Element, name, value string) {
	if wanted {
		e.CreateAttr(name, value)
	}
}

func hex(n uint64) string { return fmt.Sprintf("0x%02X", n) }

func orderName(order buffer.ByteOrder) string {
	if order == buffer.BigEndian {
		return "big"
	}
	return "little"
}
