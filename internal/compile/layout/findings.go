package layout

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Finding is a place where a definition, once expanded, does less than it says.
type Finding struct {
	Owner   *schema.Struct // the struct, or the substruct, in which the element stands
	Field   *schema.Field
	Kind    string
	Message string
	// DependsOnParent says that a name found no field, which may change
	// when the struct is expanded inside another.
	DependsOnParent bool
	// Sought, unless empty, may be a misspelling of one of the Known names.
	Sought string
	Known  iter.Seq[string]
}

// Findings compiles s and returns what the compiler noticed. An element that is
// expanded several times is reported each time.
func Findings(s *schema.Struct, client types.Version) []Finding {
	c := newCompiler(s, client)
	c.reporting = true
	c.resolve()
	c.reportAbsentTargets()
	return c.findings
}

func (f *Field) source() element { return element{f.Owner, f.Def} }

func (c *compiler) report(at element, kind, format string, args ...any) {
	if c.reporting {
		c.findings = append(c.findings, Finding{Owner: at.owner, Field: at.def, Kind: kind, Message: fmt.Sprintf(format, args...)})
	}
}

// qualify completes the latest finding, which is about a name that found no field.
func (c *compiler) qualify(dependsOnParent bool, sought string, known iter.Seq[string]) {
	f := &c.findings[len(c.findings)-1]
	f.DependsOnParent, f.Sought, f.Known = dependsOnParent, sought, known
}

// writtenNames yields the element names as they stand in the XML.
func (c *compiler) writtenNames(yield func(string) bool) {
	for _, f := range c.Fields {
		if f.Elements > 0 && !yield(f.Def.Name) {
			return
		}
	}
}

func plainSpelling(attribute string) string { return strings.Replace(attribute, "Variable", "", 1) }

func (c *compiler) reportDanglingCount(f *Field) {
	if !c.reporting {
		return
	}
	name := f.Def.Rows.Count
	advice, sought := "", name
	if f.IsClassicArray() && c.plainRef(f.Member.Group, name, f.ID) != nil {
		advice, sought = fmt.Sprintf("; ArraySize=%q would find it", name), ""
	}
	c.report(f.source(), "dangling-size-variable", "the count %s of the array %s finds no field, so the array never has rows%s", name, f.Def.Name, advice)
	c.qualify(!f.IsClassicArray(), sought, c.writtenNames)
}

func (c *compiler) reportDanglingPlain(p *pendingCond, e *schema.Expr) {
	if !c.reporting {
		return
	}
	c.report(p.source, "dangling-condition", "the condition names %s, which finds no field with a value and counts as unset", e.Name)
	c.qualify(true, e.Name, c.writtenNames)
}

func (c *compiler) reportDanglingClassic(f *Field, attribute, list string) {
	if !c.reporting {
		return
	}
	at, names := c.author(f, list)
	bare, _, _ := strings.Cut(strings.Split(list, ",")[0], "_%i")
	advice, sought := "", bare
	if f.Member != nil && c.plainRef(f.Member.Group, bare, f.ID) != nil {
		advice, sought = fmt.Sprintf("; %s=%q would find it", plainSpelling(attribute), bare), ""
	}
	c.report(at, "dangling-condition", "%s=%q finds no field, so the outcome is fixed%s", attribute, names, advice)
	c.qualify(true, sought, c.Names())
}

// author returns the element that wrote a condition of f, which may be a substruct
// around it, and the condition without the repeats that copying adds.
func (c *compiler) author(f *Field, list string) (element, string) {
	at, names := f.source(), slices.Compact(strings.Split(list, ","))
	if f.Member != nil {
		for g := f.Member.Group; !mentions(at.def, names[0]) && g.Member != nil && g.Body == f.Body; g = g.Parent {
			at = element{c.ownerOf(g.Parent), g.Member.Def}
		}
	}
	return at, strings.Join(names, ",")
}

func mentions(def *schema.Field, name string) bool {
	k := def.Classic
	return k != nil && slices.Contains(strings.Split(k.Set+","+k.NotSet+","+k.Equals+","+k.NotEquals, ","), name)
}

// ownerOf returns the definition in which the members of g stand.
func (c *compiler) ownerOf(g *Group) *schema.Struct {
	for ; g.Member != nil; g = g.Parent {
		if g.Member.Def.Struct != nil {
			return g.Member.Def.Struct
		}
	}
	return c.Struct
}

// reportLostConditions compares the conditions of f with those before a copy.
func (c *compiler) reportLostConditions(f *Field, before schema.Classic) {
	if !c.reporting {
		return
	}
	lost := func(attribute, value string) {
		at, value := c.author(f, value)
		c.report(at, "condition-lost", "%s=%q is dropped when %s is used as a substruct; write %s", attribute, value, at.owner.Name, plainSpelling(attribute))
	}
	if before.Equals != "" {
		lost("IfVariableEquals", before.Equals)
	}
	if before.NotSet != "" && before.Set == "" {
		lost("IfVariableNotSet", before.NotSet)
	}
}

func (c *compiler) reportIgnoredConditions(substruct *element) {
	k := substruct.def.Classic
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
			c.report(*substruct, "condition-lost", "%s=%q has no effect on a substruct; write %s", ignored.attribute, ignored.value, ignored.plain)
		}
	}
}
