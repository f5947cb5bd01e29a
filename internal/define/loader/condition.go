package loader

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var (
	classicConditions = attr.SetOf(aIfVariableSet, aIfVariableNotSet, aIfVariableEquals, aIfVariableNotEquals, aIfFlagSet, aIfFlagNotSet)
	plainConditions   = attr.SetOf(aIf, aIfSet, aIfNotSet, aIfEquals, aIfNotEquals)
	listConditions    = attr.SetOf(aIfVariableSet, aIfVariableNotSet, aIfSet, aIfNotSet)
)

func (l *loader) readConditions(f *schema.Field) {
	t := &l.tag
	for a := range (t.present & listConditions).All {
		names := 1 + strings.Count(t.values[a], ",")
		if names > maxNames {
			l.exceed(t.line, "%v: %v lists more names than the limit of %d", t.label(), a, maxNames)
			return
		}
	}
	if t.present&classicConditions != 0 {
		classic := schema.Classic{
			Set: t.text(aIfVariableSet), NotSet: t.text(aIfVariableNotSet),
			Equals: t.text(aIfVariableEquals), NotEquals: t.text(aIfVariableNotEquals),
			FlagSet: t.text(aIfFlagSet), FlagNotSet: t.text(aIfFlagNotSet),
		}
		if classic != (schema.Classic{}) {
			f.Classic = &classic
			l.spend(t.line, 1)
		}
	}
	if t.present&plainConditions == 0 {
		return
	}
	var tests []*schema.Expr
	for a := range (t.present & plainConditions).All {
		if text := t.text(a); text != "" {
			tests = append(tests, l.condition(a, text))
		}
	}
	f.If = schema.Join(schema.And, tests...)
	if f.If != nil {
		l.spend(t.line, f.If.Size())
	}
}

// condition reads one plain condition. It gives nil if that is refused.
func (l *loader) condition(a attr.Attr, text string) *schema.Expr {
	var e *schema.Expr
	switch a {
	case aIfSet, aIfNotSet:
		e = schema.IfSet(text)
	case aIfEquals, aIfNotEquals:
		e = schema.IfEquals(text)
	default:
		e, err := schema.ParseExpr(text)
		if err != nil {
			l.refuseFor(l.tag.line, l.tag.label(), "bad-condition", fmt.Errorf("in If=%v: %w", quoted(text), err))
			return nil
		}
		if v, found := l.wrappingVersion(e); found {
			l.warn(l.tag.line, "version-wraps", "%v: If tests for client %v, which no client reaches, because versions above 65535 wrap", l.tag.label(), v)
		}
		return e
	}
	if lacksName(e) {
		l.Refuse("bad-condition", "%v=%v lacks the name of a field", a, quoted(text))
		return nil
	}
	if a == aIfNotSet || a == aIfNotEquals {
		return schema.Negate(e)
	}
	return e
}

// wrappingVersion returns the first version in e that a client cannot have, because it would wrap.
func (l *loader) wrappingVersion(e *schema.Expr) (v types.Version, found bool) {
	for _, arg := range e.Args {
		if v, found := l.wrappingVersion(arg); found {
			return v, true
		}
	}
	v = types.Version(e.Literal.Number.Bits)
	return v, e.Subject == schema.OfClient && l.draft.Options.Wrap(v) != v
}

func lacksName(e *schema.Expr) bool {
	return len(e.Args) == 0 && e.Name == "" || slices.ContainsFunc(e.Args, lacksName)
}
