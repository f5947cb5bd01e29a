package command

import (
	"errors"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/search"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// filterFlag is the --filter of decode.
type filterFlag struct {
	filters []*search.Filter
	passed  bool // a packet has passed them all
}

func (f *filterFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(parsedFlag(func(text string) error {
		filter, err := search.Parse(text)
		f.filters = append(f.filters, filter)
		return err
	}), "filter", "show only packets that match `FILTER`: words, struct:, opcode:, direction:, text:, or a test as in If; repeatable")
}

// passes reports whether a packet is to be shown. A fault in the input is reported even
// if it is not, because it may hide a packet that would match.
func (f *filterFlag) passes(s *session, r *workbench.Report) bool {
	for _, filter := range f.filters {
		if !filter.Matches(r) {
			if r.Packet.Err != nil {
				s.fail(r)
			}
			return false
		}
	}
	f.passed = true
	return true
}

// sumUp points out a field that no packet had, and says so if no packet was shown.
func (f *filterFlag) sumUp(s *session) {
	for _, filter := range f.filters {
		if advice := filter.Advice(); advice != "" {
			s.say("%s", advice)
		}
	}
	switch {
	case s.packets == 0 && s.Struct != "":
		s.say("no packet has the opcode of %s", s.Struct)
	case !f.passed && len(f.filters) > 0:
		s.say("no packet matches the filter")
	}
}

// withProtocolHint replaces a request for a struct, if the log is plainly of a built-in protocol.
func withProtocolHint(err error, p workbench.Packet) error {
	if p.Protocol == "" || !errors.Is(err, workbench.ErrNeedStruct) {
		return err
	}
	return usagef("%w, but the log looks like one of a built-in protocol: give --protocol %s", workbench.ErrNeedStruct, p.Protocol)
}
