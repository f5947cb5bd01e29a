package gen

import (
	"fmt"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/describe"
)

// enums writes a constant for each name of a value. It comes last, so that no other declaration
// loses its name to one of them.
func (w *writer) enums(enums []*describe.Enum) {
	for _, e := range enums {
		list := make([]constant, len(e.Values))
		for i, v := range e.Values {
			list[i] = enumConstant(e, v)
		}
		what := "values"
		if e.IsFlags {
			what = "flags"
		}
		w.constants(docComment("The "+what+" of "+e.Name+".", e.Comment), list)
	}
}

func enumConstant(e *describe.Enum, v describe.EnumValue) constant {
	c := constant{name: identifier(e.Name + "_" + v.Name), source: v.Name, value: strconv.FormatUint(v.Value, 10), comment: v.Comment}
	switch {
	case v.IsNegative:
		c.value = strconv.FormatInt(int64(v.Value), 10)
	case e.IsFlags && v.Mask != v.Value && ^v.Mask != 0:
		c.value = fmt.Sprintf("%s // under the mask %s", hex(v.Value, 1), hex(v.Mask, 1))
	case e.IsFlags:
		c.value = hex(v.Value, 1)
	}
	return c
}

// usedBy returns those of the enumerations that a field of the packets has.
func usedBy(packets []*packetType, enums []*describe.Enum) []*describe.Enum {
	used := map[string]bool{}
	var walk func([]*describe.Field)
	walk = func(fields []*describe.Field) {
		for _, f := range fields {
			if f.Enum != nil {
				used[f.Enum.Name] = true
			}
			walk(f.Fields)
		}
	}
	for _, p := range packets {
		for _, l := range p.layouts {
			walk(l.Fields)
		}
	}
	return slices.DeleteFunc(enums, func(e *describe.Enum) bool { return !used[e.Name] })
}
