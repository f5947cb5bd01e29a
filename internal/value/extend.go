package value

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Definition returns the instance's definition, with any fields that were added.
func (in *Instance) Definition() *schema.Struct {
	if s := in.Peek().extended; s != nil {
		return s
	}
	return in.Layout().Struct
}

// Extend returns a copy of the definition that the instance owns, for the caller to
// rename or to add fields to. It is compiled when the instance is next used.
func (s *Shell) Extend() *schema.Struct {
	in := s.Open()
	s.Serial = 0 // The image is about to be replaced.
	if x := in.Extras(); x.extended == nil {
		own := *in.Layout().Struct
		own.Fields, own.Breaks = slices.Clone(own.Fields), nil
		x.extended, x.before = &own, in.template
		in.template, in.layout = nil, nil
	}
	return in.extras.extended
}

func (in *Instance) compileExtended() {
	x := in.Peek()
	if x.extended == nil { // the zero value
		in.adopt(NewTemplate(compile.Layout(new(schema.Struct), 0), nil, Standard, types.Limits{}))
		return
	}
	old, before := in.root, x.before
	in.adopt(NewTemplate(compile.Layout(x.extended, in.client), before.Versions, before.Mode, before.Limits))
	x.extended, x.before = nil, nil
	l := in.template.Layout
	inherit(l, &in.root, &old, before.Layout.Root)
	unsettled := x.unsettled
	x.unsettled = nil
	for count := range unsettled {
		in.unsettle(l.Fields[count.ID])
	}
}

func (in *Instance) adopt(t *Template) {
	in.template, in.layout, in.root = t, t.Layout, interp.Rows{}
	in.root.Resize(t.Layout.Root, 0, 1)
}

// inherit takes over the values of rows whose layout l extends. Adding fields at
// the end changes no field's ID.
func inherit(l *layout.Layout, rows, old *interp.Rows, body *layout.Body) {
	for i := range old.N {
		to, from := row{rows, i}, row{old, i}
		for _, was := range body.Fields {
			f := l.Fields[was.ID]
			turn(to.image(f.Body), f, state(from.image(body), was), true)
			switch {
			case was.Storage == layout.InImage:
				// If an alternative has widened the field, the value still fits.
				_ = number.Copy(to.elements(f), f.Format, from.elements(was), was.Format, number.Wrapped)
				if was.State == layout.NoState && !slices.Equal(from.elements(was), was.Primary.Initial()) {
					turn(to.image(f.Body), f, layout.Given, true)
				}
			case was.Storage == layout.InTexts:
				*to.text(f) = *from.text(was)
			case was.Rows != nil:
				to.slot(f).Resize(f.Rows, 0, from.slot(was).N)
				inherit(l, to.slot(f), from.slot(was), was.Rows)
			case was.Storage == layout.InSlots:
				to.slot(f).Data = from.slot(was).Data
			}
		}
	}
}
