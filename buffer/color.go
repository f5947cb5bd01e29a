package buffer

import (
	"fmt"
	"math"
)

// AppendFloatComponent appends a colour component as a float from 0 to 1, chosen so
// that [ConsumeFloatComponent] gives c back.
func (o ByteOrder) AppendFloatComponent(dst []byte, c byte) []byte {
	f := float32(c) / 255
	if component(f) < c {
		f = math.Nextafter32(f, 1)
	}
	return o.AppendUint(dst, uint64(math.Float32bits(f)), 4)
}

// ConsumeFloatComponent reads a colour component that is sent as a four-byte float
// from 0 to 1.
func (o ByteOrder) ConsumeFloatComponent(src []byte) (byte, error) {
	bits, err := o.ConsumeUint(src, 4)
	if err != nil {
		return 0, err
	}
	f := math.Float32frombits(uint32(bits))
	if f >= 0 && f <= 1 {
		return component(f), nil
	}
	return 0, fmt.Errorf("%w: the colour component %v is not from 0 to 1", ErrRange, f)
}

// component scales f to a byte. Like the emulator, it rounds the product to single
// precision before it drops the fraction.
func component(f float32) byte { return byte(float32(f * 255)) }
