package schema

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// printed maps conditions to the form in which they are printed.
var printed = map[string]string{
	"a":                         "a",
	"not not a":                 "a",
	"a or b and not c":          "a or (b and not c)",
	"not (a or b) and c":        "not (a or b) and c",
	"a=1":                       "a == 1",
	"not a >= -1":               "a < -1",
	"a below 0x10":              "a < 0x10",
	"not a <= true":             "a > true",
	"a & 192 != 128":            "a has 0xC0 != 128",
	"a in (1, 'x')":             "a == 1 or a == 'x'",
	"p.x == 'it''s'":            "p.x == 'it''s'",
	"`and` or `a ``b`":          "`and` or `a ``b`",
	"flag(f) and\n remaining>3": "flag(f) and remaining > 3",
	"client >= 5.0.2a":          "client >= 5.0.2a",
}

var faulty = map[string]string{
	"": "want a name at the end", "a b": `found "b"`, "a &&  b": `found "&&"`, "(a": `want ")"`, "a)": `found ")"`, "a ==": "an integer or 'text'",
	"a == b": `found "b"`, "a > 'x'": "want an integer", "a == 1.5": `found "1.5"`, "a == 'x": "never closed", "a has 0": "not 0", "a in": "an integer",
	"client": "a version", "client > x": "a version", "flag(": "a name", "1 == a": "a name", "and": "a name", "!a": "a name",
}

func parse(t *testing.T, source string) *Expr {
	t.Helper()
	e, err := ParseExpr(source)
	require.NoError(t, err, source)
	return e
}

func TestParseAndPrint(t *testing.T) {
	for source, want := range printed {
		assert.Equal(t, want, parse(t, source).String())
	}
	for source, says := range faulty {
		_, err := ParseExpr(source)
		assert.ErrorContains(t, err, says, source)
	}
	_, err := ParseExpr(strings.Repeat("(", 1<<20))
	assert.ErrorIs(t, err, buffer.ErrLimit)
}

func TestAttributeConditions(t *testing.T) {
	assert.Equal(t, "a or b", IfSet("a, b").String())
	for test, want := range map[string]string{"a": "a == 1", "a = -3": "a == -3", "a==3": "a == 3", "a=Ada": "a == 'Ada'", "a='3'": "a == '3'", "a=": "a == ''"} {
		assert.Equal(t, want, IfEquals(test).String())
	}
}

// evaluate gives the outcome of e when the field a has one value and all others another.
func evaluate(e *Expr, a, other int64) bool {
	holds := func(arg *Expr) bool { return evaluate(arg, a, other) }
	switch {
	case e.Op == And:
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !holds(arg) })
	case e.Op == Or:
		return slices.ContainsFunc(e.Args, holds)
	case e.Op == Not:
		return !holds(e.Args[0])
	case e.Name == "a":
		return e.Holds(number.Int(a))
	}
	return e.Holds(number.Int(other))
}

func TestComparisons(t *testing.T) {
	for source, want := range map[string][]int64{
		"a": {-2, -1, 1, 2}, "a == -1": {-1}, "a != 0": {-2, -1, 1, 2}, "a > 1": {2}, "a >= 1": {1, 2}, "a < -1": {-2}, "a <= -1": {-2, -1},
		"a in 0, 2": {0, 2}, "a has 1": {-1, 1}, "a has 3 == 2": {-2, 2}, "a == 'x'": nil,
	} {
		var got []int64
		for a := int64(-2); a <= 2; a++ {
			if evaluate(parse(t, source), a, 0) {
				got = append(got, a)
			}
		}
		assert.Equal(t, want, got, source)
	}
}

func TestExclusiveConditionsNeverHoldTogether(t *testing.T) {
	for _, pair := range [][2]string{{"a", "not a"}, {"a < 3", "a >= 3"}, {"a in 1, 2", "a == 3 and b"}, {"a == 'x'", "a == 'y'"}, {"flag(f)", "not flag(f)"}} {
		assert.True(t, Exclusive(parse(t, pair[0]), parse(t, pair[1])), pair)
	}

	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	test := func() string {
		return pick("", "not ") + pick("a", "a", "b", "a has 2") + pick("", pick(" == ", " != ", " > ", " <= ", " >= ")+pick("-1", "0", "1", "2"))
	}
	condition := func() *Expr { return parse(t, pick("", "not ")+"("+test()+pick("", " and "+test(), " or "+test())+")") }
	proven := 0
	for range 5000 {
		x, y := condition(), condition()
		if !Exclusive(x, y) {
			continue
		}
		proven++
		for i := range int64(49) {
			if a, b := i/7-3, i%7-3; evaluate(x, a, b) && evaluate(y, a, b) {
				t.Fatalf("%v and %v both hold for a=%d, b=%d", x, y, a, b)
			}
		}
	}
	assert.Greater(t, proven, 100)
}

func FuzzParseExpr(f *testing.F) {
	for _, seeds := range []map[string]string{printed, faulty} {
		for source := range seeds {
			f.Add(source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, err := ParseExpr(source)
		if err != nil {
			return
		}
		// Printing spells a list out, which can take it past the limit on words.
		if again, err := ParseExpr(e.String()); err != nil {
			require.ErrorIs(t, err, buffer.ErrLimit, e.String())
		} else {
			require.Equal(t, e, again, e.String())
		}
	})
}
