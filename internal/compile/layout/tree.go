package layout

import (
	"cmp"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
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
	// those before it are name#1, name#2 and so on. A last one that has a Rival is numbered too.
	Key   string
	Def   *schema.Field
	Group *Group
	// Fields holds the field or array, or each string of a string with a Size.
	Fields []*Field
	// Reps holds each repetition of a substruct.
	Reps []*Group

	// Part is the innermost one around a substruct in its row, or nil. Announced is set if the
	// member alone is a part that has an announcer.
	Part      *Part
	Announced bool
	// Cases lists those of a Switch in which the member stands. Rival is the member before it that
	// has its name in another case, and a value of another kind.
	Cases []*Case
	Rival *Member

	earlier *Member // the sibling before it with the same name
}

// NewGroup returns an empty group with room for a number of members.
func NewGroup(parent *Group, body *Body, members int) *Group {
	return &Group{Parent: parent, Body: body, Members: make([]*Member, 0, members), byKey: make(map[string]*Member, members)}
}

// Find returns the member with a key, or nil.
func (g *Group) Find(key string) *Member { return g.byKey[key] }

// Add adds a member. Until [Group.AssignKeys], it hides earlier ones of its name.
// It stands in a case, unless that is nil.
func (g *Group) Add(def *schema.Field, in *Case) *Member {
	m := &Member{Key: def.Name, Def: def, Group: g, earlier: g.byKey[def.Name]}
	if in != nil {
		m.Cases = []*Case{in}
	}
	if in != nil && m.earlier != nil && m.earlier.Cases != nil {
		m.Rival = m.earlier
	}
	g.Members = append(g.Members, m)
	g.byKey[def.Name] = m
	return m
}

// AssignKeys gives the members that share a name keys of their own.
func (g *Group) AssignKeys() {
	for _, last := range g.Members {
		if last.earlier == nil || g.byKey[last.Def.Name] != last {
			continue
		}
		n := 0
		for m := last.earlier; m != nil; m = m.earlier {
			n++
		}
		first := last.earlier
		if last.Rival != nil {
			first, n = last, n+1
		}
		for m := first; m != nil; m, n = m.earlier, n-1 {
			m.Key = m.Def.Name + "#" + strconv.Itoa(n)
			for g.byKey[m.Key] != nil {
				m.Key += "#"
			}
			g.byKey[m.Key] = m
		}
	}
}

// IsRival reports whether the bare name of a member can stand for it or for another, by which case holds.
func (m *Member) IsRival() bool {
	return m.Rival != nil || m.Cases != nil && m.Group.Find(m.Def.Name).Rival != nil
}

// Nearest finds the field that a name in a plain attribute stands for, or nil. It looks
// in a group and then outward. Of several fields with the name, the last one whose ID is
// below id wins, or else the first.
func (l *Layout) Nearest(from *Group, name string, id int) *Field {
	for g := from; g != nil; g = g.Parent {
		if f := g.nearest(name, id); f != nil {
			return f.Primary
		}
	}
	// A flattened name works too, so that a classic condition can just be respelt.
	for body := from.Body; body != nil; body = body.Parent {
		if f := cmp.Or(l.FieldIn(body, name), l.FieldIn(body, name+"_0")); f != nil {
			return f
		}
	}
	return nil
}

func (g *Group) nearest(name string, id int) *Field {
	var found *Field
	for m := g.Find(name); m != nil && (found == nil || found.ID >= id); m = m.earlier {
		if len(m.Fields) > 0 {
			found = m.Fields[0]
		}
	}
	if head, rest, dotted := strings.Cut(name, "."); found == nil && dotted {
		if m := g.Find(head); m != nil && len(m.Reps) > 0 {
			return m.Reps[0].nearest(rest, id)
		}
	}
	return found
}
