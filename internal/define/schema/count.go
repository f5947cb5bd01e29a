package schema

import (
	"math"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// CountForms lists what an ArraySize or a Length can say of a field, for messages.
const CountForms = `"n", "n + 1" or "n - 1"`

// SplitCount reads the name of a field, plus or minus a constant. It gives false for any other text.
func SplitCount(text string) (name string, add int, ok bool) {
	if i := strings.LastIndexAny(text, "+-"); i > 0 {
		n, isInteger := number.ParseInteger(strings.TrimSpace(text[i+1:]))
		if isInteger && n.Bits <= math.MaxUint16 {
			add = int(n.Bits)
			if text[i] == '-' {
				add = -add
			}
			text = text[:i]
		}
	}
	e, err := ParseExpr(text)
	if err != nil || e.Op != IsSet || e.Subject != OfField || e.Mask != 0 {
		return "", 0, false
	}
	return e.Name, add, true
}
