package catalog

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Family is all the versions of one struct.
type Family struct {
	// Structs lists the choosable definitions by rising version.
	Structs []*schema.Struct
	// Variants lists the layouts by rising version. A definition has one for each
	// range of clients that its version tests tell apart.
	Variants []Variant
	replaced []*schema.Struct
	options  Options
	// fields is the number of flattened fields in all its layouts together.
	fields   int64
	compiled func() []*layout.Layout
}

// Variant is the layout of a struct for the clients from one version up to the next variant.
type Variant struct {
	From   types.Version
	Struct *schema.Struct

	family   *Family
	layout   func() *layout.Layout
	template atomic.Pointer[value.Template]
}

type variantKey struct {
	definition *schema.Struct
	from       types.Version
}

// newFamily keeps the layouts of old, so that loading more versions does not
// invalidate the handles of those already there.
func newFamily(structs, replaced []*schema.Struct, old *Family, options Options) *Family {
	layouts := map[variantKey]func() *layout.Layout{}
	if old != nil {
		replaced = slices.Concat(old.replaced, replaced)
		for i := range old.Variants {
			v := &old.Variants[i]
			layouts[variantKey{v.Struct, v.From}] = v.layout
		}
	}
	f := &Family{Structs: structs, Variants: make([]Variant, 0, len(structs)), replaced: replaced, options: options}
	f.compiled = sync.OnceValue(f.compileAll)
	add := func(s *schema.Struct, from types.Version) {
		compiled := layouts[variantKey{s, from}]
		if compiled == nil {
			compiled = sync.OnceValue(func() *layout.Layout { return compile.Layout(s, from) })
		}
		f.Variants = append(f.Variants, Variant{From: from, Struct: s, family: f, layout: compiled})
	}
	for i, s := range structs {
		add(s, s.Version)
		for _, from := range s.Breaks {
			if from > s.Version && (i+1 == len(structs) || from < structs[i+1].Version) {
				add(s, from)
			}
		}
	}
	for s := range f.all {
		f.fields += s.Measure.Fields + s.Measure.Wrappers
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

// all yields every variant as a definition and a client, and also those that an overlay has
// replaced: code written for those still names their fields.
func (f *Family) all(yield func(*schema.Struct, types.Version) bool) {
	for i := range f.Variants {
		if !yield(f.Variants[i].Struct, f.Variants[i].From) {
			return
		}
	}
	for _, s := range f.replaced {
		for _, from := range append([]types.Version{s.Version}, s.Breaks...) {
			if !yield(s, from) {
				return
			}
		}
	}
}

func (f *Family) compileAll() (layouts []*layout.Layout) {
	for s, from := range f.all {
		if i := len(layouts); i < len(f.Variants) {
			layouts = append(layouts, f.Variants[i].Layout())
		} else {
			layouts = append(layouts, compile.Layout(s, from))
		}
	}
	return layouts
}

// mostCompiled is the most fields that are compiled and kept, just to look names up in them.
const mostCompiled = 50_000

// Layouts yields a layout of every version, for looking up a name or path. In a very large
// family, each holds only what the name can stand for.
func (f *Family) Layouts(sought string) iter.Seq[*layout.Layout] {
	if f.fields <= mostCompiled {
		return slices.Values(f.compiled())
	}
	return func(yield func(*layout.Layout) bool) {
		excerpts := schema.NewExcerpts(sought)
		for s, from := range f.all {
			if !yield(compile.Layout(excerpts.Of(s), from)) {
				return
			}
		}
	}
}

// Layout returns the variant's layout, which is compiled on first use.
func (v *Variant) Layout() *layout.Layout { return v.layout() }

// Template returns what instances of the variant are made from.
func (v *Variant) Template() *value.Template {
	if t := v.template.Load(); t != nil {
		return t
	}
	return v.newTemplate()
}

func (v *Variant) newTemplate() *value.Template {
	f := v.family
	v.template.CompareAndSwap(nil, value.NewTemplate(v.layout(), f.Layouts, f.options.Mode, f.options.Limits))
	return v.template.Load()
}
