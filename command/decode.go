package command

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

func newDecodeCommand(t *tool) *cobra.Command {
	var flags packetFlags
	var filter filterFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "decode [flags] [HEX... | FILE | -]",
		Short: "Show the fields of packets in hex, a dump, a log or a capture",
		Long: `Decode prints the offset, bytes, name and value of each field.

The input is hex, raw bytes, a hex dump, a packet log or a pcap file, and is
recognised by itself. Without --struct, each packet's opcode picks its struct.`,
		Example: `  packetstruct decode --struct GuildInfo 01 03 00 4f 61 6b
  packetstruct decode -d structs/ --struct WS_HearChat --client 1096 dump.txt
  packetstruct decode -d structs/ --opcodes world.sql collector.log
  packetstruct decode --protocol uo --json session.pcapng
  packetstruct decode --protocol uo --filter 'serial == 0x40000001' razor.log`,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flags.start(cmd, args, openInput)
			if err != nil {
				return err
			}
			// No progress line is needed while packets scroll by on the terminal.
			s.hasProgress = s.hasProgress && !isTerminal(cmd.OutOrStdout())
			err = s.decode(asJSON, &filter)
			if err == nil {
				s.sumUpWarnings()
			}
			return s.finish(err)
		},
	}
	flags.register(cmd, t)
	flags.registerInput(cmd)
	filter.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each packet")
	return cmd
}

// registerInput adds the flags that say what the input is.
func (p *packetFlags) registerInput(cmd *cobra.Command) {
	p.registerOpcodes(cmd)
	cmd.Flags().BoolVar(&p.options.Raw, "raw", false, "the input is the packet's own bytes, whatever it looks like")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if p.options.Raw && len(args) > 0 && (len(args) > 1 || args[0] != "-" && !exists(args[0])) {
			return errors.New("--raw needs one FILE that exists, or standard input")
		}
		return nil
	}
}

func (s *session) decode(asJSON bool, filter *filterFlag) error {
	printed := false
	for p := range s.each() {
		p.Err = cmp.Or(p.Err, s.CheckFrameState(p))
		r := s.Decode(p)
		if p.InLog() && errors.Is(r.Err, workbench.ErrNeedDirection) {
			r.Err = fmt.Errorf("%w; the log does not tell, so add --direction", r.Err)
		} else if err := needs(r.Err); err != nil {
			return withProtocolHint(err, p)
		}
		s.advise(r)
		if !filter.passes(s, r) {
			continue
		}
		for _, read := range append([]*workbench.Report{r}, r.Parts...) {
			if read.Definition != nil {
				s.used[*read.Definition] = true
			}
		}
		switch {
		case r.Values == nil && r.Err != nil && !p.InLog() && (p.Err == nil || len(p.Data) == 0):
			// There is nothing to show but the message.
		case asJSON:
			if err := s.printRecord(r); err != nil {
				return err
			}
		default:
			if printed {
				fmt.Fprintln(s.out)
			}
			printed = true
			table{s.out, s.painter}.report(r)
		}
		if item := s.SkippedItem(r); item != nil {
			s.say("%swarning: %s at byte %d is an item that was skipped; if it has bytes there, all that follows it is misread", s.placeOf(p), item.Field, item.Offset)
		}
		if r.Outcome() == workbench.Failed {
			s.fail(r)
		}
	}
	filter.sumUp(s)
	return nil
}
