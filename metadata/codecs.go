package metadata

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// Codecs returns the codecs that the files of [FS] name, by those names. A builder finds them
// by itself when it loads from FS. For a copy of the files, give each to builder.WithBytesCodec.
//
// There is one: "zlib12", for the planes of Ultima Online's HouseDesign.
func Codecs() map[string]buffer.BytesCodec {
	return map[string]buffer.BytesCodec{"zlib12": zlib12{}}
}

// zlib12 is a zlib stream behind its two sizes, inflated and compressed, of 12 bits each. The
// first two bytes hold the low 8 bits of each, and the third byte the high 4 bits of each.
// Empty content has no stream.
type zlib12 struct{}

const (
	zlib12Header = 3
	zlib12Most   = 1<<12 - 1
)

func (zlib12) Append(dst, content []byte) ([]byte, error) {
	inflated := len(content)
	if inflated > zlib12Most {
		return dst, fmt.Errorf("%w: the data takes %d bytes, and at most %d fit", buffer.ErrRange, inflated, zlib12Most)
	}
	out := buffer.AppendZeros(dst, zlib12Header)
	if inflated > 0 {
		out = buffer.AppendZlib(out, content)
	}
	header := out[len(dst):]
	compressed := len(header) - zlib12Header
	if compressed > zlib12Most {
		return dst, fmt.Errorf("%w: the data takes %d bytes once compressed, and at most %d fit", buffer.ErrRange, compressed, zlib12Most)
	}
	header[0], header[1], header[2] = byte(inflated), byte(compressed), byte(inflated>>8<<4|compressed>>8)
	return out, nil
}

func (zlib12) Consume(src []byte, limit int) (content []byte, n int, err error) {
	if len(src) < zlib12Header {
		return nil, 0, &buffer.ShortError{Need: zlib12Header, Have: len(src)}
	}
	inflated := int(src[2]>>4)<<8 | int(src[0])
	compressed := int(src[2]&0x0F)<<8 | int(src[1])
	n = zlib12Header + compressed
	switch {
	case n > len(src):
		return nil, 0, &buffer.ShortError{Need: uint64(n), Have: len(src)}
	case inflated > limit:
		return nil, 0, fmt.Errorf("zlib data that states %d bytes is %w of %d", inflated, buffer.ErrLimit, limit)
	case compressed > 0:
		content, _, err = buffer.ConsumeZlib(src[zlib12Header:n], inflated)
	}
	if errors.Is(err, buffer.ErrLimit) || err == nil && len(content) != inflated {
		err = fmt.Errorf("%w: zlib data does not inflate to the %d bytes that it states", buffer.ErrMalformed, inflated)
	}
	return content, n, err
}
