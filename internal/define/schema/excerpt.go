package schema

import (
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Excerpts cuts definitions down to the elements that a field's name or path can stand for.
// Compiling an excerpt tells whether the definition has the field, at a fraction of the cost.
type Excerpts struct {
	sought string
	done   map[*Struct]*Struct
}

// NewExcerpts returns the excerpts for one name or path.
func NewExcerpts(sought string) *Excerpts { return &Excerpts{sought, map[*Struct]*Struct{}} }

// Of returns the excerpt of a sealed struct. It is good for looking up names, and nothing else.
func (x *Excerpts) Of(s *Struct) *Struct {
	if x.done[s] == nil {
		excerpt := &Struct{Name: s.Name, Version: s.Version, Fields: x.fields(s.Fields)}
		_ = excerpt.Seal() // It is no larger than s.
		x.done[s] = excerpt
	}
	return x.done[s]
}

func (x *Excerpts) fields(all []Field) (kept []Field) {
	for _, f := range all {
		// The name of a field in an array or a group does not mention those.
		leadsOn := true
		f.Fields = x.fields(f.Fields)
		if f.Struct != nil {
			f.Struct = x.Of(f.Struct)
			leadsOn = f.IsTransparent() || f.Struct.Measure.Arrays > 0
		}
		if f.Struct != nil && len(f.Struct.Fields) == 0 {
			f.Size = 1
		}
		if f.Type == types.DataStructArray {
			f.Rows = &Rows{Kind: UntilEnd} // Its count may be cut away.
		}
		if leadsOn && len(f.Content()) > 0 || x.mentions(f.Name) {
			kept = append(kept, f)
		}
	}
	return kept
}

// mentions reports whether the sought name has an element's name as one of its words.
func (x *Excerpts) mentions(name string) bool {
	for from := 0; name != ""; {
		i := strings.Index(x.sought[from:], name)
		if i < 0 {
			break
		}
		before, after := x.sought[:from+i], x.sought[from+i+len(name):]
		if (before == "" || strings.ContainsAny(before[len(before)-1:], "_.")) && (after == "" || strings.ContainsAny(after[:1], "_.[#0123456789")) {
			return true
		}
		from += i + 1
	}
	return false
}
