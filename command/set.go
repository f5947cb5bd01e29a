package command

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// setFlags are the flags that choose the definitions, and the client that they are read for.
type setFlags struct {
	tool     *tool
	files    []string
	protocol string
	wide     bool

	client    types.Version // types.Latest unless --client is given
	direction types.Direction
	state     string
	versions  []types.Version // every client version on the command line
}

// register adds -d, --protocol and --wide-versions.
func (s *setFlags) register(cmd *cobra.Command, t *tool) {
	s.tool, s.client = t, types.Latest
	cmd.PersistentPreRun = s.warnOfWrapping
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVarP(&s.files, "definitions", "d", nil, "load an XML `FILE` or a folder; repeatable, in load order")
	s.registerProtocol(cmd)
}

// registerProtocol adds --protocol and --wide-versions, for a subcommand whose arguments are the files.
func (s *setFlags) registerProtocol(cmd *cobra.Command) {
	known := metadata.Protocols()
	cmd.Flags().Var(parsedFlag(func(name string) error {
		s.protocol = strings.ToLower(name)
		if !slices.Contains(known, s.protocol) {
			return fmt.Errorf("want one of %s%s", strings.Join(known, ", "), suggest.Hint(name, slices.Values(known)))
		}
		return nil
	}), "protocol", "load a built-in protocol first; `NAME` is one of "+strings.Join(known, ", "))
	cmd.Flags().BoolVar(&s.wide, "wide-versions", false, "do not wrap version numbers at 65,536")
}

// registerClient adds --client.
func (s *setFlags) registerClient(cmd *cobra.Command) {
	cmd.Flags().Var(parsedFlag(func(text string) (err error) {
		s.client, err = s.parseClient(text)
		return err
	}), "client", "the client's `VERSION`, such as 1096 or 7.0.15.1 (default: the newest)")
}

// parseClient reads the value of a flag that names a client.
func (s *setFlags) parseClient(text string) (types.Version, error) {
	client, err := types.ParseVersion(text)
	if err == nil && !slices.Contains(s.versions, client) {
		s.versions = append(s.versions, client)
	}
	return client, err
}

// warnOfWrapping points out each client version that stands for a much older client.
func (s *setFlags) warnOfWrapping(cmd *cobra.Command, _ []string) {
	for _, client := range s.versions {
		if !s.wide && !client.IsDotted() && client > math.MaxUint16 {
			complain(cmd.ErrOrStderr(), fmt.Errorf("client %v is above 65535, so it wraps to %d as in the emulator; --wide-versions keeps it whole", client, uint16(client)))
		}
	}
}

// registerDirection adds --direction.
func (s *setFlags) registerDirection(cmd *cobra.Command) {
	cmd.Flags().Var(parsedFlag(func(text string) (err error) {
		s.direction, err = types.ParseDirection(text)
		return err
	}), "direction", "which way the packets travel: `D` is to_server or to_client")
}

// registerState adds --state.
func (s *setFlags) registerState(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&s.state, "state", "", usage)
}

// sources returns what the flags name, in load order.
func (s *setFlags) sources() []builder.Source {
	var sources []builder.Source
	if s.protocol != "" {
		sources = append(sources, builder.Protocol(s.protocol))
	}
	for _, file := range s.files {
		sources = append(sources, builder.File(file))
	}
	if len(sources) == 0 {
		sources = append(sources, builder.FS(metadata.FS, metadata.TestStructs))
	}
	return sources
}

// newBuilder returns an empty builder with the options of the flags.
func (s *setFlags) newBuilder() *builder.StructBuilder {
	options := slices.Clip(s.tool.builderOptions)
	if s.wide {
		options = append(options, builder.WithWideVersions())
	}
	return builder.NewStructBuilder(options...)
}

// load loads the definitions. Its error is a *builder.LoadError.
func (s *setFlags) load() (*builder.StructBuilder, error) {
	sb := s.newBuilder()
	return sb, sb.Load(s.sources()...)
}

// loadInState loads the definitions, and checks that they have the state of --state, with the structs in it.
func (s *setFlags) loadInState(structs ...string) (*builder.StructBuilder, error) {
	sb, err := s.load()
	if err != nil {
		return nil, err
	}
	if err := workbench.CheckState(sb, s.state, structs...); err != nil {
		return nil, usageError{err}
	}
	return sb, nil
}

// packetFlags are setFlags and the flags that say how a packet is read or written.
type packetFlags struct {
	setFlags
	options workbench.Options
	opcodes string
}

// register adds all of setFlags, and --struct, --flag, --exclude and --float-colors.
func (p *packetFlags) register(cmd *cobra.Command, t *tool) {
	p.setFlags.register(cmd, t)
	flags := cmd.Flags()
	flags.StringVar(&p.options.Struct, "struct", "", "the struct's `NAME`")
	p.registerClient(cmd)
	p.registerDirection(cmd)
	p.registerState(cmd, "the `NAME` of the connection's state, if the protocol has States (default: the first)")
	flags.StringArrayVar(&p.options.Flags, "flag", nil, "turn on the flag `NAME` for conditions; repeatable")
	flags.StringArrayVar(&p.options.Exclude, "exclude", nil, "leave out the `FIELD`; repeatable")
	flags.BoolVar(&p.options.FloatColors, "float-colors", false, "each colour is three floats")
}

// registerOpcodes adds --opcodes, and the flags that say how the states of a connection are followed.
func (p *packetFlags) registerOpcodes(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.opcodes, "opcodes", "", "strip EverQuest II framing, unpack, and pick structs by the opcode table in `FILE`")
	cmd.Flags().BoolVar(&p.options.FromStart, "from-start", false, "with --opcodes: the input starts with its connection, though it has no login request")
	cmd.Flags().BoolVar(&p.options.KeepStates, "keep-states", false, "with --opcodes: XOR states outlive ghosts and shorter packets, as in EQ2Emulator-Rewrite")
}

// benchOptions returns the flags as options, and loads the opcode table.
func (p *packetFlags) benchOptions() (options workbench.Options, err error) {
	options = p.options
	options.Client, options.Direction, options.State = p.client, p.direction, p.state
	options.Protocol, options.StartHook = p.protocol, p.tool.startHook
	if p.opcodes != "" {
		options.Opcodes, err = eq2.LoadOpcodeTable(p.opcodes)
	}
	return options, err
}

// parsedFlag is a flag whose value is checked as the command line is read.
type parsedFlag func(string) error

func (f parsedFlag) Set(text string) error { return f(text) }
func (parsedFlag) String() string          { return "" }
func (parsedFlag) Type() string            { return "string" }
