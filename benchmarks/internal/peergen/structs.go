package peergen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/codegen"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// fieldWriter declares the Go field, of type t, for a member that has a value or rows.
type fieldWriter func(m *layout.Member, t string)

// declare writes the struct of a group, and those of the groups in it.
func (g *generator) declare(name string, group *layout.Group, field fieldWriter) {
	g.line("\ntype %s struct {", name)
	if framing := g.Layout.Struct.Framing; group.Member == nil && framing.HasOpcode() && strings.HasSuffix(name, "Struc") {
		g.line("Opcode %s\nLength %s", unsigned(framing.Header.Opcode().Type.Width()), unsigned(framing.Header.Length().Type.Width()))
	}
	members := live(group)
	for _, m := range members {
		switch inner := name + GoName(m.Key); {
		case len(m.Reps) > 1:
			field(m, fmt.Sprintf("[%d]%s", len(m.Reps), inner))
		case len(m.Reps) == 1:
			field(m, inner)
		case m.Fields[0].IsArray():
			field(m, "[]"+inner)
		case m.Fields[0].Elements > 1 && !isText(m.Fields[0]):
			field(m, fmt.Sprintf("[%d]%s", m.Fields[0].Elements, goType(m.Fields[0])))
		default:
			field(m, goType(m.Fields[0]))
		}
	}
	g.line("}")
	for _, m := range members {
		if m.Inner() != nil {
			g.declare(name+GoName(m.Key), m.Inner(), field)
		}
	}
}

// live returns the members that can be on the wire.
func live(group *layout.Group) []*layout.Member {
	return slices.DeleteFunc(slices.Clone(group.Members), func(m *layout.Member) bool {
		if len(m.Fields) == 0 {
			return len(m.Reps) == 0
		}
		return m.Fields[0].IsDead() || m.Fields[0].IsArray() && !m.Fields[0].HasRows()
	})
}

func (g *generator) boundField(m *layout.Member, t string) {
	if len(m.Reps) > 0 || g.holds(m.Fields[0]) {
		g.line("%s %s `packet:%q`", GoName(m.Key), t, m.Key)
	}
}

// boundType returns a type like the one that is declared for binding a group.
func (g *generator) boundType(group *layout.Group) reflect.Type {
	var fields []reflect.StructField
	for _, m := range live(group) {
		var t reflect.Type
		switch {
		case len(m.Reps) > 1:
			t = reflect.ArrayOf(len(m.Reps), g.boundType(m.Inner()))
		case len(m.Reps) == 1:
			t = g.boundType(m.Inner())
		case !g.holds(m.Fields[0]):
			continue
		case m.Fields[0].IsArray():
			t = reflect.SliceOf(g.boundType(m.Inner()))
		case m.Fields[0].Elements > 1 && !isText(m.Fields[0]):
			t = reflect.ArrayOf(m.Fields[0].Elements, codegen.BasicType(goType(m.Fields[0])))
		default:
			t = codegen.BasicType(goType(m.Fields[0]))
		}
		fields = append(fields, reflect.StructField{Name: GoName(m.Key), Type: t, Tag: reflect.StructTag(fmt.Sprintf("packet:%q", m.Key))})
	}
	return reflect.StructOf(fields)
}

func (g *generator) strucField(m *layout.Member, t string) {
	name := GoName(m.Key)
	if len(m.Reps) > 0 {
		g.line("%s %s", name, t)
		return
	}
	switch f := m.Fields[0]; {
	case !g.holds(f):
		g.line("%s []byte `struc:\"[%d]pad\"`", name, f.Bytes())
	case f.Type == types.DataStructChar && isText(f):
		g.line("%s string `struc:\"[%d]byte\"`", name, f.Elements)
	case isText(f):
		g.line("%sSize %s `struc:\"sizeof=%[1]s\"`\n%[1]s string", name, unsigned(prefixWidth(f)))
	case len(f.Counts) > 0:
		g.line("%s %s `struc:\"sizeof=%s\"`", name, t, GoName(f.Counts[0].Member.Key))
	default:
		g.line("%s %s", name, t)
	}
}

// fitsStruc reports whether struc's tags can describe l. They have no conditions and
// no integers of varying width.
func fitsStruc(l *layout.Layout) bool {
	return !slices.ContainsFunc(l.Fields, func(f *layout.Field) bool {
		return !f.IsDead() && (len(f.Guards) > 0 || f.KeepsType != nil || f.Def.Threshold > 0)
	})
}

func isText(f *layout.Field) bool {
	return f.Type.IsString() || f.Type == types.DataStructChar && f.Elements > 1
}

func prefixWidth(f *layout.Field) int { return int(f.Def.Text.Prefix) }

func unsigned(width int) string { return fmt.Sprintf("uint%d", 8*width) }

// goType returns the Go type of one element of f.
func goType(f *layout.Field) string {
	switch {
	case isText(f):
		return "string"
	case f.Type.IsFloat() && f.KeepsType != nil:
		return "float64"
	}
	return numberType(f.Type)
}

func numberType(t types.DataType) string {
	switch {
	case t.IsFloat():
		return fmt.Sprintf("float%d", 8*t.Width())
	case t.IsSigned():
		return fmt.Sprintf("int%d", 8*t.Width())
	}
	return unsigned(t.Width())
}

// convert returns an expression of type from as type to.
func convert(expr, from, to string) string {
	if from == to {
		return expr
	}
	return to + "(" + expr + ")"
}
