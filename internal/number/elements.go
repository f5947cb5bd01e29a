package number

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// Load reads the number at the front of b.
func (f Format) Load(b []byte) Value {
	if f.Kind == AnySign {
		return Value{f.Order.Uint(b[:8]), Kind(b[8])}
	}
	return f.Value(f.Order.Uint(b[:f.Width]))
}

// Store writes a number that the format holds to the front of b.
func (f Format) Store(b []byte, v Value) {
	if f.Kind == AnySign {
		f.Order.PutUint(b[:8], v.Bits)
		b[8] = byte(v.Kind)
		return
	}
	f.Order.PutUint(b[:f.Width], v.Bits)
}

// Copy converts every element of src from one format to another, and stores it in dst.
func Copy(dst []byte, to Format, src []byte, from Format, rule Rule) error {
	if from.Kind == Compound {
		copy(dst, src)
		for i := 0; i < len(src) && to.Order != from.Order; i += int(from.Width) {
			slices.Reverse(dst[i : i+int(from.Bits/8)])
		}
		return nil
	}
	for ; len(src) > 0; dst, src = dst[to.Width:], src[from.Width:] {
		v, err := to.Convert(from.Load(src), rule)
		if err != nil {
			return err
		}
		to.Store(dst, v)
	}
	return nil
}

// AnyHolds reports whether a test holds for any of the elements.
func (t *Test) AnyHolds(elements []byte, f Format) bool {
	for ; len(elements) > 0; elements = elements[f.Width:] {
		if t.Holds(f.Load(elements)) {
			return true
		}
	}
	return false
}

// AllZero reports whether every byte is zero.
func AllZero(b []byte) bool { return !slices.ContainsFunc(b, func(x byte) bool { return x != 0 }) }

// Chars returns the text that a field of chars holds.
func Chars(elements []byte) []byte {
	if len(elements) == 0 {
		return nil
	}
	text, _, _ := buffer.Text{Length: uint16(min(len(elements), 1<<16-1))}.Consume(elements) // The length is there, so it cannot fail.
	return text
}
