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

	// A run of moves is one of these. A copy that is named for n bytes takes sizes from n
	// to below 2n, in two moves that may overlap.
	opCopy1
	opCopy2
	opCopy4
	opCopy8
	opCopy     // of 16 bytes or more
	opTemplate // writes bytes that are the same in every packet
	opBatch    // does that, and any number of small moves
	// It may have these beside it.
	opCopyLong  // pieces or a template that are worth leaving the inner loop for
	opWriteText // puts ASCII text at the front of the zeros that the run has for it
	opReadText

	opWriteString // moves a count and the bytes that it counts
	opReadString
	opExpect     // passes a byte that has to be the marker
	opInteger    // moves an integer between two words, if it lies in an interval
	opWriteShort // the same for an integer that takes one byte while it is small
	opReadShort
	opFloat // moves a float between the wire and a double

	opTest // jumps, depending on whether an integer lies in an interval
	opJump
	opSet
	opReset

	opEnterSlice // begins the rows of a Go slice
	opEnterRows  // begins the rows of an instance
	opNextInGo   // ends a row that lies in Go memory alone
	opNext       // ends any other row
)

// op is one instruction of the interpreter.
type op struct {
	code     opcode
	space    space
	depth    uint8 // of the row that the op runs in
	decoding bool
	// skip is how many ops a jump passes over.
	skip int32
	// The op runs only if the wire has room for size bytes, and then moves on by advance.
	size, advance int32
	offset        uintptr
	*operands
}

func (o *op) isMove() bool { return o.code >= opCopy1 && o.code <= opBatch }

// operands holds what the moves do not need.
type operands struct {
	// The inner loop loads a word from the row that lies up levels outward, or from behind
	// its position on the wire. It then checks the interval, and stores or jumps.
	from, to number.Word
	up       uint8
	behind   bool
	mask     uint64
	interval number.Interval
	// A test jumps if its outcome is jumpIf. The outcome is outside for the values in the interval.
	jumpIf, outside bool

	// With inDouble, memory holds an integer as a double. An integer that is not short takes
	// the long form, if that has a width: the marker and then a word.
	inDouble bool
	marker   byte
	long     number.Word
	short    number.Interval
	// The text of a run has its room at this offset.
	textAt, textSize int

	transfers []transfer
	lists     listSet
	template  []byte
	pieces    []piece
	rows      *rowCode
	resets    []Reset

	// The rest is for the general code.
	step     step.Step // nil for a test
	cond     *step.Expr
	name     step.Namer
	location Location
	// inner holds the content of a block, and in the first op of a run an op for each of its steps.
	inner []op
}
