package describe

import (
	"fmt"
	"strings"
)

// Enum is an Enum or a Flags element: names for the values of an integer.
type Enum struct {
	Name string
	// Comment is the XML comment that stands above the element or behind its start tag.
	Comment string
	// IsFlags is set if one number can have several of the names.
	IsFlags bool
	Values  []EnumValue
}

// EnumValue is one name. A number has it if number&Mask == Value.
type EnumValue struct {
	Name    string
	Comment string
	// Value is in two's complement if IsNegative is set. The Mask of an Enum's value has every bit.
	Value, Mask uint64
	IsNegative  bool
}

// Format returns the names that a number has, joined by "|", or "" if it has none. Any bits
// of a set of flags that have no name follow in hex. A negative number is in two's complement.
func (e *Enum) Format(v uint64) string {
	var names []string
	unnamed := v
	for _, value := range e.Values {
		if v&value.Mask == value.Value {
			names, unnamed = append(names, value.Name), unnamed&^value.Mask
		}
	}
	if names != nil && unnamed != 0 {
		names = append(names, fmt.Sprintf("0x%02X", unnamed))
	}
	return strings.Join(names, "|")
}

// Find returns the value that has a name, or nil.
func (e *Enum) Find(name string) *EnumValue {
	for i := range e.Values {
		if e.Values[i].Name == name {
			return &e.Values[i]
		}
	}
	return nil
}
