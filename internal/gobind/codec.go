package gobind

import (
	"errors"
	"slices"
	"sync"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// Codec is the code that runs straight against one Go type. It is safe for concurrent use.
type Codec struct {
	// Plan is nil unless the options asked for it.
	Plan *Plan
	// Generated is tried before the interpreter, if it has functions.
	Generated Generated

	layout           *layout.Layout
	encoder, decoder *interp.Program
	// derived lists the counts that are worked out before writing, in the order for that. One may come twice.
	derived []derivedCount
	// lengths lists the fields that give the length of something. With derives, there are counts or lengths.
	lengths []derivedCount
	derives bool
	// mirrored lists the bodies, apart from the root, that hold such counts or lead to them.
	mirrored []*layout.Body
	// decodesToRows is set if reading has to keep something that the Go type has no room for.
	decodesToRows bool
	// scratch holds the Rows for both.
	scratch sync.Pool
}

// Generated is the code that a type brings for a layout, with what that needs at run time.
type Generated struct {
	Append AppendFunc
	Decode DecodeFunc
	// Encoding and Decoding each point at a gencode.Env.
	Encoding, Decoding unsafe.Pointer
	// A packet has at most MostBytes. A new slice for one gets room for UsualBytes.
	MostBytes, UsualBytes int
}

// AppendFunc is the Append of a gencode.Code, without the types of its pointers.
type AppendFunc func(dst []byte, v, env unsafe.Pointer) []byte

// DecodeFunc is the same for its Decode.
type DecodeFunc func(in []byte, v, env unsafe.Pointer, zeroCopy bool) int

// The faults of a caller. They are checked here, so that the public methods inline.
var (
	ErrNoCodec = errors.New("bind: the codec does not come from New or NewCodecs")
	errNil     = errors.New("bind: the value is nil")
)

// check says why a codec cannot be used on v, if it cannot.
func (c *Codec) check(v unsafe.Pointer) error {
	switch {
	case c == nil:
		return ErrNoCodec
	case v == nil:
		return errNil
	}
	return nil
}

// derivedCount is a count with the Go field that it starts from, or nil.
type derivedCount struct {
	field *layout.Field
	inGo  *interp.Location
}

// Append encodes the struct at v, which must be of the bound type.
func (c *Codec) Append(dst []byte, v unsafe.Pointer) (out []byte, _ error) {
	if err := c.check(v); err != nil {
		return dst, err
	}
	if code := &c.Generated; code.Append != nil {
		room := dst
		if room == nil {
			room = make([]byte, 0, code.UsualBytes)
		}
		if out := code.Append(room, v, code.Encoding); out != nil && len(out)-len(dst) <= code.MostBytes {
			return out, nil
		}
	}
	if fixed, room := &c.encoder.Fixed, dst[len(dst):cap(dst)]; fixed.Takes(room) && !c.derives {
		fixed.Move(room, v)
		return dst[:len(dst)+fixed.Size], nil
	}
	var fault *interp.FieldError
	if !c.derives {
		out, fault = c.encoder.Append(dst, interp.Memory{Go: v})
	} else {
		out, fault = c.appendDerived(dst, v)
	}
	if fault != nil {
		return dst, (*packet.FieldError)(fault)
	}
	return out, nil
}

func (c *Codec) appendDerived(dst []byte, v unsafe.Pointer) ([]byte, *interp.FieldError) {
	rows := c.borrow()
	defer c.scratch.Put(rows)
	var view interp.View
	memory := interp.Memory{Rows: rows, Go: v}
	if fault := c.deriveCounts(&view, memory); fault != nil {
		return dst, fault
	}
	return c.encoder.Append(dst, memory)
}

// deriveCounts opens a view, and fills the stored rows with the counts.
func (c *Codec) deriveCounts(view *interp.View, memory interp.Memory) *interp.FieldError {
	view.Open(c.encoder, memory)
	for _, body := range c.mirrored {
		view.Each(body.Parent, func() bool {
			view.Mirror(body)
			return true
		})
	}
	// Counts can depend on each other in a circle, so the later ones start as their Go fields, as lengths do.
	for _, counts := range [...][]derivedCount{c.lengths, c.derived[min(1, len(c.derived)):]} {
		for _, count := range counts {
			view.Each(count.field.Body, func() bool { return value.CopyCount(view, count.field, count.inGo) == nil })
		}
	}
	for _, count := range c.derived {
		if fault := value.DeriveCount(view, count.field, count.inGo); fault != nil {
			return fault
		}
	}
	return value.DeriveLengths(view)
}

// Warnings lists what writing the struct at v does without an error, though a caller may not expect it.
func (c *Codec) Warnings(v unsafe.Pointer) (list []*packet.FieldError) {
	if c.check(v) != nil {
		return nil
	}
	rows := c.borrow()
	defer c.scratch.Put(rows)
	var view interp.View
	_ = c.deriveCounts(&view, interp.Memory{Rows: rows, Go: v}) // Writing reports the fault.
	for _, warning := range value.Warnings(&view, c.layout, true) {
		list = append(list, (*packet.FieldError)(warning))
	}
	return list
}

// Decode fills the struct at v, which must be of the bound type.
func (c *Codec) Decode(data []byte, v unsafe.Pointer, zeroCopy bool) (int, error) {
	if err := c.check(v); err != nil {
		return 0, err
	}
	if code := &c.Generated; code.Decode != nil {
		if n := code.Decode(slices.Clip(data), v, code.Decoding, zeroCopy); n >= 0 {
			return n, nil
		}
	}
	if fixed := &c.decoder.Fixed; fixed.Takes(data) && !c.decodesToRows {
		fixed.Move(data, v)
		return fixed.Size, nil
	}
	return c.decode(data, v, zeroCopy)
}

func (c *Codec) decode(data []byte, v unsafe.Pointer, zeroCopy bool) (int, error) {
	var result interp.Decoded
	if c.decodesToRows {
		rows := c.borrow()
		result = c.decoder.Decode(data, interp.Memory{Rows: rows, Go: v}, zeroCopy, nil)
		rows.Hold(result.Allocated)
		if rows.Held() <= mostScratch {
			c.scratch.Put(rows)
		}
	} else {
		result = c.decoder.Decode(data, interp.Memory{Go: v}, zeroCopy, nil)
	}
	if result.Err != nil {
		return result.Consumed, (*packet.DecodeError)(result.Err)
	}
	return result.Consumed, nil
}

// mostScratch keeps what different packets leave in the pool from adding up.
const mostScratch = 4 << 20

// borrow returns a fresh root to stand beside a Go struct.
func (c *Codec) borrow() *interp.Rows {
	rows, ok := c.scratch.Get().(*interp.Rows)
	if !ok {
		rows = new(interp.Rows)
	}
	rows.Resize(c.layout.Root, 0, 1)
	return rows
}
