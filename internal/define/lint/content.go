package lint

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxCompared bounds the work of proving conditions exclusive, in pairs of tests.
// Past it, conditional fields of one name are taken to be alternatives.
const maxCompared = 20_000_000

// checkContent checks a struct or a row as it is written. The fields of a header stand in front of it.
func (l *linter) checkContent(s *schema.Struct, header, fields []schema.Field) {
	seen := &siblings{byName: make(map[string][]sibling, len(fields))}
	for i := range header {
		seen.add(sibling{field: &header[i]})
	}
	l.checkSiblings(s, fields, wrapping{}, seen)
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

// siblings holds the fields that can be on the wire before a place.
type siblings struct {
	all    []sibling
	byName map[string][]sibling
}

func (s *siblings) add(more ...sibling) {
	for _, one := range more {
		s.all, s.byName[one.field.Name] = append(s.all, one), append(s.byName[one.field.Name], one)
	}
}

// cut removes and returns all but the first n. The result is valid until the next add.
func (s *siblings) cut(n int) []sibling {
	rest := s.all[n:]
	for _, one := range rest {
		same := s.byName[one.field.Name]
		s.byName[one.field.Name] = same[:len(same)-1]
	}
	s.all = s.all[:n]
	return rest
}

func (l *linter) checkSiblings(s *schema.Struct, fields []schema.Field, around wrapping, seen *siblings) {
	// One case of a Switch never meets the fields of another, so those wait until its end.
	var inCases []sibling
	for i := range fields {
		f, before := &fields[i], len(seen.all)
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
			l.checkName(s, sibling{inner, f}, seen.byName[f.Name])
			seen.add(sibling{inner, f})
		}
		if f.Case != nil && f.Case.Kind != schema.Switch {
			inCases = append(inCases, seen.cut(before)...)
		}
	}
	seen.add(inCases...)
}

// checkName warns if a field can be present together with an earlier one of its name.
func (l *linter) checkName(s *schema.Struct, this sibling, earlier []sibling) {
	if this.include != nil && len(earlier) > 0 && earlier[0].include == this.include {
		return // They all belong to the included struct, which is checked by itself.
	}
	for _, other := range earlier {
		if this.cond != nil && other.cond != nil {
			if l.compared > maxCompared {
				return
			}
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
		l.warn(s, f.Line, "unreachable-field", "this can never be read, because %s runs to the end; give that a length or put it in a group with a Prefix", nameOf(last))
	}
	if sharesByteWithOtherOrder(f, before) {
		l.warn(s, f.Line, "mixed-bit-order", `%s can be neither written nor read, because it shares a byte with bit fields of the other BitOrder; give them one order, or put <Data Type="align"/> between them`, nameOf(f))
	}
	if f.Struct != nil {
		l.embedded[f.Struct.Name] = true
	}
	if f.Type == types.DataStructArray {
		if last := endless(f.Fields); last != nil {
			l.warn(s, f.Line, "unreachable-field", "only one row of %v can be read, because %s runs to the end; give that a length", quoted(f.Name), nameOf(last))
		}
		l.checkContent(s, nil, f.Fields)
	}
}

// sharesByteWithOtherOrder reports whether a bit field surely starts in a byte that the other order has begun.
func sharesByteWithOtherOrder(f *schema.Field, before []schema.Field) bool {
	if f.Bits == 0 || f.Presence != nil {
		return false
	}
	bits := 0
	for _, earlier := range slices.Backward(before) {
		if !construct.IsCertain(&earlier) || len(earlier.Content()) > 0 {
			return false
		}
		if earlier.Bits == 0 || earlier.LowBitFirst == f.LowBitFirst {
			break
		}
		bits += int(earlier.Bits) * earlier.Size
	}
	return bits%8 != 0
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
	case f.Case != nil:
		if slices.ContainsFunc(f.Fields, func(c schema.Field) bool { return c.Case.Kind != schema.NoCase && endless(c.Fields) == nil }) {
			return nil
		}
	case f.IsBlock() || !f.IsTransparent() && f.Type != types.DataStructSubstruct:
		if !construct.Alone(f).Size().TakesAll {
			return nil
		}
	case endless(f.Content()) == nil:
		return nil
	}
	return f
}

func nameOf(f *schema.Field) string {
	if f.Case != nil {
		return fmt.Sprintf("each case of the Switch at line %d", f.Line)
	}
	if f.Name == "" || f.Name == describe.ListElement {
		return fmt.Sprintf("the %v at line %d", f.Type, f.Line)
	}
	return quoted(f.Name).String()
}
