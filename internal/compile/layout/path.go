package layout

import (
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// RowPath holds a row number for each level of arrays, outermost first.
type RowPath [schema.MaxNesting]int

// Open stands in a route for an index that was left out, as in items[].id.
const Open = -1

// Route is a resolved path.
type Route struct {
	Field   *Field
	Rows    RowPath
	Element int
}

// Resolve follows a path such as items[3].stats[0].value. A substruct that is not
// repeated, and a field's first element, need no index. The index of a row or an
// element may be left [Open].
func (l *Layout) Resolve(path string) (r Route, ok bool) {
	ok = r.enter(l.Root.Group, path, nil)
	return r, ok
}

// Chooser returns the one of a member and its rivals whose case holds in some rows.
type Chooser func(last *Member, rows RowPath) *Member

// ResolveChosen is Resolve for an instance, in which the bare name of rivals stands for one of them.
func (l *Layout) ResolveChosen(path string, choose Chooser) (r Route, ok bool) {
	ok = r.enter(l.Root.Group, path, choose)
	return r, ok
}

// enter follows a path that starts with a member of a group. Without a chooser, a bare name tries each rival.
func (r *Route) enter(g *Group, path string, choose Chooser) bool {
	m, rest := g.longestKey(path)
	if m != nil && choose != nil && !strings.HasPrefix(path, m.Key) {
		return r.follow(choose(m, r.Rows), rest, choose)
	}
	for isBare := m != nil && !strings.HasPrefix(path, m.Key); m != nil; m = m.Rival {
		if ok := r.follow(m, rest, choose); ok || !isBare {
			return ok
		}
	}
	return false
}

// follow follows the rest of a path from a member.
func (r *Route) follow(m *Member, rest string, choose Chooser) bool {
	index, indexed := 0, strings.HasPrefix(rest, "[")
	if indexed {
		var ok bool
		index, rest, ok = cutIndex(rest)
		if !ok {
			return false
		}
	}
	next, more := strings.CutPrefix(rest, ".")
	switch {
	case more && len(m.Reps) > 0 && uint(index) < uint(len(m.Reps)):
		return r.enter(m.Reps[index], next, choose)
	case len(m.Fields) == 0:
		return false
	case indexed && m.Fields[0].Element() != nil:
		r.Rows[m.Group.Body.Depth] = index
		return r.follow(m.Fields[0].Element(), rest, choose)
	case more && indexed && m.Fields[0].Rows != nil:
		r.Rows[m.Group.Body.Depth] = index
		return r.enter(m.Fields[0].Rows.Group, next, choose)
	case rest != "":
		return false
	case len(m.Fields) > 1:
		if uint(index) < uint(len(m.Fields)) {
			r.Field = m.Fields[index]
		}
		return r.Field != nil
	}
	r.Field, r.Element = m.Fields[0], index
	return index < r.Field.Elements && r.Field.Elements > 0 || !indexed
}

// ResolveBytes is Resolve for a path in a buffer.
func (l *Layout) ResolveBytes(path []byte) (Route, bool) { return l.Resolve(view(path)) }

// Route resolves a path or a flattened name once and for all, whatever rows there
// are. The name of a row's field without its suffix leaves its rows [Open].
func (l *Layout) Route(name string) (Route, bool) {
	if entry := l.Name(name); entry != nil && entry.Root != nil {
		return Route{Field: entry.Root}, true
	}
	if r, ok := l.Resolve(name); ok {
		return r, true
	}
	m, ok := l.Find([]byte(name), 0, 0, func(m Match) bool { return m.Field.Body.IsLive() })
	if !ok {
		return Route{}, false
	}
	r := Route{Field: m.Field, Rows: m.Path(RowPath{})}
	for i := 0; m.Prototype && i < m.Field.Body.Depth; i++ {
		r.Rows[i] = Open
	}
	return r, true
}

// IsLive reports whether the body can be on the wire.
func (b *Body) IsLive() bool {
	return b.Array == nil || b.Array.Rows == b && b.Array.HasRows() && b.Parent.IsLive()
}

// Counterpart returns the group that has the place of g in another version, or nil.
func (l *Layout) Counterpart(g *Group) *Group {
	if g.Member == nil {
		return l.Root.Group
	}
	if parent := l.Counterpart(g.Parent); parent != nil && parent.Find(g.Member.Key) != nil {
		return parent.Find(g.Member.Key).Inner()
	}
	return nil
}

// Inner returns the row of an array or the first repetition of a substruct, or nil.
func (m *Member) Inner() *Group {
	switch {
	case len(m.Reps) > 0:
		return m.Reps[0]
	case len(m.Fields) > 0 && m.Fields[0].Rows != nil:
		return m.Fields[0].Rows.Group
	}
	return nil
}

// Keys yields the keys of the members.
func (g *Group) Keys(yield func(string) bool) {
	for _, m := range g.Members {
		if !yield(m.Key) {
			return
		}
	}
}

// Paths yields the path of every field, with its rows left open.
func (l *Layout) Paths(yield func(string) bool) {
	for _, f := range l.Fields {
		if f.Member != nil && !yield(f.Path(nil)) {
			return
		}
	}
}

// longestKey finds the member that a path starts with. A name may itself hold dots or brackets.
func (g *Group) longestKey(path string) (*Member, string) {
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], ".[") {
		if m := g.byKey[path[:end]]; m != nil {
			return m, path[end:]
		}
	}
	return nil, ""
}

func cutIndex(s string) (index int, rest string, ok bool) {
	text, rest, closed := strings.Cut(s[1:], "]")
	if text == "" {
		return Open, rest, closed
	}
	for i := range len(text) {
		if !isDigit(text[i]) || i == maxDigits {
			return 0, "", false
		}
		index = 10*index + int(text[i]-'0')
	}
	return index, rest, closed
}

// ConstantName stands in paths for a constant that has no name.
const ConstantName = "(constant)"

// Path returns the path of a field in the given rows. Rows that are [Open], or not
// given, show as [].
func (f *Field) Path(rows []int) string {
	switch {
	case f.Def.Announces != "":
		return f.Group.Path(rows) + f.Def.Announces + "(present)"
	case f.Def.IsHidden():
		return f.Body.Group.Path(rows) + ConstantName
	case f.Member == nil:
		return f.Body.Group.Path(rows) + "(" + f.Type.String() + ")"
	}
	path := f.Member.Path(rows)
	if run := f.Member.Fields; len(run) > 1 {
		path += "[" + strconv.Itoa(f.ID-run[0].ID) + "]"
	}
	return path
}

// Path returns the path of a member. That of the element of a list ends with its row.
func (m *Member) Path(rows []int) string {
	if m.Key == describe.ListElement {
		return strings.TrimSuffix(m.Group.Path(rows), ".")
	}
	return m.Group.Path(rows) + m.Key
}

// Path returns what the paths of the group's members start with.
func (g *Group) Path(rows []int) string {
	if g.Member == nil {
		return ""
	}
	path := g.Member.Path(rows)
	switch level := g.Body.Depth - 1; {
	case len(g.Member.Reps) == 1:
	case len(g.Member.Reps) > 1:
		path += "[" + strconv.Itoa(g.Rep) + "]"
	case level < len(rows) && rows[level] != Open:
		path += "[" + strconv.Itoa(rows[level]) + "]"
	default:
		path += "[]"
	}
	return path + "."
}
