package engine

// The short cuts of setters and getters, for a field of the root or of one of its
// arrays on which nothing else depends. Each reports whether it applied; if not, the
// caller takes the general way of values.go. See memory.go for the invariants.

import (
	"math"
	"math/bits"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// rowsOf returns the rows that hold a cell, or nil if they lack the row.
func (in *Instance) rowsOf(c *layout.Cell, row int) *Rows {
	if !c.InRows {
		return &in.root
	}
	if r := &in.root.Slots[c.Slot]; uint(row) < uint(r.N) {
		return r
	}
	return nil
}

func (r *Rows) cell(c *layout.Cell, row int) unsafe.Pointer {
	return unsafe.Add(dataOf(r.Data), row*int(c.Stride)+int(c.Offset))
}

// Put stores a value of one of Go's own types in the first element of a field. The
// cell must be of the instance's layout, and the row 0 unless the cell is in rows.
func (in *Instance) Put(c *layout.Cell, row int, value any) bool {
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
		return in.PutString(c, row, v)
	default:
		return false
	}
	r := in.rowsOf(c, row)
	if r == nil || !c.IsNumber || !c.Takes(n) {
		return false
	}
	store(r.cell(c, row), c.Format.Width, inOrder(&c.Format, n.Bits))
	return true
}

// PutNumber is Put for a number. Put repeats it to save a call.
func (in *Instance) PutNumber(c *layout.Cell, row int, n number.Value) bool {
	r := in.rowsOf(c, row)
	if r == nil || !c.IsNumber || !c.Takes(n) {
		return false
	}
	store(r.cell(c, row), c.Format.Width, inOrder(&c.Format, n.Bits))
	return true
}

func inOrder(format *number.Format, v uint64) uint64 {
	if format.Order == buffer.BigEndian {
		return bits.ReverseBytes64(v) >> ((64 - 8*format.Width) & 63)
	}
	return v
}

// PutString is Put for text.
func (in *Instance) PutString(c *layout.Cell, row int, s string) bool {
	r := in.rowsOf(c, row)
	if r == nil || !c.IsText || uint64(len(s)) >= c.Bound {
		return false
	}
	r.Texts[row*int(c.Stride)+int(c.Offset)] = s
	return true
}

// FetchNumber returns the bits of a number's first element, if they mean the same in
// the format as.
func (in *Instance) FetchNumber(c *layout.Cell, row int, as number.Format) (uint64, bool) {
	r := in.rowsOf(c, row)
	if r == nil || !c.IsNumber {
		return 0, false
	}
	raw := inOrder(&c.Format, load(r.cell(c, row), c.Format.Width))
	if c.Format.Kind == as.Kind && (c.Format.Bits == as.Bits || c.Format.Bits < as.Bits && as.Kind == number.Unsigned) {
		return raw, true
	}
	v := c.Format.Value(raw)
	return v.Bits, as.Holds(v)
}

// FetchString returns a string.
func (in *Instance) FetchString(c *layout.Cell, row int) (string, bool) {
	r := in.rowsOf(c, row)
	if r == nil || !c.IsText {
		return "", false
	}
	return r.Texts[row*int(c.Stride)+int(c.Offset)], true
}
