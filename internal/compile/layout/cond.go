package layout

import (
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// CondOp is the kind of a condition.
type CondOp uint8

// The kinds of condition.
const (
	All       CondOp = iota // every one of Args holds
	Any                     // one of Args holds
	Not                     // Args[0] does not hold
	HasFlag                 // the instance has the Flag
	IsMarked                // Ref has the emulator's mark
	NumberIs                // the emulator's number of Ref is from Low to High
	Compare                 // Expr holds for the value of Ref
	Remaining               // Expr holds for the number of bytes left
	Announced               // the announcer of Part says that it is there
)

// Cond is a resolved condition.
type Cond struct {
	Op        CondOp
	Args      []*Cond
	Ref       *Ref
	Expr      *schema.Expr
	Flag      string
	Low, High uint64

	// When writing, no bytes are left to count. A Remaining test then comes out as
	// WhenGiven if its part has been given, and otherwise as the opposite.
	Part      *Part
	WhenGiven bool
}

// The two conditions whose outcome is known when compiling.
var (
	Always = &Cond{Op: All}
	Never  = &Cond{Op: Any}
)

// Ref is the field that a condition or an array refers to.
type Ref struct {
	// Field lies in the referring row, or in one around it.
	Field *Field
	// Search takes its place when the field depends on which rows exist.
	Search *Search
}

// Targets lists the fields that r can stand for.
func (r *Ref) Targets() []*Field {
	if r.Search != nil {
		return r.Search.Targets
	}
	return []*Field{r.Field}
}

// Find returns the first condition of a kind within c, or nil.
func (c *Cond) Find(op CondOp) *Cond {
	if c.Op == op {
		return c
	}
	for _, arg := range c.Args {
		if found := arg.Find(op); found != nil {
			return found
		}
	}
	return nil
}

// Equal reports whether two conditions of one body are the same test.
func (c *Cond) Equal(other *Cond) bool {
	return c == other || c.Op == other.Op && c.Part == nil && c.Flag == other.Flag && c.Low == other.Low && c.High == other.High &&
		(c.Ref == nil || *c.Ref == *other.Ref) && reflect.DeepEqual(c.Expr, other.Expr) && slices.EqualFunc(c.Args, other.Args, (*Cond).Equal)
}

// Constant returns Always or Never.
func Constant(holds bool) *Cond {
	if holds {
		return Always
	}
	return Never
}

// Canonical maps a copy of Always or Never to the original.
func Canonical(c *Cond) *Cond {
	if c.Op <= Any && len(c.Args) == 0 {
		return Constant(c.Op == All)
	}
	return c
}

// Negate returns the opposite of c.
func Negate(c *Cond) *Cond {
	switch {
	case c == Always || c == Never:
		return Constant(c == Never)
	case c.Op == Not:
		return c.Args[0]
	}
	return &Cond{Op: Not, Args: []*Cond{c}}
}

// Combine joins conditions with All or Any, and folds the constant ones.
func Combine(op CondOp, args ...*Cond) *Cond {
	neutral := Constant(op == All)
	var kept []*Cond
	for _, arg := range args {
		if arg == Negate(neutral) {
			return arg
		}
		if arg != neutral {
			kept = append(kept, arg)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return &Cond{Op: op, Args: kept}
}

// NoteRead records that something at the place of the field with an ID looks at the targets of r.
func (r *Ref) NoteRead(id int) {
	for _, f := range r.Targets() {
		if r.Search == nil {
			f.Early = f.Early || f.ID >= id
			continue
		}
		for ; f != nil; f = f.Body.Array {
			f.Early = true
		}
	}
}

// Test makes a condition at the place of the field with an ID that reads r.
func (r *Ref) Test(id int, c Cond) *Cond {
	r.NoteRead(id)
	for _, f := range r.Targets() {
		f.Tested, f.MarkTested = true, f.MarkTested || c.Op == IsMarked
	}
	c.Ref = r
	return &c
}
