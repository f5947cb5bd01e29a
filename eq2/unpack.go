package eq2

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"
)

const (
	// MaxUnpackedSize is the most that [Unpack] produces. [UnpackUpTo] takes another limit.
	MaxUnpackedSize = 16 << 20

	// UnknownSize stands for a size that the receiver cannot know. Packed data does not record
	// where its last group ends, so the result may then have up to six more zeros than were packed.
	UnknownSize = math.MinInt
)

// Unpack restores the size bytes that [Pack] was given; size may be [UnknownSize].
// It reverses groups whenever it is told to: see [Reverses].
//
// It is an error if packed is longer or shorter than its length says, or does not
// hold size bytes. All is checked before memory is allocated.
func Unpack(packed []byte, size int, reverse bool) ([]byte, error) {
	return AppendUnpack(nil, packed, size, reverse)
}

// AppendUnpack appends the result of [Unpack] to dst.
func AppendUnpack(dst, packed []byte, size int, reverse bool) ([]byte, error) {
	switch {
	case size == UnknownSize:
		return AppendUnpackUpTo(dst, packed, MaxUnpackedSize, reverse)
	case size < 0:
		return dst, fmt.Errorf("unpack: the size %d is negative", size)
	case size > MaxUnpackedSize:
		return dst, fmt.Errorf("unpack: %w: the size %d is above %d", ErrLimit, size, MaxUnpackedSize)
	}
	if err := checkLength(packed); err != nil {
		return dst, err
	}
	// If no memory must be allocated, and the blocks can hold so much, most of them are expanded
	// at once. Only those at the end can be at fault.
	var done progress
	out, early := dst, size <= cap(dst)-len(dst) && size/maxRun < len(packed)
	if early {
		out = extend(dst, size)
		done = expandWords(out[len(dst):], packed[lengthSize:], reverse)
	}
	held, err := measure(packed, done, size, ErrCorrupt)
	if err != nil {
		return dst, err
	}
	if held < size {
		return dst, fmt.Errorf("unpack at byte %d: %w: the blocks hold %d of %d bytes", len(packed), io.ErrUnexpectedEOF, held, size)
	}
	if !early {
		return expand(dst, packed, size, reverse), nil
	}
	expandEnd(out[len(dst):], packed[lengthSize:], done, reverse)
	return out, nil
}

// UnpackUpTo is like [Unpack] with [UnknownSize], for a result of at most limit bytes.
func UnpackUpTo(packed []byte, limit int, reverse bool) ([]byte, error) {
	return AppendUnpackUpTo(nil, packed, limit, reverse)
}

// AppendUnpackUpTo appends the result of [UnpackUpTo] to dst.
func AppendUnpackUpTo(dst, packed []byte, limit int, reverse bool) ([]byte, error) {
	if err := checkLength(packed); err != nil {
		return dst, err
	}
	size, err := measure(packed, progress{}, max(limit, 0), ErrLimit)
	if err != nil {
		return dst, err
	}
	return expand(dst, packed, size, reverse), nil
}

func checkLength(packed []byte) error {
	if len(packed) < lengthSize {
		return fmt.Errorf("unpack at byte 0: %w: need a %d-byte length, have %d", io.ErrUnexpectedEOF, lengthSize, len(packed))
	}
	if stated, have := uint64(binary.LittleEndian.Uint32(packed)), uint64(len(packed)-lengthSize); stated != have {
		return fmt.Errorf("unpack at byte 0: %w", lengthMismatch(stated, have))
	}
	return nil
}

// measure checks the blocks after done and returns how many bytes all hold, leaving out zeros of the last
// group that fall past limit. Anything else past limit gives an error that wraps tooLong.
func measure(packed []byte, done progress, limit int, tooLong error) (int, error) {
	room := limit - done.written
	for i := lengthSize + done.read; i < len(packed); {
		control := packed[i]
		needed, spans, literals := int(control), int(control), 0
		if control >= groupFlag {
			mask := control - groupFlag
			needed, spans, literals = bits.Len8(mask), groupSize, bits.OnesCount8(mask)
		}
		if room == 0 || needed > room {
			return 0, fmt.Errorf("unpack at byte %d: %w: the blocks hold more than %d bytes", i, tooLong, limit)
		}
		if have := len(packed) - i - 1; have < literals {
			return 0, fmt.Errorf("unpack at byte %d: %w: the group needs %d bytes, has %d", i, io.ErrUnexpectedEOF, literals, have)
		}
		room -= min(spans, room)
		i += 1 + literals
	}
	return limit - room, nil
}

// lengthMismatch describes a length field that disagrees with the bytes after it.
func lengthMismatch(stated, have uint64) error {
	cause := ErrCorrupt
	if stated > have {
		cause = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("%w: the length says %d bytes, but %d follow", cause, stated, have)
}

// expand appends the size bytes of packed data that measure has accepted.
func expand(dst, packed []byte, size int, reverse bool) []byte {
	dst = extend(dst, size)
	out, blocks := dst[len(dst)-size:], packed[lengthSize:]
	expandEnd(out, blocks, expandWords(out, blocks, reverse), reverse)
	return dst
}

// expandWords expands blocks into out, which holds zeros, for as long as whole words can be read
// and written. Such blocks need no check.
func expandWords(out, blocks []byte, reverse bool) progress {
	done := expandStart(out, blocks, reverse)
	at, i := done.written, done.read
	for i < len(blocks)-8 && at <= len(out)-8 {
		word := binary.LittleEndian.Uint64(blocks[i:])
		control := uint8(word)
		if control >= groupFlag {
			binary.LittleEndian.PutUint64(out[at:], scatter(word>>8, control-groupFlag, reverse))
			at, i = at+groupSize, i+bits.OnesCount8(control)
			continue
		}
		if at+int(control) > len(out) {
			break
		}
		at, i = at+int(control), i+1
	}
	return progress{at, i}
}

// expandEnd expands the blocks after done, which measure has accepted.
func expandEnd(out, blocks []byte, done progress, reverse bool) {
	for at, i := done.written, done.read; i < len(blocks); {
		control := blocks[i]
		if control < groupFlag {
			at, i = at+int(control), i+1
			continue
		}
		var group [8]byte
		binary.LittleEndian.PutUint64(group[:], scatter(loadWord(blocks[i+1:]), control-groupFlag, reverse))
		at, i = at+copy(out[at:], group[:groupSize]), i+bits.OnesCount8(control)
	}
}

// extend appends n zeros to data. Unlike append with make, it allocates nothing
// in builds that are instrumented or not optimized.
func extend(data []byte, n int) []byte {
	if cap(data)-len(data) < n {
		return append(data, make([]byte, n)...)
	}
	data = data[:len(data)+n]
	clear(data[len(data)-n:])
	return data
}
