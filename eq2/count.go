package eq2

import (
	"errors"
	"fmt"
	"io"

	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	countSize = 2
	rowsStart = countSize + lengthSize
)

// PackCount makes a count packet from a body that holds a 2-byte count, a 4-byte placeholder,
// rows, and tail more bytes. The count and the tail stay as they are. The rows are packed, in
// reverse order for the clients that take it, and their packed length replaces the placeholder.
//
// Unless state is nil, the rows are first encoded against it as by [XOREncode].
func PackCount(body []byte, tail int, client types.Version, state []byte) ([]byte, error) {
	return AppendPackCount(nil, body, tail, client, state)
}

// AppendPackCount appends the result of [PackCount] to dst.
func AppendPackCount(dst, body []byte, tail int, client types.Version, state []byte) ([]byte, error) {
	return appendPackCount(dst, body, tail, client, optionalState(state))
}

func appendPackCount(dst, body []byte, tail int, client types.Version, source stateSource) ([]byte, error) {
	rowsEnd, err := findTail(body, tail)
	if err != nil {
		return dst, err
	}
	rows := body[rowsStart:rowsEnd]
	state, err := source.get(len(rows))
	if err != nil {
		return dst, err
	}
	dst = append(dst, body[:countSize]...)
	if state == nil {
		dst = AppendPack(dst, rows, client, true)
	} else {
		dst = appendPackedDelta(dst, rows, state, client)
	}
	return append(dst, body[rowsEnd:]...), nil
}

// UnpackCount undoes [PackCount], and returns the body with a placeholder of zero.
//
// The size is that of all the rows together. It may be [UnknownSize] only if there is no tail,
// because the rows may then end in extra zeros, which would move the tail. To unpack such a
// packet without knowing the size, cut its tail off first.
func UnpackCount(packet []byte, size, tail int, client types.Version, state []byte) ([]byte, error) {
	return AppendUnpackCount(nil, packet, size, tail, client, state)
}

// AppendUnpackCount appends the result of [UnpackCount] to dst.
func AppendUnpackCount(dst, packet []byte, size, tail int, client types.Version, state []byte) ([]byte, error) {
	return appendUnpackCount(dst, packet, size, tail, client, optionalState(state))
}

func appendUnpackCount(dst, packet []byte, size, tail int, client types.Version, source stateSource) ([]byte, error) {
	rowsEnd, err := findTail(packet, tail)
	if err != nil {
		return dst, err
	}
	if size == UnknownSize && tail > 0 {
		return dst, errors.New("count packet: the size of the rows is needed to place the tail")
	}
	out := extend(append(dst, packet[:countSize]...), lengthSize)
	out, err = appendUnpackedDelta(out, packet[countSize:rowsEnd], size, client, source)
	if err != nil {
		return dst, fmt.Errorf("count packet: rows from byte %d: %w", countSize, err)
	}
	return append(out, packet[rowsEnd:]...), nil
}

// findTail returns where the tail of a count packet starts, packed or not.
func findTail(data []byte, tail int) (int, error) {
	if tail < 0 {
		return 0, fmt.Errorf("count packet: the tail %d is negative", tail)
	}
	if len(data)-rowsStart < tail {
		return 0, fmt.Errorf("count packet: %w: %d bytes cannot hold a count, a length and a tail of %d",
			io.ErrUnexpectedEOF, len(data), tail)
	}
	return len(data) - tail, nil
}
