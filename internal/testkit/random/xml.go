package random

import (
	"fmt"
	"slices"
	"strings"
)

// XML returns the definition as a file.
func (d *Definition) XML() string {
	w := xmlWriter{all: flatten(nil, d.Fields)}
	if d.Any(func(f *Field) bool { return f.Enum != "" }) {
		w.WriteString(enumsXML)
	}
	for _, f := range w.all {
		if f.Kind == Substruct {
			w.substruct(f)
		}
	}
	a := orderOf(d.Order, Order{})
	header, body := d.split()
	if len(header) > 0 {
		w.protocol(d, header, a)
		several := slices.ContainsFunc(header, func(f *Field) bool { return f.Name == "opcode" })
		a = ""
		a.add(several, "Opcode", opcodeList)
		a.add(!several, "Opcode", opcodes[0])
		a.add(d.ShortHeader && len(header) > 1, "Length", "variable")
	}
	w.definition(Name, 0, a, body, d.Order)
	return w.String()
}

type xmlWriter struct {
	strings.Builder
	all []*Field
}

func (w *xmlWriter) protocol(d *Definition, header []*Field, a attributes) {
	if d.ShortHeader {
		fmt.Fprintf(w, "<Protocol Name=\"p\" Opcode=\"u8\" Length=\"u16\"%s/>\n", a)
		return
	}
	fmt.Fprintf(w, "<Protocol Name=\"p\"%s><Header>\n", a)
	w.fields(header, "  ", d.Order)
	w.WriteString("</Header></Protocol>\n")
}

func (w *xmlWriter) definition(name string, version int, a attributes, fields []*Field, order Order) {
	fmt.Fprintf(w, "<Struct Name=%q ClientVersion=\"%d\"%s>\n", name, version, a)
	w.fields(fields, "  ", order)
	w.WriteString("</Struct>\n")
}

// substruct writes the struct of a field. One that the client chooses has an older and a newer version too.
func (w *xmlWriter) substruct(f *Field) {
	order, version := Order{LowBitFirst: f.LowBitFirst}, 0
	if f.ByClient {
		other := []*Field{{Name: "other", Kind: Color}}
		w.definition(w.structName(f), 0, "", other, Order{})
		w.definition(w.structName(f), 2, "", other, Order{})
		version = 1
	}
	w.definition(w.structName(f), version, orderOf(order, Order{}), f.Fields, order)
}

// structName numbers the substructs, because the names of fields may collide.
func (w *xmlWriter) structName(of *Field) string { return fmt.Sprint("P", slices.Index(w.all, of)) }

type attributes string

func (a *attributes) add(wanted bool, name string, value any) {
	if wanted {
		*a += attributes(fmt.Sprintf(` %s="%v"`, name, value))
	}
}

func orderOf(own, around Order) (a attributes) {
	a.add(own.Big && !around.Big, "ByteOrder", "big")
	a.add(around.Big && !own.Big, "ByteOrder", "little")
	a.add(own.LowBitFirst && !around.LowBitFirst, "BitOrder", "low")
	a.add(around.LowBitFirst && !own.LowBitFirst, "BitOrder", "high")
	return a
}

func (w *xmlWriter) fields(fields []*Field, indent string, around Order) {
	for _, f := range fields {
		tag, a := w.element(f)
		fmt.Fprintf(w, "%s<%s%s%s", indent, tag, a, orderOf(f.Order, around))
		if len(f.Fields) == 0 || f.Kind == Substruct {
			w.WriteString("/>\n")
			continue
		}
		w.WriteString(">\n")
		w.fields(f.Fields, indent+"  ", f.Order)
		fmt.Fprintf(w, "%s</%s>\n", indent, tag)
	}
}

func (w *xmlWriter) element(f *Field) (tag string, a attributes) {
	switch {
	case f.Part == "Opcode" || f.Part == "Length":
		a.add(true, "Type", f.Type())
		a.add(f.Counts != "", "Counts", f.Counts)
		a.add(f.Exact, "Exact", true)
		return f.Part, a
	case f.Kind == Case && f.When.Not:
		return "Default", ""
	case f.Kind == Case:
		a.add(true, "Is", f.When.list())
		return "Case", a
	case f.Kind == Switch:
		a.add(f.Mask == 0, "On", f.Selector.Name)
		a.add(f.Mask != 0, "On", fmt.Sprint(f.Selector.Name, " has ", f.Mask))
		return "Switch", a + f.When.attributes()
	}
	a.add(f.Name != "", "ElementName", f.Name)
	a.add(f.Kind == Substruct, "Substruct", w.structName(f))
	a.add(f.Kind != Substruct, "Type", f.Type())
	return "Data", a + f.attributes() + f.When.attributes()
}

func (f *Field) attributes() (a attributes) {
	a.add(f.Size > 1, "Size", f.Size)
	a.add(f.ByClient, "ByClient", true)
	a.add(f.Tolerant, "Tolerant", true)
	a.add(f.Codec != "", "Codec", f.Codec)
	a.add(f.Bits > 0, "Bits", f.Bits)
	a.add(f.Enum != "", "Enum", f.Enum)
	a.add(f.Default > 0 && !f.Constant, "Default", f.Spell(f.Default))
	a.add(f.Constant, "Value", f.Default)
	a.add(f.Oversized, "OversizedValue", oversized)
	a.add(f.Dual, "Type2", "sint16")
	a.add(f.Presence != nil, "Presence", f.Presence.Type())
	a.add(f.Marker > 0, "Marker", f.Marker)
	a.add(f.Prefix != nil, "Prefix", f.Prefix.Type())
	a.add(f.Terminated != "", "Terminated", f.Terminated)
	a.add(f.Encoding != "", "Encoding", f.Encoding)
	a.add(f.KeepsPrefix, "Empty", "prefix")
	a.add(f.Until != "", "Until", f.Until)
	if f.Announces != nil {
		a.add(true, "Announces", f.Announces.Name)
	}
	extent := "Length"
	if f.Kind == Array {
		extent = "ArraySize"
	}
	switch {
	case f.Count == nil:
		a.add(f.Length > 0, extent, f.Length)
	case f.Classic:
		a.add(true, "ArraySizeVariable", f.Count.Name)
	case f.Ones:
		a.add(true, extent, "ones("+f.Count.Name+")")
	default:
		a.add(f.Add == 0, extent, f.Count.Name)
		a.add(f.Add != 0, extent, fmt.Sprintf("%s%+d", f.Count.Name, f.Add))
	}
	return a
}

var typeNames = map[Kind]string{
	Uint: "u", Int: "i", Float: "f", Char: "char", Bool: "bool", Text: "text", Bytes: "bytes", Color: "color",
	Pad: "pad", Align: "align", Array: "array", Group: "group", Zlib: "zlib",
}

// Type returns the name of the type, or nothing for no field.
func (f *Field) Type() string {
	switch {
	case f == nil:
		return ""
	case f.Form == Zigzag:
		return []string{"zigzag", "zigzaglong"}[f.Width/8]
	case f.Form == Varint && f.Kind == Uint:
		return []string{"uvarint", "uvarlong"}[f.Width/8]
	case f.Form == Varint:
		return []string{"varint", "varlong"}[f.Width/8]
	case f.Kind == Uint || f.Kind == Int || f.Kind == Float:
		return fmt.Sprint(typeNames[f.Kind], 8*f.Width)
	}
	return typeNames[f.Kind]
}

var operators = map[Test]string{Equal: "==", Above: ">", Has: "has"}

func (c *Condition) attributes() (a attributes) {
	switch {
	case c == nil:
	case c.Test == Remaining:
		a.add(true, "If", "remaining")
	case c.Test == Marked:
		a.add(!c.Not, "IfVariableSet", c.Field.Name)
		a.add(c.Not, "IfVariableNotSet", c.Field.Name)
	default:
		text := c.Field.Name
		if c.Test == Equal && c.Field.Enum != "" {
			text += fmt.Sprintf(" == '%s'", c.Field.Spell(c.Operand))
		} else if operator, ok := operators[c.Test]; ok {
			text += fmt.Sprintf(" %s %d", operator, c.Operand)
		}
		a.add(!c.Not, "If", text)
		a.add(c.Not, "If", "not "+text)
	}
	return a
}

// list returns the values of a case.
func (c *Condition) list() string {
	var values []string
	for _, v := range c.Values {
		if text, ok := v.(string); ok {
			v = "'" + text + "'"
		}
		values = append(values, fmt.Sprint(c.Field.Spell(v)))
	}
	return strings.Join(values, ", ")
}
