// Package dump reads packets out of hex dumps and packet logs, as people paste
// and save them. It recognises the format by itself, and refuses input that can be
// read in more than one way.
//
// Input passes through four steps. It is decoded and cut into lines, which lose
// their chat prefixes, comment markers and labels. Each line is classed as a header, a
// row, the start of a C array or prose. The lines of one packet gather in a
// block. Last, the block's rows are joined and checked against their offsets and
// their header.
package dump

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// MaxPacket is the size of the largest packet that a [Reader] returns.
const MaxPacket = 16 << 20

// Format names the layout that a packet was read from.
type Format string

// The formats. Rows without a header get the format that their offsets suggest, so an
// excerpt of one log may be given the format of another that looks the same.
const (
	Collector Format = "collector" // EQ2 collector log
	Console   Format = "console"   // the EQ2 server's DumpPacket
	DumpRaw   Format = "dumpraw"   // the EQ2 server's DumpRaw
	CArray    Format = "c-array"
	RunUO     Format = "runuo"
	Razor     Format = "razor"
	ClassicUO Format = "classicuo"
	Moongate  Format = "moongate"
	Sphere    Format = "sphere"
	POL       Format = "pol"
	UOX3      Format = "uox3"
	Follow    Format = "follow" // Wireshark's Follow Stream
	XXD       Format = "xxd"
	Hexdump   Format = "hexdump" // hexdump -C
	OD        Format = "od"
	Wireshark Format = "wireshark"
	Hex       Format = "hex" // no offsets, with or without a text column
	Raw       Format = "raw" // not text at all
)

// Packet is one packet of a dump or log.
type Packet struct {
	Data      []byte // owned by the caller
	Line      int    // where the packet starts, header included, from 1
	Format    Format
	Direction types.Direction // types.Both when the input does not tell
	Title     string          // what the header or declaration calls it; may be wrong

	// Opcode is the number in the header, if HasOpcode. An Ultima Online packet
	// repeats it as its first byte; a DumpRaw body does not.
	Opcode    uint16
	HasOpcode bool

	// Framed reports that Data starts with the collector's transport framing.
	// See [Unframe].
	Framed bool

	// Opening reports that Data is the bare seed with which an Ultima Online client opens a connection.
	Opening bool

	// Stream, unless 0, numbers the followed stream of which Data is the next piece.
	// A piece may hold several frames, or part of one.
	Stream int

	// Lines lists the lines of plain hex that Data was joined from, if [Reader.KeepLines] is set.
	Lines []HexLine

	// Note, if not empty, says why there is no struct to decode: the log hides
	// the bytes, or they are a handshake, key or status block.
	Note string
}

// HexLine is a line of plain hex, with the number of its bytes.
type HexLine struct {
	Number, Size int32
	commented    bool
}

// The kinds of fault. An [Error] wraps one of them, or the input's read error.
var (
	ErrNoDump      = errors.New("no hex dump found")
	ErrSyntax      = errors.New("unreadable dump")
	ErrMissingRows = errors.New("rows are missing")
	ErrMismatch    = errors.New("the dump contradicts itself")
	ErrSwapped     = errors.New("bytes are swapped")
	ErrAmbiguous   = errors.New("ambiguous dump")
	ErrNetwork     = errors.New("the bytes start with network headers")
	ErrTooLarge    = errors.New("packet too large")
)

// Error is a fault at one line of the input.
type Error struct {
	Name string // as given to NewReader
	Line int
	Err  error
}

func (e *Error) Error() string {
	return textfile.Escape(fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err))
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// fault makes an Error of the given kind. The Reader adds the name.
func fault(line int, kind error, format string, args ...any) *Error {
	return &Error{Line: line, Err: fmt.Errorf("%w: %s", kind, fmt.Sprintf(format, args...))}
}

func tooLarge(line int) *Error {
	return fault(line, ErrTooLarge, "it would pass %d MiB; dump one packet at a time", MaxPacket>>20)
}

// excerpt quotes the start of s for a message.
func excerpt(s string) string {
	const most = 40
	if len(s) > most {
		return fmt.Sprintf("%.*q...", most, s)
	}
	return fmt.Sprintf("%q", s)
}
