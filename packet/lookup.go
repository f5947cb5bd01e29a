package packet

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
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

// guess returns the cell that a name stands for with no index, or nil. The engine's
// short cuts check that its row exists.
func guess(l *layout.Layout, name string) (c *layout.Cell, row int) {
	if l.Depth > 0 {
		if stem, row, ok := layout.SplitIndex(name); ok {
			if entry := l.Name(stem); entry != nil && entry.Cell.InRows {
				return &entry.Cell, row
			}
		}
	}
	if entry := l.Name(name); entry != nil && !entry.Cell.InRows {
		return &entry.Cell, 0
	}
	return nil, 0
}

// quick resolves, without a search, the names that no other name can shadow.
func (p *PacketStruct) quick(at *place, name string, element int) bool {
	l := p.in().Layout()
	if entry := l.Name(name); entry != nil {
		return (element == 0 || entry.Exact) && p.arrive(at, entry.Root, element)
	}
	stem, row, ok := layout.SplitIndex(name)
	if !ok || p.quickRow(at, stem, row, element) {
		return ok
	}
	bare, outer, ok := layout.SplitNested(stem)
	return ok && p.quickNested(at, bare, outer, row, element)
}

func (p *PacketStruct) quickRow(at *place, name string, row, element int) bool {
	entry := p.in().Layout().Name(name)
	if at.Rows[0] = row; entry == nil {
		return false
	}
	if f := entry.Row; entry.Sole && row >= 0 && element < f.Elements {
		at.Field, at.Element = f, element // Nothing else could be meant, so the row may be new.
		return true
	}
	return p.arrive(at, entry.Row, element)
}

func (p *PacketStruct) quickNested(at *place, name string, outer, row, element int) bool {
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

// findName resolves a flattened name or a path.
func (p *PacketStruct) findName(at *place, name string, index []int) error {
	if len(index) <= 1 && nth(index, 0) >= 0 && p.quick(at, name, nth(index, 0)) {
		return nil
	}
	l := p.in().Layout()
	if strings.ContainsAny(name, ".[") && l.Name(name) == nil {
		if r, ok := l.Resolve(name); ok {
			if at.Route = r; at.fill(index) {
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

func (p *PacketStruct) missPath(path string, index []int) error {
	t := p.in().Template()
	var buf layout.NameBuffer
	// The rows make no difference, but the last index may be an element.
	key := layout.AppendIndex(append(append(buf[:0], path...), 1), len(index))
	if len(index) > 0 {
		key = layout.AppendIndex(key, index[len(index)-1])
	}
	if name, ok := t.Skip(key); ok {
		return p.skip(name)
	}
	for _, other := range t.Versions() {
		if r, ok := other.Resolve(path); ok && (&place{r}).fill(index) {
			t.RememberSkip(key, path)
			return p.skip(path)
		}
	}
	if _, ok := t.Layout.Resolve(path); ok {
		return p.errorAt(path, fmt.Errorf("%w: %v does not fit the path", ErrIndex, slices.Clone(index)))
	}
	if open, _, indexed := strings.Cut(path, "["); indexed && strings.HasSuffix(path, "]") && strings.Count(path, "[") == 1 {
		if r, ok := t.Layout.Resolve(open); ok {
			return p.errorAt(path, fmt.Errorf("%w: the field has %d elements", ErrIndex, max(r.Field.Elements, len(r.Field.Member.Fields))))
		}
	}
	return p.errorAt(path, fmt.Errorf("%w%s", ErrUnknownField, suggest.Hint(path, t.Layout.Paths)))
}

// findFlat is the C++'s lookup, extended to rows that do not exist yet and to other
// versions. The first stem bytes of flat are the name without its numbers.
func (p *PacketStruct) findFlat(at *place, flat []byte, stem, hint, index int) error {
	t := p.in().Template()
	if name, ok := t.Skip(skipKey(flat, hint, index)); ok {
		return p.skip(name)
	}
	m, ok := t.Layout.Find(flat, hint, index, p.in().Exists)
	if ok && !m.Prototype {
		at.Route = layout.Route{Field: m.Field, Rows: m.Rows(), Element: index}
		return nil
	}
	if !ok && at.findAny(t.Layout, flat, stem, hint, index) {
		return nil
	}
	name := string(flat[:stem])
	for _, other := range t.Versions() {
		if other != t.Layout && new(place).findAny(other, flat, stem, hint, index) {
			// A prototype can give way to a field as rows come and go.
			if !ok {
				t.RememberSkip(skipKey(flat, hint, index), name)
			}
			return p.skip(name)
		}
	}
	return p.errorAt(name, p.whyMissing(name, flat, index))
}

// skipKey is built in the room after flat, which a search also uses, so it cannot be kept.
func skipKey(flat []byte, hint, index int) []byte {
	return layout.AppendIndex(layout.AppendIndex(append(flat, 0), hint), index)
}

// findAny resolves a name as if every row existed. A bare name can also be an array,
// a run of strings or an earlier field of a repeated name, which the C++ cannot reach.
func (at *place) findAny(l *layout.Layout, flat []byte, stem, hint, index int) bool {
	for _, live := range [...]bool{true, false} {
		m, ok := l.Find(flat, hint, index, func(m layout.Match) bool {
			return (!live || m.Field.Body.IsLive()) && (!m.Prototype || stem == len(flat))
		})
		if ok && !m.Prototype {
			at.Route = layout.Route{Field: m.Field, Rows: m.Rows(), Element: index}
		}
		if ok {
			return !m.Prototype
		}
		if r, ok := l.ResolveBytes(flat); ok {
			if at.Route = r; at.fill([]int{index}) {
				return true
			}
			at.Field = nil
		}
	}
	return false
}

func (p *PacketStruct) whyMissing(name string, flat []byte, index int) error {
	t := p.in().Template()
	r, known := t.Layout.Route(string(flat))
	if !known {
		r, known = t.Layout.Route(name)
	}
	switch {
	case known && index >= max(r.Field.Elements, 1):
		return fmt.Errorf("%w: %d, and the field has %d elements", ErrIndex, index, r.Field.Elements)
	case known:
		return fmt.Errorf("%w: the field is %s, so %s has the wrong row numbers for it", ErrIndex, r.Field.Path(nil), bytes.Clone(flat))
	}
	return fmt.Errorf("%w%s", ErrUnknownField, nearestName(t, name))
}

// nearestName suggests a name of any version, but prefers this one's.
func nearestName(t *engine.Template, name string) string {
	return suggest.Hint(name, func(yield func(string) bool) {
		for _, l := range append([]*layout.Layout{t.Layout}, t.Versions()...) {
			for known := range l.Names() {
				for {
					if !yield(known) {
						return
					}
					stem, _, ok := layout.SplitIndex(known)
					if known = stem; !ok {
						break
					}
				}
			}
		}
	})
}

// skip handles a name that only other versions have.
func (p *PacketStruct) skip(name string) error {
	if p.in().Mode() == engine.Strict {
		return p.errorAt(name, ErrNotInVersion)
	}
	x := p.in().Extras()
	if x.Skipped == nil {
		x.Skipped = map[string]struct{}{}
	}
	x.Skipped[name] = struct{}{}
	return nil
}
