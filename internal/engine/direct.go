package engine

// The short cuts of setters and getters, for a field of the root or of one of its
// arrays on which nothing else depends. Each reports whether it applied; if not, the
// caller takes the general way of values.go. See memory.go for the invariants.

import (
	"math"
	"math/bits"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// direct returns the rows that hold f, or nil if it has no short cut in that row.
func (in *Instance) direct(f *layout.Field, row int) *Rows {
	if !f.Direct {
		return nil
	}
	r := &in.root
	if f.InRows {
		r = &r.Slots[f.RowsSlot]
	}
	if uint(row) >= uint(r.N) {
		return nil
	}
	return r
}

func (r *Rows) cell(f *layout.Field, row int) unsafe.Pointer {
	return unsafe.Add(dataOf(r.Data), row*f.Stride+f.Offset)
}

// Put stores a value of one of Go's own types in the first element of a field. The
// row is 0 for the root.
func (in *Instance) Put(f *layout.Field, row int, value any) bool {
	var n number.Value
	switch v := value.(type) {
	case uint8:
		n.Bits = uint64(v)
	case uint16:
		n.Bits = uint64(v)
	case uint32:
		n.Bits = uint64(v)
	case uint64:
		n.Bits = v
	case int:
		n = number.Int(int64(v))
	case int8:
		n = number.Int(int64(v))
	case int16:
		n = number.Int(int64(v))
	case int32:
		n = number.Int(int64(v))
	case int64:
		n = number.Int(v)
	case float32:
		n = number.Value{Bits: uint64(math.Float32bits(v)), Kind: number.Float32}
	case float64:
		n = number.Value{Bits: math.Float64bits(v), Kind: number.Float64}
	case bool:
		n = number.Truth(v)
	case string:
		return in.PutString(f, row, v)
	default:
		return false
	}
	r := in.direct(f, row)
	if r == nil || !fitsAsItIs(f, n) {
		return false
	}
	store(r.cell(f, row), f.Format.Width, inOrder(f.Format, n.Bits))
	return true
}

// PutNumber is Put for a number.
func (in *Instance) PutNumber(f *layout.Field, row int, n number.Value) bool {
	r := in.direct(f, row)
	if r == nil || !fitsAsItIs(f, n) {
		return false
	}
	store(r.cell(f, row), f.Format.Width, inOrder(f.Format, n.Bits))
	return true
}

func fitsAsItIs(f *layout.Field, n number.Value) bool {
	if n.Kind == number.Unsigned {
		return n.Bits < f.Quick
	}
	return n.Kind == f.Format.Kind && (n.Kind != number.Signed || ^n.Bits < f.Quick)
}

func inOrder(format number.Format, v uint64) uint64 {
	if format.Order == buffer.BigEndian {
		return bits.ReverseBytes64(v) >> ((64 - 8*format.Width) & 63)
	}
	return v
}

// PutString is Put for text.
func (in *Instance) PutString(f *layout.Field, row int, s string) bool {
	r := in.direct(f, row)
	if r == nil || f.Storage != layout.InTexts || len(s) >= int(f.QuickLength) {
		return false
	}
	r.Texts[row*f.Stride+f.Offset] = s
	return true
}

// FetchNumber returns the first element of a number.
func (in *Instance) FetchNumber(f *layout.Field, row int) (number.Value, bool) {
	r := in.direct(f, row)
	if r == nil || !f.Type.IsNumber() {
		return number.Value{}, false
	}
	return f.Format.Value(inOrder(f.Format, load(r.cell(f, row), f.Format.Width))), true
}

// FetchString returns a string.
func (in *Instance) FetchString(f *layout.Field, row int) (string, bool) {
	r := in.direct(f, row)
	if r == nil || f.Storage != layout.InTexts {
		return "", false
	}
	return r.Texts[row*f.Stride+f.Offset], true
}
