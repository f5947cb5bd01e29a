package layout

// This file holds the emulator's oddities, which the classic attributes keep because
// game clients expect the bytes that result. It is the only part of the compiler
// that knows any field by name.

import (
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// MaxItemBytes is the most that an item field holds.
const MaxItemBytes = 10000

// classicDepth is how deep classic arrays nest and still have rows.
const classicDepth = 2

// Marks reports whether storing v in a field of number type t turns its mark on.
func Marks(t types.DataType, v number.Value) bool {
	switch t {
	case types.DataStructSInt8, types.DataStructSInt16, types.DataStructSInt32:
		return v.Bits != 0 && v != number.Int(-1)
	case types.DataStructChar:
		return v.Bits >= 1 && v.Bits <= 127
	default:
		return number.Compare(v, number.Value{}) > 0
	}
}

// HasNumber reports whether the emulator's comparisons see the value of type t. They
// read every other type as 0.
func HasNumber(t types.DataType) bool { return t == types.DataStructInt16 }

// CanCount reports whether type t can count a classic array. Any other counts 0.
func CanCount(t types.DataType) bool { return t.IsInteger() && !t.IsSigned() }

// ClassicCount returns the rows that a count of v stands for.
func ClassicCount(v number.Value) number.Value { return number.Uint(uint64(uint32(v.Bits))) }

// NominalWidth returns what the emulator's size adds for one element of type t.
func NominalWidth(t types.DataType) int {
	if t == types.DataStructDouble {
		return 4
	}
	return t.Width()
}

func takesDefaultByte(f *Field) bool { return CanCount(f.Type) && f.Elements > 1 }

// stringRunNames names the copies of a string with a Size. Their suffixes pile up.
func stringRunNames(name string, n int) []string {
	longest, ends := []byte(name), make([]int, n)
	for i := range n {
		if i > 0 {
			longest = AppendIndex(longest, i)
		}
		ends[i] = len(longest)
	}
	all, names := string(longest), make([]string, n)
	for i, end := range ends {
		names[i] = all[:end]
	}
	return names
}

func losesArrays(substruct *schema.Field, rep int, inArray bool) bool {
	return inArray || rep < substruct.Size-1
}

func (c *compiler) classicArrayHasBody(f *Field, at site) bool {
	f.count = f.Def.Rows.Count
	if f.count != "" && at.loser != nil {
		c.report(*at.loser, "substruct-loses-arrays", "the array %s of %s has no rows here, because the substruct is repeated or stands in an array; write ArraySize for its ArraySizeVariable",
			f.Def.Name, at.loser.def.Struct.Name)
	}
	return f.count != "" && at.loser == nil
}

// copyIntoSubstruct changes the count and conditions of f as the emulator's copy does.
func (c *compiler) copyIntoSubstruct(f *Field, substruct *element, rep int, inArray bool) {
	switch {
	case f.count == "" || inArray:
		f.count = ""
	case len(f.count) == 1:
		f.count = ""
		c.report(*substruct, "substruct-loses-arrays", "the array %s of %s has no rows here, because the name of its count is one letter long; write ArraySize for its ArraySizeVariable",
			f.Def.Name, substruct.def.Struct.Name)
	default:
		f.count = substructFieldName(substruct.def.Name, f.count, rep, false)
	}

	if substruct.def.Classic == nil && f.classic == (schema.Classic{}) {
		return
	}
	var outer schema.Classic
	if substruct.def.Classic != nil {
		outer = *substruct.def.Classic
	}
	inner := f.classic
	f.classic.Equals = ""
	if inner.Set != "" {
		f.classic.Set, f.classic.NotSet = joinNames(inner.Set, outer.Set), joinNames(inner.NotSet, outer.NotSet)
	} else {
		f.classic.Set, f.classic.NotSet = joinNames(outer.Set, outer.Set), joinNames(outer.NotSet, outer.NotSet)
	}
	c.reportLostConditions(f, inner)
}

func joinNames(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "," + b
}

func (c *compiler) linkClassicArray(f *Field, firstOfName *Body) {
	if f.Rows != nil && f.Rows != firstOfName {
		c.report(f.source(), "duplicate-array-name", "the array %s has the name of an earlier one, and writes that one's rows; rename it", f.Def.Name)
	}
	f.Rows = firstOfName
	if f.Rows != nil && f.Rows.Depth > classicDepth {
		f.Rows = nil
		c.report(f.source(), "third-level-array", "the array %s is three deep, where it never has rows; write ArraySize for its ArraySizeVariable", f.Def.Name)
	}
	if f.count == "" {
		return
	}
	if named := c.fieldIn(f.Body, f.count); named != nil && named.NamedBy == nil {
		named.NamedBy = f
	} else if named != nil && f.Rows != nil {
		c.report(f.source(), "shared-size-variable", "the count %s already sizes the array %s, so setting the length gives %s only default rows; write ArraySize for both",
			f.Def.Rows.Count, named.NamedBy.Def.Name, f.Def.Name)
	}
	if f.Rows == nil {
		return
	}
	switch ref := c.classicRef(f.Body, sibling(f.count)); {
	case ref == nil:
		c.reportDanglingCount(f)
	case !ref.anyType(CanCount):
		c.report(f.source(), "count-type", "the count %s of the array %s is not an unsigned integer, so the array never has rows; write ArraySize for its ArraySizeVariable",
			f.Def.Rows.Count, f.Def.Name)
	default:
		f.Count = ref
	}
}

// anyType reports whether a target of r can have a type that passes.
func (r *Ref) anyType(passes func(types.DataType) bool) bool {
	for _, f := range r.Targets() {
		if passes(f.Type) || passes(f.Def.Type2) {
			return true
		}
	}
	return false
}

func (c *compiler) classicCond(f *Field) *Cond {
	var parts []*Cond
	add := func(value string, wanted bool, resolve func(*Field, string, string) *Cond, attribute string) {
		if value == "" {
			return
		}
		cond := resolve(f, attribute, value)
		if !wanted {
			cond = negate(cond)
		}
		parts = append(parts, cond)
	}
	add(f.classic.Set, true, c.anyMarked, "IfVariableSet")
	add(f.classic.NotSet, false, c.anyMarked, "IfVariableNotSet")
	add(f.classic.Equals, true, c.equalsOne, "IfVariableEquals")
	add(f.classic.NotEquals, false, c.equalsOne, "IfVariableNotEquals")
	add(f.classic.FlagSet, true, c.classicFlag, "IfFlagSet")
	add(f.classic.FlagNotSet, false, c.classicFlag, "IfFlagNotSet")
	return combine(All, parts...)
}

func (c *compiler) anyMarked(f *Field, attribute, list string) *Cond {
	var tests []*Cond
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
		if ref := c.classicRef(f.Body, p); ref != nil {
			tests = append(tests, ref.test(f.ID, Cond{Op: IsMarked}))
		}
	}
	if len(tests) == 0 {
		c.reportDanglingClassic(f, attribute, list)
	}
	return combine(Any, tests...)
}

func (c *compiler) equalsOne(f *Field, attribute, name string) *Cond {
	var ref *Ref
	if n := strings.Count(name, "%i"); n == 0 || n == 1 && !strings.HasPrefix(name, "stat_type") {
		ref = c.classicRef(f.Body, withRowNumber(name, f))
	}
	switch {
	case ref == nil:
		c.reportDanglingClassic(f, attribute, name)
		return Never
	case !ref.anyType(HasNumber):
		c.report(f.source(), "equals-on-non-int16", "%s=%q names a field of type %v, but only an int16 can be compared, so the outcome is fixed; write %s",
			attribute, name, ref.Targets()[0].Type, plainSpelling(attribute))
		return Never
	}
	return ref.test(f.ID, Cond{Op: NumberIs, Low: 1, High: 1})
}

func (c *compiler) classicFlag(f *Field, attribute, name string) *Cond {
	if f.Body.seesFlags {
		return c.flag(name)
	}
	c.report(f.source(), "flag-in-array", "%s=%q cannot see flags inside an array, so the outcome is fixed; write ArraySize for the array's ArraySizeVariable", attribute, name)
	return Never
}

// withRowNumber makes %i stand for the number that ends the full name of f.
func withRowNumber(name string, f *Field) pattern {
	parts := strings.Split(name, "%i")
	switch {
	case f.Body.Depth == 0:
		return literal(strings.Join(parts, strconv.Itoa(atoi(afterLastUnderscore(f.Name)))))
	case f.Body.Depth == 1 && len(parts) == 2 && strings.HasSuffix(name, "_%i"):
		return sibling(strings.TrimSuffix(name, "_%i"))
	}
	return pattern{parts: parts}
}

func afterLastUnderscore(s string) string { return s[strings.LastIndexByte(s, '_')+1:] }

// atoi reads the number at the front of s as C does, giving 0 if there is none.
func atoi(s string) int {
	s = strings.TrimLeft(s, " \t")
	end := 0
	for end < len(s) && (isDigit(s[end]) || end == 0 && (s[0] == '-' || s[0] == '+')) {
		end++
	}
	n, _ := strconv.ParseInt(s[:end], 10, 32)
	return int(n)
}

// keepsType is the condition under which a field with a Type2 is read as its first
// type: only a float ever switches, and it does unless its selector is 6 or 7.
func (c *compiler) keepsType(f *Field) *Cond {
	if f.Type != types.DataStructFloat {
		return Always
	}
	ref := c.classicRef(f.Body, selector(f))
	// A selector that comes later is still 0 when the field is read.
	if ref == nil || !ref.anyType(HasNumber) || ref.Field != nil && ref.Field.ID > f.ID {
		return Never
	}
	return ref.test(f.ID, Cond{Op: NumberIs, Low: 6, High: 7})
}

func selector(f *Field) pattern {
	for _, family := range [...]string{"set", "adorn"} {
		if strings.Contains(f.Name, family) {
			// The emulator takes the full name to start with the family and "_value".
			cut := len(family + "_value")
			p := sibling(family + "_stat_type" + f.Name[min(cut, len(f.Name)):])
			p.cut = max(cut-len(f.Name), 0)
			return p
		}
	}
	if f.Body.Depth == 0 {
		return literal("stat_type_" + afterLastUnderscore(f.Name))
	}
	return withRowNumber("stat_type_%i", f)
}
