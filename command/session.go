package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/survey"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// progressEvery is how often the progress line is written, and how long before the first.
const progressEvery = 250 * time.Millisecond

// session is one run of decode, encode or guess: the definitions, the input, and the
// two output streams, which it keeps in order.
type session struct {
	*workbench.Bench
	painter
	used   map[describe.Variant]bool
	in     *input
	out    *bufio.Writer
	stderr io.Writer
	failed bool
	// hints holds the advice that follows the last packet.
	hints []string
	// advisers holds those that have had nothing to say so far.
	advisers []workbench.Adviser

	// The progress line, if standard error is a terminal.
	hasProgress bool
	shown       bool
	due         time.Time
	read        int64
	packets     int
}

// start loads the definitions and opens the input. The caller must call finish.
func (p *packetFlags) start(cmd *cobra.Command, args []string, open func(*cobra.Command, []string) (*input, error)) (*session, error) {
	sb, err := p.loadInState(p.options.Struct)
	if err != nil {
		return nil, err
	}
	options, err := p.benchOptions()
	if err != nil {
		return nil, err
	}
	s := &session{
		Bench: workbench.New(sb, options), painter: painterFor(cmd.OutOrStdout()), used: map[describe.Variant]bool{},
		out: bufio.NewWriter(cmd.OutOrStdout()), stderr: cmd.ErrOrStderr(),
		hasProgress: isTerminal(cmd.ErrOrStderr()), advisers: workbench.Advisers(),
	}
	warnOfTable(cmd, options.Opcodes)
	if err := s.checkOptions(); err != nil {
		return nil, err
	}
	s.in, err = open(cmd, args)
	s.due = time.Now().Add(progressEvery)
	return s, err
}

// checkOptions finds an unknown struct before any input is read, and warns of options that do nothing.
func (s *session) checkOptions() error {
	if s.Struct == "" {
		return nil
	}
	newest, err := s.Builder.Variant(s.Struct, types.Latest)
	if err != nil {
		return err
	}
	if own := newest.Framing.Direction; !own.Matches(s.Direction) {
		s.say("%s travels %v, not %v", s.Struct, own, s.Direction)
	}
	s.checkFlags()
	return nil
}

// checkFlags warns of each flag that no version of the struct tests. It compiles the other
// versions only while a flag is missing from the client's own, and does not keep them.
func (s *session) checkFlags() {
	if len(s.Flags) == 0 {
		return
	}
	untested := slices.Clone(s.Flags)
	strike := func(l *describe.Layout) {
		untested = slices.DeleteFunc(untested, func(flag string) bool { return slices.Contains(l.Flags, flag) })
	}
	if own, err := s.Builder.Layout(s.Struct, s.Client); err == nil {
		strike(own)
	}
	var tested []string
	for _, v := range s.Builder.Variants(s.Struct) {
		if len(untested) == 0 {
			return
		}
		l := survey.Trial(s.Builder, v, false).Layout()
		strike(l)
		tested = append(tested, l.Flags...)
	}
	for _, flag := range untested {
		s.say("%s tests no flag %q%s", s.Struct, flag, suggest.Hint(flag, slices.Values(tested)))
	}
}

// sumUpWarnings prints one line if the definitions have warnings.
func (s *session) sumUpWarnings() {
	switch n, complete := survey.Warnings(s.Builder, s.used); {
	case n == 0:
	case complete:
		s.say("the definitions have %s; see 'packetstruct lint'", workbench.Count(n, "warning"))
	default:
		s.say("the definitions have at least %s; see 'packetstruct lint'", workbench.Count(n, "warning"))
	}
}

// hint keeps advice for the end of the output, where it is given once.
func (s *session) hint(advice string) {
	if advice != "" && !slices.Contains(s.hints, advice) {
		s.hints = append(s.hints, advice)
	}
}

// advise keeps the first advice of each kind.
func (s *session) advise(r *workbench.Report) {
	s.advisers = slices.DeleteFunc(s.advisers, func(adviser workbench.Adviser) bool {
		advice := adviser(s.Bench, r)
		s.hint(advice)
		return advice != ""
	})
}

// finish ends the session, and returns the subcommand's error.
func (s *session) finish(err error) error {
	_ = s.in.Close() // Closing an input cannot lose data.
	for _, advice := range s.hints {
		s.say("%s", advice)
	}
	s.clearProgress()
	switch flushErr := s.out.Flush(); {
	case err != nil:
		return err
	case flushErr != nil:
		return flushErr
	case s.failed:
		return errReported
	}
	return nil
}

// write prints data. The writer keeps any error for finish.
func (s *session) write(data []byte) { _, _ = s.out.Write(data) }

// say prints a message after all the data so far.
func (s *session) say(format string, args ...any) {
	s.clearProgress()
	_ = s.out.Flush() // The writer keeps any error for finish.
	complain(s.stderr, fmt.Errorf(format, args...))
}

// fail reports that a packet is bad, and lets the session go on.
func (s *session) fail(r *workbench.Report) {
	s.failed = true
	var inDump *dump.Error
	switch {
	case errors.Is(r.Err, dump.ErrNoDump) && !s.in.isArgs:
		s.say("%w; if these are the packet's own bytes, give --raw", r.Err)
	case errors.As(r.Err, &inDump):
		s.say("%w", r.Err)
	default:
		s.say("%s%w", s.placeOf(r.Packet), r.Err)
	}
}

// placeOf returns what a message about a packet starts with.
func (s *session) placeOf(p workbench.Packet) string {
	switch {
	case p.Line > 0:
		return fmt.Sprintf("%s:%d: ", s.in.name, p.Line)
	case p.InLog():
		return p.Place() + ": "
	}
	return ""
}

//nolint:staticcheck,revive // It stands on a line of its own, so it is a sentence.
var errAddDirection = errors.New("Add --direction to_server or --direction to_client.")

// needs returns a usage error that names the missing flag, if a flag would cure err.
// Otherwise it returns nil.
func needs(err error) error {
	switch {
	case errors.Is(err, workbench.ErrNeedStruct):
		return usagef("%w: give --struct NAME, a --protocol, or --opcodes FILE; or ask 'packetstruct guess'", err)
	case errors.Is(err, workbench.ErrNeedDirection):
		return usageError{errors.Join(err, errAddDirection)}
	case errors.Is(err, workbench.ErrNeedClient):
		return usagef("%w: give --client VERSION", err)
	case errors.Is(err, workbench.ErrNeedProtocol):
		return usagef("%w: give a --protocol", err)
	}
	return nil
}

// each streams the packets of the input, until standard output fails.
func (s *session) each() iter.Seq[workbench.Packet] {
	return func(yield func(workbench.Packet) bool) {
		for p := range s.Packets(s.in.name, s) {
			s.packets++
			s.showProgress()
			if _, err := s.out.Write(nil); err != nil || !yield(p) {
				return
			}
		}
	}
}

// Read reads the input. It may have to wait, so what has been printed goes out first.
func (s *session) Read(p []byte) (int, error) {
	_ = s.out.Flush() // The writer keeps any error for finish.
	n, err := s.in.Read(p)
	s.read += int64(n)
	return n, err
}

func (s *session) showProgress() {
	if !s.hasProgress || time.Now().Before(s.due) {
		return
	}
	s.due = time.Now().Add(progressEvery)
	s.shown = true
	share := ""
	if s.in.size > 0 {
		share = fmt.Sprintf(", %d%%", 100*s.read/s.in.size)
	}
	fmt.Fprintf(s.stderr, "\r%s%s\x1b[K", workbench.Count(s.packets, "packet"), share)
}

func (s *session) clearProgress() {
	if s.shown {
		s.shown = false
		fmt.Fprint(s.stderr, "\r\x1b[K")
	}
}
