package random

import (
	"fmt"
	"strings"
)

// XML returns the definition as a file.
func (d *Definition) XML() string {
	var b strings.Builder
	for f := range d.All() {
		if f.Kind == Substruct {
			fmt.Fprintf(&b, "<Struct Name=%q ClientVersion=\"1\">\n", d.substructName(f))
			d.writeFields(&b, f.Fields, "  ", false)
			b.WriteString("</Struct>\n")
		}
	}
	var a attributes
	if d.Framed {
		a.add(d.Big, "ByteOrder", "big")
		fmt.Fprintf(&b, "<Protocol Name=\"p\" Opcode=\"u8\" Length=\"u16\"%s/>\n", a)
	}
	a.add(d.Big && !d.Framed, "ByteOrder", "big")
	a.add(d.Framed, "Opcode", opcode)
	a.add(d.Sized, "Length", "variable")
	fmt.Fprintf(&b, "<Struct Name=%q ClientVersion=\"1\"%s>\n", Name, a)
	d.writeFields(&b, d.Fields, "  ", d.Big)
	b.WriteString("</Struct>\n")
	return b.String()
}

// substructName numbers the substructs, because the names of fields may collide.
func (d *Definition) substructName(of *Field) string {
	n := 0
	for f := range d.All() {
		if f == of {
			break
		}
		n++
	}
	return fmt.Sprint("P", n)
}

type attributes string

func (a *attributes) add(wanted bool, name string, value any) {
	if wanted {
		*a += attributes(fmt.Sprintf(` %s="%v"`, name, value))
	}
}

func (d *Definition) writeFields(b *strings.Builder, fields []*Field, indent string, big bool) {
	for _, f := range fields {
		fmt.Fprintf(b, "%s<Data%s", indent, d.attributes(f, big))
		if len(f.Fields) == 0 || f.Kind == Substruct {
			b.WriteString("/>\n")
			continue
		}
		b.WriteString(">\n")
		d.writeFields(b, f.Fields, indent+"  ", f.Big)
		b.WriteString(indent + "</Data>\n")
	}
}

func (d *Definition) attributes(f *Field, big bool) (a attributes) {
	a.add(f.Name != "", "ElementName", f.Name)
	if f.Kind == Substruct {
		a.add(true, "Substruct", d.substructName(f))
	} else {
		a.add(true, "Type", f.typeName())
	}
	a.add(f.Big && !big, "ByteOrder", "big")
	a.add(big && !f.Big, "ByteOrder", "little")
	a.add(f.Size > 1, "Size", f.Size)
	a.add(f.Bits > 0, "Bits", f.Bits)
	a.add(f.Default > 0 && !f.Constant, "Default", f.Default)
	a.add(f.Constant, "Value", f.Default)
	a.add(f.Oversized, "OversizedValue", oversized)
	a.add(f.Dual, "Type2", "sint16")
	a.add(f.Prefix > 0, "Prefix", fmt.Sprint("u", 8*f.Prefix))
	a.add(f.Length > 0 && f.Kind != Array, "Length", f.Length)
	a.add(f.Length > 0 && f.Kind == Array, "ArraySize", f.Length)
	a.add(f.Terminated, "Terminated", true)
	a.add(f.Until != "", "Until", f.Until)
	if f.Count != nil {
		a.add(!f.Classic, "ArraySize", f.Count.Name)
		a.add(f.Classic, "ArraySizeVariable", f.Count.Name)
	}
	if c := f.When; c != nil {
		a.add(c.Test != Marked, "If", c.expression())
		a.add(c.Test == Marked && !c.Not, "IfVariableSet", c.subject())
		a.add(c.Test == Marked && c.Not, "IfVariableNotSet", c.subject())
	}
	return a
}

var typeNames = map[Kind]string{
	Uint: "u", Int: "i", Float: "f", Char: "char", Bool: "bool", Text: "text", Bytes: "bytes", Color: "color",
	Pad: "pad", Align: "align", Array: "array", Group: "group", Zlib: "zlib",
}

func (f *Field) typeName() string {
	if f.Kind == Uint || f.Kind == Int || f.Kind == Float {
		return fmt.Sprint(typeNames[f.Kind], 8*f.Width)
	}
	return typeNames[f.Kind]
}

var operators = map[Test]string{Equal: "==", Above: ">", Has: "has"}

func (c *Condition) subject() string {
	if c.Test == Remaining {
		return "remaining"
	}
	return c.Field.Name
}

func (c *Condition) expression() string {
	text := c.subject()
	if operator, ok := operators[c.Test]; ok {
		text = fmt.Sprintf("%s %s %d", text, operator, c.Operand)
	}
	if c.Not {
		return "not " + text
	}
	return text
}
