package model

import (
	"encoding/hex"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// generator makes definitions whose names collide, and ops for them.
type generator struct {
	*rand.Rand
	names []string
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

var namePools = [][]string{
	{"a", "b", "aa", "bb", "cc", "dd", "ee", "ff", "gg", "hh", "ii", "jj"},
	{"a", "aa", "bb", "cc"},
	{"a", "a_0", "a_1", "a0", "a1", "a0_0", "a0_1", "a1_0", "a_0_0", "a_1_1", "aa"},
	{"aa", "aa_0", "aa1", "aa10", "aa_1_2", "p", "p_aa", "p_aa_0", "p_p_aa", "bb"},
	{"stat_type", "stat_type", "value", "value", "stat_type_0", "value_1", "stat_type_1", "nn", "mm"},
	{"set_stat_type", "set_value", "adorn_stat_type", "adorn_value", "set", "offset", "reset_all", "stat_type", "set_value0", "set_stat_type0", "nn"},
}

func newElement(name string, attrs ...any) *element {
	e := &element{XMLName: xml.Name{Local: name}}
	e.set(attrs...)
	return e
}

func (e *element) set(pairs ...any) {
	for i := 0; i < len(pairs); i += 2 {
		e.Attrs = append(e.Attrs, xml.Attr{Name: xml.Name{Local: pairs[i].(string)}, Value: fmt.Sprint(pairs[i+1])})
	}
}

// file returns substructs, some in two versions, and then the struct Top.
func (g *generator) file() *element {
	g.names = pick(g, namePools...)
	file, parts := newElement("EQ2Emulator"), g.IntN(4)
	for i := range parts {
		for range 1 + g.IntN(4)/3 {
			s := newElement("Struct", "Name", fmt.Sprint("S", i), "ClientVersion", pick(g, 1, 1, 1, 2, 3))
			s.Children = g.fields(1+g.IntN(3), 1, i)
			file.Children = append(file.Children, s)
		}
	}
	for _, version := range []int{2, 9}[:1+g.IntN(2)] {
		top := newElement("Struct", "Name", "Top", "ClientVersion", version)
		top.Children = g.fields(2+g.IntN(5), 0, parts)
		file.Children = append(file.Children, top)
	}
	return file
}

func (g *generator) fields(n, depth, parts int) (list []*element) {
	for range n {
		name := pick(g, g.names...)
		e := newElement("Data", "ElementName", name)
		switch kind := g.IntN(10); {
		case kind < 3 && depth < 3:
			count := pick(g, g.names...)
			if g.oneIn(6) {
				count = g.reference()
			} else if !g.oneIn(5) {
				counter := newElement("Data", "ElementName", count, "Type", pick(g, "int8", "int8", "int16", "int16", "int32", "int64", "sint8", "char"))
				g.decorate(counter, 4)
				list = append(list, counter)
			}
			e.set("Type", "Array")
			if !g.oneIn(20) {
				e.set("ArraySizeVariable", count)
			}
			if g.oneIn(10) {
				e.set("MaxArraySize", 3)
			}
			e.Children = g.fields(1+g.IntN(4), depth+1, parts)
		case kind < 5 && parts > 0:
			e.set("Substruct", fmt.Sprint("S", g.IntN(parts+g.IntN(8)/7)), "Size", pick(g, 1, 1, 2))
		case strings.Contains(name, "stat_type") && !g.oneIn(5):
			e.set("Type", "int16")
		case (strings.Contains(name, "value") || strings.HasSuffix(name, "set")) && !g.oneIn(5):
			e.set("Type", "float")
		default:
			e.set("Type", pick(g, "int8", "int8", "int16", "int16", "int16", "int32", "int64", "sint8", "sint16", "sint32", "sint64", "char",
				"float", "double", "EQ2_8Bit_String", "EQ2_16Bit_String", "EQ2_32Bit_String", "EQ2_Color", "EQ2_EquipmentItem", "EQ2_Item"))
		}
		g.decorate(e, 1)
		list = append(list, e)
	}
	if i := g.IntN(len(list)); g.oneIn(8) {
		list[0], list[i] = list[i], list[0]
	}
	return list
}

// decorate adds sizes, second types, short forms and conditions. Rarity thins them out.
func (g *generator) decorate(e *element, rarity int) {
	t := typeNamed(e.attr("Type"))
	switch {
	case t == "" && g.oneIn(8):
		e.set("Type", "int8")
	case t == "":
	case t == "array" || t == "item":
		if g.oneIn(8) {
			e.set("size", 2)
		}
	case t == "float" && !g.oneIn(3):
		e.set("Type2", pick(g, "sint16", "sint16", "int16", "int32", "int8"))
	case (t == "int16" || t == "int32") && g.oneIn(6*rarity):
		e.set("Type2", pick(g, "int8", "int16", "sint16"))
	case g.oneIn(5 * rarity):
		e.set("Size", 2+g.IntN(2), "DefaultByteValue", pick(g, 0, 1, 2, 255))
	}
	if isNumber(t) && g.oneIn(4*rarity) {
		e.set("OversizedValue", pick(g, 2, 127, 255), "OversizedByte", pick(g, 127, 255, 255, 3))
	}
	for _, attribute := range []string{"IfVariableSet", "IfVariableNotSet", "IfVariableEquals", "IfVariableNotEquals"} {
		if g.oneIn(9 * rarity) {
			name := g.reference()
			if strings.HasSuffix(attribute, "Set") && g.oneIn(4) {
				name += "," + g.reference()
			} else if strings.HasSuffix(attribute, "Equals") && g.oneIn(12) {
				name = pick(g, g.names...) + "%i_%i"
			}
			e.set(attribute, name)
		}
	}
	if g.oneIn(40) {
		e.set("Optional", "true")
	}
	if g.oneIn(12 * rarity) {
		e.set(pick(g, "IfFlagSet", "IfFlagNotSet"), pick(g, "x", "y"))
	}
}

func (g *generator) reference() string {
	name := pick(g, g.names...)
	if g.oneIn(6) {
		name = pick(g, g.names...) + "_" + name
	}
	return name + pick(g, "", "", "", "", "", "_0", "_0", "_1", "_%i", "_%i", "_%i", "0_0", "0_%i", "%i_0", "%i", "1_1", "0", "_0_0")
}

func (g *generator) bytes(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = pick(g, 0, 0, 1, 'a', 127, 128, 255, byte(g.Uint32()))
	}
	return b
}

// invent makes input that is likely to steer conditions and counts.
func (g *generator) invent(purpose string, n int) []byte {
	switch {
	case purpose == "component":
		return little(uint64(math.Float32bits(pick(g, 0, 1, g.Float32()))), n)
	case purpose == "high":
		return little(0, n)
	case purpose == "text" || purpose == "number" && g.oneIn(8):
		return g.bytes(n)
	}
	return little(pick[uint64](g, 0, 0, 1, 1, 1, 2, 2, 3, 6, 7), n)
}

func (g *generator) value(t string) string {
	switch {
	case isString(t) || t == "char" && g.oneIn(2):
		return "s:" + hex.EncodeToString(g.bytes(g.IntN(3)))
	case g.oneIn(8):
		return fmt.Sprintf("f:%08x", pick(g, g.Uint32(), math.Float32bits(pick[float32](g, 0.5, -0.5, 1.5, -1.5))))
	case g.oneIn(12):
		return fmt.Sprintf("d:%016x", pick(g, g.Uint64(), math.Float64bits(pick(g, 1e-60, 0.1, 2.9))))
	case (isSigned(t) || isFloat(t)) && g.oneIn(2):
		return fmt.Sprint("i:", pick(g, -1, -1, -2, -126, -127, -128, -255, -300, -g.Int64()))
	case g.oneIn(6):
		return fmt.Sprint("u:", pick(g, 126, 127, 128, 254, 255, 256, 257, 65535, 1<<32+1, g.Uint64()))
	}
	return fmt.Sprint("u:", pick(g, 0, 1, 1, 1, 2, 3, 6))
}

// spelling is one way to take a full name apart into the arguments of an op.
type spelling struct {
	op      string
	pattern *regexp.Regexp
}

func spell(op, pattern string) spelling {
	pattern = strings.NewReplacer("N", `(0|[1-9]\d?)`, "S", `([a-z].*?)`).Replace(pattern)
	return spelling{op, regexp.MustCompile("^" + pattern + "$")}
}

var spellings = []spelling{
	spell("set", "S"), spell("set_type2", "S"), spell("set_array", "S_N"), spell("set_array_type2", "S_N"),
	spell("set_subarray", "SN_N"), spell("set_substruct", "S_S_N"), spell("set_substruct_array", "S_S_N"),
	spell("set_substruct_substruct", "S_S_S_N_N"),
	spell("length", "S"), spell("length_subarray", "S_N"), spell("length_substruct", "S_S_N"),
	spell("color", "S"), spell("color_substruct", "S_S_N"), spell("equipment", "S"), spell("item", "S"), spell("item_array", "S_N"),
	spell("include", "S"), spell("include_array", "S_N"), spell("add_type", "S"), spell("get", "S"),
}

// opOn returns an op of a kind that aims at f, though it may land elsewhere or nowhere.
func (g *generator) opOn(f *field, kind string) op {
	name, index := f.name, g.IntN(max(f.elements, 1))
	if cut := strings.LastIndex(name, "_"); cut > 0 && g.oneIn(4) {
		if hint, err := strconv.Atoi(name[cut+1:]); err == nil {
			name, index = name[:cut], pick(g, index, hint)
		}
	}
	var o op
	var numbers []any
	for o == nil {
		s := pick(g, spellings...)
		if !strings.HasPrefix(s.op, kind) || strings.HasSuffix(s.op, "type2") && f.typ2 == "" {
			continue
		}
		for i, part := range s.pattern.FindStringSubmatch(name) {
			if n, err := strconv.Atoi(part); i == 0 {
				o = op{s.op}
			} else if err == nil {
				numbers = append(numbers, n)
			} else {
				o = append(o, part)
			}
		}
	}
	switch kind {
	case "get":
		return op{"get", f.typ, name, index}
	case "set":
		return append(append(append(o, g.value(f.typ)), numbers...), index)
	case "color", "equipment":
		return append(append(append(o, hex.EncodeToString(g.bytes(widths[kind]))), numbers...), index)
	case "item":
		o = append(o, hex.EncodeToString(g.bytes(g.IntN(3))))
	case "length":
		o = append(o, pick(g, 0, 1, 1, 2, 2, 2, 3, 3, 11))
	case "include":
		o = append(o, g.oneIn(4))
	default:
		o = append(o, pick(g, "int8", "int16", "sint16", "int32", "sint32", "float"))
	}
	return append(o, numbers...)
}

// ops returns valid ops for a fresh instance, which they change.
func (g *generator) ops(in *instance, load bool) (ops []op) {
	try := func(o op) bool {
		_, err := in.apply(o)
		if err == nil {
			ops = append(ops, o)
		}
		return err == nil
	}
	onAny := func(kind string) {
		var fields []*field
		in.root.each(func(f *field) { fields = append(fields, f) })
		for tries := 0; tries < 4 && len(fields) > 0; tries++ {
			f, kind := pick(g, fields...), kind
			if kind == "set" && (f.typ == "color" || f.typ == "equipment" || f.typ == "item") {
				kind = f.typ
			}
			if try(g.opOn(f, kind)) {
				return
			}
		}
	}
	if g.oneIn(2) {
		try(op{"flag", pick(g, "x", "y")})
	}
	if load && g.oneIn(3) {
		onAny("include")
	}
	for tries := 0; load && !in.used && tries < 5; tries++ {
		r := reader{floatColors: g.oneIn(5), mostRows: in.mostRows, invent: g.invent}
		r.body(in.root.clone(), in.flags)
		try(op{map[bool]string{false: "load", true: "load_float_colors"}[r.floatColors], hex.EncodeToString(append(r.data, g.bytes(g.IntN(2))...))})
	}
	try(op{"body"})
	for i := range 10 + g.IntN(30) {
		switch kind := pick(g, "set", "set", "set", "set", "set", "set", "length", "length", "get", "get", "other"); {
		case i < 8 && load:
			onAny("get")
		case i < 4:
			onAny("length")
		case kind != "other":
			onAny(kind)
		case g.oneIn(2):
			onAny(pick(g, "include", "add_type"))
		default:
			try(pick(g, op{"reset"}, op{"body"}, op{"body"}, op{"size"}))
		}
	}
	try(op{"size"})
	try(op{"body"})
	return ops
}
