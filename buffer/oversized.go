package buffer

import "fmt"

// Oversized is an integer that takes half its width while it is small, and otherwise
// a marker byte followed by its full width.
//
// With a Width other than 2 or 4, as in the zero value, no value is short, nothing is
// appended, and [Oversized.Consume] fails with [ErrRange].
type Oversized struct {
	Threshold uint32 // the least magnitude that takes the long form
	Width     uint8  // 2 or 4
	Marker    byte
	Signed    bool
	Order     ByteOrder
	// Unambiguous also picks the long form when the short form would start with the
	// marker. Without it, as in the emulator, such a value cannot be read back.
	Unambiguous bool
}

func (o *Oversized) hasWidth() bool { return o.Width == 2 || o.Width == 4 }

// IsShort reports whether v takes the short form.
func (o Oversized) IsShort(v int64) bool {
	if !o.hasWidth() || max(v, -v) >= int64(o.Threshold) {
		return false
	}
	if !o.Unambiguous {
		return true
	}
	var b [2]byte
	half := b[:o.Width/2]
	o.Order.PutUint(half, uint64(v))
	return half[0] != o.Marker && o.value(half) == v
}

// Append appends v in the form that it takes.
func (o Oversized) Append(dst []byte, v int64) []byte {
	switch {
	case !o.hasWidth():
		return dst
	case !o.IsShort(v):
		return o.Order.AppendUint(append(dst, o.Marker), uint64(v), int(o.Width))
	case o.Width == 2:
		return append(dst, byte(v))
	}
	return o.Order.AppendUint(dst, uint64(v), 2)
}

// AppendVector appends several integers as the emulator does. They are given at full
// width and in wire order. The first integer picks the form for all of them, and the short
// form is the first half of their bytes. That loses data, so no function reads it back.
// It appends nothing if elements is shorter than one integer.
func (o Oversized) AppendVector(dst, elements []byte) []byte {
	if !o.hasWidth() || len(elements) < int(o.Width) {
		return dst
	}
	if o.IsShort(o.value(elements[:o.Width])) {
		return append(dst, elements[:len(elements)/2]...)
	}
	return append(append(dst, o.Marker), elements...)
}

// Consume reads either form.
func (o Oversized) Consume(src []byte) (v int64, n int, err error) {
	if !o.hasWidth() {
		return 0, 0, fmt.Errorf("%w: an oversized integer has a width of 2 or 4 bytes, not %d", ErrRange, o.Width)
	}
	start, end := 0, int(o.Width/2)
	if len(src) > 0 && src[0] == o.Marker {
		start, end = 1, 1+int(o.Width)
	}
	if end > len(src) {
		return 0, 0, short(end, src)
	}
	return o.value(src[start:end]), end, nil
}

func (o Oversized) value(b []byte) int64 {
	v := int64(o.Order.Uint(b))
	if o.Signed {
		shift := 64 - 8*len(b)
		return v << shift >> shift
	}
	return v
}
