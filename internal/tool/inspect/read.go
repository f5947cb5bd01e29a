package inspect

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxPackets is the most packets that are read of one input.
const maxPackets = 500_000

// query holds the choices of the page's toolbar, as they were typed.
type query struct {
	Input       string    `json:"input"`
	Set         setChoice `json:"set"`
	Struct      string    `json:"struct"`
	Client      string    `json:"client"`
	Direction   string    `json:"direction"`
	State       string    `json:"state,omitempty"`
	Flags       string    `json:"flags"` // with commas between them
	FloatColors bool      `json:"floatColors"`
}

// log holds the packets of an input.
type log struct {
	// The packets depend on the query and on the revision of the definitions.
	query    query
	revision string

	entries []entry
	cut     bool // there are more than maxPackets
	// found is the result of the last search, or nil.
	found *found
}

type entry struct {
	packet  workbench.Packet
	key     packetKey
	outcome workbench.Outcome
	name    string         // of the struct that it was read as, if any
	guess   *workbench.Fit // kept once it has been made, since every edit needs it
}

// reading is an input under one set of choices.
type reading struct {
	*input
	*log
	set   *watchedSet
	bench *workbench.Bench
}

// outcomeOf returns the outcome that the page shows. A packet with no known struct has not
// failed there, because the page guesses one.
func outcomeOf(r *workbench.Report) workbench.Outcome {
	if errors.Is(r.Err, workbench.ErrNeedStruct) {
		return workbench.Raw
	}
	return r.Outcome()
}

func (s *Server) options(q query, set *watchedSet) (o workbench.Options, err error) {
	if set == s.sets[0] { // The opcode table, exclusions and hook of the command line apply only to its own set.
		o = s.config.Options
	}
	o.MaxInflated = MaxInput
	o.Struct, o.FloatColors, o.Flags = strings.TrimSpace(q.Struct), q.FloatColors, nil
	o.Protocol, o.State, o.SelectInLogs = set.Protocol, q.State, true
	if err := workbench.CheckState(set.sb, o.State, o.Struct); err != nil {
		return o, err
	}
	for flag := range strings.SplitSeq(q.Flags, ",") {
		flag = strings.TrimSpace(flag)
		if flag != "" {
			o.Flags = append(o.Flags, flag)
		}
	}
	o.Client, err = types.ParseVersion(cmp.Or(strings.TrimSpace(q.Client), "latest"))
	if err != nil {
		return o, err
	}
	o.Direction, err = types.ParseDirection(cmp.Or(q.Direction, "both"))
	return o, err
}

// read splits an input into packets, unless it has just done so for the same choices.
func (s *Server) read(ctx context.Context, q query) (*reading, error) {
	set, err := s.set(q.Set)
	if err != nil {
		return nil, err
	}
	in, err := s.inputs.find(q.Input)
	if err != nil {
		return nil, err
	}
	options, err := s.options(q, set)
	if err != nil {
		return nil, err
	}
	bench := workbench.New(set.sb, options)
	if in.log == nil || in.log.query != q || in.log.revision != set.revision {
		l := &log{query: q, revision: set.revision}
		if err := s.split(ctx, in, bench, l); err != nil {
			return nil, err
		}
		in.log = l
	}
	return &reading{in, in.log, set, bench}, nil
}

// split fills a log with the packets of an input.
func (s *Server) split(ctx context.Context, in *input, bench *workbench.Bench, l *log) error {
	defer s.progress.end()
	data := bytes.NewReader(in.data)
	atPlace := map[int]int{}
	for p := range bench.Packets(in.name, data) {
		l.cut = len(l.entries) == maxPackets
		if l.cut {
			break
		}
		if err := s.progress.step(ctx, in, len(l.entries), 1-float64(data.Len())/float64(len(in.data)+1)); err != nil {
			return err
		}
		report, place := bench.Decode(p), cmp.Or(p.Number, p.Line)
		e := entry{packet: p, key: packetKey{place, atPlace[place]}, outcome: outcomeOf(report)}
		atPlace[place]++
		if report.Definition != nil {
			e.name = report.Definition.Name
		}
		l.entries = append(l.entries, e)
	}
	return nil
}
