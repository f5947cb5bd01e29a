package construct

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// maxValues is the most names in one enumeration.
const maxValues = 4096

// Names is an enumeration that is being filled.
type Names struct {
	*describe.Enum
	names  map[string]bool
	values map[[2]uint64]string // the name of each value and mask
}

// NewNames starts to fill an enumeration that has no values.
func NewNames(e *describe.Enum) Names { return Names{e, map[string]bool{}, map[[2]uint64]string{}} }

// Add adds a value, or says why it cannot. A Mask of 0 stands for the usual one.
func (n Names) Add(v describe.EnumValue) error {
	if n.IsFlags {
		v.Mask = cmp.Or(v.Mask, v.Value, math.MaxUint64) // A flag of 0 names the number that has no bit set.
	} else {
		v.Mask = math.MaxUint64
	}
	_, isNumeral := number.ParseInteger(v.Name)
	key := [2]uint64{v.Value, v.Mask}
	switch {
	case n.IsFlags && (v.IsNegative || v.Value&^v.Mask != 0):
		return errors.New("a flag cannot be negative, or have bits outside its Mask")
	case v.Name == "" || isNumeral || strings.Contains(v.Name, "|"):
		return errors.New(`a name cannot be empty or a number, or hold a "|"`)
	case n.names[v.Name]:
		return errors.New("an earlier Value has the same name")
	case n.values[key] != "":
		return fmt.Errorf("its value already has the name %v", report.Quoted(n.values[key]))
	case len(n.Values) == maxValues:
		return fmt.Errorf("the values of %v are %w of %d", report.Quoted(n.Name), buffer.ErrLimit, maxValues)
	}
	n.names[v.Name], n.values[key], n.Values = true, v.Name, append(n.Values, v)
	return nil
}
