package catalog

import (
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Family is all the versions of one struct.
type Family struct {
	// Structs lists the choosable definitions by rising version.
	Structs []*schema.Struct
	// Variants lists the layouts by rising version. A definition has one for each
	// range of clients that its version tests tell apart.
	Variants []Variant
	// Layouts gives the layout of every variant, and of every definition that an
	// overlay has replaced: code written for those still names their fields.
	Layouts func() []*layout.Layout

	replaced []*schema.Struct
	options  Options
}

// Variant is the layout of a struct for the clients from one version up to the next variant.
type Variant struct {
	From   types.Version
	Struct *schema.Struct

	family   *Family
	program  func() *engine.Program
	template atomic.Pointer[engine.Template]
}

type variantKey struct {
	definition *schema.Struct
	from       types.Version
}

// newFamily keeps the programs of old, so that loading more versions does not
// invalidate the handles of those already there.
func newFamily(structs, replaced []*schema.Struct, old *Family, options Options) *Family {
	programs := map[variantKey]func() *engine.Program{}
	if old != nil {
		replaced = slices.Concat(old.replaced, replaced)
		for i := range old.Variants {
			v := &old.Variants[i]
			programs[variantKey{v.Struct, v.From}] = v.program
		}
	}
	f := &Family{Structs: structs, Variants: make([]Variant, 0, len(structs)), replaced: replaced, options: options}
	f.Layouts = sync.OnceValue(f.compileAll)
	add := func(s *schema.Struct, from types.Version) {
		program := programs[variantKey{s, from}]
		if program == nil {
			program = sync.OnceValue(func() *engine.Program { return engine.NewProgram(layout.Compile(s, from)) })
		}
		f.Variants = append(f.Variants, Variant{From: from, Struct: s, family: f, program: program})
	}
	for i, s := range structs {
		add(s, s.Version)
		for _, from := range s.Breaks {
			if from > s.Version && (i+1 == len(structs) || from < structs[i+1].Version) {
				add(s, from)
			}
		}
	}
	return f
}

// Find returns the variant for a client whose version is already wrapped, or nil.
func (f *Family) Find(client types.Version) *Variant {
	low, high := 0, len(f.Variants)
	for low < high {
		if mid := int(uint(low+high) >> 1); f.Variants[mid].From <= client {
			low = mid + 1
		} else {
			high = mid
		}
	}
	if low == 0 {
		return nil
	}
	return &f.Variants[low-1]
}

func (f *Family) compileAll() []*layout.Layout {
	var layouts []*layout.Layout
	for i := range f.Variants {
		layouts = append(layouts, f.Variants[i].Layout())
	}
	for _, s := range f.replaced {
		for _, from := range append([]types.Version{s.Version}, s.Breaks...) {
			layouts = append(layouts, layout.Compile(s, from))
		}
	}
	return slices.Clip(layouts)
}

// Layout returns the variant's layout, which is compiled on first use.
func (v *Variant) Layout() *layout.Layout { return v.program().Layout }

// Template returns what instances of the variant are made from.
func (v *Variant) Template() *engine.Template {
	if t := v.template.Load(); t != nil {
		return t
	}
	return v.compile()
}

func (v *Variant) compile() *engine.Template {
	f := v.family
	v.template.CompareAndSwap(nil, engine.NewTemplate(v.program(), f.Layouts, f.options.Mode, f.options.Limits))
	return v.template.Load()
}
