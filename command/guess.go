package command

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// defaultTop is how many fits are shown when every struct is ranked.
const defaultTop = 10

type guessFlags struct {
	packetFlags
	asJSON bool
	top    int
}

func newGuessCommand(t *tool) *cobra.Command {
	var flags guessFlags
	cmd := &cobra.Command{
		Use:   "guess [flags] [HEX... | FILE | -]",
		Short: "Rank the structs, or the versions of one, by how well they fit",
		Long: `Guess tries every struct on a packet, or with --struct every version of one, and
ranks them by length and by whether their strings and floats make sense.

For a log or a capture, it sums up which packets fit exactly, leave bytes over or fail.`,
		Example: `  packetstruct guess 01 03 00 4f 61 6b
  packetstruct guess -d structs/ --struct WS_HearChat dump.txt
  packetstruct guess -d structs/ --opcodes world.sql collector.log`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.top < 0 {
				return usagef("--top cannot be negative")
			}
			// Collect garbage less often: each collection scans all the definitions, and the
			// command ends soon.
			defer debug.SetGCPercent(debug.SetGCPercent(400))
			flags.options.Unsplit = true
			s, err := flags.start(cmd, args, openInput)
			if err != nil {
				return err
			}
			if s.Struct != "" && !cmd.Flags().Changed("top") {
				flags.top = 0
			}
			return s.finish(flags.guess(s))
		},
	}
	flags.register(cmd, t)
	flags.registerInput(cmd)
	cmd.Flags().IntVar(&flags.top, "top", defaultTop, "show the best `N` fits, or with 0 all; with --struct, all are shown")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object for each fit, or for each packet of a log")
	return cmd
}

func (f *guessFlags) guess(s *session) error {
	log := summary{session: s, asJSON: f.asJSON, byStruct: map[string]*tally{}}
	var first workbench.Packet
	for p := range s.each() {
		if err := needs(p.Err); err != nil && !errors.Is(err, workbench.ErrNeedDirection) {
			return err
		}
		if s.packets == 1 {
			first = p
			continue
		}
		if s.packets == 2 {
			log.add(first)
		}
		log.add(p)
	}
	if s.packets == 1 && first.Wire != nil && len(first.Structs) == 0 {
		log.add(first) // No one struct could be its body.
		return log.print()
	}
	if s.packets != 1 {
		return log.print()
	}
	if first.Err != nil && len(first.Data) == 0 {
		s.fail(s.Decode(first))
		return nil
	}
	return f.rank(s, first)
}

// rank prints the best fits of one packet.
func (f *guessFlags) rank(s *session, p workbench.Packet) error {
	fits := s.GuessOnce(p)
	if s.Struct == "" {
		fits = slices.DeleteFunc(fits, workbench.Fit.HasOtherOpcode)
	}
	if len(fits) == 0 {
		if err := s.Decode(p).Err; len(p.Structs) > 0 && err != nil {
			return err
		}
		return errors.New("no struct can start with these bytes")
	}
	s.hint(workbench.CodecAdvice(fits[0].Err))
	if f.asJSON {
		for _, fit := range head(fits, f.top) {
			r := fitRecord(fit)
			s.write(r.line())
		}
		return nil
	}
	w := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "score\tstruct\tversions\twhy")
	for _, group := range head(groupVersions(fits), f.top) {
		fit := group[0]
		fmt.Fprintf(w, "%5.0f\t%s\t%s\t%s\n", fit.Score, textfile.Escape(fit.Definition.Name), versionsOf(group),
			s.paint(outcomeStyles[fit.Outcome()], textfile.Escape(fit.Why)))
	}
	return w.Flush()
}

var outcomeStyles = map[workbench.Outcome]style{workbench.Exact: green, workbench.LeftOver: yellow, workbench.Failed: red}

func head[T any](list []T, n int) []T {
	if n == 0 {
		return list
	}
	return list[:min(n, len(list))]
}

// groupVersions joins the versions of a struct that the bytes cannot tell apart.
func groupVersions(fits []workbench.Fit) (groups [][]workbench.Fit) {
	for _, fit := range fits {
		if n := len(groups) - 1; n >= 0 {
			if last := groups[n][0]; last.Definition.Name == fit.Definition.Name && last.Score == fit.Score && last.Why == fit.Why {
				groups[n] = append(groups[n], fit)
				continue
			}
		}
		groups = append(groups, []workbench.Fit{fit})
	}
	return groups
}

func versionsOf(group []workbench.Fit) string {
	var versions []string
	for _, fit := range group {
		versions = append(versions, fit.Client.String())
	}
	return strings.Join(versions, ", ")
}

func fitRecord(fit workbench.Fit) (r record) {
	r.definition(fit.Report)
	if fit.Definition != nil && fit.Client != fit.Definition.Version {
		r.version("from_client", fit.Client)
	}
	r.text("outcome", string(fit.Outcome()))
	r.raw("score", strconv.FormatFloat(fit.Score, 'f', 1, 64))
	r.number("consumed", fit.Consumed)
	r.number("left", len(fit.Left()))
	r.text("why", fit.Why)
	return r
}
