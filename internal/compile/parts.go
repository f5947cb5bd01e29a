package compile

import (
	"cmp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// This file makes the optional parts of rows.

// announcement is a name that an announcer waits for.
type announcement struct {
	group *layout.Group
	name  string
}

// newPart returns a part of a body that has no fields yet.
func newPart(body *layout.Body, announcer *layout.Field) *layout.Part {
	part := &layout.Part{Body: body, Announcer: announcer}
	body.Parts = append(body.Parts, part)
	if announcer != nil {
		announcer.Announces = part
	}
	return part
}

// makeOptional puts those of some fields that have a value in the part's row into the part.
func makeOptional(part *layout.Part, fields []*layout.Field) {
	for _, f := range fields {
		if f.Body == part.Body && f.Member != nil {
			f.Optional, f.Primary.Optional = true, true
			part.Fields = append(part.Fields, f.Primary)
		}
	}
}

// partOf returns the innermost part under a condition that stands in another part, or in none.
func partOf(cond *layout.Cond, around *layout.Part) *layout.Part {
	test := cmp.Or(cond.Find(layout.Announced), cond.Find(layout.Remaining))
	if test == nil {
		return around
	}
	test.Part.Outer = around
	return test.Part
}

// addAnnouncer makes a field wait for the element that it names, unless it tells of the next row.
func (c *compiler) addAnnouncer(f *layout.Field) {
	if array := f.Body.Array; array != nil && array.Def.Rows.Kind == schema.UntilLast && array.Def.Name == f.Def.Announces {
		return
	}
	if c.announced == nil {
		c.announced = map[announcement][]*layout.Part{}
	}
	key := announcement{f.Group, f.Def.Announces}
	c.announced[key] = append(c.announced[key], newPart(f.Body, f))
}

// takeAnnounced returns the parts that wait for an element.
func (c *compiler) takeAnnounced(g *layout.Group, def *schema.Field) []*layout.Part {
	if c.announced == nil || def.IsHidden() {
		return nil
	}
	key := announcement{g, def.Name}
	parts := c.announced[key]
	delete(c.announced, key)
	return parts
}

// excuseAnnouncers notes that an element, which this client lacks, exists.
func (c *compiler) excuseAnnouncers(g *layout.Group, def *schema.Field) {
	if c.findings == nil || len(c.announced) == 0 {
		return
	}
	if c.excused == nil {
		c.excused = map[announcement]bool{}
	}
	if key := (announcement{g, def.Name}); c.announced[key] != nil {
		c.excused[key] = true
	}
	for i := 0; def.IsTransparent() && i < len(def.Fields); i++ {
		c.excuseAnnouncers(g, &def.Fields[i])
	}
}

func (c *compiler) reportUnannounced() {
	for i := 0; len(c.announced) > 0 && i < len(c.Fields); i++ {
		f := c.Fields[i]
		key, advice := announcement{f.Group, f.Def.Announces}, ""
		if c.excused[key] || !slices.Contains(c.announced[key], f.Announces) {
			continue
		}
		if strings.Contains(key.name, ",") {
			advice = "; to announce several, put them in a group with an ElementName"
		}
		c.findings.AddMiss(f.Source(), layout.Miss{Sought: key.name, Known: f.Group.Keys}.Unless(advice), "dangling-announcement",
			"Announces names %s, which is no later element of the same struct or row, so it governs nothing%s", key.name, advice)
	}
}
