package lint

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxCompared bounds the work of proving conditions exclusive, in pairs of tests.
// Past it, conditional fields of one name are taken to be alternatives.
const maxCompared = 20_000_000

// checkContent checks a struct or a row as it is written.
func (l *linter) checkContent(s *schema.Struct, fields []schema.Field) {
	l.checkSiblings(s, fields, wrapping{}, make(map[string][]sibling, len(fields)))
}

// wrapping is what the groups around a field contribute.
type wrapping struct {
	cond    *schema.Expr
	include *schema.Field // the outermost Include, if the field is another struct's
}

type sibling struct {
	wrapping
	field *schema.Field
}

func (l *linter) checkSiblings(s *schema.Struct, fields []schema.Field, around wrapping, seen map[string][]sibling) {
	for i := range fields {
		f := &fields[i]
		if around.include == nil {
			l.checkElement(s, f, fields[:i])
			l.checkChoice(s, fields, i)
		}
		inner := around
		if f.If != nil {
			inner.cond = schema.Join(schema.And, around.cond, f.If)
		}
		switch {
		case f.IsTransparent():
			if f.Struct != nil && inner.include == nil {
				inner.include = f
			}
			l.checkSiblings(s, f.Content(), inner, seen)
		case construct.NeedsName(f):
			l.checkName(s, sibling{inner, f}, seen[f.Name])
			seen[f.Name] = append(seen[f.Name], sibling{inner, f})
		}
	}
}

// checkName warns if a field can be present together with an earlier one of its name.
func (l *linter) checkName(s *schema.Struct, this sibling, earlier []sibling) {
	if this.include != nil && len(earlier) > 0 && earlier[0].include == this.include {
		return // They all belong to the included struct, which is checked by itself.
	}
	for _, other := range earlier {
		if this.cond != nil && other.cond != nil {
			l.compared += this.cond.Size() * other.cond.Size()
			if l.compared > maxCompared {
				return
			}
		}
		if this.include != nil && this.include == other.include {
			return
		}
		if schema.Exclusive(this.cond, other.cond) {
			continue
		}
		if at := this.element(); l.first(at, "duplicate-field-name") {
			l.warn(s, at.Line, "duplicate-field-name", "the name %v is already used at line %d; both keep their bytes, but setting by name reaches only one, so rename one",
				quoted(this.field.Name), other.element().Line)
		}
		return
	}
}

// element returns the Data element that brings the field into the struct being checked.
func (s sibling) element() *schema.Field {
	if s.include != nil {
		return s.include
	}
	return s.field
}

func (l *linter) checkElement(s *schema.Struct, f *schema.Field, before []schema.Field) {
	if last := endless(before); last != nil {
		l.warn(s, f.Line, "unreachable-field", "this can never be read, because %s runs to the end; give that a length or put it in a group with a Prefix", describe(last))
	}
	if f.Struct != nil {
		l.embedded[f.Struct.Name] = true
	}
	if f.Type == types.DataStructArray {
		if last := endless(f.Fields); last != nil {
			l.warn(s, f.Line, "unreachable-field", "only one row of %v can be read, because %s runs to the end; give that a length", quoted(f.Name), describe(last))
		}
		l.checkContent(s, f.Fields)
	}
}

// checkChoice warns if a substruct has a version that fits better but came too late.
func (l *linter) checkChoice(s *schema.Struct, fields []schema.Field, i int) {
	f := &fields[i]
	if f.Struct == nil || f.Struct.Name == s.Name || l.set.Family(f.Struct.Name) == nil {
		return
	}
	client := s.Version
	switch next := fields[min(i+1, len(fields)-1)]; {
	case !f.ByClient:
	case next.ByClient && next.Struct != nil && next.Line == f.Line && next.Struct.Name == f.Struct.Name && next.Struct.Version > f.Struct.Version:
		client = next.Struct.Version - 1 // This copy serves the clients up to the next.
	default:
		client = types.Latest
	}
	if v := l.set.Family(f.Struct.Name).Find(client); v != nil && v.Struct.Version > f.Struct.Version {
		l.warn(s, f.Line, "substruct-loaded-later", "this uses version %v of %v; version %v, at %s:%d, fits better but is loaded too late",
			f.Struct.Version, quoted(f.Struct.Name), v.Struct.Version, v.Struct.File, v.Struct.Line)
	}
}

// endless returns the last of the fields if it always takes all the bytes that are left.
func endless(fields []schema.Field) *schema.Field {
	if len(fields) == 0 {
		return nil
	}
	f := &fields[len(fields)-1]
	switch {
	case f.If != nil || f.Classic != nil || f.Presence != nil:
		return nil
	case f.IsBlock() || !f.IsTransparent() && f.Type != types.DataStructSubstruct:
		if !construct.Alone(f).Size().TakesAll {
			return nil
		}
	case endless(f.Content()) == nil:
		return nil
	}
	return f
}

func describe(f *schema.Field) string {
	if f.Name == "" {
		return fmt.Sprintf("the %v at line %d", f.Type, f.Line)
	}
	return quoted(f.Name).String()
}
