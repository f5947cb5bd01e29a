package engine

import (
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/schema"
)

// code is a layout assembled for one direction and one kind of memory.
type code struct {
	layout *layout.Layout
	style  style
	root   *rowCode
	bodies []rowCode // by body ID
	cells  []cell    // by field ID
	header schema.Header
	opcode uint64
	// converts is set when some text is not its own wire bytes.
	converts bool
}

// rowCode is the code of one body.
type rowCode struct {
	body   *layout.Body
	ops    []op
	blank  run // repeats a fresh row
	stride [spaces]uintptr
	memory int64 // of one row
	// flatSize is the size of a row whose ops are all moves, and otherwise 0.
	flatSize int
	minBits  int64

	// stored is set when the rows have instance memory: always in an instance, and
	// beside a Go struct when that lacks room for something that has to be kept.
	stored bool
	// bound is set when the rows are Go structs, in a slice of type slice or else in
	// an array, at offset in the enclosing row.
	bound  bool
	offset uintptr
	slice  reflect.Type
	resets []reset        // to run before a Go row is decoded
	counts []derivedCount // to derive before a Go row is encoded
}

type opKind uint8

// The moves come first: they shift size bytes between the wire and a cell. A copy
// that is named for n bytes takes sizes from n to 2n, in two moves that may overlap.
const (
	opCopy1 opKind = iota
	opCopy2
	opCopy4
	opCopy8
	opCopy16
	opCopy
	opSwap2
	opSwap4
	opSwap8
	opSkip   // zeros when encoding
	lastMove = opSkip
)

const (
	opString8  opKind = lastMove + 1 + iota // opText for raw bytes behind one byte
	opString16                              // and behind two, little-endian
	opIf                                    // skip ops unless cond holds
	opJump                                  // skip ops
	opIfSwitched
	opArray
	opNumbers // convert elements between two formats
	opOversized
	opText
	opBytes
	opItem
	opBits
	opAlign
	opFloatColors
	opEquipment
	opBlock
	opConstant // check the value of a constant
	opNote     // update the state byte after reading
	opField    // run parts, or an edit in their place, and trace them
)

// op is one step of the interpreter.
type op struct {
	kind   opKind
	space  space
	size   int32 // the bytes that the interpreter checks for before the op runs
	offset uintptr
	*operands
}

// operands holds what the moves do not need.
type operands struct {
	field     *layout.Field
	cell      cell
	wire      number.Format
	text      buffer.Text
	oversized buffer.Oversized
	bit       byte // the state that opNote turns on, beside the mark
	cond      *layout.Cond
	remaining *layout.Cond // the test of the bytes left within cond
	skip      int
	absent    []reset // to run when opIf skips
	rows      *rowCode
	block     *schema.Field
	group     *layout.Group // in which a block stands
	// parts is the content of opField and opBlock, or the moves that a move was merged from.
	parts []op
}

func moveKind(size int) opKind {
	switch {
	case size == 1:
		return opCopy1
	case size < 4:
		return opCopy2
	case size < 8:
		return opCopy4
	case size <= 16:
		return opCopy8
	case size <= 32:
		return opCopy16
	}
	return opCopy
}

// merge extends the move o by next, if that goes on where o ends.
func (o *op) merge(next op) bool {
	copies := o.kind <= opCopy && next.kind <= opCopy && o.space == next.space && o.offset+uintptr(o.size) == next.offset
	if !copies && (o.kind != opSkip || next.kind != opSkip) {
		return false
	}
	if o.parts == nil {
		o.operands = &operands{field: o.field, parts: []op{*o}}
	}
	o.parts = append(o.parts, next)
	if o.size += next.size; copies {
		o.kind = moveKind(int(o.size))
	}
	return true
}
