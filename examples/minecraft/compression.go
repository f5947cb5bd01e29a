package minecraft

import (
	"errors"
	"fmt"
	"io"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// MaxLength is the greatest length that the game lets a frame state.
const MaxLength = 1<<21 - 1

var varint = buffer.Integer{Type: types.DataStructVarint}

// Compress returns the filter for the frames that follow SetCompression. A plain frame is a length
// and a packet. The filter puts a size between the two. That is 0 in front of a packet below the
// threshold, and otherwise the size of the packet, which then follows as a zlib stream.
func Compress(threshold int) frame.WriteFilter {
	return func(dst, plain []byte) ([]byte, error) {
		_, n, err := varint.Consume(plain)
		if err != nil {
			return dst, err
		}
		packet, start := plain[n:], len(dst)
		dst = append(dst, 0) // This is the place of the length.
		if len(packet) < threshold {
			dst = append(append(dst, 0), packet...)
		} else {
			dst = buffer.AppendZlib(varint.Append(dst, uint64(len(packet))), packet)
		}
		return varint.PutLength(dst, start, len(dst)-start-1)
	}
}

// Decompress returns the filter that undoes [Compress], one frame at a time. Neither the length nor
// the size of a frame may pass limit. It takes both forms at any size, so it needs no threshold.
func Decompress(limit int) frame.ReadFilter {
	return func(dst, src []byte) ([]byte, int, error) {
		length, n, err := consumeSize(src, "length", limit)
		if errors.Is(err, io.ErrUnexpectedEOF) || err == nil && len(src)-n < length {
			return dst, 0, nil
		}
		if err != nil {
			return dst, 0, err
		}
		packet, err := unwrap(src[n:n+length], limit)
		if err != nil {
			return dst, 0, err
		}
		return append(varint.Append(dst, uint64(len(packet))), packet...), n + length, nil
	}
}

// unwrap returns the packet in all that follows the length of a frame.
func unwrap(body []byte, limit int) ([]byte, error) {
	size, n, err := consumeSize(body, "size", limit)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("%w: a compressed frame ends within its size", buffer.ErrMalformed)
	}
	if err != nil || size == 0 {
		return body[n:], err
	}
	packet, used, err := buffer.ConsumeZlib(body[n:], size)
	switch {
	case err != nil:
		return nil, fmt.Errorf("a compressed frame of size %d: %w", size, err)
	case len(packet) < size:
		return nil, fmt.Errorf("%w: a compressed frame of size %d inflates to %d bytes", buffer.ErrMalformed, size, len(packet))
	case n+used < len(body):
		return nil, fmt.Errorf("%w: a compressed frame goes on after its zlib stream", buffer.ErrMalformed)
	}
	return packet, nil
}

func consumeSize(src []byte, name string, limit int) (size, n int, err error) {
	stated, n, err := varint.ConsumeLength(src)
	if err == nil && int(stated) > limit {
		err = fmt.Errorf("%w: %d is above %d", buffer.ErrLimit, stated, limit)
	}
	if err != nil {
		return 0, 0, fmt.Errorf("the %s of a compressed frame: %w", name, err)
	}
	return int(stated), n, nil
}
