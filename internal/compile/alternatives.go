package compile

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxAlternatives bounds the pairwise proofs that conditions exclude each other.
const maxAlternatives = 64

// addMember adds the fields of one element to a group. A field that is an alternative to
// the last one of its name joins that member.
func (c *compiler) addMember(at site, fields []*layout.Field) {
	g, def := at.group, fields[0].Def
	m := g.Find(def.Name)
	if m == nil || len(m.Fields) != 1 || len(fields) != 1 || !c.adopt(m.Fields[0], fields[0]) {
		m = g.Add(def, at.inCase)
		m.Fields = fields
	} else if at.inCase != nil {
		m.Cases = append(m.Cases, at.inCase)
	}
	for _, f := range fields {
		f.Member = m
	}
}

// adopt makes other share the value of f, if the two are never on the wire together
// and hold the same kind of value.
func (c *compiler) adopt(f, other *layout.Field) bool {
	clashes := func(g *layout.Field) bool {
		return !areOtherCases(c.cases[g.ID], c.cases[other.ID]) && !schema.Exclusive(c.plain[g.ID], c.plain[other.ID])
	}
	if len(f.Alternatives) == maxAlternatives || clashes(f) || slices.ContainsFunc(f.Alternatives, clashes) {
		return false
	}
	a, b := f.Def, other.Def
	switch {
	case !schema.SameEnum(a.Enum, b.Enum):
		return false
	case a.Constant || b.Constant || a.Type2 != types.DataStructNone || b.Type2 != types.DataStructNone || a.Size != b.Size || f.Storage == layout.Nowhere:
		return false
	case a.Type.IsString() && b.Type.IsString(), a.Type == b.Type && f.Format == other.Format:
	case a.Type.IsInteger() && b.Type.IsInteger() && a.Size == 1:
		f.Format = commonFormat(append([]*layout.Field{f, other}, f.Alternatives...))
	default:
		return false
	}
	other.Primary = f
	f.Alternatives = append(f.Alternatives, other)
	return true
}

// areOtherCases spares the cases of one Switch a proof, which is long for its Default.
func areOtherCases(a, b *layout.Case) bool {
	return a != nil && b != nil && a != b && a.Switch == b.Switch
}

// commonFormat returns a format that holds every value of each of some integer fields.
func commonFormat(fields []*layout.Field) number.Format {
	var signed, huge bool
	for _, f := range fields {
		signed = signed || f.Type.IsSigned()
		huge = huge || f.Def.Format().Max() > math.MaxInt64
	}
	switch {
	case signed && huge:
		return number.AnyInteger
	case signed:
		return number.Int64
	}
	return number.Uint64
}

// linkRivals ties together the fields that a path with bare names can stand for.
func (c *compiler) linkRivals() {
	if !c.hasCases {
		return
	}
	byPath := map[string][]*layout.Field{}
	for _, f := range c.Fields {
		if path, isRival := barePath(f); isRival && f.Primary == f {
			byPath[path] = append(byPath[path], f)
		}
	}
	for _, rivals := range byPath {
		for _, f := range rivals {
			f.Rivals, c.HasRivals = rivals, true
		}
	}
}

// barePath returns a key that is the same for the fields whose paths differ only in the numbers of rivals.
func barePath(f *layout.Field) (path string, isRival bool) {
	if f.Member == nil {
		return "", false
	}
	path = strconv.Itoa(f.Primary.ID - f.Member.Fields[0].ID)
	for m := f.Member; m != nil; m = m.Group.Member {
		name := m.Key
		if m.IsRival() {
			name, isRival = m.Def.Name, true
		}
		path = fmt.Sprintf("%d %d %q %s", m.Group.Body.Depth, m.Group.Rep, name, path)
	}
	return path, isRival
}
