package step

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// Op is the kind of an expression.
type Op uint8

// The kinds of expression. A condition gives 1 if it holds, and otherwise 0.
const (
	Const  Op = iota // Number
	Load             // the first element of Ref, ANDed with Test.Mask unless that is 0, plus Add
	Behind           // the same for the integer just read, which has the format of Ref
	Last             // the same for the integer that was last read and kept
	Ones             // the number of set bits in Ref, or with Args[0] in that many rows of its list
	Choose           // Args[1] if Args[0] holds, and otherwise Args[2]
	Find             // Then for the field that Search finds, in that field's row; otherwise 0

	All       // every one of Args holds
	Any       // one of Args holds
	Not       // Args[0] does not hold
	First     // Test holds for the first element of Ref
	Some      // Test holds for any element of Ref
	NotEmpty  // Ref has text, or bytes that are not zero
	IsText    // Ref has the Text
	NotNil    // the Go pointer or slice that holds Ref, or its Substruct, is not nil
	IsOn      // State is on
	Flag      // the flag with the name Text is on
	Option    // the field of Ref has any of the options in Number, in this row
	WasSet    // the integer that was last read and kept is not 0
	MoreRows  // the array that is being written has a row after this one
	Remaining // Test holds for the number of bytes left, where Part is to be read
)

// Expr is a number or a condition.
type Expr struct {
	Op   Op
	Args []*Expr
	Ref
	Number number.Value
	Test   number.Test
	Add    int
	Text   string
	State  State
	Search *layout.Search
	Then   map[*layout.Field]*Expr
	Part   *Size

	// Cost is the number of further expressions that evaluating this one may visit.
	Cost int
	// NeedsEnd is set if the expression has a Remaining in it.
	NeedsEnd bool
}

// The two conditions whose outcome is known in advance.
var (
	True  = Number(number.Uint(1))
	False = Number(number.Uint(0))
)

// Number returns a constant.
func Number(v number.Value) *Expr { return &Expr{Op: Const, Number: v} }

// Of returns what a Load gives for the value that it has loaded.
func (e *Expr) Of(v number.Value) number.Value {
	v = e.Test.Masked(v)
	if e.Add == 0 || v.Kind == number.Unsigned && v.Bits > 1<<62 || int64(v.Bits) < -1<<62 {
		return v // Nothing that it could add would make such a count a possible one.
	}
	return number.Int(int64(v.Bits) + int64(e.Add))
}

// Truth returns True or False.
func Truth(holds bool) *Expr {
	if holds {
		return True
	}
	return False
}

func compose(op Op, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args}
	for _, arg := range args {
		e.Cost, e.NeedsEnd = min(e.Cost+1+arg.Cost, 1<<29), e.NeedsEnd || arg.NeedsEnd
	}
	return e
}

// Negate returns the opposite of a condition.
func Negate(e *Expr) *Expr {
	switch {
	case e == True || e == False:
		return Truth(e == False)
	case e.Op == Not:
		return e.Args[0]
	}
	return compose(Not, e)
}

// Join combines conditions with All or Any, and folds the constant ones.
func Join(op Op, args ...*Expr) *Expr {
	neutral := Truth(op == All)
	if slices.Contains(args, Negate(neutral)) {
		return Negate(neutral)
	}
	switch kept := slices.DeleteFunc(slices.Clone(args), func(e *Expr) bool { return e == neutral }); len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	default:
		return compose(op, kept...)
	}
}

// Either returns the expression that is then while cond holds, and otherwise the other.
func Either(cond, then, otherwise *Expr) *Expr {
	switch {
	case cond == True || then == otherwise:
		return then
	case cond == False:
		return otherwise
	}
	return compose(Choose, cond, then, otherwise)
}

// Branch appends the steps that run one of two lists, and folds a constant condition.
func Branch(steps []Step, cond *Expr, then, otherwise []Step) []Step {
	switch {
	case cond == True:
		return append(steps, then...)
	case cond == False:
		return append(steps, otherwise...)
	case len(then)+len(otherwise) == 0 && !cond.NeedsEnd:
		return steps
	}
	return append(steps, &If{cond, then, otherwise})
}
