package schema

import (
	"fmt"
	"regexp"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// This file gives the spelling that works, for text that stands where only a name does. Each
// piece of advice ends a message, and is empty if the text may be no more than a misspelt name.

// arithmeticAdvice is for a condition that calculates.
const arithmeticAdvice = `; a condition only compares a field with a constant, so write "n > 1" for "n - 1 > 0", and "n has 1" for a bit; anything more needs a Codec`

const operators = "+-*/%()&|^"

var integerType = regexp.MustCompile(`^([ui](8|16|24|32|64)|u?var(int|long)|zigzag(long)?)$`)

// ArraySizeAdvice is for an ArraySize that finds no field.
func ArraySizeAdvice(text string) string {
	name, _, isCount := SplitCount(text)
	switch {
	case integerType.MatchString(text):
		return fmt.Sprintf("; for a count directly in front, write Prefix=%q", text)
	case text == "remaining" || text == "end":
		return `; for rows up to the end, write Until="end"`
	case !isCount || strings.ContainsAny(name, operators):
		return "; an ArraySize is a number, " + CountForms + `, or "ones(n)"; any other count needs a Codec`
	}
	return ""
}

// ClassicCountAdvice is for an ArraySizeVariable that finds no field.
func ClassicCountAdvice(text string) string {
	_, isNumber := number.ParseInteger(text)
	_, add, _ := SplitCount(text)
	switch {
	case isNumber || add != 0 || strings.HasPrefix(text, "ones("):
		return fmt.Sprintf("; ArraySizeVariable takes only a name, so write ArraySize=%q", text)
	case strings.ContainsAny(text, operators) && !strings.Contains(text, "%i"), integerType.MatchString(text):
		return ArraySizeAdvice(text)
	}
	return ""
}

// LengthAdvice is for a Length that finds no field.
func LengthAdvice(text string) string {
	name, _, _ := SplitCount(text)
	switch {
	case integerType.MatchString(text):
		return fmt.Sprintf("; for a length directly in front, write Prefix=%q", text)
	case text == "variable" || text == "end":
		return "; with no Length, the field runs to the end"
	case strings.ContainsAny(name, operators):
		return "; a Length is a number, " + CountForms + "; any other needs a Codec"
	}
	return ""
}

// ConditionAdvice is for a name in a condition that finds no field.
func ConditionAdvice(name string) string {
	switch {
	case strings.ContainsAny(name, "<>=!"):
		return `; only If takes a comparison, as in If="n >= 1"`
	case strings.ContainsAny(name, operators):
		return arithmeticAdvice
	}
	return ""
}

// tokenAdvice is for a word of a condition that cannot stand where it does.
func tokenAdvice(token string) string {
	switch {
	case token == "&&" || token == "||" || token == "!":
		return `; the words are "and", "or" and "not"`
	case strings.ContainsAny(token[:1], "+*/%^") || token[0] == '-':
		return arithmeticAdvice
	}
	return ""
}
