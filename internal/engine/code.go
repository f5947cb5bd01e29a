package engine

import (
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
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
	flat   int // see flat.go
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
	// shared is set when several arrays have these rows, each with a count of its own.
	shared bool
	// countBehind is set when the count has no cell, and is read from the input just
	// before the rows.
	countBehind bool
	// countCut is the format to which the slice's length was cut when it was written as
	// the count, so that it has yet to be checked. Its Width is 0 otherwise.
	countCut number.Format
}

// opKind says what an op does, in the general way that is right for any value.
type opKind uint8

const (
	opEnd  opKind = iota // ends every list of ops
	opCopy               // the moves shift size bytes between the wire and a cell
	opSwap
	opSkip  // zeros when encoding
	opBatch // several moves
	opIf    // skip ops unless cond holds
	opJump  // skip ops
	opArray
	opNumbers // convert elements between two formats
	opOversized
	opText
	opBytes
	opItem
	opBits
	opAlign
	opFloatColors
	opComposite
	opBlock
	opConstant // check the value of a constant
	opNote     // update the state byte after reading
	opField    // run parts, or an edit in their place, and trace them
)

// op is one step of the interpreter.
type op struct {
	kind  opKind
	quick quickKind // a short cut for the usual values; see quick.go
	space space
	depth uint8 // of the body whose row the op works on
	// size is the least that the op takes on the wire, which is checked before it runs.
	size int32
	// skip is how many ops a jump passes over. Those of an array are a copy of its
	// row's ops, for its short cut.
	skip   int
	offset uintptr
	*operands
}

// operands holds what the moves do not need.
type operands struct {
	quickOperands
	batch
	rows   *rowCode
	absent []reset // to run when opIf skips

	field     *layout.Field
	cell      cell
	wire      number.Format
	text      buffer.Text
	oversized buffer.Oversized
	bit       byte // the state that opNote turns on, beside the mark
	cond      *layout.Cond
	remaining *layout.Cond // the test of the bytes left within cond
	block     *schema.Field
	group     *layout.Group // in which a block stands
	// parts is the content of opField, opBlock and opBatch, or the moves that a move was merged from.
	parts []op
}

func (o *op) isMove() bool { return o.kind >= opCopy && o.kind <= opSkip }

// merge extends the move o by next, if that goes on where o ends.
func (o *op) merge(next op) bool {
	adjacent := o.kind == opCopy && o.space == next.space && o.offset+uintptr(o.size) == next.offset
	if o.kind != next.kind || !adjacent && o.kind != opSkip {
		return false
	}
	if o.parts == nil {
		o.operands = &operands{field: o.field, parts: []op{*o, {depth: o.depth}}}
	}
	end := len(o.parts) - 1
	o.parts = append(o.parts[:end], next, o.parts[end])
	o.size += next.size
	o.quick = quickMove(o)
	return true
}
