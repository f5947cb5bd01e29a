package types

import (
	"fmt"
	"strings"
)

// Direction says which way a packet travels.
type Direction uint8

// The directions. The zero value stands for a packet that travels either way, or
// one whose direction is not known.
const (
	Both Direction = iota
	ToServer
	ToClient
)

var directionNames = [...]string{Both: "both", ToServer: "to_server", ToClient: "to_client"}

// ParseDirection reads "to_server", "to_client" or "both", in any letter case.
func ParseDirection(s string) (Direction, error) {
	for d, name := range directionNames {
		if strings.EqualFold(s, name) {
			return Direction(d), nil
		}
	}
	return Both, fmt.Errorf("%q is not a direction: want to_server, to_client or both", s)
}

// String gives the form that [ParseDirection] reads.
func (d Direction) String() string {
	if int(d) < len(directionNames) {
		return directionNames[d]
	}
	return fmt.Sprintf("Direction(%d)", uint8(d))
}

// Matches reports whether d and other are the same direction, or either of them is [Both].
func (d Direction) Matches(other Direction) bool {
	return d == other || d == Both || other == Both
}
