package value

import (
	"cmp"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
)

// encoder returns the code that writes the instance as its settings are now, and the memory for that.
func (in *Instance) encoder() (*interp.Program, interp.Memory) {
	t, x := in.Template(), in.Peek()
	memory := interp.Memory{Rows: &in.root, Settings: &x.Settings.Settings}
	if x.edits == 0 && !x.FloatColors && !x.Stepwise {
		return t.Encoder(), memory
	}
	return t.program(programKey{lower.Options{FloatColors: x.FloatColors, Edits: x.edits}, x.Stepwise}), memory
}

// decoder returns the code that reads into the instance as its settings are now.
func (in *Instance) decoder(stepwise bool) *interp.Program {
	x := in.Peek()
	if x.edits == 0 && !x.FloatColors && !stepwise {
		return in.template.Decoder()
	}
	return in.template.program(programKey{lower.Options{Decoding: true, FloatColors: x.FloatColors, Edits: x.edits & lower.Excluded}, stepwise})
}

// view puts a view at a row. Rows that are not in memory read as fresh.
func (in *Instance) view(v *interp.View, body *layout.Body, rows []int) {
	v.Open(in.encoder())
	for depth, index := range rows {
		v.Push(body.Chain[depth], index)
	}
}

// Present reports whether writing would include a field, given that it includes the row.
func (in *Instance) Present(f *layout.Field, rows []int) bool {
	if len(f.Guards) == 0 && in.Peek().edits == 0 {
		return true
	}
	var v interp.View
	in.view(&v, f.Body, rows)
	return v.Holds(v.Facts[f.ID].Present)
}

// KeepsType reports whether reading would leave a field with a Type2 as its first type.
func (in *Instance) KeepsType(f *layout.Field, rows []int) bool {
	var v interp.View
	in.view(&v, f.Body, rows)
	return v.Holds(v.Facts[f.ID].KeepsType)
}

// headroom is for a frame header, or for the envelope that package eq2 adds.
const headroom = 8

// AppendTo encodes the instance.
func (in *Instance) AppendTo(dst []byte) ([]byte, *interp.FieldError) {
	p, memory := in.Template().encoder.Load(), interp.Memory{Rows: &in.root}
	if p == nil || in.extras != nil || p.Sized != nil {
		if fault := cmp.Or(in.Settle(), in.deriveLengths()); fault != nil {
			return dst, fault
		}
		p, memory = in.encoder()
	}
	if room := cap(dst) - len(dst); room == 0 {
		dst = append(make([]byte, 0, len(dst)+headroom+sizeHint(&in.root)), dst...)
	} else if room <= len(in.root.Data) && int64(room) < p.RowSize(in.template.Layout.Root).LeastBytes() {
		dst = slices.Grow(dst, headroom+sizeHint(&in.root))
	}
	if room := dst[len(dst):cap(dst)]; p.Fixed.Takes(room) {
		p.Fixed.Move(room, in.root.Image())
		return dst[:len(dst)+p.Fixed.Size], nil
	}
	return p.Append(dst, memory)
}

// sizeHint is close to the encoded size of some rows, and seldom below it.
func sizeHint(r *interp.Rows) int {
	size := len(r.Data)
	for _, s := range r.Texts {
		size += 2 + len(s)
	}
	for i := range r.Slots {
		if slot := &r.Slots[i]; slot.N > 0 || len(slot.Data) > 0 {
			size += sizeHint(slot)
		}
	}
	return size
}

// Decode replaces the values with those of a packet. With zeroCopy, strings share
// the memory of data. If trace is not nil, the spans that were read are appended to it.
func (in *Instance) Decode(data []byte, zeroCopy bool, trace *[]interp.Span) *interp.DecodeError {
	in.ClearValues()
	p, memory := in.template.decoder.Load(), interp.Memory{Rows: &in.root}
	if p == nil || in.extras != nil || trace != nil {
		p, memory.Settings = in.decoder(trace != nil), &in.Peek().Settings.Settings
	}
	if p.Fixed.Takes(data) {
		in.consumed, in.leftOver = p.Fixed.Size, len(data)-p.Fixed.Size
		p.Fixed.Move(data, in.root.Image())
		return nil
	}
	result := p.Decode(data, memory, zeroCopy, trace)
	in.consumed, in.leftOver = result.Consumed, len(data)-result.Consumed
	in.root.Hold(result.Allocated)
	return result.Err
}

// Held returns how much memory decoding may have left the instance with, beyond its root.
func (in *Instance) Held() int { return in.root.Held() }

// Hold adds to what Held returns.
func (in *Instance) Hold(bytes int) { in.root.Hold(bytes) }

// Warnings returns what [Warnings] finds in the instance.
func (in *Instance) Warnings() []*interp.FieldError {
	_, _ = in.Settle(), in.deriveLengths() // Writing reports the fault.
	var v interp.View
	v.Open(in.encoder())
	return Warnings(&v, in.Layout(), false)
}
