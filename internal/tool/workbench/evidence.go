package workbench

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// The score of each observation. A score of n means that the observation is roughly 2^n
// times as likely with the right struct as with a wrong one.
const (
	scoreExact     = 14
	scoreLeftOver  = -2 // times the logarithm of the bytes left
	scoreFailure   = -16
	scoreConstant  = 8 // for each byte of an opcode or a constant
	scoreText      = 6 // a string that is readable, and ends where the text does
	scoreCharacter = 1
	scoreGarbled   = -6 // for each character that no text has
	scoreFloat     = 4
	scoreOddFloat  = -8
	scoreAligned   = 1.5  // a wide integer that holds a small number
	scoreShifted   = -1.5 // one that seems to have started too early
	scoreRow       = 2    // times the logarithm of the rows of an array
	scoreField     = -0.05
)

// evidence is what the values of a decode say for and against its struct. Any bytes
// fit a struct of plain numbers that has their length; few give readable strings
// and ordinary floats.
type evidence struct {
	score             float64
	texts, garbled    int
	floats, oddFloats int
}

func (r *Report) weigh(trace []packet.Span) evidence {
	var e evidence
	rows := map[*describe.Field]int{} // the most rows that each array had
	for _, s := range trace {
		switch f := s.Field; {
		case f == nil && isConstant(s), f != nil && f.Constant:
			e.score += scoreConstant * float64(len(s.Bytes))
		case HasValue(s):
			e.field(r, s)
			if array := arrayAround(f); array != nil {
				rows[array] = max(rows[array], s.Rows[array.Depth]+1)
			}
		}
	}
	switch r.Outcome() {
	case Exact:
		e.score += scoreExact
		if len(rows) > 0 {
			e.arrays(r.Values.Layout().Fields, rows)
		}
	case Failed:
		e.score += scoreFailure
	default:
	}
	e.score += scoreLeftOver * math.Log2(1+float64(len(r.Left())))
	return e
}

// unnamedConstant matches the path of a constant with no name, which is its type in parentheses.
var unnamedConstant = regexp.MustCompile(`\((?:s?int\d+|[ui]24|u?var(?:int|long)|zigzag(?:long)?|float|double|bool|char)\)$`)

// isConstant reports whether a span of framing could have had no other value.
func isConstant(s packet.Span) bool {
	return s.Path == OpcodePath || unnamedConstant.MatchString(s.Path)
}

// arrays scores the rows of the arrays among fields. It goes in wire order, so that the
// rounding of the sum is the same on every run.
func (e *evidence) arrays(fields []*describe.Field, rows map[*describe.Field]int) {
	for _, f := range fields {
		if n := rows[f]; n > 0 {
			e.score += scoreRow * math.Log2(1+float64(n))
		}
		if f.Shares == nil {
			e.arrays(f.Fields, rows)
		}
	}
}

func (e *evidence) field(r *Report, s packet.Span) {
	e.score += scoreField
	if text, ok := r.Text(s); ok {
		e.text(text)
		return
	}
	// A zero is no evidence, because it suits every type.
	for i := range s.Field.Elements {
		switch {
		case s.Type.IsFloat():
			if x, _ := r.Values.GetFloat64(s.Handle, elementIndex(s, i)...); math.Float64bits(x) != 0 {
				e.float(x)
			}
		case s.Type.IsNumber() && !s.Type.IsVarint() && len(s.Bytes) > s.Field.Elements:
			if magnitude, _ := r.integer(s, i); magnitude != 0 {
				e.integer(magnitude, len(s.Bytes)/s.Field.Elements)
			}
		}
	}
}

func (e *evidence) text(text string) {
	good, bad := 0, 0
	for _, c := range text {
		switch {
		case c == utf8.RuneError: // perhaps a letter of a code page
			bad++
		case unicode.IsGraphic(c) || unicode.IsSpace(c):
			good++
		default:
			bad += 2
		}
	}
	switch {
	case text == "":
	case bad*4 < good:
		e.texts++
		e.score += scoreText + scoreCharacter*float64(good) + scoreGarbled*float64(bad)/2
	default:
		e.garbled++
		e.score += scoreGarbled * math.Log2(1+float64(bad))
	}
}

func (e *evidence) float(x float64) {
	if size := math.Abs(x); size >= 1e-4 && size <= 1e7 {
		e.floats++
		e.score += scoreFloat
	} else {
		e.oddFloats++
		e.score += scoreOddFloat
	}
}

func (e *evidence) integer(magnitude uint64, width int) {
	switch {
	case magnitude&0xFF == 0:
		e.score += scoreShifted
	case magnitude < 1<<(4*width):
		e.score += scoreAligned * float64(width) / 2
	}
}

// Summary says in a few words how the decode ended.
func (r *Report) Summary() string {
	switch failure := r.Failure(); {
	case failure != nil:
		return fmt.Sprintf("fails at %s, byte %d: %v", r.ShownPath(failure.Field), failure.Offset, failure.Err)
	case r.Err != nil:
		return r.Err.Error()
	case r.Outcome() == Raw:
		return r.Packet.Note
	case r.LeftInAll() > 0:
		return Count(r.LeftInAll(), "byte") + " left over"
	}
	return "fits exactly"
}

// why puts the evidence in words.
func (e *evidence) why(r *Report) string {
	var signs []string
	for _, sign := range []struct {
		n    int
		noun string
	}{{e.texts, "readable string"}, {e.floats, "ordinary float"}, {e.garbled, "garbled string"}, {e.oddFloats, "unlikely float"}} {
		if sign.n > 0 {
			signs = append(signs, Count(sign.n, sign.noun))
		}
	}
	if len(signs) == 0 {
		return r.Summary()
	}
	return r.Summary() + "; " + strings.Join(signs, ", ")
}
