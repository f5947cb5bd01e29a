package eq2

import (
	"encoding/binary"
	"math/bits"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Packed data is a 4-byte length and then blocks. A block is either a run of up to maxRun
// zeros, or groupFlag with a mask of the non-zero bytes among the next groupSize, and then those bytes.
const (
	lengthSize = 4
	maxRun     = 0x7f
	groupFlag  = 0x80
	groupSize  = 7
)

// Reverses reports whether data packed for a client has the bytes of each group in reverse
// order when [Pack] is asked for that. It is the reverse argument that [Unpack] then needs.
func Reverses(client types.Version) bool { return client < 2 || client > 374 }

// Pack shortens the runs of zeros in data, and puts the 4-byte length of the result in front.
// With reverse, the bytes of each group are stored backwards, except for clients 2 to 374.
func Pack(data []byte, client types.Version, reverse bool) []byte {
	return AppendPack(make([]byte, 0, maxPackedSize(len(data))), data, client, reverse)
}

func maxPackedSize(size int) int { return lengthSize + size + size/groupSize + 1 }

// AppendPack appends the result of [Pack] to dst.
func AppendPack(dst, data []byte, client types.Version, reverse bool) []byte {
	reverse = reverse && Reverses(client)
	start := len(dst)
	dst = append(dst, 0, 0, 0, 0)
	for len(data) > 0 {
		if data[0] != 0 {
			size := min(len(data), groupSize)
			dst = appendGroup(dst, data[:size], reverse)
			data = data[size:]
			continue
		}
		run := leadingZeros(data)
		for data = data[run:]; run > 0; run -= maxRun {
			dst = append(dst, byte(min(run, maxRun)))
		}
	}
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(dst)-start-lengthSize))
	return dst
}

func leadingZeros(data []byte) int {
	n := 0
	for ; len(data)-n >= 8; n += 8 {
		if word := binary.LittleEndian.Uint64(data[n:]); word != 0 {
			return n + bits.TrailingZeros64(word)/8
		}
	}
	for n < len(data) && data[n] == 0 {
		n++
	}
	return n
}

// appendGroup appends the block for a group, whose first byte is not zero.
// It collects the non-zero bytes without a branch, which the processor could not predict.
func appendGroup(dst, group []byte, reverse bool) []byte {
	var literals uint64 // the non-zero bytes, with the last one in the lowest bits
	var mask uint
	for k, b := range group {
		set := (uint(b) + 0xff) >> 8
		literals = literals<<(8*set&63) | uint64(b)
		mask |= set << (k & 7)
	}
	count := bits.OnesCount(mask)
	if !reverse {
		literals = bits.ReverseBytes64(literals) >> (64 - 8*count)
	}
	var block [8]byte
	binary.LittleEndian.PutUint64(block[:], literals<<8|groupFlag|uint64(mask))
	if cap(dst)-len(dst) < len(block) {
		return append(dst, block[:1+count]...)
	}
	return append(dst, block[:]...)[:len(dst)+1+count]
}
