// Package value is the store of a packet's values: the instance that is reached by name, by
// handle and as JSON. It keeps rows and counts in step, and has package interp write and read it.
package value

import (
	"maps"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Instance holds the values of one packet.
type Instance struct {
	// template is nil in the zero value, and while fields that were added in code
	// wait to be compiled.
	template *Template
	layout   *layout.Layout // of the template
	root     interp.Rows
	client   types.Version
	extras   *Extras

	consumed, leftOver int

	// borrower is the one shell that may release the instance, or nil.
	borrower *Shell
	// shells holds the shells for its next uses.
	shells any
}

// Extras is the part of an instance that most never need.
type Extras struct {
	Settings
	// Err is the first setter error, and Skipped the names that only other versions have.
	Err       error
	Skipped   map[string]struct{}
	SubPacket bool
	// LoadFailed is set if the values are those of a packet that could not be read to its end.
	LoadFailed bool

	mode    Mode
	ownMode bool
	// released is set in the instance that stands in for one that was handed back.
	released bool
	// unsettled holds the counts of which an absent array may have more rows.
	unsettled map[*layout.Field]bool
	// extended is the definition with fields added, and before the template that the values fit.
	extended *schema.Struct
	before   *Template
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

// Template returns the template, after compiling any fields that were added.
func (in *Instance) Template() *Template {
	if in.template == nil {
		in.compileExtended()
	}
	return in.template
}

// Layout returns the layout.
func (in *Instance) Layout() *layout.Layout {
	if in.layout == nil {
		in.compileExtended()
	}
	return in.layout
}

// IsReleased reports whether the instance stands in for one that was handed back.
func (in *Instance) IsReleased() bool { return in.extras != nil && in.extras.released }

// Client returns the client version that the instance was asked for.
func (in *Instance) Client() types.Version { return in.client }

// Mode returns the mode that the instance has been given, or else its template's.
func (in *Instance) Mode() Mode {
	if in.Peek().ownMode {
		return in.extras.mode
	}
	return in.Template().Mode
}

// SetMode overrides the template's mode. No mode hides the use of a released packet.
func (in *Instance) SetMode(mode Mode) {
	x := in.Extras()
	x.mode, x.ownMode = mode, !x.released
}

// Progress returns how many bytes the last decode used, and how many it left.
func (in *Instance) Progress() (consumed, leftOver int) { return in.consumed, in.leftOver }

// Clone returns a deep copy.
func Clone[P any, H holder[P]](in *Instance) *P {
	clone := New[P, H](in.Template(), in.client)
	c := private.ShellOf(H(clone)).in
	copy(c.root.Data, in.root.Data)
	copy(c.root.Texts, in.root.Texts)
	for i := range in.root.Slots {
		c.root.Slots[i] = cloneRows(&in.root.Slots[i])
	}
	c.consumed, c.leftOver = in.consumed, in.leftOver
	if in.extras != nil {
		x := *in.extras
		x.Settings, x.Skipped, x.unsettled = x.clone(), maps.Clone(x.Skipped), maps.Clone(x.unsettled)
		c.extras = &x
	}
	return clone
}

// Reset makes the instance equal to a fresh one, apart from its mode.
func (in *Instance) Reset() {
	in.ClearValues()
	if in.extras != nil {
		in.extras.reset()
	}
}

func (x *Extras) reset() {
	x.Settings.reset()
	clear(x.Skipped)
	x.Err = nil
}

// renewExtras also resets what Reset keeps.
func (in *Instance) renewExtras() {
	if x := in.extras; x != nil {
		x.reset()
		x.ownMode, x.SubPacket, x.Stepwise = false, false, false
	}
}

// IsPlain reports whether the instance has never had anything but values.
func (in *Instance) IsPlain() bool { return in.extras == nil }

// Renew makes the instance equal to a fresh one of a template, its mode included. It reports
// false if that cannot be done, because fields have been added.
func (in *Instance) Renew(t *Template) bool {
	if in.extras != nil && in.template == t {
		in.ClearValues()
		in.renewExtras()
	}
	return in.template == t
}

// ClearValues gives every field its initial value, and leaves the settings.
func (in *Instance) ClearValues() {
	root := in.Layout().Root
	copy(in.root.Data, root.Image)
	clear(in.root.Texts)
	in.root.Trim(in.template.Limits.RowMemory)
	for i := range in.root.Slots {
		in.root.Slots[i].Empty()
	}
	in.consumed, in.leftOver = 0, 0
	if in.extras != nil {
		clear(in.extras.unsettled)
		in.extras.LoadFailed = false
	}
}

// ZeroValues is the emulator's reset. It zeroes every value, and keeps all state,
// the rows of classic arrays and the lengths of items.
func (in *Instance) ZeroValues() { zero(&in.root, in.Layout().Root) }

func zero(rows *interp.Rows, body *layout.Body) {
	clear(rows.Texts)
	for i := range rows.N {
		r := row{rows, i}
		for _, f := range body.Fields {
			switch {
			case f.Storage == layout.InImage && !f.Def.Constant:
				clear(r.image(body)[f.DefaultOffset:][:f.Bytes()])
			case f.Type == types.DataStructItem:
				clear(r.slot(f).Data)
			case f.IsClassicArray() && f.Rows != nil:
				zero(r.slot(f), f.Rows)
			case f.Storage == layout.InSlots:
				r.slot(f).Empty()
			}
		}
	}
}
