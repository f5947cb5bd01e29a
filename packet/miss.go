package packet

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
)

// This file handles the names that this version of a struct lacks.

// missPath handles a path that finds no field with the given indexes.
func (p *PacketStruct) missPath(path string, index []int) error {
	t := p.in().Template()
	var buf layout.NameBuffer
	// Row numbers do not change whether a path exists, so the key leaves them out.
	// It keeps the last index, which may select an element of the field.
	key := layout.AppendIndex(append(append(buf[:0], path...), 1), len(index))
	if len(index) > 0 {
		key = layout.AppendIndex(key, index[len(index)-1])
	}
	miss := t.Miss(key)
	if miss == nil {
		indexes := slices.Clone(index)
		miss = &value.Miss{Name: path, Elsewhere: t.AnyVersion(path, func(l *layout.Layout) bool {
			r, ok := l.Resolve(path)
			return ok && (&place{r}).fill(indexes)
		})}
		t.RememberMiss(key, miss)
	}
	switch {
	case miss.Elsewhere:
		return p.skip(path)
	case p.in().Mode() == value.Lenient:
		return nil
	}
	if _, ok := t.Layout.Resolve(path); ok {
		return p.errorAt(path, fmt.Errorf("%w: %v does not fit the path", ErrIndex, slices.Clone(index)))
	}
	if open, _, indexed := strings.Cut(path, "["); indexed && strings.HasSuffix(path, "]") && strings.Count(path, "[") == 1 {
		if r, ok := t.Layout.Resolve(open); ok {
			return p.errorAt(path, fmt.Errorf("%w: the field has %d elements", ErrIndex, max(r.Field.Elements, len(r.Field.Member.Fields))))
		}
	}
	return p.errorAt(path, &unknownName{path, t.Layout.Paths})
}

// missFlat handles a flattened name that finds no field, or only the prototype of a row's field.
func (p *PacketStruct) missFlat(flat string, stem, hint, index int, isPrototype bool) error {
	t := p.in().Template()
	miss := &value.Miss{Name: flat[:stem], Elsewhere: t.AnyVersion(flat, func(l *layout.Layout) bool {
		return l != t.Layout && new(place).findAny(l, []byte(flat), stem, hint, index)
	})}
	// What the name finds can change as rows come and go, unless nothing matches it at all.
	_, mayMatch := t.Layout.Find([]byte(flat), hint, index, func(layout.Match) bool { return true })
	if !mayMatch || miss.Elsewhere && !isPrototype {
		t.RememberMiss(missKey([]byte(flat), stem, hint, index), miss)
	}
	if miss.Elsewhere {
		return p.skip(miss.Name)
	}
	return p.errorAt(miss.Name, whyMissing(t, miss.Name, flat, index))
}

// missKey is built in the room after flat, which a search also uses, so it cannot be kept.
func missKey(flat []byte, stem, hint, index int) []byte {
	return layout.AppendIndex(layout.AppendIndex(append(flat, 0, byte(len(flat)-stem)), hint), index)
}

func whyMissing(t *value.Template, name, flat string, index int) error {
	r, known := t.Layout.Route(flat)
	if !known {
		r, known = t.Layout.Route(name)
	}
	switch {
	case known && index >= max(r.Field.Elements, 1):
		return fmt.Errorf("%w: %d, and the field has %d elements", ErrIndex, index, r.Field.Elements)
	case known:
		return fmt.Errorf("%w: the field is %s, so %s has the wrong row numbers for it", ErrIndex, r.Field.Path(nil), flat)
	}
	return unknownFlatName(t, name)
}

// unknownFlatName suggests a name of any version, but prefers this one's.
func unknownFlatName(t *value.Template, name string) error {
	return &unknownName{name, func(yield func(string) bool) {
		stops := func(l *layout.Layout) bool {
			for known := range l.Names() {
				for more := true; more; known, _, more = layout.SplitIndex(known) {
					if !yield(known) {
						return true
					}
				}
			}
			return false
		}
		_ = stops(t.Layout) || t.AnyVersion(name, stops)
	}}
}

// skip handles a name that only other versions have.
func (p *PacketStruct) skip(name string) error {
	if p.in().Mode() == value.Strict {
		return p.errorAt(name, ErrNotInVersion)
	}
	x := p.in().Extras()
	if x.Skipped == nil {
		x.Skipped = map[string]struct{}{}
	}
	x.Skipped[name] = struct{}{}
	return nil
}
