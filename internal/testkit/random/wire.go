package random

import (
	"bytes"
	"compress/zlib"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	opcode    = 7
	oversized = 255 // Both the threshold and the marker of an oversized number.
)

// wire writes bytes as the XML reference describes them, without the library.
type wire struct {
	data  []byte
	spare int // The unused bits of the last byte.
}

func (w *wire) bytes(data ...byte) {
	w.data = append(w.data, data...)
	w.spare = 0
}

func (w *wire) integer(n uint64, width int, big bool) {
	data := make([]byte, width)
	for i := range data {
		data[i] = byte(n >> (8 * i))
	}
	if big {
		slices.Reverse(data)
	}
	w.bytes(data...)
}

func (w *wire) bits(n uint64, count int) {
	for i := count - 1; i >= 0; i-- {
		if w.spare == 0 {
			w.data = append(w.data, 0)
			w.spare = 8
		}
		w.spare--
		w.data[len(w.data)-1] |= byte(n>>i&1) << w.spare
	}
}

func (w *wire) value(v *Value) {
	switch x := v.Data.(type) {
	case uint64:
		w.number(v.Field, x)
	case int64:
		w.number(v.Field, uint64(x))
	case float64:
		switch {
		case v.Switched:
			w.integer(uint64(int64(x)), 2, v.Big)
		case v.Width == 4:
			w.integer(uint64(math.Float32bits(float32(x))), 4, v.Big)
		default:
			w.integer(math.Float64bits(x), 8, v.Big)
		}
	case string:
		w.span(v.Field, []byte(x))
	case []byte:
		w.span(v.Field, x)
	case types.Color:
		w.bytes(x.Red, x.Green, x.Blue)
	}
}

func (w *wire) number(f *Field, n uint64) {
	switch {
	case f.Bits > 0:
		w.bits(n, f.Bits)
	case f.Oversized && n < oversized:
		w.bytes(byte(n))
	case f.Oversized:
		w.bytes(oversized)
		w.integer(n, f.Width, f.Big)
	default:
		w.integer(n, f.Width, f.Big)
	}
}

// span writes text, bytes, a pad, or the content of a group with a length.
func (w *wire) span(f *Field, data []byte) {
	w.integer(uint64(len(data)), f.Prefix, f.Big)
	w.bytes(data...)
	w.bytes(make([]byte, max(f.Length-len(data), 0))...)
	if f.Terminated {
		w.bytes(0)
	}
}

func (w *wire) zlib(f *Field, content []byte) {
	var stream bytes.Buffer
	z := zlib.NewWriter(&stream)
	_, _ = z.Write(content) // A bytes.Buffer cannot fail.
	_ = z.Close()
	w.integer(uint64(len(content)), f.Prefix, f.Big)
	w.bytes(stream.Bytes()...)
}

// frame puts the header of a definition in front of a body.
func frame(d *Definition, body []byte) []byte {
	var w wire
	if d.Framed {
		w.bytes(opcode)
	}
	if d.Sized {
		w.integer(uint64(3+len(body)), 2, d.Big)
	}
	return append(w.data, body...)
}
