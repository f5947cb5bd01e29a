package loader

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// reference is a Substruct or Include that found no struct.
type reference struct {
	from *schema.Struct
	line int
	by   attr.Attr
	name string
}

// resolve returns the struct that a Substruct or Include stands for, or nil.
func (l *loader) resolve(a attr.Attr) *schema.Struct {
	name := l.tag.text(a)
	s := l.draft.Choose(name, l.current.Version)
	if s != nil || l.refused[name] || l.current.unusable {
		return s
	}
	// Only a warning may be dropped: an Include must fail the load however late it comes.
	if len(l.dangling) <= report.Most || a == aInclude && len(l.dangling) <= 2*report.Most+1 {
		l.dangling = append(l.dangling, reference{l.current.Struct, l.tag.line, a, name})
	}
	return nil
}

// explainDangling reports the references that found nothing. It runs last, when it
// can tell a struct that comes too late from one that does not exist.
func (l *loader) explainDangling() {
	hints := map[string]string{}
	for _, r := range l.dangling {
		l.file = r.from.File
		why := l.whyUnseen(r)
		if why == "" {
			if _, known := hints[r.name]; !known {
				hints[r.name] = l.list.Hint(r.name, l.structNames)
			}
			why = "no struct of that name is loaded before it" + hints[r.name]
		}
		if r.by == aInclude {
			l.fail(r.line, "dangling-include", "Include=%v finds nothing: %s", quoted(r.name), why)
			l.result.Partial = true
		} else {
			l.warn(r.line, "dangling-substruct", "Substruct=%v adds nothing: %s", quoted(r.name), why)
		}
	}
}

// whyUnseen says why a reference missed a struct that exists, or returns "".
func (l *loader) whyUnseen(r reference) string {
	switch s := l.draft.Choose(r.name, r.from.Version); {
	case s == r.from:
		return "a struct cannot contain itself, only an older version"
	case s != nil:
		return "it is defined later, at " + l.place(s.File, s.Line) + ", and must be loaded first"
	case l.draft.Choose(r.name, types.Latest) != nil:
		return fmt.Sprintf("all its versions are above %v, the version of this struct", r.from.Version)
	}
	return ""
}

func (l *loader) structNames(yield func(string) bool) {
	last := ""
	for _, s := range l.draft.Structs {
		if s.Name != last && !yield(s.Name) {
			return
		}
		last = s.Name
	}
}

// versionsOf returns a copy of a substruct or an Include for each version of its struct that a
// client of the enclosing struct can have.
func (l *loader) versionsOf(f schema.Field) (copies []schema.Field) {
	from := func(s *schema.Struct) *schema.Expr {
		return &schema.Expr{Op: schema.AtLeast, Subject: schema.OfClient, Literal: schema.Literal{Text: s.Version.String(), Number: number.Uint(uint64(s.Version)), IsNumber: true}}
	}
	versions := l.draft.Versions(f.Struct.Name)
	versions = versions[slices.Index(versions, f.Struct):]
	l.spend(f.Line, 3*len(versions))
	for i, s := range versions {
		own := f
		own.Struct = s
		if i > 0 {
			own.If = schema.Join(schema.And, own.If, from(s))
		}
		if i+1 < len(versions) {
			own.If = schema.Join(schema.And, own.If, schema.Negate(from(versions[i+1])))
		}
		copies = append(copies, own)
	}
	return copies
}
