package construct

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The attributes that several constructs, or other elements too, have.
var (
	Size      = attr.NewOfData("Size", "an array, an item and an Include stand once")
	Length    = attr.NewOfData("Length", `it needs text, bytes, pad or group; the width of a number is in its Type, such as u24, or in its Bits, and anything else can stand in a group with that Length`)
	ByteOrder = attr.NewOfData("ByteOrder", "the fields of another struct keep their own order")
	Prefix    = attr.NewOfData("Prefix", "it needs text, bytes, group, zlib, or an array with no other size; anything else can stand in a group with that Prefix")
)

// LineError is a fault of an element that stands inside the one being checked.
type LineError struct {
	Line int
	error
}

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

// readLength reads a Length, which is a number or comes from a field.
func readLength(r attr.Reader, f *schema.Field) {
	text := r.Value(Length)
	_, _, isField := schema.SplitCount(text)
	switch {
	case isField:
		f.LengthFrom = text
	case text != "" && !isNumeral(text):
		r.Refuse("bad-number", "Length=%v is not a decimal or 0x number, nor a field as in %s; any other needs a Codec", report.Quoted(text), schema.CountForms)
	default:
		n, _ := r.Integer(Length, 1, math.MaxUint16)
		f.Text.Length = uint16(n)
	}
}

func readPrefix(r attr.Reader, f *schema.Field) {
	f.Text.Prefix = buffer.PrefixOf(attr.OneOf(r, Prefix, attr.Integers, types.DataStructNone))
}

// readExtent reads what may end text or bytes.
func readExtent(r attr.Reader, f *schema.Field) {
	readLength(r, f)
	readPrefix(r, f)
	f.Codec = r.Codec(codec)
}

func prefixName(f *schema.Field) string { return attr.NameOf(attr.Integers, f.Text.Count().Type) }

func describeLength(f *schema.Field, d *details) {
	d.add(f.Text.Length > 0, "length %d", f.Text.Length)
	d.add(f.LengthFrom != "", "length %s", f.LengthFrom)
}

// HasOrder reports whether the byte order governs any of an element's own bytes.
func HasOrder(f *schema.Field) bool {
	// A colour has one too, for when it is sent as floats.
	isWide := func(t types.DataType) bool { return t.Width() > 1 && !t.IsVarint() }
	return isWide(f.Text.Count().Type) || (isWide(f.Type) || isWide(f.Type2)) && f.Bits == 0 && f.Codec == nil ||
		f.Presence != nil && isWide(f.Presence.Type)
}
