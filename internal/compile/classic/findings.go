package classic

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

func plainSpelling(attribute string) string { return strings.Replace(attribute, "Variable", "", 1) }

// reports tells whether to say anything about the conditions of f. Those that a block takes
// from a substruct are also on the fields inside it, and are reported there.
func (r *Resolver) reports(f *layout.Field) bool {
	return r.findings != nil && (!f.Def.IsTransparent() || f.Def.Classic != nil)
}

func (r *Resolver) reportMissingCount(f *layout.Field) {
	if !r.reports(f) {
		return
	}
	name := f.Def.Rows.Count
	advice, miss := schema.ClassicCountAdvice(name), layout.Miss{Sought: name, Known: r.layout.WrittenNames}
	if r.layout.Nearest(f.Member.Group, name, f.ID) != nil {
		advice = fmt.Sprintf("; ArraySize=%q would find it", name)
	}
	r.findings.AddMissingCount(f, miss, advice)
}

// reportMissingName reports a name in a condition that finds no field. The effect ends the message.
func (r *Resolver) reportMissingName(f *layout.Field, attribute, name, effect string) {
	if !r.reports(f) {
		return
	}
	bare, _, _ := strings.Cut(name, "_%i")
	advice, miss := schema.ConditionAdvice(bare), layout.Miss{DependsOnParent: true, Sought: bare, Known: r.layout.Names()}
	if f.Member != nil && r.layout.Nearest(f.Member.Group, bare, f.ID) != nil {
		advice = fmt.Sprintf("; %s=%q would find it", plainSpelling(attribute), bare)
	}
	r.findings.AddMiss(r.author(f, name), miss.Unless(advice), "dangling-condition", "%s%s", effect, advice)
}

// withoutRepeats returns a list of names without the repeats that copying adds.
func withoutRepeats(list string) string {
	return strings.Join(slices.Compact(strings.Split(list, ",")), ",")
}

// author returns the element whose condition holds a name: f itself, or a substruct around it.
func (r *Resolver) author(f *layout.Field, name string) layout.Element {
	at := f.Source()
	if f.Member != nil {
		for g := f.Member.Group; !mentions(at.Def, name) && g.Member != nil && g.Body == f.Body; g = g.Parent {
			at = layout.Element{Owner: r.ownerOf(g.Parent), Def: g.Member.Def}
		}
	}
	return at
}

func mentions(def *schema.Field, name string) bool {
	k := def.Classic
	return k != nil && slices.Contains(strings.Split(k.Set+","+k.NotSet+","+k.Equals+","+k.NotEquals, ","), name)
}

// ownerOf returns the definition in which the members of g stand.
func (r *Resolver) ownerOf(g *layout.Group) *schema.Struct {
	for ; g.Member != nil; g = g.Parent {
		if g.Member.Def.Struct != nil {
			return g.Member.Def.Struct
		}
	}
	return r.layout.Struct
}

// reportLostConditions reports the conditions of f that a copy into a substruct drops.
func (r *Resolver) reportLostConditions(f *layout.Field, before schema.Classic) {
	if !r.reports(f) {
		return
	}
	lost := func(attribute, list string) {
		first, _, _ := strings.Cut(list, ",")
		at := r.author(f, first)
		r.findings.Add(at, "condition-lost", "%s=%q is dropped when %s is used as a substruct; write %s", attribute, withoutRepeats(list), at.Owner.Name, plainSpelling(attribute))
	}
	if before.Equals != "" {
		lost("IfVariableEquals", before.Equals)
	}
	if before.NotSet != "" && before.Set == "" {
		lost("IfVariableNotSet", before.NotSet)
	}
}

// ReportIgnoredConditions reports the conditions that have no effect on a substruct element.
func (r *Resolver) ReportIgnoredConditions(substruct layout.Element) {
	k := substruct.Def.Classic
	if k == nil {
		return
	}
	for _, ignored := range [...]struct{ attribute, value, plain string }{
		{"IfVariableEquals", k.Equals, "IfEquals"},
		{"IfVariableNotEquals", k.NotEquals, "IfNotEquals"},
		{"IfFlagSet", k.FlagSet, `If="flag(` + k.FlagSet + `)"`},
		{"IfFlagNotSet", k.FlagNotSet, `If="not flag(` + k.FlagNotSet + `)"`},
	} {
		if ignored.value != "" {
			r.findings.Add(substruct, "condition-lost", "%s=%q has no effect on a substruct; write %s", ignored.attribute, ignored.value, ignored.plain)
		}
	}
}
