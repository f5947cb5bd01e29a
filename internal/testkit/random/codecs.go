package random

import (
	"bytes"
	"encoding/binary"
	"io"
	"strconv"

	"golang.org/x/text/encoding/charmap"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
)

// Options registers the codecs and the encoding that the definitions name.
func Options() []builder.Option {
	return []builder.Option{
		builder.WithIntegerCodec("digits", digits{}),
		builder.WithBytesCodec("counted", bytesCodecs["counted"]),
		builder.WithBytesCodec("masked", bytesCodecs["masked"]),
		builder.WithEncoding("koi8-r", charmap.KOI8R),
	}
}

// digits writes an integer in base 36, and then a zero byte.
type digits struct{}

func (digits) Append(dst []byte, v uint64) ([]byte, error) {
	return append(strconv.AppendInt(dst, int64(v), 36), 0), nil
}

func (digits) Consume(src []byte) (uint64, int, error) {
	text, _, found := bytes.Cut(src, []byte{0})
	if !found {
		return 0, 0, io.ErrUnexpectedEOF
	}
	v, err := strconv.ParseInt(string(text), 36, 64)
	if err != nil {
		return 0, 0, buffer.ErrMalformed
	}
	return uint64(v), len(text) + 1, nil
}

var bytesCodecs = map[string]xor{"counted": 0, "masked": 0x55}

// xor writes a length, and then the content with some bits of each byte turned over.
// With no such bits, the content that it reads is a part of the input.
type xor byte

func (x xor) Append(dst, content []byte) ([]byte, error) {
	return x.turn(binary.BigEndian.AppendUint16(dst, uint16(len(content))), content), nil
}

func (x xor) Consume(src []byte, _ int) ([]byte, int, error) {
	n := 2
	if len(src) >= n {
		n += int(binary.BigEndian.Uint16(src))
	}
	switch {
	case n > len(src):
		return nil, 0, &buffer.ShortError{Need: uint64(n), Have: len(src)}
	case x == 0:
		return src[2:n], n, nil
	}
	return x.turn(nil, src[2:n]), n, nil
}

func (x xor) turn(dst, content []byte) []byte {
	for _, b := range content {
		dst = append(dst, b^byte(x))
	}
	return dst
}
