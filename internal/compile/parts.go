package compile

import (
	"cmp"
	"slices"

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

func (c *compiler) reportUnannounced() {
	for i := 0; len(c.announced) > 0 && i < len(c.Fields); i++ {
		f := c.Fields[i]
		if slices.Contains(c.announced[announcement{f.Group, f.Def.Announces}], f.Announces) {
			c.findings.AddMiss(f.Source(), layout.Miss{Sought: f.Def.Announces, Known: f.Group.Keys}, "dangling-announcement",
				"Announces names %s, which is no later element of the same struct or row, so it governs nothing", f.Def.Announces)
		}
	}
}
