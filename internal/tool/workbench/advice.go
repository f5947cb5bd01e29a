package workbench

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// An Adviser returns one kind of advice on how a packet could be read better, or "".
type Adviser func(*Bench, *Report) string

// Advisers lists every kind of advice.
func Advisers() []Adviser { return []Adviser{adviseCodec, adviseState, adviseFuller} }

// CodecAdvice says how to add a codec, if err is for want of one.
func CodecAdvice(err error) string {
	if !errors.Is(err, packet.ErrNoCodec) {
		return ""
	}
	return "a codec is Go code: to add it, write a main that gives builder.WithBytesCodec or builder.WithIntegerCodec " +
		"to command.Main, through command.WithBuilderOptions; see \"Your own command\" in docs/command.md"
}

func adviseCodec(_ *Bench, r *Report) string { return CodecAdvice(r.Err) }

// adviseState points out that a frame may have been read in the wrong state.
func adviseState(b *Bench, r *Report) string {
	p := r.Packet
	switch {
	case b.Struct != "", len(p.Data) == 0, r.Outcome() == Exact, errors.Is(r.Err, packet.ErrNoCodec), errors.Is(r.Err, ErrNeedDirection):
		return ""
	case !p.State.IsAssumed && p.InLog(): // In a whole connection, some frame fits another state by chance.
		return ""
	}
	states := States(b.Builder)
	if name, state := b.fitInOtherState(p); name != "" {
		return fmt.Sprintf("a frame was read in the state %s, but fits %s of the state %s; --state chooses among %s",
			p.State.Name, name, state, strings.Join(states, ", "))
	}
	if !p.State.IsAssumed {
		return ""
	}
	return fmt.Sprintf("a frame was read in the state %s; --state chooses among %s", p.State.Name, strings.Join(states, ", "))
}

// readEachWay reads the first frame of p by its opcode, in each direction that it may have.
// It returns the reports that have a struct and no fault.
func (b *Bench) readEachWay(p Packet) (reports []*Report) {
	for _, direction := range []types.Direction{types.ToServer, types.ToClient} {
		if !direction.Matches(p.Direction) {
			continue
		}
		f, _, err := b.registry.Cut(direction, p.Client, p.Data)
		if err != nil || f.Name == "" {
			continue
		}
		if r := b.Decode(Packet{Data: f.Bytes, Structs: []string{f.Name}, Client: p.Client}); r.Err == nil {
			reports = append(reports, r)
		}
	}
	return reports
}

// fullSuffix ends the name of a built-in protocol that adds structs to another.
const fullSuffix = "-full"

// fuller holds, for each built-in protocol that another adds structs to, the bench of that other one.
var fuller = map[string]func() *Bench{"uo": builtIn("uo" + fullSuffix), "moongate": builtIn("moongate" + fullSuffix)}

func builtIn(protocol string) func() *Bench {
	return sync.OnceValue(func() *Bench {
		sb := builder.NewStructBuilder()
		_ = sb.Load(builder.Protocol(protocol)) // After an error, it reads no frame.
		return New(sb, Options{})
	})
}

// adviseFuller names the built-in protocol that can read a frame which is raw here, or which has
// only the struct for all other subcommands.
func adviseFuller(b *Bench, r *Report) string {
	full := fuller[b.Protocol]
	if full == nil || b.Struct != "" || r.Definition != nil && (r.Definition.Framing.HasSubcommand || !r.Packet.Header.HasSubcommand) {
		return ""
	}
	for _, other := range full().readEachWay(r.Packet) {
		if name := other.Definition.Name; len(b.Builder.Variants(name)) == 0 {
			return fmt.Sprintf("%s has no struct for a frame that --protocol %s reads as %s", b.Protocol, b.Protocol+fullSuffix, name)
		}
	}
	return ""
}
