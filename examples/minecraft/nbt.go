package minecraft

import (
	"encoding/binary"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// MaxDepth is how deep the lists and compounds of an NBT tag may nest. The outermost counts as 1.
const MaxDepth = 512

// NBT is the codec for one NBT tag. Nothing on the wire gives the size of a tag, so the codec walks it
// to find its end. The field holds the tag's bytes as they are, from its type byte on.
//
// The walk takes time in proportion to those bytes, and allocates nothing.
type NBT struct{}

// Append writes content that is exactly one tag. For no content it writes the tag that means "none".
func (c NBT) Append(dst, content []byte) ([]byte, error) {
	if len(content) == 0 {
		return append(dst, tagEnd), nil
	}
	_, n, err := c.Consume(content, 0)
	if err != nil {
		return dst, err
	}
	if n < len(content) {
		return dst, fmt.Errorf("%w: the NBT tag ends after %d of %d bytes", buffer.ErrMalformed, n, len(content))
	}
	return append(dst, content...), nil
}

// Consume returns the tag at the front of src. It makes no content, so it has no use for the limit.
func (NBT) Consume(src []byte, _ int) (content []byte, n int, err error) {
	w := walker{src: src}
	if _, err := w.tag(0); err != nil {
		return nil, 0, err
	}
	return src[:w.at], w.at, nil
}

// The types of tag.
const (
	tagEnd = iota
	tagByte
	tagShort
	tagInt
	tagLong
	tagFloat
	tagDouble
	tagByteArray
	tagString
	tagList
	tagCompound
	tagIntArray
	tagLongArray
)

// leastSize holds the fewest bytes that a payload of each type takes. A number always takes that many.
var leastSize = [...]uint64{
	tagByte: 1, tagShort: 2, tagInt: 4, tagLong: 8, tagFloat: 4, tagDouble: 8,
	tagByteArray: 4, tagString: 2, tagList: 5, tagCompound: 1, tagIntArray: 4, tagLongArray: 4,
}

// walker moves over a tag. In its methods, depth is the number of lists and compounds around the place.
type walker struct {
	src []byte
	at  int
}

// need checks that n more bytes are there.
func (w *walker) need(n uint64) error {
	if n > uint64(len(w.src)-w.at) {
		return &buffer.ShortError{Need: uint64(w.at) + n, Have: len(w.src)}
	}
	return nil
}

func (w *walker) take(n uint64) ([]byte, error) {
	if err := w.need(n); err != nil {
		return nil, err
	}
	start := w.at
	w.at += int(n)
	return w.src[start:w.at], nil
}

func (w *walker) tagType() (byte, error) {
	b, err := w.take(1)
	if err != nil {
		return 0, err
	}
	if b[0] > tagLongArray {
		return 0, fmt.Errorf("%w: byte %d of the NBT has the unknown type %d", buffer.ErrMalformed, w.at-1, b[0])
	}
	return b[0], nil
}

// tag passes a type and, unless that is tagEnd, a name and a payload.
func (w *walker) tag(depth int) (isEnd bool, err error) {
	t, err := w.tagType()
	if err != nil || t == tagEnd {
		return true, err
	}
	if err := w.payload(tagString, depth); err != nil {
		return true, err
	}
	return false, w.payload(t, depth)
}

func (w *walker) payload(t byte, depth int) error {
	if depth == MaxDepth && (t == tagList || t == tagCompound) {
		return fmt.Errorf("%w: NBT nests more than %d deep", buffer.ErrLimit, MaxDepth)
	}
	switch t {
	case tagByteArray:
		return w.elements(tagByte, depth)
	case tagIntArray:
		return w.elements(tagInt, depth)
	case tagLongArray:
		return w.elements(tagLong, depth)
	case tagList:
		element, err := w.tagType()
		if err != nil {
			return err
		}
		return w.elements(element, depth+1)
	case tagCompound:
		for {
			isEnd, err := w.tag(depth + 1)
			if isEnd || err != nil {
				return err
			}
		}
	}
	b, err := w.take(leastSize[t])
	if err == nil && t == tagString {
		_, err = w.take(uint64(binary.BigEndian.Uint16(b)))
	}
	return err
}

// elements passes a count, and that many payloads of one type.
func (w *walker) elements(t byte, depth int) error {
	b, err := w.take(4)
	if err != nil {
		return err
	}
	count := int32(binary.BigEndian.Uint32(b))
	if count < 0 || count > 0 && t == tagEnd {
		return fmt.Errorf("%w: byte %d of the NBT counts %d elements of type %d", buffer.ErrMalformed, w.at-4, count, t)
	}
	size := uint64(count) * leastSize[t]
	if t <= tagDouble {
		_, err = w.take(size)
		return err
	}
	err = w.need(size)
	for ; count > 0 && err == nil; count-- {
		err = w.payload(t, depth)
	}
	return err
}
