package layout

import (
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Group is the root, a row or one repetition of a substruct, as its author sees it.
// Paths, JSON and bound structs all follow this tree.
type Group struct {
	Members []*Member
	Body    *Body
	Parent  *Group
	Member  *Member // the array or substruct that the group is part of; nil for the root
	Rep     int

	byKey map[string]*Member
}

// Member is a named element of a group.
type Member struct {
	// Key is the element's name. When siblings share a name, the last keeps it and
	// those before it are name#1, name#2 and so on.
	Key   string
	Def   *schema.Field
	Group *Group
	// Fields holds the field or array, or each string of a string with a Size.
	Fields []*Field
	// Reps holds each repetition of a substruct.
	Reps []*Group

	earlier *Member // the sibling before it with the same name
}

// Find returns the member with a key, or nil.
func (g *Group) Find(key string) *Member { return g.byKey[key] }

func (c *compiler) newGroup(parent *Group, body *Body, members int) *Group {
	g := &Group{Parent: parent, Body: body, Members: make([]*Member, 0, members), byKey: make(map[string]*Member, members)}
	c.groups = append(c.groups, g)
	return g
}

func (g *Group) add(def *schema.Field) *Member {
	m := &Member{Key: def.Name, Def: def, Group: g, earlier: g.byKey[def.Name]}
	g.Members, g.byKey[def.Name] = append(g.Members, m), m
	return m
}

func (g *Group) addFields(def *schema.Field, fields []*Field) {
	m := g.byKey[def.Name]
	if m == nil || len(m.Fields) != 1 || len(fields) != 1 || !m.Fields[0].adopt(fields[0]) {
		m = g.add(def)
		m.Fields = fields
	}
	for _, f := range fields {
		f.Member = m
	}
}

// maxAlternatives bounds the pairwise proofs.
const maxAlternatives = 64

// adopt makes other share the value of f, if the two are never on the wire together
// and can hold the same values.
func (f *Field) adopt(other *Field) bool {
	if !schema.Exclusive(f.plain, other.plain) || len(f.Alternatives) == maxAlternatives {
		return false
	}
	for _, alternative := range f.Alternatives {
		if !schema.Exclusive(alternative.plain, other.plain) {
			return false
		}
	}
	a, b := f.Def, other.Def
	switch {
	case a.Constant || b.Constant || a.Type2 != types.DataStructNone || b.Type2 != types.DataStructNone || a.Size != b.Size || f.Storage == Nowhere:
		return false
	case a.Type.IsString() && b.Type.IsString(), a.Type == b.Type && f.Format == other.Format:
	case a.Type.IsInteger() && b.Type.IsInteger() && a.Size == 1:
		f.Format = number.Format{Kind: max(f.Format.Kind, other.Format.Kind), Width: 8, Bits: 64}
	default:
		return false
	}
	other.Primary, f.Alternatives = f, append(f.Alternatives, other)
	return true
}

func (g *Group) assignKeys() {
	for _, last := range g.Members {
		if last.earlier == nil || g.byKey[last.Key] != last {
			continue
		}
		n := 0
		for m := last.earlier; m != nil; m = m.earlier {
			n++
		}
		for m := last.earlier; m != nil; m, n = m.earlier, n-1 {
			for m.Key = m.Def.Name + "#" + strconv.Itoa(n); g.byKey[m.Key] != nil; {
				m.Key += "#"
			}
			g.byKey[m.Key] = m
		}
	}
}
