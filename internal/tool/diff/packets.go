package diff

import (
	"encoding/hex"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// Style says how [Packets] shows values.
type Style struct {
	// Names puts the names of enumerated values beside their numbers.
	Names bool
}

// Packets returns the fields whose values differ, or that only one packet has, in wire
// order. Bytes that were not read count as one more field. The values are safe to print.
func Packets(older, newer *workbench.Report, style Style) []Change {
	a, b := values(older, style), values(newer, style)
	var changes changeList
	for _, p := range align(keys(a), keys(b)) {
		switch {
		case p.older < 0:
			changes.note(Added, b[p.newer].Path, "", b[p.newer].Value)
		case p.newer < 0:
			changes.note(Removed, a[p.older].Path, a[p.older].Value, "")
		default:
			changes.compare(&a[p.older], &b[p.newer])
		}
	}
	return changes
}

// value is a span with its exact JSON, which tells apart two values that print alike.
type value struct {
	workbench.Span
	exact string
}

func values(r *workbench.Report, style Style) (list []value) {
	for _, s := range r.Spans() {
		if style.Names {
			s = s.Named()
		}
		exact := string(r.JSON(s.Span))
		switch {
		case s.Field == nil:
		case !workbench.HasValue(s.Span):
			s.Value = hexText(s.Bytes)
		case workbench.IsRaw(s.Type):
			s.Value = exact
		}
		list = append(list, value{s, exact})
	}
	if left := r.Left(); len(left) > 0 {
		var rest value
		rest.Path, rest.Value = "(left over)", hexText(left)
		list = append(list, rest)
	}
	return list
}

func hexText(data []byte) string { return `"` + hex.EncodeToString(data) + `"` }

func keys(values []value) []item {
	list := make([]item, len(values))
	for i := range values {
		list[i].key = values[i].Path
	}
	return list
}

func (l *changeList) compare(was, is *value) {
	before := len(*l)
	if len(was.Elements) == len(is.Elements) {
		for i := range is.Elements {
			l.note(Changed, fmt.Sprintf("%s[%d]", is.Path, i), was.Elements[i], is.Elements[i])
		}
	}
	if len(*l) == before {
		l.note(Changed, is.Path, was.Value, is.Value)
	}
	if len(*l) == before && was.TypeName == is.TypeName { // Two NaNs can differ only in their bits.
		l.note(Changed, is.Path, was.exact, is.exact)
	}
}
