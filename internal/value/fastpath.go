package value

import (
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// The fast paths of setters and getters, for a simple field of the root or of one of its
// arrays. Each reports whether it applied; if not, the caller takes the general way.
// Invariant: the location is one of the instance's layout, and the row is in memory.

// rowsOf returns the rows that hold a location, or nil if they lack the row.
func (in *Instance) rowsOf(at *layout.Location, row int) *interp.Rows {
	if !at.InRows {
		return &in.root
	}
	if r := &in.root.Slots[at.Slot]; uint(row) < uint(r.N) {
		return r
	}
	return nil
}

func address(r *interp.Rows, at *layout.Location, row int) unsafe.Pointer {
	return unsafe.Add(r.Image(), row*int(at.Stride)+int(at.Offset))
}

// Put stores a value of one of Go's own types in the first element of a field. The
// location must be of the instance's layout, and the row 0 unless the location is in rows.
func (in *Instance) Put(at *layout.Location, row int, value any) bool {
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
		n = number.Single(v)
	case float64:
		n = number.Double(v)
	case bool:
		n = number.Truth(v)
	case string:
		return in.PutString(at, row, v)
	default:
		return false
	}
	r := in.rowsOf(at, row)
	if r == nil || !at.IsNumber || !at.Range.Holds(n) {
		return false
	}
	at.Word.Store(address(r, at, row), at.Word.Order(n.Bits))
	return true
}

// PutNumber is Put for a number. Put repeats it to save a call.
func (in *Instance) PutNumber(at *layout.Location, row int, n number.Value) bool {
	r := in.rowsOf(at, row)
	if r == nil || !at.IsNumber || !at.Range.Holds(n) {
		return false
	}
	at.Word.Store(address(r, at, row), at.Word.Order(n.Bits))
	return true
}

// PutString is Put for text.
func (in *Instance) PutString(at *layout.Location, row int, s string) bool {
	r := in.rowsOf(at, row)
	if r == nil || !at.IsText || !at.Range.Holds(number.Uint(uint64(len(s)))) {
		return false
	}
	r.Texts[row*int(at.Stride)+int(at.Offset)] = s
	return true
}

// FetchNumber returns the bits of a number's first element, if they mean the same in
// the format as.
func (in *Instance) FetchNumber(at *layout.Location, row int, as number.Format) (uint64, bool) {
	r := in.rowsOf(at, row)
	if r == nil || !at.IsNumber {
		return 0, false
	}
	raw := at.Word.Order(at.Word.Load(address(r, at, row)))
	if at.Format.Kind == as.Kind && (at.Format.Bits == as.Bits || at.Format.Bits < as.Bits && as.Kind == number.Unsigned) {
		return raw, true
	}
	v := at.Format.Value(raw)
	return v.Bits, as.Range().Holds(v)
}

// FetchString returns a string.
func (in *Instance) FetchString(at *layout.Location, row int) (string, bool) {
	r := in.rowsOf(at, row)
	if r == nil || !at.IsText {
		return "", false
	}
	return r.Texts[row*int(at.Stride)+int(at.Offset)], true
}
