// Package workbench extracts packets from dumps, logs and captures, decodes them into
// reports that show every byte, and guesses which struct they are. The command and
// its web page both present what it finds.
package workbench

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// These errors mean that an option is missing, and not that the input is faulty.
var (
	ErrNeedStruct    = errors.New("nothing tells which struct this is")
	ErrNeedDirection = errors.New("the direction is not known")
	ErrNeedClient    = errors.New("the client version is not known")
	ErrNeedProtocol  = errors.New("the definitions have no opcodes to cut its streams by")
)

// Options say how packets are read. They are the command's flags.
type Options struct {
	// Protocol names the built-in protocol that the definitions start with, if any.
	Protocol string
	// Struct, unless empty, is the struct of every packet. In a capture it instead selects the
	// packets of that struct, and with SelectInLogs also in a log whose packets have opcodes.
	Struct       string
	SelectInLogs bool
	// Client is types.Latest if it is not known. It is then learnt from the traffic.
	Client types.Version
	// Direction applies to packets whose input states none.
	Direction types.Direction
	// State is the state in which a connection starts, and empty for the protocol's first.
	// It must pass [CheckState].
	State string
	// StartHook, unless nil, is called at the start of each connection. It may return nil.
	StartHook func(*Link) Hook

	Flags       []string
	Exclude     []string
	FloatColors bool

	// Opcodes, unless nil, says that packets have EverQuest II framing.
	Opcodes *eq2.OpcodeTable
	// FromStart says that the input starts with its connection, though it has no login request.
	FromStart bool
	// KeepStates selects the rules of EQ2Emulator-Rewrite for the states of ghosts and count packets.
	KeepStates bool

	// Raw says that the input is the bytes themselves, whatever it looks like.
	Raw bool
	// Unsplit keeps a dump in one piece, and does not look its opcode up.
	Unsplit bool
	// MaxInflated, unless 0, is how many bytes an input in a gzip file may have.
	MaxInflated int64
}

// Bench is a set of definitions with options. It is cheap to make and safe for
// concurrent use. It must not be used while or after the builder is reloaded.
type Bench struct {
	Options
	Builder *builder.StructBuilder
	// registry is that of firstState.
	registry   *frame.Registry
	firstState State
	// variants lists the variants of every struct, by name and then oldest first.
	variants func() []describe.Variant
	// hasOpcodes reports whether any struct starts with an opcode that picks it.
	hasOpcodes func() bool
}

// New returns a bench for the definitions that sb has now.
func New(sb *builder.StructBuilder, options Options) *Bench {
	variants := sync.OnceValue(func() (all []describe.Variant) {
		for _, name := range slices.Sorted(slices.Values(sb.StructNames())) {
			all = append(all, sb.Variants(name)...)
		}
		return all
	})
	hasOpcodes := sync.OnceValue(func() bool {
		return slices.ContainsFunc(variants(), func(v describe.Variant) bool { return v.Framing.HasOpcode() })
	})
	registry, _ := frame.NewRegistry(sb).InState(options.State) // After an error, it cuts no frame.
	return &Bench{Options: options, Builder: sb, registry: registry, firstState: firstState(sb, options.State), variants: variants, hasOpcodes: hasOpcodes}
}

// Instance returns a fresh packet with the flags, exclusions and colours of the options.
func (b *Bench) Instance(name string, client types.Version) (*packet.PacketStruct, error) {
	return b.InstanceFor(Packet{Client: client}, name)
}

// InstanceFor returns a fresh packet of a struct, set up to read p.
func (b *Bench) InstanceFor(p Packet, name string) (*packet.PacketStruct, error) {
	ps, err := b.Builder.GetStruct(name, p.Client)
	if err != nil {
		return nil, err
	}
	return ps, b.configure(ps, p)
}

// configure gives a packet the flags, exclusions and colours of the options, or those of the part that p is.
func (b *Bench) configure(ps *packet.PacketStruct, p Packet) error {
	if p.Part != nil && p.Part.Struct == ps.Name() {
		return p.Part.Prepare(ps)
	}
	for _, flag := range b.Flags {
		ps.AddFlag(flag)
	}
	for _, name := range b.Exclude {
		// Among many structs, an exclusion is meant for those that have the field.
		if b.Struct == "" && !ps.Has(name) {
			continue
		}
		if err := ps.Exclude(name); err != nil {
			return fmt.Errorf("cannot exclude: %w", err)
		}
	}
	if b.FloatColors {
		ps.SetFloatColors(true)
	}
	return nil
}
