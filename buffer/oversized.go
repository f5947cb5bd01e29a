package buffer

// Oversized is an integer that takes half its width while it is small, and otherwise
// a marker byte followed by its full width.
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

// IsShort reports whether v takes the short form.
func (o Oversized) IsShort(v int64) bool {
	if max(v, -v) >= int64(o.Threshold) {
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
	case !o.IsShort(v):
		return o.Order.AppendUint(append(dst, o.Marker), uint64(v), int(o.Width))
	case o.Width == 2:
		return append(dst, byte(v))
	}
	return o.Order.AppendUint(dst, uint64(v), 2)
}

// AppendVector appends several integers, given at full width in wire order, as the
// emulator does: the first picks the form, and the short form is the first half of
// the bytes. That loses data, so nothing reads it back.
func (o Oversized) AppendVector(dst, elements []byte) []byte {
	if o.IsShort(o.value(elements[:o.Width])) {
		return append(dst, elements[:len(elements)/2]...)
	}
	return append(append(dst, o.Marker), elements...)
}

// Consume reads either form.
func (o Oversized) Consume(src []byte) (v int64, n int, err error) {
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
