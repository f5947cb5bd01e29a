package step

import (
	"bytes"
	"encoding/binary"
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// Forms holds what a rule has been seen to do.
type Forms struct {
	// The values in Short are written as one byte, which has the format First.
	Short number.Test
	First number.Format
	// With IsMarked, all others are written as the Marker and then in full.
	IsMarked bool
	Marker   byte
	// Groups is above 0 if values that are not negative are written seven bits to a byte, up to this many bytes.
	Groups int
}

// Probe asks a rule how it writes and reads the values around zero and at the ends of a format.
func Probe(rule IntegerRule, wire number.Format) (found Forms) {
	room := make([]byte, 0, 16)
	takes := func(n int64, want ...byte) bool {
		v, size, err := rule.Consume(want)
		written, _ := rule.Append(room, v)
		return err == nil && v == number.Int(n) && size == len(want) && bytes.Equal(written, want)
	}
	if !takes(0, 0) {
		return found
	}
	most := int64(min(wire.Max(), math.MaxInt64))
	inGroups := func(n int64) bool { return takes(n, binary.AppendUvarint(nil, uint64(n))...) }
	if most > 1<<14 && inGroups(most) && inGroups(1<<7-1) && inGroups(1<<7) && inGroups(1<<14) {
		return Forms{Groups: len(binary.AppendUvarint(nil, uint64(most)))}
	}
	found.First = number.Format{Kind: wire.Kind, Width: 1, Bits: 8}
	var low, high int64
	for found.First.Range().Holds(number.Int(low-1)) && takes(low-1, byte(low-1)) {
		low--
	}
	for found.First.Range().Holds(number.Int(high+1)) && takes(high+1, byte(high+1)) {
		high++
	}
	found.Short = number.Between(number.Int(low), number.Int(high))

	// A form of one byte has no room for values further out than these.
	samples, long := []int64{most, ^most}, make([]byte, 1+wire.Width)
	for n := range int64(512) {
		samples = append(samples, n-256)
	}
	greatest, _ := rule.Append(room, number.Uint(wire.Max()))
	long[0] = greatest[0]
	for _, n := range samples {
		wire.Store(long[1:], number.Int(n))
		if wire.Range().Holds(number.Int(n)) && !found.Short.Holds(number.Int(n)) && !takes(n, long...) {
			return found
		}
	}
	found.IsMarked, found.Marker = true, long[0]
	return found
}
