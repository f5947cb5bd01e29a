package export

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"git.sharkk.net/eq2go/packetstruct/buffer"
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
	version types.Version
	order   buffer.ByteOrder // that structs inherit
	names   map[*schema.Struct]string
	taken   map[string]bool
}

func write(s *schema.Struct) ([]byte, error) {
	doc := etree.NewDocument()
	doc.WriteSettings.CanonicalAttrVal = true
	doc.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	w := writer{
		file: fileElement(s), version: s.Version, order: s.Framing.Header.Order,
		names: map[*schema.Struct]string{}, taken: map[string]bool{s.Name: true},
	}
	doc.SetRoot(w.file)
	e := w.structElement(s.Name, s.Fields)
	set(e, "OpcodeName", s.OpcodeName)
	set(e, "OpcodeType", s.OpcodeType)
	setFraming(e, s.Framing)
	doc.Indent(2)
	return doc.WriteToBytes()
}

// fileElement returns the root. A framed struct needs a protocol, which takes its name.
func fileElement(s *schema.Struct) *etree.Element {
	h := s.Framing.Header
	if !s.Framing.HasOpcode() && !s.Framing.Opens {
		return etree.NewElement("EQ2Emulator")
	}
	e := etree.NewElement("Protocol")
	set(e, "Name", s.Name)
	set(e, "ByteOrder", orderName(h.Order))
	if s.Framing.Opens {
		width := 1
		for uint64(s.Framing.OpensUnless)>>(8*width) > 0 {
			width *= 2
		}
		set(e, "Opcode", "u"+strconv.Itoa(8*width))
		return e
	}
	set(e, "Opcode", attr.NameOf(attr.Integers, h.Opcode().Type))
	if length := h.Length(); length != nil {
		set(e, "Length", attr.NameOf(attr.Integers, length.Type))
	}
	return e
}

func setFraming(e *etree.Element, f schema.Framing) {
	if f.HasOpcode() {
		set(e, "Opcode", hex(uint64(f.Opcodes[0])))
	}
	setIf(f.HasSubcommand, e, "Subcommand", hex(f.Subcommand))
	setIf(f.Direction != types.Both, e, "Direction", f.Direction.String())
	setIf(f.Header.PerStruct, e, "Length", "variable")
	setIf(f.ByNameOnly, e, "Dispatch", "false")
	setIf(f.Opens, e, "OpensUnless", hex(uint64(f.OpensUnless)))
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
	base := cmp.Or(strings.TrimSpace(f.Struct.Name), f.Name, "Part")
	name := base
	for n := 2; w.taken[name]; n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	w.names[f.Struct], w.taken[name] = name, true
	w.structElement(name, f.Struct.Fields)
	return name
}

func (w *writer) fields(parent *etree.Element, fields []schema.Field, order buffer.ByteOrder) {
	for i := range fields {
		f, e, inner := &fields[i], parent.CreateElement("Data"), order
		set(e, "ElementName", f.Name)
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
			inner = f.Order
		}
		setNumber(e, f)
		setText(e, f)
		setRows(e, f.Rows)
		setConditions(e, f)
		w.fields(e, f.Fields, inner)
	}
}

func setNumber(e *etree.Element, f *schema.Field) {
	setIf(f.Type2 != types.DataStructNone, e, "Type2", f.Type2.String())
	setIf(f.Bits > 0, e, "Bits", strconv.Itoa(int(f.Bits)))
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

func setText(e *etree.Element, f *schema.Field) {
	if f.Type.IsString() && f.Type != types.DataStructText {
		return // The type says it all.
	}
	t := f.Text
	setIf(t.Length > 0, e, "Length", strconv.Itoa(int(t.Length)))
	set(e, "Prefix", attr.NameOf(attr.Integers, t.Count().Type))
	setIf(t.CountsUnits, e, "Counts", "units")
	setIf(t.Terminated, e, "Terminated", "true")
	setIf(f.Type == types.DataStructText && t.Encoding != buffer.UTF8, e, "Encoding", t.Encoding.String())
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
	}
	setIf(rows.Max > 0, e, "MaxArraySize", strconv.Itoa(rows.Max))
}

func setConditions(e *etree.Element, f *schema.Field) {
	if f.If != nil {
		set(e, "If", f.If.String())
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
