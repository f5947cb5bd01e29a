package step

import "git.sharkk.net/eq2go/packetstruct/internal/number"

// A rule is the pair of functions that write and read one wire form. Consume takes its value
// from the front of src, and says how many bytes it used. If src ends early, its error is a
// *buffer.ShortError. A rule keeps no state and no argument.

// IntegerRule is the wire form of an integer of whole bytes. Its type must be comparable.
type IntegerRule interface {
	Size() Size
	Append(dst []byte, v number.Value) ([]byte, error)
	Consume(src []byte) (v number.Value, n int, err error)
}

// BitRule is the wire form of a bit field. The last byte that it touched may have spare bits.
type BitRule interface {
	// LowFirst reports whether the rule fills a byte from its lowest bit.
	LowFirst() bool
	// Append first fills the spare bits of the last byte of dst.
	Append(dst []byte, spare int, bits uint64) (out []byte, spareAfter int)
	// Consume first skips some bits of the first byte of src.
	Consume(src []byte, skip int) (bits uint64, n, spare int, err error)
}

// SpanRule is the wire form of a string or of raw bytes.
type SpanRule interface {
	Size() Size
	Append(dst []byte, s string) ([]byte, error)
	// Consume returns the value as a part of src, still encoded.
	Consume(src []byte) (value []byte, n int, err error)
}

// Charset is an encoding that package buffer lacks.
type Charset interface {
	// Decode returns the text of a value that Consume has found.
	Decode(value []byte) (string, error)
}

// CallRule is the wire form of all the elements of a field together.
type CallRule interface {
	Size() Size
	Append(dst, elements []byte) ([]byte, error)
	Consume(src, elements []byte) (n int, err error)
}

// BlockRule is the wire form of the bytes around some content.
type BlockRule interface {
	Size(content Size) Size
	// Reserve returns how many bytes to leave free in front of the content.
	Reserve() int
	// Seal finishes the block that begins at dst[at] and whose content ends dst.
	Seal(dst []byte, at int) ([]byte, error)
	// Open finds the content at the front of src, and makes at most limit bytes of it.
	Open(src []byte, limit int) (Opened, error)
}

// Counted is a block rule that may be no more than a count in front of the content.
type Counted interface {
	// Count returns the format of the count, and by how much it exceeds the size of the content.
	// It gives false if the count is no unsigned word.
	Count() (format number.Format, extra int, ok bool)
}

// Opened is a block that has been found.
type Opened struct {
	// Content ends where the block does, unless it has been Made from the input in new memory.
	Content []byte
	Made    bool
	Size    int    // of the whole block on the wire
	Stated  uint64 // the number that a trace shows for the block
}

// Refusal is the rule of a field that can be neither written nor read.
type Refusal struct{ Err error }

// Size implements [CallRule].
func (Refusal) Size() Size { return Size{} }

// Append implements [CallRule].
func (r Refusal) Append(dst, _ []byte) ([]byte, error) { return dst, r.Err }

// Consume implements [CallRule].
func (r Refusal) Consume(_, _ []byte) (int, error) { return 0, r.Err }

// Scanner is a span rule that may search its input for the end of the value.
type Scanner interface {
	// Resume is for input of which the first bytes, as many as scanned, were too short. It returns
	// an offset from which Consume is too short again exactly if it is from the start.
	Resume(scanned int) int
}
