package loader

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// A Switch becomes a group, which holds a group with a condition for each of its cases.

func (l *loader) startSwitch() bool {
	before := l.errors()
	f := l.newField()
	f.Type, f.Case = types.DataStructGroup, &schema.Case{Kind: schema.Switch, Text: l.tag.text(aOn)}
	if l.require(aOn) {
		if _, err := schema.ParseCase(f.Case.Text, "0"); err != nil {
			l.refuseFor(l.tag.line, l.tag.label(), "bad-condition", fmt.Errorf("in On=%v: %w", quoted(f.Case.Text), err))
		}
	}
	l.readConditions(f)
	if l.errors() > before {
		l.fields, l.result.Partial = l.fields[:len(l.fields)-1], true
		return false
	}
	l.openField(before)
	return true
}

func (l *loader) startCase() {
	before, on := l.errors(), l.parent().Case.Text
	f := l.newField()
	f.Type, f.Case = types.DataStructGroup, &schema.Case{Kind: schema.DefaultCase}
	if l.tag.kind == eCase && l.require(aIs) {
		f.Case.Kind, f.Case.Text = schema.ListedCase, l.tag.text(aIs)
		test, err := schema.ParseCase(on, f.Case.Text)
		if err != nil {
			l.refuseFor(l.tag.line, l.tag.label(), "bad-condition", fmt.Errorf("in Is=%v: %w", quoted(f.Case.Text), err))
		} else {
			f.If = test
			l.spend(l.tag.line, 2*test.Size())
		}
	}
	l.openField(before)
}

func (l *loader) endSwitch() {
	open := &l.current.open[len(l.current.open)-1]
	cases := l.fields[open.index+1:]
	open.faulty = slices.ContainsFunc(cases, func(f schema.Field) bool { return f.Case == nil }) // Such a one has had its error.
	if !open.faulty {
		whole, line, err := construct.CompleteCases(cases, l.fields[open.index].Line)
		if err != nil {
			l.fail(line, "bad-switch", "<Switch>: %v", err)
			open.faulty = true
		}
		l.fields = append(l.fields[:open.index+1], whole...)
	}
	l.endData()
}
