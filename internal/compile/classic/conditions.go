package classic

import (
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Condition returns what the classic conditions of a field come to.
func (r *Resolver) Condition(f *layout.Field) *layout.Cond {
	a, has := r.attributes[f]
	if !has {
		return layout.Always
	}
	var parts []*layout.Cond
	for _, c := range [...]struct {
		attribute, value string
		resolve          func(f *layout.Field, attribute, value string) *layout.Cond
		negated          bool
	}{
		{"IfVariableSet", a.Set, r.anyMarked, false},
		{"IfVariableNotSet", a.NotSet, r.anyMarked, true},
		{"IfVariableEquals", a.Equals, r.equalsOne, false},
		{"IfVariableNotEquals", a.NotEquals, r.equalsOne, true},
		{"IfFlagSet", a.FlagSet, r.flag, false},
		{"IfFlagNotSet", a.FlagNotSet, r.flag, true},
	} {
		if c.value == "" {
			continue
		}
		cond := c.resolve(f, c.attribute, c.value)
		if c.negated {
			cond = layout.Negate(cond)
		}
		parts = append(parts, cond)
	}
	return layout.Combine(layout.All, parts...)
}

func (r *Resolver) anyMarked(f *layout.Field, attribute, list string) *layout.Cond {
	var tests []*layout.Cond
	var missing []string
	seen := map[string]bool{}
	for name := range strings.SplitSeq(list, ",") {
		if seen[name] {
			continue
		}
		seen[name] = true
		p := literal(name)
		if attribute == "IfVariableNotSet" && name == list {
			p = withRowNumber(name, f)
		}
		if ref := r.resolve(f.Body, p); ref != nil {
			tests = append(tests, ref.Test(f.ID, layout.Cond{Op: layout.IsMarked}))
		} else {
			missing = append(missing, name)
		}
	}
	switch {
	case len(missing) == 0 || !r.reports(f):
	case len(tests) == 0:
		r.reportMissingName(f, attribute, missing[0], fmt.Sprintf("%s=%q finds no field, so the outcome is fixed", attribute, withoutRepeats(list)))
	default:
		r.reportMissingName(f, attribute, missing[0], fmt.Sprintf("in the list of %s, no field is found for %q", attribute, strings.Join(missing, ",")))
	}
	return layout.Combine(layout.Any, tests...)
}

func (r *Resolver) equalsOne(f *layout.Field, attribute, name string) *layout.Cond {
	var ref *layout.Ref
	if n := strings.Count(name, "%i"); n == 0 || n == 1 && !strings.HasPrefix(name, "stat_type") {
		ref = r.resolve(f.Body, withRowNumber(name, f))
	}
	switch {
	case ref == nil:
		r.reportMissingName(f, attribute, name, fmt.Sprintf("%s=%q finds no field, so the outcome is fixed", attribute, name))
		return layout.Never
	case !anyType(ref, HasNumber):
		r.findings.Add(f.Source(), "equals-on-non-int16", "%s=%q names a field of type %v, but only an int16 can be compared, so the outcome is fixed; write %s",
			attribute, name, ref.Targets()[0].Type, plainSpelling(attribute))
		return layout.Never
	}
	return ref.Test(f.ID, layout.Cond{Op: layout.NumberIs, Low: 1, High: 1})
}

func (r *Resolver) flag(f *layout.Field, attribute, name string) *layout.Cond {
	if array := f.Body.Array; array == nil || !array.IsClassicArray() {
		return &layout.Cond{Op: layout.HasFlag, Flag: name}
	}
	r.findings.Add(f.Source(), "flag-in-array", "%s=%q cannot see flags inside an array, so the outcome is fixed; write ArraySize for the array's ArraySizeVariable", attribute, name)
	return layout.Never
}

// KeepsType returns the condition under which a field with a Type2 is read as its first
// type. Only a float ever switches, and it does unless its selector is 6 or 7.
func (r *Resolver) KeepsType(f *layout.Field) *layout.Cond {
	if f.Type != types.DataStructFloat {
		return layout.Always
	}
	ref := r.resolve(f.Body, selector(f))
	// A selector that comes later is still 0 when the field is read.
	if ref == nil || !anyType(ref, HasNumber) || ref.Field != nil && ref.Field.ID > f.ID {
		return layout.Never
	}
	return ref.Test(f.ID, layout.Cond{Op: layout.NumberIs, Low: 6, High: 7})
}

func selector(f *layout.Field) layout.Pattern {
	for _, family := range [...]string{"set", "adorn"} {
		if strings.Contains(f.Name, family) {
			// The emulator takes the full name to start with the family and "_value".
			cut := len(family + "_value")
			p := sibling(family + "_stat_type" + f.Name[min(cut, len(f.Name)):])
			p.Cut = max(cut-len(f.Name), 0)
			return p
		}
	}
	if f.Body.Depth == 0 {
		return literal("stat_type_" + afterLastUnderscore(f.Name))
	}
	return withRowNumber("stat_type_%i", f)
}
