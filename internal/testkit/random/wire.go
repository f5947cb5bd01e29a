package random

import (
	"bytes"
	"compress/zlib"
	"math"
	"slices"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/types"
)

const oversized = 255 // Both the threshold and the marker of an oversized number.

// script lists the steps that write some bytes. They run once all values are known, because
// announcers and lengths stand in front of what they tell of.
type script []func(*wire)

func (s *script) run() []byte {
	var w wire
	for _, step := range *s {
		step(&w)
	}
	return w.data
}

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

func (w *wire) bits(n uint64, count int, lowFirst bool) {
	for i := range count {
		if w.spare == 0 {
			w.data = append(w.data, 0)
			w.spare = 8
		}
		w.spare--
		if lowFirst {
			w.data[len(w.data)-1] |= byte(n>>i&1) << (7 - w.spare)
		} else {
			w.data[len(w.data)-1] |= byte(n>>(count-1-i)&1) << w.spare
		}
	}
}

func (w *wire) varint(n uint64) {
	for ; n > 127; n /= 128 {
		w.bytes(byte(128 + n%128))
	}
	w.bytes(byte(n))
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
	case types.Color:
		w.bytes(x.Red, x.Green, x.Blue)
	}
}

func (w *wire) number(f *Field, n uint64) {
	if f.Marker > 0 {
		if n == 0 {
			return
		}
		n = f.Marker
	}
	switch {
	case f.Bits > 0:
		w.bits(n, f.Bits, f.LowBitFirst)
	case f.Codec != "":
		data, _ := digits{}.Append(nil, n) // It never fails.
		w.bytes(data...)
	case f.Form == Zigzag && int64(n) < 0:
		w.varint(2*^n + 1)
	case f.Form == Zigzag:
		w.varint(2 * n)
	case f.Form == Varint && f.Width == 4:
		w.varint(uint64(uint32(n)))
	case f.Form == Varint:
		w.varint(n)
	case f.Oversized && n < oversized:
		w.bytes(byte(n))
	case f.Oversized:
		w.bytes(oversized)
		w.integer(n, f.Width, f.Big)
	default:
		w.integer(n, f.Width, f.Big)
	}
}

// inFront writes the Prefix or the Presence of a field, in the byte order of that.
func (w *wire) inFront(f, integer *Field, n uint64) {
	if integer != nil {
		w.number(&Field{Width: integer.Width, Form: integer.Form, Order: f.Order}, n)
	}
}

// unit returns the bytes of one code unit.
func (f *Field) unit() int {
	if f.Encoding == "utf-16le" {
		return 2
	}
	return 1
}

// encode returns the bytes of text, with its NUL. Its one letter outside ASCII is я.
func (f *Field) encode(text string) (data []byte) {
	if f.Terminated == "true" {
		text += "\x00"
	}
	for _, letter := range text {
		if letter == 'я' && f.Encoding == "koi8-r" {
			letter = 0xD1
		}
		data = append(data, []byte{byte(letter), byte(letter >> 8)}[:f.unit()]...)
	}
	return data
}

// span writes the content of text, bytes, a pad or a block, and fills it up to a size.
func (w *wire) span(f *Field, content []byte, size int) {
	if f.Kind == Zlib && len(content) == 0 && !f.KeepsPrefix {
		return
	}
	w.inFront(f, f.Prefix, uint64(len(content)))
	switch {
	case f.Codec != "":
		content, _ = bytesCodecs[f.Codec].Append(nil, content) // It never fails.
	case f.Kind == Zlib && len(content) > 0:
		content = deflate(content)
	}
	w.bytes(content...)
	w.bytes(make([]byte, max(size-len(content), 0))...)
}

// deflaters holds writers, each of which takes long to make.
var deflaters = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

func deflate(content []byte) []byte {
	var stream bytes.Buffer
	z := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(z)
	z.Reset(&stream)
	_, _ = z.Write(content) // A bytes.Buffer cannot fail.
	_ = z.Close()
	return stream.Bytes()
}

// frame joins the parts of a header and the body after them, and works the length out.
func frame(header []*Field, scripts []script) []byte {
	parts := make([][]byte, len(scripts))
	for i := range scripts {
		parts[i] = scripts[i].run()
	}
	for i, f := range header {
		if f.Part == "Length" {
			from := map[string]int{"frame": 0, "rest": i + 1, "body": len(header)}[f.Counts]
			var w wire
			w.number(f, uint64(len(slices.Concat(parts[from:]...))))
			parts[i] = w.data
		}
	}
	return slices.Concat(parts...)
}
