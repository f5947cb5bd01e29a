package value

import (
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/inline"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// The fast paths of setters and getters. Each reports whether it applied; if not, the caller takes the
// general way. Only a nested field has an outer row. The row of a field of the root is 0, or its place in a series.
// Invariant: the location is one of the instance's layout, and the row is in memory.

// rowsOf returns the rows that hold a location, or nil if they lack the row.
func (in *Instance) rowsOf(at *layout.Location, outer, row int) *interp.Rows {
	r := &in.root
	if at.Depth > 0 {
		r = &r.Slots[at.Slot]
		if at.Depth > 1 {
			if uint(outer) >= uint(r.N) {
				return nil
			}
			r = &r.Slots[outer*int(at.Slots)+int(at.Inner)]
		}
		if uint(row) >= uint(r.N) {
			return nil
		}
	}
	return r
}

// Reaches reports whether the row of a location is in memory.
func (in *Instance) Reaches(at *layout.Location, outer, row int) bool {
	return in.rowsOf(at, outer, row) != nil
}

func address(r *interp.Rows, at *layout.Location, row int) unsafe.Pointer {
	return unsafe.Add(r.Image(), at.In(row))
}

// Put stores a value of one of Go's own types in the first element of a field.
func (in *Instance) Put(at *layout.Location, outer, row int, value any) bool {
	return inline.Call(func() bool {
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
			return in.PutString(at, outer, row, v)
		default:
			return false
		}
		if !at.StoresNumber || !at.Range.Holds(n) {
			return false
		}
		r := in.rowsOf(at, outer, row)
		if r == nil {
			return false
		}
		at.Word.Store(address(r, at, row), at.Word.Order(n.Bits))
		return true
	})
}

// PutNumber is Put for a number. Put repeats it, since one inline.Call cannot stand in another.
func (in *Instance) PutNumber(at *layout.Location, outer, row int, n number.Value) bool {
	return inline.Call(func() bool {
		if !at.StoresNumber || !at.Range.Holds(n) {
			return false
		}
		r := in.rowsOf(at, outer, row)
		if r == nil {
			return false
		}
		at.Word.Store(address(r, at, row), at.Word.Order(n.Bits))
		return true
	})
}

// PutString is Put for text.
func (in *Instance) PutString(at *layout.Location, outer, row int, s string) bool {
	if !at.StoresText || !at.Range.Holds(number.Uint(uint64(len(s)))) {
		return false
	}
	r := in.rowsOf(at, outer, row)
	if r != nil {
		r.Texts[at.In(row)] = s
	}
	return r != nil
}

// FetchNumber returns the bits of a number's first element, if they mean the same in the format as.
func (in *Instance) FetchNumber(at *layout.Location, outer, row int, as number.Format) (uint64, bool) {
	return inline.Try(func() (uint64, bool) {
		if !at.LoadsNumber {
			return 0, false
		}
		r := in.rowsOf(at, outer, row)
		if r == nil {
			return 0, false
		}
		raw := at.Word.Order(at.Word.Load(address(r, at, row)))
		if at.Format.Kind == as.Kind && (at.Format.Bits == as.Bits || at.Format.Bits < as.Bits && as.Kind == number.Unsigned) {
			return raw, true
		}
		v := at.Format.Value(raw)
		return v.Bits, as.Range().Holds(v)
	})
}

// FetchString returns a string.
func (in *Instance) FetchString(at *layout.Location, outer, row int) (string, bool) {
	if !at.LoadsText {
		return "", false
	}
	r := in.rowsOf(at, outer, row)
	if r == nil {
		return "", false
	}
	return r.Texts[at.In(row)], true
}
