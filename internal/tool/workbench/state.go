package workbench

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
)

// State is the state of the connection in which a packet was read.
type State struct {
	// Name is empty if the protocol has no states.
	Name string
	// IsAssumed is set if nothing has chosen the state, so that it is just the protocol's first.
	IsAssumed bool
}

// firstState returns the state in which connections start, given that of the options.
func firstState(sb *builder.StructBuilder, chosen string) State {
	if states := States(sb); chosen == "" && len(states) > 0 {
		return State{Name: states[0], IsAssumed: len(states) > 1}
	}
	return State{Name: chosen}
}

// allows reports whether a variant can be a frame in the state, for all that is known.
func (s State) allows(v describe.Variant) bool {
	return s.Name == "" || s.IsAssumed || v.Framing.InState(s.Name)
}

// States returns the states of the protocol in sb. Most protocols have none.
func States(sb *builder.StructBuilder) []string {
	if protocol := sb.LoadedProtocol(); protocol != nil {
		return protocol.States
	}
	return nil
}

// CheckState fails if the protocol has no such state, or if one of the structs is a frame
// only in other states. The empty state passes, and so does an unknown struct.
func CheckState(sb *builder.StructBuilder, state string, structs ...string) error {
	switch states := States(sb); {
	case state == "":
		return nil
	case len(states) == 0:
		return fmt.Errorf("unknown state %q: the definitions have no States", state)
	case !slices.Contains(states, state):
		return fmt.Errorf("unknown state %q: want one of %s%s", state, strings.Join(states, ", "), suggest.Hint(state, slices.Values(states)))
	}
	for _, name := range structs {
		variants := sb.Variants(name)
		if len(variants) > 0 && !slices.ContainsFunc(variants, func(v describe.Variant) bool { return v.Framing.InState(state) }) {
			return fmt.Errorf("%s is a frame of the state %s, not of %s", name, variants[len(variants)-1].Framing.State, state)
		}
	}
	return nil
}

// CheckFrameState fails if the whole input is one frame that has no struct in its state, but fits one of
// another. Among other frames it passes, because a packet that is not described can fit by chance.
func (b *Bench) CheckFrameState(p Packet) error {
	if !p.IsAlone || !p.Header.HasOpcode || len(p.Structs) > 0 {
		return nil
	}
	if name, _ := b.fitInOtherState(p); name == "" {
		return nil
	}
	return fmt.Errorf("%w: %s: no struct has 0x%02X in the state %s", frame.ErrState, OpcodePath, p.Header.Opcode, p.State.Name)
}

// fitInOtherState returns a struct that a frame fits exactly in a state that is not its own, and
// that state. Both are empty if there is none.
func (b *Bench) fitInOtherState(p Packet) (name, state string) {
	for _, state := range States(b.Builder) {
		if state == p.State.Name {
			continue
		}
		options := b.Options
		options.State = state
		for _, other := range New(b.Builder, options).readEachWay(p) {
			if other.Outcome() == Exact {
				return other.Definition.Name, state
			}
		}
	}
	return "", ""
}
