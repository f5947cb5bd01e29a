package eq2

import (
	"bytes"
	"crypto/subtle"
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
	return appendPacked(dst, data, nil, reverse && Reverses(client))
}

// progress counts the bytes that whole blocks have been made from, or into.
type progress struct{ written, read int }

// appendPacked appends the length and the blocks of data. Unless state is nil, it packs data XOR
// state instead, and leaves a copy of data in state.
func appendPacked(dst, data, state []byte, reverse bool) []byte {
	start := len(dst)
	dst = append(dst, 0, 0, 0, 0)
	done := packStart(dst[len(dst):cap(dst)], data, state, reverse)
	dst = dst[:len(dst)+done.written]
	if state == nil {
		dst = appendBlocks(dst, data[done.read:], 0, reverse)
	} else {
		dst = appendDeltaBlocks(dst, data[done.read:], state[done.read:], reverse)
	}
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(dst)-start-lengthSize))
	return dst
}

// appendDeltaBlocks skips the start and the end in which nothing has changed. In between,
// it uses state as working space for the delta.
func appendDeltaBlocks(dst, data, state []byte, reverse bool) []byte {
	const step = 4 * maxRun
	start, end := 0, len(data)
	for end-start >= step && bytes.Equal(data[start:start+step], state[start:start+step]) {
		start += step
	}
	for end-start >= step && bytes.Equal(data[end-step:end], state[end-step:end]) {
		end -= step
	}
	end = min(end+groupSize, len(data)) // A group may start at the last change.
	delta := state[start:end]
	subtle.XORBytes(delta, delta, data[start:end])
	dst = appendBlocks(appendRun(dst, start), delta, len(data)-end, reverse)
	copy(delta, data[start:])
	return dst
}

// appendBlocks appends the blocks of data and of more zeros that follow it.
func appendBlocks(dst, data []byte, more int, reverse bool) []byte {
	for {
		done := packWords(dst[len(dst):cap(dst)], data, reverse)
		dst, data = dst[:len(dst)+done.written], data[done.read:]

		run := leadingZeros(data)
		if run == len(data) {
			return appendRun(dst, run+more)
		}
		dst, data = appendRun(dst, run), data[run:]
		group := loadWord(data) << 8 >> 8
		mask := maskOf(group)
		var block [8]byte
		binary.LittleEndian.PutUint64(block[:], gather(group, mask, reverse)<<8|groupFlag|uint64(mask))
		dst, data = append(dst, block[:1+bits.OnesCount8(mask)]...), data[min(len(data), groupSize):]
	}
}

// packWords packs data for as long as whole words can be read and written, and no run is longer than a word.
func packWords(out, data []byte, reverse bool) progress {
	n, at := 0, 0
	for at <= len(data)-16 && n <= len(out)-9 {
		from, to := (*[16]byte)(data[at:]), (*[9]byte)(out[n:])
		word := binary.LittleEndian.Uint64(from[:])
		if word == 0 {
			break
		}
		run := bits.TrailingZeros64(word) >> 3 & 7
		hasRun := (run + 7) >> 3 & 1
		group := binary.LittleEndian.Uint64(from[run:]) << 8 >> 8
		mask := maskOf(group)
		to[0] = byte(run) // An empty run is overwritten.
		binary.LittleEndian.PutUint64(to[hasRun:], gather(group, mask, reverse)<<8|groupFlag|uint64(mask))
		n, at = n+hasRun+1+bits.OnesCount8(mask), at+run+groupSize
	}
	return progress{n, at}
}

func appendRun(dst []byte, run int) []byte {
	for ; run > 0; run -= maxRun {
		dst = append(dst, byte(min(run, maxRun)))
	}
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
