package search

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file applies the language of If to decoded packets. No other file of the package
// uses the loader's expressions.

// quotedOrPath matches what stands in quotes, or else a path with indexes such as ids[3].
var quotedOrPath = regexp.MustCompile("'[^']*'|`[^`]*`|" + `[\w.]+(?:\[\d+\]|#\d+)[\w.\[\]#]*`)

// quotePaths puts paths in the backquotes that the language of If needs, so that they can be typed as they are shown.
func quotePaths(text string) string {
	return quotedOrPath.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '\'' || match[0] == '`' {
			return match
		}
		return "`" + match + "`"
	})
}

func (f *Filter) addTest(text string) error {
	e, err := schema.ParseExpr(quotePaths(text))
	if err != nil && strings.Contains(text, `"`) {
		return fmt.Errorf("in the test: %w; a test has its text in 'single' quotes", err)
	} else if err != nil {
		return fmt.Errorf("in the test: %w", err)
	}
	f.terms = append(f.terms, f.compile(e, true))
	return nil
}

// compile returns a term that holds if e has the wanted result. A negation is passed down
// to the comparisons, so that "serial != 1" asks for a serial, just as "serial == 1" does.
func (f *Filter) compile(e *schema.Expr, want bool) term {
	switch {
	case e.Op == schema.Not:
		return f.compile(e.Args[0], !want)
	case e.Op == schema.And || e.Op == schema.Or:
		var terms []term
		for _, arg := range e.Args {
			terms = append(terms, f.compile(arg, want))
		}
		oneIsEnough := (e.Op == schema.Or) == want
		return func(r *workbench.Report) bool {
			for _, holds := range terms {
				if holds(r) == oneIsEnough {
					return oneIsEnough
				}
			}
			return !oneIsEnough
		}
	case e.Op == schema.Flag:
		return func(r *workbench.Report) bool { return r.Values != nil && r.Values.HasFlag(e.Name) == want }
	case e.Subject == schema.OfClient:
		return func(r *workbench.Report) bool { return e.Holds(number.Uint(uint64(r.Packet.Client))) == want }
	case e.Subject == schema.OfRemaining:
		return func(r *workbench.Report) bool { return e.Holds(number.Int(int64(r.LeftInAll()))) == want }
	}
	f.names = append(f.names, e.Name)
	if e.Op == schema.Equal && !e.Literal.IsNumber {
		f.texts = append(f.texts, textTest{e.Name, e.Literal.Text})
	}
	hasIndex := strings.ContainsAny(e.Name, "[#")
	fields := func(l *layout) []*field { return l.named(e.Name) }
	passes := func(v value) bool {
		return compare(e, v) == want && (!hasIndex || v.isAt(e.Name))
	}
	factPasses := func(n uint32) bool { return e.Holds(number.Uint(uint64(n))) == want }
	return func(r *workbench.Report) bool {
		return f.anyFact(r, e.Name, factPasses) || f.anyValue(r, fields, passes)
	}
}

// textTest is a comparison of a field with text, which for a number is the name of a value.
type textTest struct{ field, text string }

// unknownName says why a test names a value that none of the fields so far can have, or returns "".
func (f *Filter) unknownName(test textTest) string {
	var faults []string
	for _, l := range f.layouts {
		for _, field := range l.named(test.field) {
			if field.Enum == nil {
				return ""
			}
			_, err := schema.ParseNames(field.Enum, test.text)
			if err == nil {
				return ""
			}
			faults = append(faults, test.field+": "+err.Error())
		}
	}
	if faults == nil {
		return ""
	}
	return slices.Min(faults)
}

// compare applies one comparison to a value.
func compare(e *schema.Expr, v value) bool {
	switch {
	case v.isText && e.Op == schema.IsSet:
		return v.text() != ""
	case v.isText, v.Type == types.DataStructChar && e.Op == schema.Equal && !e.Literal.IsNumber:
		return e.Op == schema.Equal && v.text() == e.Literal.Text
	case v.Enum != nil && e.Op == schema.Equal && !e.Literal.IsNumber:
		n, err := schema.ParseNames(v.Enum, e.Literal.Text)
		if err != nil {
			return false
		}
		named := *e
		named.Literal = schema.Literal{Number: n, IsNumber: true}
		e = &named
	case v.Type.IsFloat() || v.Type2.IsFloat():
		if x, err := v.values.GetFloat64(v.handle, v.index...); err == nil {
			return e.Holds(number.Double(x))
		}
	}
	if n, err := v.values.GetInt(v.handle, v.index...); err == nil {
		return e.Holds(number.Int(n))
	}
	n, err := v.values.GetUint(v.handle, v.index...)
	return err == nil && e.Holds(number.Uint(n))
}
