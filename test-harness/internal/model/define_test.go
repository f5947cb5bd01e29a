package model

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// element is any XML element.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []*element `xml:",any"`
}

func (e *element) attr(name string) string {
	for _, a := range e.Attrs {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

func (e *element) number(name string, fallback int) int {
	if n, err := strconv.Atoi(strings.TrimSpace(e.attr(name))); err == nil {
		return n
	}
	return fallback
}

func (e *element) all(name string) []*element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(c *element) bool { return !strings.EqualFold(c.XMLName.Local, name) })
}

// widths gives the bytes of one element, or of a string's count.
var widths = map[string]int{
	"int8": 1, "int16": 2, "int32": 4, "int64": 8, "sint8": 1, "sint16": 2, "sint32": 4, "sint64": 8,
	"char": 1, "float": 4, "double": 8, "color": 3, "equipment": 8, "string8": 1, "string16": 2, "string32": 4,
}

var typePrefixes = map[string]string{
	"eq2_8": "string8", "eq2_16": "string16", "eq2_32": "string32",
	"eq2_c": "color", "eq2_e": "equipment", "eq2_i": "item", "array": "array",
}

func typeNamed(text string) string {
	text = strings.ToLower(text)
	for prefix, name := range typePrefixes {
		if strings.HasPrefix(text, prefix) {
			return name
		}
	}
	for name := range widths {
		if strings.HasPrefix(text, name) {
			return name
		}
	}
	return ""
}

func isUnsigned(t string) bool { return strings.HasPrefix(t, "int") }
func isSigned(t string) bool   { return strings.HasPrefix(t, "sint") }
func isString(t string) bool   { return strings.HasPrefix(t, "string") }
func isFloat(t string) bool    { return t == "float" || t == "double" }
func isNumber(t string) bool   { return isUnsigned(t) || isSigned(t) || isFloat(t) }

type field struct {
	name, typ, typ2, sizeVariable string
	elements, maxRows, threshold  int
	marker                        byte

	ifSet, ifNotSet, ifEquals, ifNotEquals, ifFlag, ifNotFlag string

	value                       []byte
	prototype, marked, excluded bool
	writeAs                     string
}

func (f *field) clone() *field {
	c := *f
	c.value = slices.Clone(f.value)
	return &c
}

// scope is the root or the body of an array.
type scope struct {
	name     string
	fields   []*field // the prototypes, then the rows
	children []*scope
	defined  []*scope // the inner bodies as defined
	rows     int
	nested   bool
	outerRow int
}

func (s *scope) clone() *scope {
	c := *s
	c.fields, c.children = nil, nil
	for _, f := range s.fields {
		c.fields = append(c.fields, f.clone())
	}
	for _, child := range s.children {
		c.children = append(c.children, child.clone())
	}
	return &c
}

type definition struct {
	name    string
	version int
	root    *scope
}

type library []definition

func (l library) choose(name string, version int) (best *definition) {
	for i, d := range l {
		if d.name == name && d.version <= version && (best == nil || d.version > best.version) {
			best = &l[i]
		}
	}
	return best
}

func (l *library) load(file *element) {
	for _, e := range file.all("Struct") {
		d := definition{name: e.attr("Name"), version: e.number("ClientVersion", 0) % 65536, root: &scope{}}
		l.addAll(d.root, e, d.version, false)
		*l = append(*l, d)
	}
}

func (l library) addAll(s *scope, parent *element, version int, inArray bool) {
	for _, e := range parent.all("Data") {
		f := newField(e)
		switch {
		case e.attr("Substruct") != "":
			if d := l.choose(e.attr("Substruct"), version); d != nil {
				s.splice(d.root, f, e.number("Size", 1), inArray)
			}
		case isString(f.typ):
			for i := range e.number("Size", 1) {
				s.fields = append(s.fields, f.clone())
				f.name += fmt.Sprint("_", i+1)
			}
		default:
			s.fields = append(s.fields, f)
			if f.typ == "array" && f.sizeVariable != "" {
				s.children = append(s.children, l.newBody(e, version))
			}
		}
	}
}

func (l library) newBody(array *element, version int) *scope {
	body := &scope{name: array.attr("ElementName")}
	l.addAll(body, array, version, true)
	for _, f := range body.fields {
		f.prototype = true
	}
	body.defined = body.children
	return body
}

func newField(e *element) *field {
	f := &field{
		name: e.attr("ElementName"), typ: typeNamed(e.attr("Type")), typ2: typeNamed(e.attr("Type2")),
		sizeVariable: e.attr("ArraySizeVariable"), maxRows: e.number("MaxArraySize", 0), elements: 1,
		threshold: e.number("OversizedValue", 0), marker: byte(e.number("OversizedByte", 255)),
		ifSet: e.attr("IfVariableSet"), ifNotSet: e.attr("IfVariableNotSet"),
		ifEquals: e.attr("IfVariableEquals"), ifNotEquals: e.attr("IfVariableNotEquals"),
		ifFlag: e.attr("IfFlagSet"), ifNotFlag: e.attr("IfFlagNotSet"),
	}
	switch {
	case f.typ == "array":
		f.elements = 0
	case f.typ != "item" && !isString(f.typ):
		var fill byte
		f.elements = e.number("Size", 1)
		if f.elements > 1 && isUnsigned(f.typ) {
			fill = byte(e.number("DefaultByteValue", 0))
		}
		f.value = slices.Repeat([]byte{fill}, f.elements*widths[f.typ])
	}
	return f
}

func join(a, b string) string {
	if a != "" && b != "" {
		return a + "," + b
	}
	return a + b
}

// splice copies a substruct into s, reps times. Outer is the Substruct element.
func (s *scope) splice(from *scope, outer *field, reps int, inArray bool) {
	rename := func(name string, rep int) string {
		if inArray {
			return outer.name + "_" + name
		}
		return fmt.Sprintf("%s_%s_%d", outer.name, name, rep)
	}
	for rep := range reps {
		for _, inner := range from.fields {
			f := inner.clone()
			f.name, f.sizeVariable, f.ifEquals = rename(inner.name, rep), "", ""
			if !inArray && len(inner.sizeVariable) > 1 {
				f.sizeVariable = rename(inner.sizeVariable, rep)
			}
			f.ifSet, f.ifNotSet = join(outer.ifSet, outer.ifSet), join(outer.ifNotSet, outer.ifNotSet)
			if inner.ifSet != "" {
				f.ifSet, f.ifNotSet = join(inner.ifSet, outer.ifSet), join(inner.ifNotSet, outer.ifNotSet)
			}
			s.fields = append(s.fields, f)
		}
	}
	if inArray {
		return
	}
	for _, child := range from.children {
		body := child.clone()
		body.name = rename(body.name, reps-1)
		s.children = append(s.children, body)
	}
}

// giveRows throws the rows of a body away and makes n fresh ones.
func (s *scope) giveRows(n int) {
	prototypes := slices.DeleteFunc(slices.Clone(s.fields), func(f *field) bool { return !f.prototype })
	s.fields, s.children, s.rows = slices.Clone(prototypes), nil, n
	for row := range n {
		suffix := fmt.Sprint("_", row)
		if s.nested {
			suffix = fmt.Sprint(s.outerRow, suffix)
		}
		for _, prototype := range prototypes {
			f := prototype.clone()
			f.name, f.prototype = f.name+suffix, false
			if f.sizeVariable != "" {
				f.sizeVariable += suffix
			}
			s.fields = append(s.fields, f)
		}
		for _, inner := range s.defined {
			body := inner.clone()
			body.name, body.nested, body.outerRow = body.name+suffix, true, row
			body.children, body.defined = nil, nil
			s.children = append(s.children, body)
		}
	}
}

// find returns a field and the scope that holds it.
func (s *scope) find(name string, hint, index int) (*field, *scope) {
	for _, full := range []string{name, name + "_" + strconv.Itoa(hint)} {
		var last *field
		for _, f := range s.fields {
			if f.name == full {
				last = f
			}
		}
		if last != nil && index < last.elements {
			return last, s
		}
	}
	for _, child := range s.children {
		if f, holder := child.find(name, hint, index); f != nil {
			return f, holder
		}
	}
	return nil, nil
}

func (s *scope) bodyOf(array *field) *scope {
	for _, child := range s.children {
		if child.name == array.name {
			return child
		}
	}
	return nil
}

// each visits every field that is not a prototype, in all scopes.
func (s *scope) each(visit func(*field)) {
	for _, f := range s.fields {
		if !f.prototype {
			visit(f)
		}
	}
	for _, child := range s.children {
		child.each(visit)
	}
}
