package construct

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// The attributes that several constructs, or other elements too, have.
var (
	Size      = attr.NewOfData("Size", "an array, an item and an Include stand once")
	Length    = attr.NewOfData("Length", "it needs text, bytes or pad")
	ByteOrder = attr.NewOfData("ByteOrder", "the fields of another struct keep their own order")
	prefix    = attr.NewOfData("Prefix", "it needs text, bytes, group or zlib")
)

func readSize(r attr.Reader, f *schema.Field) {
	if n, ok := r.Integer(Size, 1, schema.MaxSize); ok {
		f.Size = int(n)
	}
}

// IgnoreSize handles Size where it means nothing. Size="1" is true there, so it passes.
func IgnoreSize(r attr.Reader) {
	if n, ok := r.Integer(Size, 0, schema.MaxSize); ok && n != 1 {
		r.Ignore(Size, Size.Use()+`; ArraySize gives an array a fixed number of rows`)
	}
}

func readLength(r attr.Reader) uint16 {
	n, _ := r.Integer(Length, 1, math.MaxUint16)
	return uint16(n)
}

func readPrefix(r attr.Reader) uint8 { return uint8(attr.OneOf(r, prefix, attr.Widths, 0)) }

// HasOrder reports whether the byte order governs any of an element's own bytes.
func HasOrder(f *schema.Field) bool {
	// A colour has one too, for when it is sent as floats.
	return f.Text.Prefix > 1 || max(f.Type.Width(), f.Type2.Width()) > 1 && f.Bits == 0
}
