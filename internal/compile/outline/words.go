package outline

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// details lists what governs the bytes of a field, apart from its type.
func (w *walker) details(f *layout.Field) (list []string) {
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			list = append(list, fmt.Sprintf(format, args...))
		}
	}
	def, text := f.Def, f.Def.Text
	switch f.Type {
	case types.DataStructArray:
		add(true, "%s", rowsText(f))
		add(def.Rows.Max > 0, "at most %d", def.Rows.Max)
	case types.DataStructText, types.DataStructBytes, types.DataStructPad:
		add(f.Type == types.DataStructText, "%v", text.Encoding)
		add(text.Length > 0, "length %d", text.Length)
		add(text.Prefix > 0, "u%d prefix", 8*text.Prefix)
		add(text.CountsUnits, "counts units")
		add(text.Terminated, "terminated")
		add(text.MinSize() == 0, "to the end")
	default:
		_, oversized := def.Oversized(f.Type)
		_, oversized2 := def.Oversized(def.Type2)
		add(def.Bits > 0, "%d-bit", def.Bits)
		add(def.Type2 != types.DataStructNone, "or %v", def.Type2)
		add(oversized || oversized2, "oversized from %d, marker 0x%02X", def.Threshold, def.Marker)
		add(def.Fill != 0, "filled with 0x%02X", def.Fill)
		add(def.Constant, "always %v", def.Default)
		add(!def.Constant && def.Default != nil, "default %v", def.Default)
	}
	add(w.hasOwnOrder(def), "%s", orderName(def.Order))
	return list
}

func (w *walker) hasOwnOrder(def *schema.Field) bool {
	ordered := def.Text.Prefix > 1 || def.Type.Width() > 1 && def.Type != types.DataStructColor && def.Bits == 0
	return ordered && def.Order != w.layout.Struct.Framing.Header.Order
}

// blockDetails lists what governs the length prefix of a group or a zlib block.
func (w *walker) blockDetails(def *schema.Field) (list []string) {
	switch {
	case def.Type != types.DataStructZlib:
		list = append(list, "bytes in the group")
	case def.Text.Prefix > 0:
		list = append(list, fmt.Sprintf("u%d inflated size", 8*def.Text.Prefix))
	}
	if w.hasOwnOrder(def) {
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

func rowsText(array *layout.Field) string {
	switch rows := array.Def.Rows; {
	case !array.HasRows():
		return "never has rows"
	case array.IsCounted():
		return "counted by " + rows.Count
	case rows.Kind == schema.FixedCount:
		return fmt.Sprint("always ", rows.Fixed)
	case rows.Kind == schema.UntilValue:
		return fmt.Sprint("until ", rows.Sentinel)
	}
	return "to the end"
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
		if len(conds) > 1 && len(c.Args) > 1 {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, separator)
}

// cond spells a condition as an If attribute would. The emulator's "is set" test, which
// If cannot express, is spelled marked(name).
func (w *walker) cond(c *layout.Cond) string {
	switch c.Op {
	case layout.All:
		return w.join(c.Args, " and ")
	case layout.Any:
		return w.join(c.Args, " or ")
	case layout.Not:
		return w.negation(c.Args[0])
	case layout.HasFlag:
		return "flag(" + w.layout.Flags[c.Flag] + ")"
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
