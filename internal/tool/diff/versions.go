// Package diff compares two layouts of a struct, or two decoded packets, field by field.
package diff

import (
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
)

// Kind is a kind of difference.
type Kind string

// The kinds.
const (
	Added     Kind = "added"
	Removed   Kind = "removed"
	Retyped   Kind = "retyped"
	Moved     Kind = "moved"
	Condition Kind = "condition"
	Changed   Kind = "changed" // a value, or a property of the whole struct
)

// Change is one difference. Old is empty for what was added, and New for what was removed.
type Change struct {
	Kind Kind   `json:"change"`
	Path string `json:"path"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
}

// Versions returns the differences between two layouts, in wire order. A field has
// moved if its order among the others has changed; a new offset alone is no move. A
// repeated substruct is compared once.
func Versions(older, newer *listing.Struct) []Change {
	var changes changeList
	changes.note(Changed, "(opcode)", older.Opcode, newer.Opcode)
	changes.note(Changed, "(direction)", older.Direction, newer.Direction)
	changes.note(Changed, "(state)", strings.Join(older.States, ", "), strings.Join(newer.States, ", "))
	changes.note(Changed, "(byte order)", older.ByteOrder, newer.ByteOrder)

	a, b := elements(older), elements(newer)
	lastMoved := "\x00"
	for _, p := range align(items(a), items(b)) {
		switch {
		case p.older < 0:
			changes.note(Added, b[p.newer].Path, "", whole(b[p.newer]))
		case p.newer < 0:
			changes.note(Removed, a[p.older].Path, whole(a[p.older]), "")
		default:
			was, is := a[p.older], b[p.newer]
			if p.moved && !strings.HasPrefix(is.Key, lastMoved) { // The fields inside a moved one are not listed again.
				changes = append(changes, Change{Moved, is.Path, after(a, p.older), after(b, p.newer)})
				lastMoved = is.Key + "."
			}
			changes.note(Retyped, is.Path, was.Form(), is.Form())
			changes.note(Condition, is.Path, when(was), when(is))
		}
	}
	return changes
}

type changeList []Change

// note adds a change if older and newer differ.
func (l *changeList) note(kind Kind, path, older, newer string) {
	if older != newer {
		*l = append(*l, Change{kind, path, older, newer})
	}
}

func elements(s *listing.Struct) (list []*listing.Field) {
	for i := range s.Fields {
		if f := &s.Fields[i]; !f.Repeat && f.Key != "(opcode)" {
			list = append(list, f)
		}
	}
	return list
}

func items(fields []*listing.Field) []item {
	list := make([]item, len(fields))
	for i, f := range fields {
		list[i] = item{f.Key, whole(f)}
	}
	return list
}

func whole(f *listing.Field) string {
	if f.Condition == "" {
		return f.Form()
	}
	return f.Form() + ", " + when(f)
}

func when(f *listing.Field) string {
	switch f.Condition {
	case "":
		return "always"
	case "never":
		return "never"
	}
	return "if " + f.Condition
}

// after says where a field stands.
func after(fields []*listing.Field, i int) string {
	if i == 0 {
		return "first"
	}
	return "after " + fields[i-1].Path
}
