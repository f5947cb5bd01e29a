package step

import "git.sharkk.net/eq2go/packetstruct/internal/compile/layout"

// Program is a layout that has been lowered for one direction.
type Program struct {
	Layout   *layout.Layout
	Decoding bool
	// Rows holds the steps of each body, by its ID.
	Rows []*Row
	// Facts holds, by field ID, what can be asked about a field outside a run.
	Facts []Facts
	// Cases holds the condition under which each case of a Switch is on the wire in its row, once
	// the optional parts around it have been given.
	Cases map[*layout.Case]*Expr
	// Sized lists, for each field that gives a length, its blocks. A field comes after those on
	// which the size of its blocks depends.
	Sized [][]Sized
	// Stores counts, for a Go struct that is read into, the steps that store something of each
	// body which the struct has no room for.
	Stores map[*layout.Body]int
}

// Facts holds the expressions by which a program decides about one field.
type Facts struct {
	// Present holds if the field is on the wire whenever its row is. That needs it to be Included.
	Present, Included *Expr
	// KeepsType holds if a field with a Type2 is to be read as its first type.
	KeepsType *Expr
	// Count gives the rows of an array that has a count, fixed or not.
	Count *Expr
	// Loop is the step of an array that can have rows.
	Loop *Loop
}

// Sized is a block whose length a field gives.
type Sized struct {
	*layout.Extent
	Block *Block
	// Present holds if the block is on the wire in its row, and Given if it holds text that is not empty.
	Present, Given *Expr
}
