package engine

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Definition returns the instance's definition, with any fields that were added.
func (in *Instance) Definition() *schema.Struct {
	if draft := in.Peek().draft; draft != nil {
		return draft
	}
	return in.Layout().Struct
}

// Draft returns a copy of the definition that the instance owns, for the caller to
// rename or to add fields to. It is compiled when the instance is next used.
func (in *Instance) Draft() *schema.Struct {
	if x := in.Extras(); x.draft == nil {
		s := *in.Layout().Struct
		s.Fields, s.Breaks = slices.Clone(s.Fields), nil
		x.draft, x.before, in.template = &s, in.template, nil
	}
	return in.extras.draft
}

func (in *Instance) compileDraft() {
	x := in.Peek()
	if x.draft == nil { // the zero value
		in.adopt(NewTemplate(NewProgram(layout.Compile(new(schema.Struct), 0)), nil, Standard, types.Limits{}))
		return
	}
	old, before := in.root, x.before
	in.adopt(NewTemplate(NewProgram(layout.Compile(x.draft, in.client)), before.Versions, before.Mode, before.Limits))
	x.draft, x.before = nil, nil
	l := in.template.Layout
	in.root.inherit(l, &old, before.Layout.Root)
	x.indexFlags(l)
	if len(x.edits) > 0 {
		x.edits = extend(x.edits, len(l.Fields))
	}
}

func (in *Instance) adopt(t *Template) {
	in.template, in.root = t, Rows{}
	in.root.resize(t.Layout.Root, 0, 1)
}

// inherit takes over the values of rows whose layout l extends. Adding fields at
// the end changes no field's ID.
func (r *Rows) inherit(l *layout.Layout, old *Rows, body *layout.Body) {
	for row := range old.N {
		for _, was := range body.Fields {
			f := l.Fields[was.ID]
			for _, bit := range [...]byte{layout.Marked, layout.Switched, layout.Given} {
				r.turn(f, row, bit, old.has(was, row, bit))
			}
			switch {
			case was.Storage == layout.InImage && f.Format == was.Format:
				copy(r.image(f, row), old.image(was, row)[:was.Bytes()])
			case was.Storage == layout.InImage: // An alternative has widened it, so it fits.
				_ = convert(r.image(f, row), f.Format, old.image(was, row)[:was.Bytes()], was.Format, number.Wrapped)
			case was.Storage == layout.InTexts:
				*r.text(f, row) = *old.text(was, row)
			case was.Rows != nil:
				from, to := old.slot(was, row), r.slot(f, row)
				to.resize(f.Rows, 0, from.N)
				to.inherit(l, from, was.Rows)
			case was.Storage == layout.InSlots:
				r.slot(f, row).Data = old.slot(was, row).Data
			}
		}
	}
}
