package outline

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// details lists what governs the bytes of a field, apart from its type.
func (w *walker) details(f *layout.Field) []string {
	list := w.elementDetails(f.Def)
	if f.IsArray() && !f.HasRows() {
		list[0] = "never has rows"
	}
	isInTail := slices.ContainsFunc(f.Body.Tails, func(t *layout.Tail) bool { return t.First <= f.ID && f.ID < t.End })
	if isInTail && !f.Def.MayBeMissing() {
		list = append(list, "in a tolerant part")
	}
	return list
}

func (w *walker) elementDetails(def *schema.Field) []string {
	return w.withOrder(def, construct.Describe(def)...)
}

// withOrder adds the byte order to some details, if it is not that of the protocol.
func (w *walker) withOrder(def *schema.Field, list ...string) []string {
	if construct.HasOrder(def) && def.Type != types.DataStructColor && def.Order != w.layout.Struct.Framing.Header.Order {
		list = append(list, orderName(def.Order))
	}
	return list
}

func orderName(order buffer.ByteOrder) string {
	if order == buffer.BigEndian {
		return "big-endian"
	}
	return "little-endian"
}

// mostSpelt is the most values that the condition of a Default repeats, for each of its fields.
const mostSpelt = 16

// findLongDefaults gives short words to the condition of each Default that would repeat more.
func (w *walker) findLongDefaults(nodes []layout.Node) {
	for _, node := range nodes {
		if c := node.Case; c != nil && c.Def.Text == "" && node.If.Op == layout.Not && len(node.If.Args[0].Args) > mostSpelt {
			w.longDefaults[node.If] = c.Switch.Def.Case.Text + " is any other value"
		}
		w.findLongDefaults(node.Nodes)
	}
}

func (w *walker) condition(guards []*layout.Cond) string {
	if slices.Contains(guards, layout.Never) {
		return "never"
	}
	return w.join(guards, " and ")
}

func (w *walker) join(conds []*layout.Cond, separator string) string {
	parts := make([]string, len(conds))
	for i, c := range conds {
		parts[i] = w.cond(c)
		if len(conds) > 1 && len(c.Args) > 1 && w.longDefaults[c] == "" {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, separator)
}

// cond spells a condition as an If attribute would. The emulator's "is set" test, which
// If cannot express, is spelled marked(name). It lists each new flag in the layout.
func (w *walker) cond(c *layout.Cond) string {
	if words := w.longDefaults[c]; words != "" {
		return words
	}
	switch c.Op {
	case layout.All:
		return w.join(c.Args, " and ")
	case layout.Any:
		return w.join(c.Args, " or ")
	case layout.Not:
		return w.negation(c.Args[0])
	case layout.HasFlag:
		if !w.flags[c.Flag] {
			w.flags[c.Flag], w.Layout.Flags = true, append(w.Layout.Flags, c.Flag)
		}
		return "flag(" + c.Flag + ")"
	case layout.Announced:
		return "announced"
	case layout.IsMarked:
		return "marked(" + target(c.Ref) + ")"
	case layout.NumberIs:
		return fmt.Sprint(target(c.Ref), " == ", c.Low)
	default:
		return c.Expr.String()
	}
}

func (w *walker) negation(c *layout.Cond) string {
	switch {
	case c.Expr != nil:
		return schema.Negate(c.Expr).String()
	case c.Op == layout.NumberIs:
		return fmt.Sprint(target(c.Ref), " != ", c.Low)
	case len(c.Args) > 1:
		return "not (" + w.cond(c) + ")"
	}
	return "not " + w.cond(c)
}

// target names the field that a classic condition tests.
func target(r *layout.Ref) string {
	if r.Search == nil {
		return r.Field.Path(nil)
	}
	return r.Targets()[0].Path(nil) + " of a row chosen by name"
}
