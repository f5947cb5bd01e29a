package engine

import (
	"reflect"
	"sync"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// GoField is a piece of a Go struct. Its offset counts from the start of the row:
// the bound struct itself, or an element of the innermost slice or array of rows.
type GoField struct {
	Offset uintptr
	Type   reflect.Type
}

// Binding says where a Go type keeps the fields of a layout. Whoever makes it
// vouches that each Go field has a type that fits its wire field, as package bind does.
type Binding struct {
	Fields map[*layout.Field]GoField
	// Idle lists the Go fields of each body that this layout has no field for.
	Idle map[*layout.Body][]GoField
	// Excluded fields are left out on the wire.
	Excluded []*layout.Field
	Switches Switches
}

// GoFormat returns the format of a Go number or bool, and false for any other type.
func GoFormat(t reflect.Type) (number.Format, bool) {
	f := number.Format{Width: uint8(t.Size()), Bits: uint8(8 * t.Size()), Order: HostOrder}
	switch k := t.Kind(); {
	case k == reflect.Bool:
		f.Kind, f.Bits = number.Bool, 1
	case k >= reflect.Int && k <= reflect.Int64:
		f.Kind = number.Signed
	case k == reflect.Float32:
		f.Kind = number.Float32
	case k == reflect.Float64:
		f.Kind = number.Float64
	case k < reflect.Uint || k > reflect.Uint64:
		return f, false
	}
	return f, true
}

// cell returns the Go cell of a field, if it has one.
func (b *Binding) cell(f *layout.Field) (cell, bool) {
	if b == nil {
		return cell{}, false
	}
	g, ok := b.Fields[f.Primary]
	if !ok {
		return cell{}, false
	}
	c, t := cell{space: goSpace, offset: g.Offset, holds: f.Storage}, g.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		c.pointee, c.zero = t, reflect.New(t).UnsafePointer()
	}
	if t.Kind() == reflect.Array && !f.IsArray() {
		t = t.Elem()
	}
	if c.format, _ = GoFormat(t); t.Kind() == reflect.String {
		c.holds = layout.InTexts
	}
	if p := f.Primary; c.zero != nil && c.holds == layout.InImage && p.Def.Default != nil {
		initialValue(bytesAt(c.zero, p.Elements*int(c.format.Width)), c.format, p)
	}
	return c, true
}

// Bound is the code that runs straight against one Go type. It is safe for concurrent use.
type Bound struct {
	encoding, decoding *code
	switches           Switches
	limits             *types.Limits
	deep               bool
	// scratch holds instance memory for what the Go type has no room for, such as a
	// count that it leaves out.
	scratch sync.Pool
}

// Bind assembles the code for a binding.
func (t *Template) Bind(binding *Binding) *Bound {
	b := &Bound{switches: binding.Switches.clone(), limits: &t.Limits, deep: t.Layout.Depth >= len(shallowStack{})}
	for _, f := range binding.Excluded {
		b.switches.Exclude(t.Layout, f, nil, true)
	}
	how := b.switches.style()
	b.encoding = newAssembler(t.Program, how, binding).bindAndAssemble()
	b.decoding = newAssembler(t.Program, how|decoding, binding).bindAndAssemble()
	b.scratch.New = func() any { return new(Rows) }
	return b
}

// Append encodes the struct at v, which must be of the bound type.
func (b *Bound) Append(dst []byte, v unsafe.Pointer) ([]byte, error) {
	if c := b.encoding; c.canAppendFlat(dst, b.limits.Encoded) {
		var f frame
		f.enter(&c.root.blank.base, v, 1)
		return c.appendFlat(dst, &f), nil
	}
	return b.append(dst, v)
}

func (b *Bound) append(dst []byte, v unsafe.Pointer) ([]byte, error) {
	var e encoder
	e.code, e.limits, e.switches = b.encoding, b.limits, &b.switches
	var shallow shallowStack
	shallow[0].enter(&e.root.blank.base, v, 1)
	s := stack(shallow[:1])
	if b.deep {
		s = (&deepStack{shallow[0]})[:1]
	}
	if !e.root.stored {
		return e.packet(dst, s)
	}
	scratch := b.borrow(e.root, &s[0])
	dst, err := e.packet(dst, s)
	b.scratch.Put(scratch)
	return dst, err
}

// Decode fills the struct at v, which must be of the bound type.
func (b *Bound) Decode(data []byte, v unsafe.Pointer, zeroCopy bool) (int, error) {
	if c := b.decoding; c.canDecodeFlat(data) {
		var f frame
		if f.base[goSpace] = v; c.root.resets != nil {
			f.reset(c.root.resets)
		}
		return c.decodeFlat(data, &f), nil
	}
	return b.decode(data, v, zeroCopy)
}

func (b *Bound) decode(data []byte, v unsafe.Pointer, zeroCopy bool) (int, error) {
	var d decoder
	d.code, d.limits, d.switches = b.decoding, b.limits, &b.switches
	var shallow shallowStack
	shallow[0].enter(&d.root.blank.base, v, 1)
	s := stack(shallow[:1])
	if b.deep {
		s = (&deepStack{shallow[0]})[:1]
	}
	if d.root.resets != nil {
		s[0].reset(d.root.resets)
	}
	if !d.root.stored {
		return d.packet(data, s, zeroCopy)
	}
	scratch := b.borrow(d.root, &s[0])
	n, err := d.packet(data, s, zeroCopy)
	b.scratch.Put(scratch)
	return n, err
}

func (b *Bound) borrow(root *rowCode, f *frame) *Rows {
	scratch := b.scratch.Get().(*Rows)
	scratch.resize(root.body, 0, 1)
	f.enterStored(scratch)
	return scratch
}

func (a *assembler) bindAndAssemble() *code {
	a.root.bound, a.root.stored = true, false
	for _, f := range a.layout.Fields {
		if f.Rows != nil && f.Rows.Array != f {
			a.bodies[f.Rows.ID].shared = true
		}
	}
	for _, f := range a.layout.Fields {
		if a.bodies[f.Body.ID].bound {
			a.bindField(f)
		}
	}
	for _, f := range a.layout.Fields {
		if a.bodies[f.Body.ID].bound && len(f.Counts) > 0 && !a.is(decoding) {
			a.bindCount(f)
		}
	}
	for body, idle := range a.binding.Idle {
		for _, g := range idle {
			if rows := &a.bodies[body.ID]; a.is(decoding) {
				rows.resets = appendZero(rows.resets, g)
			}
		}
	}
	return a.assemble()
}

// store gives a bound body, and those around it, instance memory as well.
func (a *assembler) store(body *layout.Body) {
	for ; body != nil; body = body.Parent {
		a.bodies[body.ID].stored = true
	}
}

func (a *assembler) bindField(f *layout.Field) {
	c, bound := a.binding.cell(f)
	switch p := f.Primary; {
	case !bound && !a.is(decoding), bound && f.Def.Constant && !a.is(decoding):
		return // It is read from the fresh row.
	case f.Storage == layout.Nowhere:
		a.cells[f.ID].discard = true
		return
	case !bound && !a.is(detailed) && a.readsCountBehind(f):
		a.cells[f.ID].discard, a.bodies[f.Counts[0].Rows.ID].countBehind = true, true
		return
	case !bound && (p.Tested || p.Early || len(p.Counts) > 0 || f.IsArray() || f.Def.Constant):
		a.store(f.Body)
		return
	case !bound:
		a.cells[f.ID].discard = true
		return
	}
	a.cells[f.ID] = c
	g := a.binding.Fields[f.Primary]
	if f.IsArray() {
		rows := &a.bodies[f.Rows.ID]
		rows.bound, rows.stored, rows.offset, rows.stride[goSpace] = true, false, g.Offset, g.Type.Elem().Size()
		if g.Type.Kind() == reflect.Slice {
			rows.slice = g.Type
		}
	}
	if f.Primary == f && a.is(decoding) && a.resetsFirst(f) {
		rows := &a.bodies[f.Body.ID]
		rows.resets = a.appendInitialValue(rows.resets, f)
	}
}
