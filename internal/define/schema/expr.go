package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Op is the operator of an expression.
type Op uint8

// The operators. The other comparisons are written with Not.
const (
	And Op = iota
	Or
	Not
	Flag    // the instance has the flag Name
	IsSet   // the subject is not zero or empty
	Equal   // the subject equals the literal
	AtLeast // the subject is the literal or more
	Above   // the subject is more than the literal
)

// Subject is what a comparison looks at.
type Subject uint8

// The subjects.
const (
	OfField Subject = iota
	OfClient
	OfRemaining
)

// Literal is a constant. Text is always set, so it can be compared with a string.
type Literal struct {
	Text     string
	Number   number.Value
	IsNumber bool
}

// Expr is a plain condition.
type Expr struct {
	Op      Op
	Args    []*Expr // of And, Or and Not
	Subject Subject
	Name    string
	Mask    uint64 // if not 0, the subject is ANDed with it first
	Literal Literal
}

// Negate returns the opposite of e.
func Negate(e *Expr) *Expr {
	if e.Op == Not {
		return e.Args[0]
	}
	return &Expr{Op: Not, Args: []*Expr{e}}
}

// Join combines conditions with And or Or, leaving out nil ones.
func Join(op Op, args ...*Expr) *Expr {
	args = slices.DeleteFunc(slices.Clone(args), func(e *Expr) bool { return e == nil })
	switch len(args) {
	case 0:
		return nil
	case 1:
		return args[0]
	}
	return &Expr{Op: op, Args: args}
}

// IfSet is the condition that any of the comma-separated fields is not zero or empty.
func IfSet(names string) *Expr {
	var tests []*Expr
	for name := range strings.SplitSeq(names, ",") {
		tests = append(tests, &Expr{Op: IsSet, Name: strings.TrimSpace(name)})
	}
	return Join(Or, tests...)
}

// IfEquals is the condition "name=value". A bare name compares with 1.
func IfEquals(test string) *Expr {
	name, text, found := strings.Cut(test, "=")
	if !found {
		text = "1"
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, "="))
	e := &Expr{Op: Equal, Name: strings.TrimSpace(name), Literal: Literal{Text: text}}
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '\'' || text[0] == '"') {
		e.Literal.Text = text[1 : n-1]
	} else {
		e.Literal.Number, e.Literal.IsNumber = parseConstant(text)
	}
	return e
}

func parseConstant(text string) (number.Value, bool) {
	if text == "true" || text == "false" {
		return number.Truth(text == "true"), true
	}
	return number.ParseInteger(text)
}

// Size returns the number of operators and tests in e.
func (e *Expr) Size() int {
	n := 1
	for _, arg := range e.Args {
		n += arg.Size()
	}
	return n
}

// Test returns a comparison as it applies to a number.
func (e *Expr) Test() number.Test {
	var t number.Test
	switch n := e.Literal.Number; {
	case e.Op == IsSet:
		t = number.NotZero
	case !e.Literal.IsNumber:
		t = t.Not()
	case e.Op == Equal:
		t = number.Between(n, n)
	case e.Op == AtLeast:
		t = number.Test{Low: n, HasLow: true}
	default:
		t = number.Above(n)
	}
	t.Mask = e.Mask
	return t
}

// Holds applies a comparison to a number.
func (e *Expr) Holds(v number.Value) bool {
	t := e.Test()
	return t.Holds(v)
}

func (e *Expr) appendBreaks(breaks []types.Version) []types.Version {
	for _, arg := range e.Args {
		breaks = arg.appendBreaks(breaks)
	}
	if e.Subject != OfClient {
		return breaks
	}
	v := types.Version(e.Literal.Number.Bits)
	if e.Op != Above {
		breaks = append(breaks, v)
	}
	if e.Op != AtLeast && v < math.MaxUint64 {
		breaks = append(breaks, v+1)
	}
	return breaks
}

// String gives the condition in the form that [ParseExpr] reads.
func (e *Expr) String() string {
	switch e.Op {
	case And, Or:
		parts := make([]string, len(e.Args))
		for i, arg := range e.Args {
			parts[i] = arg.operand()
		}
		return strings.Join(parts, [...]string{And: " and ", Or: " or "}[e.Op])
	case Not:
		if arg := e.Args[0]; arg.Op >= Equal {
			return arg.comparison([...]string{Equal: "!=", AtLeast: "<", Above: "<="}[arg.Op])
		}
		return "not " + e.Args[0].operand()
	case Flag:
		return "flag(" + quoteName(e.Name) + ")"
	case IsSet:
		return e.subject()
	default:
		return e.comparison([...]string{Equal: "==", AtLeast: ">=", Above: ">"}[e.Op])
	}
}

func (e *Expr) operand() string {
	if e.Op == And || e.Op == Or {
		return "(" + e.String() + ")"
	}
	return e.String()
}

func (e *Expr) subject() string {
	s := [...]string{OfField: quoteName(e.Name), OfClient: "client", OfRemaining: "remaining"}[e.Subject]
	if e.Mask != 0 {
		s += " has 0x" + strings.ToUpper(strconv.FormatUint(e.Mask, 16))
	}
	return s
}

func (e *Expr) comparison(operator string) string {
	text := e.Literal.Text
	if !e.Literal.IsNumber {
		text = "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return e.subject() + " " + operator + " " + text
}

func quoteName(name string) string {
	if isName(name) {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}
