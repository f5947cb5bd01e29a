package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/inspect"
	"git.sharkk.net/eq2go/packetstruct/metadata"
)

// usualAddress is the default address. It is fixed, so that an open page finds the server
// again after a restart.
const usualAddress = "127.0.0.1:7420"

type inspectFlags struct {
	packetFlags
	address string
}

func newInspectCommand(t *tool) *cobra.Command {
	var flags inspectFlags
	cmd := &cobra.Command{
		Use:   "inspect [flags] [HEX... | FILE | -]",
		Short: "Examine packets on a local web page that follows the XML as you edit it",
		Long: `Inspect serves a page that shows bytes and fields side by side, and prints its address.
Paste or drop what decode takes. Saving a definition file updates the page.

The flags and any input are what the page starts with. It listens on loopback only,
and runs until Ctrl-C.`,
		Example: `  packetstruct inspect -d structs/ --opcodes world.sql collector.log
  packetstruct inspect --protocol uo`,
		RunE: flags.run,
	}
	flags.register(cmd, t)
	flags.registerOpcodes(cmd)
	cmd.Flags().StringVar(&flags.address, "listen", "", "the loopback `ADDRESS` (default: "+usualAddress+", or a free port if that is taken)")
	return cmd
}

func (f *inspectFlags) run(cmd *cobra.Command, args []string) error {
	config, err := f.config(cmd, args)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	listener, err := inspect.Listen(ctx, cmp.Or(f.address, usualAddress))
	if err != nil && f.address == "" {
		listener, err = inspect.Listen(ctx, "127.0.0.1:0")
	}
	if errors.Is(err, inspect.ErrAddress) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr())
	cmd.PrintErrln("Open that address in a browser. Ctrl-C stops the server.")
	return inspect.New(config).Serve(ctx, listener)
}

func (f *inspectFlags) config(cmd *cobra.Command, args []string) (config inspect.Config, err error) {
	// Faulty XML is shown on the page, but a mistyped path is reported here.
	for _, path := range f.files {
		if _, err := os.Stat(path); err != nil {
			return config, err
		}
	}
	if f.state != "" {
		if _, err := f.loadInState(f.options.Struct); errors.As(err, new(usageError)) {
			return config, err
		}
	}
	config.Sets, config.NewBuilder = f.offeredSets(), f.newBuilder
	config.Options, err = f.benchOptions()
	warnOfTable(cmd, config.Options.Opcodes)
	if err != nil || len(args) == 0 {
		return config, err
	}
	in, err := openInput(cmd, args)
	if err != nil {
		return config, err
	}
	defer in.Close()
	config.InputName = in.name
	if in.size > 0 {
		config.InputFile, _ = os.Stat(in.name) // Without it, the page is not told of changes.
	}
	config.Input, err = io.ReadAll(io.LimitReader(in, inspect.MaxInput+1))
	if len(config.Input) > inspect.MaxInput {
		err = fmt.Errorf("%s: the page takes at most %d MiB; decode and guess have no such limit", in.name, inspect.MaxInput>>20)
	}
	return config, err
}

// offeredSets returns the definitions of the flags, and then the built-in protocols.
func (f *inspectFlags) offeredSets() []inspect.Definitions {
	var names []string
	if f.protocol != "" {
		names = append(names, f.protocol)
	}
	for _, path := range f.files {
		name := filepath.Base(path)
		if slices.Contains(metadata.Protocols(), name) {
			name += "/" // The page tells sets apart by their names.
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		names = []string{metadata.TestStructs}
	}
	sets := []inspect.Definitions{{Name: strings.Join(names, " + "), Protocol: f.protocol, Sources: f.sources(), Watch: f.files}}
	for _, name := range metadata.Protocols() {
		if name != sets[0].Name {
			sets = append(sets, inspect.Definitions{Name: name, Protocol: name, Sources: []builder.Source{builder.Protocol(name)}})
		}
	}
	return sets
}
