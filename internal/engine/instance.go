package engine

import (
	"maps"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Instance holds the values of one packet.
type Instance struct {
	// template is nil in the zero value, and while fields that were added in code
	// wait to be compiled.
	template *Template
	root     Rows
	client   types.Version
	extras   *Extras

	consumed, leftOver int
}

// Extras is the part of an instance that most never need.
type Extras struct {
	Switches
	// Err is the first setter error, and Skipped the names that fell away.
	Err       error
	Skipped   map[string]struct{}
	SubPacket bool

	mode    Mode
	ownMode bool
	// unsettled is set when an absent array may have more rows than its count says.
	unsettled bool
	// draft is the definition with fields added, and before the template that the values fit.
	draft  *schema.Struct
	before *Template
}

// Extras returns the extras, and makes them if need be.
func (in *Instance) Extras() *Extras {
	if in.extras == nil {
		in.extras = new(Extras)
	}
	return in.extras
}

var noExtras Extras

// Peek returns the extras for reading only.
func (in *Instance) Peek() *Extras {
	if in.extras == nil {
		return &noExtras
	}
	return in.extras
}

func (in *Instance) switches() *Switches {
	if in.extras == nil {
		return nil
	}
	return &in.extras.Switches
}

// Template returns the template, after compiling any fields that were added.
func (in *Instance) Template() *Template {
	if in.template == nil {
		in.compileDraft()
	}
	return in.template
}

// Layout returns the layout.
func (in *Instance) Layout() *layout.Layout {
	if in.template == nil {
		in.compileDraft()
	}
	return in.template.Layout
}

// Is reports whether the instance is known to have layout l.
func (in *Instance) Is(l *layout.Layout) bool { return in.template != nil && in.template.Layout == l }

// Client returns the client version that the instance was asked for.
func (in *Instance) Client() types.Version { return in.client }

// Mode returns the mode that the instance has been given, or else its template's.
func (in *Instance) Mode() Mode {
	if in.Peek().ownMode {
		return in.extras.mode
	}
	return in.Template().Mode
}

// SetMode overrides the template's mode.
func (in *Instance) SetMode(mode Mode) { in.Extras().mode, in.extras.ownMode = mode, true }

// Progress returns how many bytes the last decode used, and how many it left.
func (in *Instance) Progress() (consumed, leftOver int) { return in.consumed, in.leftOver }

// Clone returns a deep copy.
func Clone[P any, H holder[P]](in *Instance) *P {
	clone := New[P, H](in.Template(), in.client)
	c := private.Of[Instance](H(clone))
	copy(c.root.Data, in.root.Data)
	copy(c.root.Texts, in.root.Texts)
	for i := range in.root.Slots {
		c.root.Slots[i] = in.root.Slots[i].clone()
	}
	c.consumed, c.leftOver = in.consumed, in.leftOver
	if in.extras != nil {
		x := *in.extras
		x.Switches, x.Skipped = x.clone(), maps.Clone(x.Skipped)
		c.extras = &x
	}
	return clone
}

// Reset makes the instance equal to a fresh one, apart from its mode.
func (in *Instance) Reset() {
	in.ClearValues()
	if x := in.extras; x != nil {
		x.reset()
		clear(x.Skipped)
		x.Err = nil
	}
}

// ClearValues gives every field its initial value, and leaves the switches.
func (in *Instance) ClearValues() {
	root := in.Layout().Root
	copy(in.root.Data, root.Image)
	clear(in.root.Texts)
	for i := range in.root.Slots {
		in.root.Slots[i].empty()
	}
	in.consumed, in.leftOver = 0, 0
	if in.extras != nil {
		in.extras.unsettled = false
	}
}

// ZeroValues is the emulator's reset. It zeroes every value, and keeps all state,
// the rows of classic arrays and the lengths of items.
func (in *Instance) ZeroValues() { in.root.zero(in.Layout().Root) }

func (r *Rows) zero(body *layout.Body) {
	clear(r.Texts)
	for row := range r.N {
		for _, f := range body.Fields {
			switch {
			case f.Storage == layout.InImage && !f.Def.Constant:
				clear(r.image(f, row)[:f.Bytes()])
			case f.Type == types.DataStructItem:
				clear(r.slot(f, row).Data)
			case f.IsClassicArray() && f.Rows != nil:
				r.slot(f, row).zero(f.Rows)
			case f.Storage == layout.InSlots:
				r.slot(f, row).empty()
			}
		}
	}
}

// machine returns a machine that tests conditions as writing does.
func (in *Instance) machine() machine {
	t := in.Template()
	return machine{code: t.code(0), limits: &t.Limits, switches: in.switches()}
}

// headroom is for a frame header, or for the envelope that package eq2 adds.
const headroom = 8

// AppendTo encodes the instance.
func (in *Instance) AppendTo(dst []byte) ([]byte, error) {
	t := in.Template()
	if err := in.Settle(); err != nil {
		return dst, err
	}
	if room := cap(dst) - len(dst); room <= len(in.root.Data) {
		if size := headroom + in.root.sizeHint(); room == 0 {
			dst = append(make([]byte, 0, len(dst)+size), dst...)
		} else if int64(room) < t.Layout.Root.MinBits/8 {
			dst = slices.Grow(dst, size)
		}
	}
	c := t.code(in.switches().style())
	if c.canAppendFlat(dst, t.Limits.Encoded) {
		var f frame
		f.enterStored(&in.root)
		return c.appendFlat(dst, &f), nil
	}
	var e encoder
	e.code, e.switches, e.limits = c, in.switches(), &t.Limits
	var shallow shallowStack
	shallow[0].enterStored(&in.root)
	s := stack(shallow[:1])
	if t.Layout.Depth >= len(shallow) {
		s = (&deepStack{shallow[0]})[:1]
	}
	return e.packet(dst, s)
}

// Decode replaces the values with those of a packet. With zeroCopy, strings share
// the memory of data. If trace is not nil, the spans that were read are appended to it.
func (in *Instance) Decode(data []byte, zeroCopy bool, trace *[]Span) error {
	in.ClearValues()
	t := in.template
	how := decoding | in.switches().style()
	if trace != nil {
		how |= detailed
	}
	c := t.code(how)
	if c.canDecodeFlat(data) {
		var f frame
		f.enterStored(&in.root)
		in.consumed = c.decodeFlat(data, &f)
		in.leftOver = len(data) - in.consumed
		return nil
	}
	var d decoder
	d.code, d.switches, d.limits, d.trace = c, in.switches(), &t.Limits, trace
	var shallow shallowStack
	shallow[0].enterStored(&in.root)
	s := stack(shallow[:1])
	if t.Layout.Depth >= len(shallow) {
		s = (&deepStack{shallow[0]})[:1]
	}
	n, err := d.packet(data, s, zeroCopy)
	in.consumed, in.leftOver = n, len(data)-n
	return err
}
