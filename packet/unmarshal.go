package packet

import (
	"fmt"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
)

// UnmarshalJSON replaces all values with those of an object in the form of
// [PacketStruct.MarshalJSON]. Flags and exclusions stay.
//
// Missing fields keep their initial values, and missing counts are computed. A
// field with a Type2 takes the type that reading it would pick. Chars also take a
// string, and an integer a "0x" string or the names of its Enum. Keys have the three outcomes of names, and a
// number must fit exactly. An error names the line, and stays on the instance.
func (p *PacketStruct) UnmarshalJSON(data []byte) error {
	if p.in().IsReleased() {
		return ErrReleased
	}
	p.in().ClearValues()
	root, err := jsontree.Parse(data)
	if err != nil {
		return p.keep(p.errorAt("(JSON)", fmt.Errorf("%w: %w", ErrMalformed, err)))
	}
	in := p.in()
	u := unmarshaler{p: p, counts: map[spot]bool{}, duals: map[spot]*jsontree.Node{}, budget: interp.NewBudget(&in.Template().Limits, len(data))}
	err = u.document(in.Layout(), root)
	in.Hold(u.budget.Spent())
	return p.keep(err)
}

func (u *unmarshaler) document(l *layout.Layout, root *jsontree.Node) error {
	var rows layout.RowPath
	err := u.group(l.Root.Group, rows[:0], root)
	for err == nil && len(u.rivals) > 0 { // A rival may hold others.
		_ = u.countAll(l) // A case may depend on a count. One that is wrong is found again below.
		rivals := u.rivals
		u.rivals = nil
		for i := 0; err == nil && i < len(rivals); i++ {
			r := rivals[i]
			rows := r.rows[:r.last.Group.Body.Depth]
			err = u.member(u.p.in().ChosenMember(r.last, rows), rows, r.node)
		}
	}
	if err == nil {
		err = u.countAll(l)
	}
	if err == nil && hasType2(l.Root) {
		err = u.pickTypes(l.Root, rows[:0])
	}
	return err
}

// countAll computes or checks the counts of the arrays that have been given so far.
func (u *unmarshaler) countAll(l *layout.Layout) (err error) {
	// One count can decide whether the array of another is present, so their order matters.
	slices.SortStableFunc(u.arrays, func(a, b givenArray) int { return a.rank(l) - b.rank(l) })
	for i := 0; err == nil && i < len(u.arrays); i++ {
		err = u.count(&u.arrays[i])
	}
	return err
}

func hasType2(body *layout.Body) bool {
	return slices.ContainsFunc(body.Fields, func(f *layout.Field) bool { return f.KeepsType != nil }) || slices.ContainsFunc(body.Bodies, hasType2)
}

// spot is a field in one row.
type spot struct {
	field *layout.Field
	path  layout.RowPath
}

func spotOf(f *layout.Field, rows []int) spot {
	s := spot{field: f}
	copy(s.path[:], rows[:f.Body.Depth])
	return s
}

type givenArray struct {
	spot
	node *jsontree.Node
}

// givenRival is the value of a name that the cases of a Switch give several kinds.
type givenRival struct {
	last *layout.Member
	rows layout.RowPath
	node *jsontree.Node
}

// rank returns the place of the array's count in the order in which counts are worked out.
func (a *givenArray) rank(l *layout.Layout) int {
	if count := a.field.Count.Field; count != nil {
		return count.Rank
	}
	return len(l.Counts)
}

// unmarshaler stores values as they come. Cases, counts and types can depend on any other
// value, so they are settled afterwards.
type unmarshaler struct {
	p      *PacketStruct
	budget interp.Budget
	arrays []givenArray
	rivals []givenRival
	counts map[spot]bool           // those that have their value
	duals  map[spot]*jsontree.Node // the values of fields with a Type2
}

func (u *unmarshaler) fail(path string, n *jsontree.Node, err error) error {
	if err == nil {
		return nil
	}
	if path == "" {
		path = "(JSON)"
	}
	return u.p.errorAt(path, fmt.Errorf("line %d: %w", n.Line, err))
}

func (u *unmarshaler) group(g *layout.Group, rows []int, n *jsontree.Node) error {
	if n.Kind != jsontree.Object {
		path := g.Path(rows)
		return u.fail(path[:max(len(path)-1, 0)], n, jsonvalue.Mismatch(n, "an object"))
	}
	seen := make(map[string]bool, len(n.Items))
	for i := range n.Items {
		item := &n.Items[i]
		var err error
		switch m := g.Find(item.Key); {
		case seen[item.Key]:
			err = u.fail(g.Path(rows)+item.Key, item, fmt.Errorf("%w: the key is given twice", ErrMalformed))
		case m == nil:
			err = u.missing(g, rows, item)
		case m.Key != item.Key:
			r := givenRival{last: m, node: item}
			copy(r.rows[:], rows)
			u.rivals = append(u.rivals, r)
		default:
			err = u.member(m, rows, item)
		}
		seen[item.Key] = true
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *unmarshaler) missing(g *layout.Group, rows []int, n *jsontree.Node) error {
	if u.p.in().Template().AnyVersionHasKey(g, n.Key) {
		return u.p.skip(g.Path(nil) + n.Key)
	}
	if u.p.in().Mode() == value.Lenient {
		return nil
	}
	return u.fail(g.Path(rows)+n.Key, n, &unknownName{n.Key, g.Keys})
}

func (u *unmarshaler) member(m *layout.Member, rows []int, n *jsontree.Node) error {
	switch {
	case m.Announced && n.Kind == jsontree.Null:
		return nil
	case m.Announced && len(m.Reps) > 0:
		if err := u.p.in().Announce(m, rows); err != nil {
			return u.fail(m.Path(rows), n, err)
		}
	case len(m.Fields) == 1 && m.Fields[0].IsArray():
		return u.array(m.Fields[0], rows, n)
	case len(m.Fields) == 1:
		return u.field(m.Fields[0], rows, n)
	}
	items, err := jsonvalue.Items(n, len(m.Reps)+len(m.Fields))
	if err != nil {
		return u.fail(m.Path(rows), n, err)
	}
	for i := 0; err == nil && i < len(items); i++ {
		if len(m.Reps) > 0 {
			err = u.group(m.Reps[i], rows, &items[i])
		} else {
			err = u.field(m.Fields[i], rows, &items[i])
		}
	}
	return err
}

func (u *unmarshaler) field(f *layout.Field, rows []int, n *jsontree.Node) error {
	if len(f.Counts) > 0 || f.Early {
		u.counts[spotOf(f, rows)] = true
	}
	if f.Type.IsFloat() && f.KeepsType != nil {
		u.duals[spotOf(f, rows)] = n
		return nil
	}
	return u.store(f, rows, n)
}

func (u *unmarshaler) store(f *layout.Field, rows []int, n *jsontree.Node) error {
	if err := jsonvalue.Store(u.p.in(), f, rows, n); err != nil {
		return u.fail(f.Path(rows), n, err)
	}
	return nil
}

func (u *unmarshaler) array(f *layout.Field, rows []int, n *jsontree.Node) error {
	if n.Kind == jsontree.Null {
		return nil
	}
	element := f.Element()
	switch {
	case n.Kind == jsontree.List:
	case element != nil:
		return u.fail(f.Path(rows), n, jsonvalue.Mismatch(n, "a list"))
	default:
		return u.fail(f.Path(rows), n, jsonvalue.Mismatch(n, "a list of objects"))
	}
	var err error
	if f.Rows != nil {
		err = u.budget.Spend(len(n.Items), interp.RowBytes(f.Rows))
	}
	if err == nil {
		err = u.p.in().SetRows(f, rows, len(n.Items), false)
	}
	if err != nil {
		return u.fail(f.Path(rows), n, err)
	}
	if f.IsCounted() && f.HasRows() {
		u.arrays = append(u.arrays, givenArray{spotOf(f, rows), n})
	}
	for i := 0; err == nil && i < len(n.Items); i++ {
		if element != nil {
			err = u.member(element, append(rows, i), &n.Items[i])
		} else {
			err = u.group(f.Rows.Group, append(rows, i), &n.Items[i])
		}
	}
	return err
}

// count computes the count of an array that was given, or checks it.
func (u *unmarshaler) count(a *givenArray) error {
	in, rows, n := u.p.in(), a.path[:a.field.Body.Depth], len(a.node.Items)
	if in.CheckRow(a.field.Body, rows) != nil {
		return nil // The count of an absent array around it has dropped the row.
	}
	count, path := in.CountOf(a.field, rows)
	if count != nil && count.KeepsType != nil {
		if err := u.pickType(count, path[:count.Body.Depth]); err != nil {
			return err
		}
	}
	if count != nil && !u.counts[spotOf(count, path[:])] {
		if err := in.CountRows(a.field, rows, n); err != nil {
			return u.fail(a.field.Path(rows), a.node, err)
		}
		u.counts[spotOf(count, path[:])] = in.Present(a.field, rows)
	}
	if says := in.Count(a.field, rows); says != number.Int(int64(n)) && in.Present(a.field, rows) {
		return u.fail(a.field.Path(rows), a.node, fmt.Errorf("%w: %s is %v, and the list has %d", step.ErrCount, a.field.Def.Rows.Count, says, n))
	}
	return nil
}

// pickTypes switches the fields with a Type2 as reading would, and stores their values.
func (u *unmarshaler) pickTypes(body *layout.Body, rows []int) (err error) {
	for i := 0; err == nil && i < len(body.Fields); i++ {
		switch f := body.Fields[i]; {
		case f.HasRows() && hasType2(f.Rows):
			err = u.pickTypesInRows(f, rows)
		case f.KeepsType != nil:
			err = u.pickType(f, rows)
		}
	}
	return err
}

func (u *unmarshaler) pickType(f *layout.Field, rows []int) (err error) {
	if in := u.p.in(); !in.KeepsType(f, rows) {
		err = u.p.got(f, rows, in.Switch(f, rows))
	}
	if n := u.duals[spotOf(f, rows)]; n != nil && err == nil {
		err = u.store(f, rows, n)
	}
	return err
}

func (u *unmarshaler) pickTypesInRows(array *layout.Field, rows []int) (err error) {
	in := u.p.in()
	n := in.Length(array, rows)
	unsized := array.IsClassicArray() && n == 0 && in.Present(array, rows)
	if unsized {
		n = int(min(in.Count(array, rows).Bits, uint64(in.Template().Limits.Rows)+1, math.MaxInt32))
	}
	// The rows that only a count stands for are about to take memory.
	if n > 0 && !in.HasRow(array.Rows, append(rows, n-1)) {
		err = u.budget.Spend(n, max(interp.RowBytes(array.Rows), leastRowCost))
	}
	if unsized && err == nil {
		err = in.SetRows(array, rows, n, false)
	}
	err = u.p.got(array, rows, err)
	for row := 0; err == nil && row < n; row++ {
		err = u.pickTypes(array.Rows, append(rows, row))
	}
	return err
}
