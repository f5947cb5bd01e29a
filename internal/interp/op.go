package interp

import (
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// opcode says what the inner loop does with an op.
type opcode uint8

const (
	opGeneral opcode = iota // nothing: the general code runs its step
	opEnd                   // ends the root or a block

	// A run of moves begins with one of these. A copy that is named for n bytes takes sizes
	// from n to below 2n, in two moves that may overlap.
	opSkip
	opCopy1
	opCopy2
	opCopy4
	opCopy8
	opCopy     // of 16 bytes or more
	opTemplate // writes bytes that are the same in every packet
	opBatch    // does that, and any number of small moves
	// These may follow it, and work on the bytes behind their position.
	opCopyLong  // pieces that are worth leaving the inner loop for
	opWriteText // puts ASCII text at the front of the zeros that the run has for it
	opReadText

	opWriteString // moves a count and the bytes that it counts
	opReadString
	opExpect       // passes a byte that has to be the marker
	opWriteInteger // moves an integer between two words, if it lies in an interval
	opReadInteger
	opWriteVarint // moves an integer between a word and its groups of seven bits, if it lies in an interval
	opReadVarint
	opVarintRows // moves the rows of a list, each of which is the varint of the next op
	opFloat      // moves a float between the wire and a double

	opTest     // chooses the next op, by whether an integer lies in an interval
	opTestLast // chooses it by whether the integer that was last kept is not 0
	opSet
	opReset

	opEnterSlice // begins the rows of a Go slice
	opEnterRows  // begins the rows of an instance
	opNextInGo   // ends a row that lies in Go memory alone
	opNext       // ends any other row
)

// op is one instruction of the interpreter. What the inner loop needs most comes first.
type op struct {
	code     opcode
	decoding bool
	depth    uint8 // of the row that the op runs in
	// With isMarked, an integer takes one byte if it is short, and otherwise follows the marker.
	// With inDouble, memory holds it as a double.
	isMarked, inDouble bool
	marker             byte
	lists              listSet
	// The op runs only if the wire has room for size bytes, and then moves on by as many.
	size int
	next *op
	address

	memory, wire, first number.Word // The last is that of a short integer.
	interval, short     number.Interval
	mask                uint64
	// otherwise follows a test that fails.
	otherwise *op
	// The op works on the wire this many bytes behind its position. Text has room bytes there, and
	// a varint at most that many. A loop whose behind is -1 takes the integer that was last kept as its count.
	behind, room int

	rows      *rowCode
	transfers []transfer
	template  []byte
	resets    []Reset

	// The rest is for the general code.
	pieces   []piece
	step     step.Step // nil for a test
	cond     *step.Expr
	name     step.Namer
	location Location
	// inner is the first op of a block's content. In a run, it begins the same steps taken one by one.
	inner *op
}

func (o *op) isMove() bool { return o.code >= opSkip && o.code <= opBatch }

// after returns the op that follows a test with an outcome.
func (o *op) after(holds bool) *op {
	if holds {
		return o.next
	}
	return o.otherwise
}
