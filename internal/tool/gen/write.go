package gen

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// nameMethod gives the name of the struct that a type is for.
const nameMethod = "StructName"

// writer writes the declarations of one file.
type writer struct {
	body  bytes.Buffer
	names scope
	// Shapes that would be written alike have one number, and share a declaration.
	numbers      map[string]int
	numberOf     map[numbered]int
	declarations map[origin]*declaration
	// packetTypes holds the declarations of the packets, by the numbers that their shapes have without notes.
	packetTypes map[origin]*declaration

	needsTypes, needsMath bool
}

// numbered is a shape, with or without the notes on its fields.
type numbered struct {
	*Shape
	withNotes bool
}

// origin identifies a type by where it comes from, so that unrelated shapes get separate
// types even if they look alike.
type origin struct {
	substruct, array string
	shape            int
}

type declaration struct {
	name        string
	constructor string // empty if all defaults are zero
	shape       *Shape
	isPacket    bool
}

func newWriter(packets []*packetType) *writer {
	w := &writer{names: scope{}, numbers: map[string]int{}, numberOf: map[numbered]int{}, declarations: map[origin]*declaration{}, packetTypes: map[origin]*declaration{}}
	wishes := make([]wish, len(packets))
	for i, p := range packets {
		wishes[i] = wish{&p.name, p.structName()}
	}
	w.names.grant(wishes)
	return w
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

func (w *writer) importDeclaration() string {
	typesPath := strconv.Quote(reflect.TypeFor[types.Color]().PkgPath())
	switch {
	case w.needsTypes && w.needsMath:
		return "import (\n\"math\"\n\n" + typesPath + "\n)\n\n"
	case w.needsTypes:
		return "import " + typesPath + "\n\n"
	case w.needsMath:
		return "import \"math\"\n\n"
	}
	return ""
}

func (w *writer) packets(packets []*packetType) {
	declared := make([]*declaration, len(packets))
	for i, p := range packets {
		shape := ShapeOf(p.layouts)
		declared[i] = w.declare(origin{substruct: p.structName(), shape: w.number(shape, true)}, p.name, shape)
		declared[i].isPacket = true
		w.packetTypes[origin{substruct: p.structName(), shape: w.number(shape, false)}] = declared[i]
	}
	for i, p := range packets {
		method := fmt.Sprintf("// %s returns the name of the definition.\nfunc (%s) %[1]s() string { return %[3]q }\n\n", nameMethod, p.name, p.structName())
		w.structType(declared[i], summary(p.name, p.layouts), p.layouts[len(p.layouts)-1].Comment, method)
	}
}

func (w *writer) declare(from origin, name string, shape *Shape) *declaration {
	d := &declaration{name: name, shape: shape}
	if shape.hasDefaults() {
		d.constructor = w.names.claim("New" + name)
	}
	w.declarations[from] = d
	return d
}

func (w *writer) number(shape *Shape, withNotes bool) int {
	s := numbered{shape, withNotes}
	if shape == nil {
		return 0
	}
	if w.numberOf[s] == 0 {
		var text strings.Builder
		for _, f := range s.Fields {
			t := f.Type
			fmt.Fprintln(&text, f.Name, f.Tag(), f.Default, t.Kind, t.Bits, t.Len, t.Pointer, w.number(t.Shape, withNotes))
			if withNotes {
				fmt.Fprintln(&text, f.notes)
			}
		}
		if w.numbers[text.String()] == 0 {
			w.numbers[text.String()] = len(w.numbers) + 1
		}
		w.numberOf[s] = w.numbers[text.String()]
	}
	return w.numberOf[s]
}

// structType writes a type, its functions, and then the types that it is the first to use.
func (w *writer) structType(d *declaration, doc, xmlComment, methods string) {
	var later []func()
	inner := map[*Field]*declaration{}
	doc = docComment(d.name+" "+doc+".", xmlComment)
	if d.constructor != "" {
		doc += "\n" + comment("Start from ["+d.constructor+"], because a zero value lacks the defaults of the definition.")
	}
	w.printf("%s\ntype %s struct{", doc, d.name)
	for i, f := range d.shape.Fields {
		if i == 0 {
			w.printf("\n")
		}
		if text := f.xmlComment(); text != "" {
			w.printf("%s\n", docComment(f.Name+":", text))
		}
		element := w.basicType(f.element().Type)
		if f.element().Type.Shape != nil {
			var write func()
			element, inner[f], write = w.innerType(d, f)
			later = append(later, write)
		}
		w.printf("%s %s %s", f.Name, f.Type.around(element), literal(f.Tag()))
		if remarks := remarksOn(f); len(remarks) > 0 {
			w.printf(" %s", comment(strings.Join(remarks, "; ")))
		}
		w.printf("\n")
	}
	w.printf("}\n\n")
	w.constructor(d, inner)
	w.printf("%s", methods)
	for _, write := range later {
		write()
	}
}

// innerType names the type of a row or a substruct after the place where it stands.
// If another place has declared it, the name is an alias.
func (w *writer) innerType(outer *declaration, f *Field) (name string, d *declaration, write func()) {
	t, newest := f.element().Type, f.element().uses[0]
	from := origin{substruct: newest.Substruct, shape: w.number(t.Shape, true)}
	where := "[" + outer.name + "." + f.Name + "]"
	name, doc := f.Name, "is the substruct "+newest.Substruct+" in "+where
	if f.Type.Kind == Rows {
		name, doc = singular(f.Name), "is a row of "+where
	}
	if t.Kind == Rows {
		from.substruct, from.array = newest.Struct, f.Key
	}
	d = w.declarations[from]
	if t.Kind == Substruct && (newest.Announced || newest.Cases != nil) {
		// Its notes differ from those of the packet only by what the note on the substruct says.
		d = cmp.Or(w.packetTypes[origin{substruct: newest.Substruct, shape: w.number(t.Shape, false)}], d)
	}
	if d != nil && d.isPacket {
		return d.name, d, func() {}
	}
	name = w.names.claim(identifier(outer.name + "_" + name))
	if d != nil {
		return name, d, func() { w.printf("%s\ntype %s = %s\n\n", comment(name+" "+doc+"."), name, d.name) }
	}
	d = w.declare(from, name, t.Shape)
	return name, d, func() { w.structType(d, doc, "", "") }
}

func (w *writer) basicType(t Type) string {
	switch name := kindNames[t.Kind]; t.Kind {
	case Uint, Int, Float:
		return strings.ToLower(name) + strconv.Itoa(t.Bits)
	case Color, Equipment:
		w.needsTypes = true
		return "types." + name
	case Bool:
		return "bool"
	case Text:
		return "string"
	}
	return "[]byte"
}

// around returns the whole Go type, given the type of one element.
func (t Type) around(element string) string {
	if t.IsList {
		element = t.Shape.Fields[0].Type.around(element)
	}
	array, pointer := "", ""
	if t.Len > 0 {
		array = "[" + strconv.Itoa(t.Len) + "]"
	} else if t.Kind == Rows {
		array = "[]"
	}
	if t.Pointer {
		pointer = "*"
	}
	if t.Kind == Text {
		return array + pointer + element
	}
	return pointer + array + element
}

// Tag returns the struct tag of the field.
func (f *Field) Tag() reflect.StructTag {
	parts := []string{gobind.QuoteKey(f.Key)}
	for _, r := range f.Ranges {
		parts = append(parts, r.ends("=")...)
	}
	return reflect.StructTag("packet:" + strconv.Quote(strings.Join(parts, ",")))
}

func literal(tag reflect.StructTag) string {
	if strconv.CanBackquote(string(tag)) {
		return "`" + string(tag) + "`"
	}
	return strconv.Quote(string(tag))
}

func (s *Shape) hasDefaults() bool { return slices.ContainsFunc(s.Fields, (*Field).hasDefault) }

func (f *Field) hasDefault() bool {
	t := f.Type
	return f.Default != nil || t.Shape != nil && !t.Pointer && (t.Kind == Substruct || t.Len > 0) && t.Shape.hasDefaults()
}

// constructor writes the function that returns a value with its defaults. It is needed
// because a codec sends a zero Go field as zero, and not as the default.
func (w *writer) constructor(d *declaration, inner map[*Field]*declaration) {
	if d.constructor == "" {
		return
	}
	var singles []string
	var loops strings.Builder
	for _, f := range d.shape.Fields {
		if !f.hasDefault() {
			continue
		}
		value := w.defaultOf(f.element())
		if inner[f] != nil {
			value = inner[f].constructor + "()"
		}
		if f.Type.Len == 0 {
			singles = append(singles, f.Name+": "+value)
		} else {
			loops.WriteString(fill("v."+f.Name, f.Type, 0, value))
		}
	}
	value := d.name + "{" + strings.Join(singles, ", ") + "}"
	w.printf("// %s returns a value with the defaults of the definition.\nfunc %[1]s() %s {\n", d.constructor, d.name)
	if loops.Len() == 0 {
		w.printf("return %s\n}\n\n", value)
	} else {
		w.printf("v := %s\n%sreturn v\n}\n\n", value, loops.String())
	}
}

// fill returns the statement that gives a value to each element of a target, which lies in some loops.
func fill(target string, t Type, loops int, value string) string {
	if t.Len == 0 {
		return target + " = " + value + "\n"
	}
	var element Type
	if t.IsList {
		element = t.Shape.Fields[0].Type
	}
	index := strings.Repeat("i", loops+1)
	return fmt.Sprintf("for %s := range %s {\n%s}\n", index, target, fill(target+"["+index+"]", element, loops+1, value))
}

// defaultOf spells the initial value of a number in Go.
func (w *writer) defaultOf(f *Field) string {
	switch v := f.Default.(type) {
	case float32:
		return w.float(float64(v), f.Type.Bits)
	case float64:
		return w.float(v, f.Type.Bits)
	case int64:
		if v > 9 {
			return hex(uint64(v), 1)
		}
	case uint64:
		if f.Type.Kind == Bool {
			return "true"
		}
		if v > 9 {
			return hex(v, 1)
		}
	}
	return fmt.Sprint(f.Default)
}

func (w *writer) float(x float64, bits int) string {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return strconv.FormatFloat(x, 'g', -1, bits)
	}
	w.needsMath = true
	if bits == 32 {
		return fmt.Sprintf("math.Float32frombits(%#x)", math.Float32bits(float32(x)))
	}
	return fmt.Sprintf("math.Float64frombits(%#x)", math.Float64bits(x))
}
