package buffer

// A BytesCodec is a wire form that is written in Go, for a field of text or bytes or for a
// group. It is registered on a builder, and a Codec attribute names it.
//
// Its methods are called from many goroutines at once, and must neither keep nor change the
// content or the input. A panic or an impossible result becomes an error of the field.
type BytesCodec interface {
	// Append appends the wire form of some content to dst.
	Append(dst, content []byte) ([]byte, error)
	// Consume reads the wire form at the front of src, of which it uses n bytes and at least one.
	// The content may be a part of src. Content that it makes must not pass limit bytes. If src
	// ends early, the error matches [io.ErrUnexpectedEOF], and is best a [*ShortError].
	Consume(src []byte, limit int) (content []byte, n int, err error)
}

// An IntegerCodec is a [BytesCodec] for an integer field. A negative value is in two's complement.
type IntegerCodec interface {
	Append(dst []byte, v uint64) ([]byte, error)
	Consume(src []byte) (v uint64, n int, err error)
}
