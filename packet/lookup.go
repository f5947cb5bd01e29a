package packet

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
)

// place is a resolved name. Its Field is nil if the name was skipped.
type place struct{ layout.Route }

func (at *place) rows() []int { return at.Rows[:at.Field.Body.Depth] }

// Has reports whether this version of the struct has a field, array or substruct.
// The field of an array's row may be named without its row.
func (p *PacketStruct) Has(name string) bool {
	l := p.in().Layout()
	_, ok := l.Route(name)
	return ok || l.Root.Group.Find(name) != nil
}

// fastName resolves, without a search, the names that no other name can shadow.
func (p *PacketStruct) fastName(at *place, name string, element int) bool {
	l := p.in().Layout()
	if entry := l.Name(name); entry != nil {
		return (element == 0 || entry.Exact) && p.arrive(at, entry.Root, element)
	}
	stem, row, ok := layout.SplitIndex(name)
	if !ok || p.fastRow(at, stem, row, element) {
		return ok
	}
	bare, outer, ok := layout.SplitNested(stem)
	return ok && p.fastNested(at, bare, outer, row, element)
}

func (p *PacketStruct) fastRow(at *place, name string, row, element int) bool {
	entry := p.in().Layout().Name(name)
	at.Rows[0] = row
	if entry == nil {
		return false
	}
	if f := entry.Row; entry.Sole && row >= 0 && element < f.Elements {
		at.Field, at.Element = f, element // Nothing else could be meant, so the row may be new.
		return true
	}
	return p.arrive(at, entry.Row, element)
}

func (p *PacketStruct) fastNested(at *place, name string, outer, row, element int) bool {
	entry := p.in().Layout().Name(name)
	at.Rows[0], at.Rows[1] = outer, row
	return entry != nil && p.arrive(at, entry.Nested, element)
}

// arrive settles on f, if the rows in at exist and it has the element.
func (p *PacketStruct) arrive(at *place, f *layout.Field, element int) bool {
	if f == nil || uint(element) >= uint(f.Elements) || !p.in().HasRow(f.Body, at.Rows[:f.Body.Depth]) {
		return false
	}
	at.Field, at.Element = f, element
	return true
}

// findChosen resolves a path that has the bare name of rivals, whose kinds may read its indexes differently.
func (p *PacketStruct) findChosen(at *place, path string, index []int) bool {
	in, isBare := p.in(), false
	if !in.Layout().HasRivals {
		return false
	}
	r, ok := in.Layout().ResolveChosen(path, func(last *layout.Member, rows layout.RowPath) *layout.Member {
		open := index
		for i := range last.Group.Body.Depth {
			if rows[i] == layout.Open && len(open) > 0 {
				rows[i], open = open[0], open[1:]
			}
			rows[i] = max(rows[i], 0) // A row that is missing or negative is refused later.
		}
		isBare = true
		return in.ChosenMember(last, rows[:])
	})
	found := place{r}
	if !ok || !isBare || !found.fill(index) {
		return false
	}
	*at = found
	return true
}

// choose moves the place of a flattened name to the rival whose case holds, unless the name has the number of one.
func (p *PacketStruct) choose(at *place, name string) {
	if f := at.Field; f != nil && f.Rivals != nil && !strings.Contains(name, "#") {
		at.Field = p.in().Chosen(f, at.rows())
		if at.Element >= max(at.Field.Elements, 1) {
			at.Field = f
		}
	}
}

// findName resolves a flattened name or a path.
func (p *PacketStruct) findName(at *place, name string, index []int) error {
	if p.findChosen(at, name, index) {
		return nil
	}
	err := p.findField(at, name, index)
	p.choose(at, name)
	return err
}

// findField is findName, apart from the choice among rivals.
func (p *PacketStruct) findField(at *place, name string, index []int) error {
	if len(index) <= 1 && nth(index, 0) >= 0 && p.fastName(at, name, nth(index, 0)) {
		return nil
	}
	l := p.in().Layout()
	if strings.ContainsAny(name, ".[") && l.Name(name) == nil {
		if r, ok := l.Resolve(name); ok {
			at.Route = r
			if at.fill(index) {
				return nil
			}
			at.Field = nil
		}
		if _, _, flat := layout.SplitIndex(name); !flat || strings.Contains(name, "[") {
			return p.missPath(name, index)
		}
	}
	element, err := p.oneIndex(name, index)
	if element < 0 {
		return err
	}
	var buf layout.NameBuffer
	return p.findFlat(at, append(buf[:0], name...), len(name), element, element)
}

// findArray resolves the name of an array or of its count. The C++'s lookup never finds
// an array, so the array's name may have found a field that is neither.
func (p *PacketStruct) findArray(at *place, name string, index []int) error {
	err := p.findName(at, name, index)
	if f := at.Field; f != nil && !f.IsArray() && f.NamedBy == nil && len(f.Counts) == 0 && len(index) == 0 {
		if r, ok := p.in().Layout().Resolve(name); ok && r.Field.IsArray() {
			at.Route = r
		}
	}
	return err
}

// oneIndex returns an optional element index, or -1 if it is not one.
func (p *PacketStruct) oneIndex(name string, index []int) (int, error) {
	switch {
	case len(index) == 0:
		return 0, nil
	case len(index) == 1 && index[0] >= 0:
		return index[0], nil
	}
	return -1, p.errorAt(name, fmt.Errorf("%w: %v; want at most one, from 0", ErrIndex, slices.Clone(index)))
}

// fill gives the open rows of a route, and then its element, their values from index.
func (at *place) fill(index []int) bool {
	for i, row := range at.rows() {
		if row == layout.Open {
			if len(index) == 0 {
				return false
			}
			at.Rows[i], index = index[0], index[1:]
		}
	}
	if len(index) > 0 && at.Element <= 0 {
		at.Element, index = index[0], index[1:]
	}
	if run := at.Field.Member.Fields; len(run) > 1 && at.Field == run[0] && uint(at.Element) < uint(len(run)) {
		at.Field, at.Element = run[at.Element], 0
	}
	return len(index) == 0 && uint(at.Element) < uint(max(at.Field.Elements, 1))
}

// findFlat is the C++'s lookup, extended to rows that do not exist yet and to other
// versions. The first stem bytes of flat are the name without its numbers.
func (p *PacketStruct) findFlat(at *place, flat []byte, stem, hint, index int) error {
	t := p.in().Template()
	switch miss := t.Miss(missKey(flat, stem, hint, index)); {
	case miss == nil:
	case miss.Elsewhere:
		return p.skip(miss.Name)
	case p.in().Mode() == value.Lenient:
		return nil
	default:
		return p.errorAt(miss.Name, whyMissing(t, miss.Name, string(flat), index))
	}
	m, found := t.Layout.Find(flat, hint, index, p.in().Exists)
	if found && !m.Prototype {
		at.Route = layout.Route{Field: m.Field, Rows: m.Path(layout.RowPath{}), Element: index}
		return nil
	}
	if !found && at.findAny(t.Layout, flat, stem, hint, index) {
		return nil
	}
	return p.missFlat(string(flat), stem, hint, index, found)
}

// findAny resolves a name as if every row existed. A name without a suffix can also be an array,
// a run of strings or an earlier field of a repeated name, which the C++ cannot reach.
func (at *place) findAny(l *layout.Layout, flat []byte, stem, hint, index int) bool {
	for _, live := range [...]bool{true, false} {
		m, ok := l.Find(flat, hint, index, func(m layout.Match) bool {
			return (!live || m.Field.Body.IsLive()) && (!m.Prototype || stem == len(flat))
		})
		if ok && !m.Prototype {
			at.Route = layout.Route{Field: m.Field, Rows: m.Path(layout.RowPath{}), Element: index}
		}
		if ok {
			return !m.Prototype
		}
		if r, ok := l.ResolveBytes(flat); ok {
			at.Route = r
			if at.fill([]int{index}) {
				return true
			}
			at.Field = nil
		}
	}
	return false
}
