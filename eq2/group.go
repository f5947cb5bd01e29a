package eq2

import (
	"encoding/binary"
	"math/bits"
)

// This file moves the bytes of one group, which it holds as a little-endian word. It has no
// branch that depends on them, since the processor could not predict it.

// loadWord returns the first eight bytes of b, with zeros for those that it lacks.
func loadWord(b []byte) uint64 {
	if len(b) >= 8 {
		return binary.LittleEndian.Uint64(b)
	}
	var word uint64
	for i, c := range b {
		word |= uint64(c) << (8 * i & 63)
	}
	return word
}

// maskOf returns a bit for each byte of a group that is not zero.
func maskOf(group uint64) uint8 {
	const low = 0x7f7f7f7f_7f7f7f7f
	highBits := (group&low + low | group) &^ low
	return uint8(highBits * 0x00020408_10204081 >> 56)
}

// route closes the gaps between the bytes that a mask selects, in three steps. It has the bytes that
// move down by one place, then those that move by two, and then by four.
type route struct{ one, two, four, literals uint64 }

var routes = func() (all [groupFlag]route) {
	for mask := range all {
		r, count := &all[mask], 0
		for place := range groupSize {
			if mask>>place&1 == 0 {
				continue
			}
			gap := place - count
			r.one |= uint64(gap&1*0xff) << (8 * place)
			r.two |= uint64(gap>>1&1*0xff) << (8 * (place - gap&1))
			r.four |= uint64(gap>>2*0xff) << (8 * (place - gap&3))
			r.literals |= 0xff << (8 * count)
			count++
		}
	}
	return all
}()

// gather returns the bytes of a group that mask selects, as they are sent. The others must be zero.
func gather(group uint64, mask uint8, reverse bool) uint64 {
	r := &routes[mask&^groupFlag]
	group = group&^r.one | group&r.one>>8
	group = group&^r.two | group&r.two>>16
	group = group&^r.four | group&r.four>>32
	if reverse {
		return reversed(group, mask)
	}
	return group
}

// scatter undoes gather. It ignores the bytes of literals that mask has no bit for.
func scatter(literals uint64, mask uint8, reverse bool) uint64 {
	r := &routes[mask&^groupFlag]
	group := literals & r.literals
	if reverse {
		group = reversed(group, mask)
	}
	group = group&^(r.four>>32) | group<<32&r.four
	group = group&^(r.two>>16) | group<<16&r.two
	return group&^(r.one>>8) | group<<8&r.one
}

func reversed(literals uint64, mask uint8) uint64 {
	return bits.RotateLeft64(bits.ReverseBytes64(literals), 8*bits.OnesCount8(mask))
}
