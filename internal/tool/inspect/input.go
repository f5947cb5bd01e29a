package inspect

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	maxInputs  = 4       // that are kept, so that a few tabs can be open
	maxPackets = 500_000 // of one input
)

// errInputGone asks the page to send its input again.
var errInputGone = errors.New("the server no longer has this input; paste or open it again")

// input is a dump, log or capture, with the packets that it was last split into.
type input struct {
	id, name string
	data     []byte

	readAs  readKey
	entries []entry
	cut     bool // there are more than maxPackets
}

// readKey is all that an input's packets depend on.
type readKey struct {
	query
	revision string
}

type entry struct {
	packet  workbench.Packet
	outcome workbench.Outcome
	guess   *choice // kept once it has been made, since every edit needs it
}

// outcomeOf returns the outcome that the page shows. A packet with no known struct has not
// failed there, because the page guesses one.
func outcomeOf(r *workbench.Report) workbench.Outcome {
	if errors.Is(r.Err, workbench.ErrNeedStruct) {
		return workbench.Raw
	}
	return r.Outcome()
}

func newInput(name string, data []byte) *input {
	return &input{id: rand.Text(), name: name, data: data}
}

// inputs holds the input of the command line, and the newest of those from the page.
type inputs struct {
	given  *input
	recent []*input
}

func (all *inputs) find(id string) (*input, error) {
	for _, in := range append(slices.Clip(all.recent), all.given) {
		if in != nil && in.id == id {
			return in, nil
		}
	}
	return nil, errInputGone
}

func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxInput))
	if err != nil {
		respond(w, nil, err)
		return
	}
	in := newInput(cmp.Or(r.URL.Query().Get("name"), "input"), data)
	s.mu.Lock()
	s.inputs.recent = append(s.inputs.recent, in)
	s.inputs.recent = slices.Delete(s.inputs.recent, 0, max(len(s.inputs.recent)-maxInputs, 0))
	s.mu.Unlock()
	respond(w, map[string]string{"input": in.id}, nil)
}

// query holds the choices of the page's toolbar, as they were typed.
type query struct {
	Input       string `json:"input"`
	Set         int    `json:"set"`
	Struct      string `json:"struct"`
	Client      string `json:"client"`
	Direction   string `json:"direction"`
	Flags       string `json:"flags"` // with commas between them
	FloatColors bool   `json:"floatColors"`
}

type startReply struct {
	Sets      []string `json:"sets"`
	Query     query    `json:"query"`
	InputName string   `json:"inputName"`
}

// start gives the page the choices of the command line.
func (s *Server) start(struct{}) (startReply, error) {
	o := s.config.Options
	reply := startReply{Query: query{Struct: o.Struct, Direction: o.Direction.String(), Flags: strings.Join(o.Flags, ", "), FloatColors: o.FloatColors}}
	if o.Client != types.Latest {
		reply.Query.Client = o.Client.String()
	}
	if in := s.inputs.given; in != nil {
		reply.Query.Input, reply.InputName = in.id, in.name
	}
	for _, set := range s.sets {
		reply.Sets = append(reply.Sets, set.Name)
	}
	return reply, nil
}

// set returns a set, which is loaded on first use.
func (s *Server) set(i int) (*watchedSet, error) {
	if i < 0 || i >= len(s.sets) {
		return nil, fmt.Errorf("there is no set of definitions numbered %d", i)
	}
	if s.sets[i].revision == "" {
		s.sets[i].refresh()
	}
	return s.sets[i], nil
}

// reading is an input under one set of choices.
type reading struct {
	*input
	set   *watchedSet
	bench *workbench.Bench
}

func (s *Server) options(q query) (o workbench.Options, err error) {
	if q.Set == 0 { // The opcode table and exclusions of the command line apply only to its own set.
		o = s.config.Options
	}
	o.Struct, o.FloatColors, o.Flags = strings.TrimSpace(q.Struct), q.FloatColors, nil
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
func (s *Server) read(q query) (*reading, error) {
	set, err := s.set(q.Set)
	if err != nil {
		return nil, err
	}
	in, err := s.inputs.find(q.Input)
	if err != nil {
		return nil, err
	}
	options, err := s.options(q)
	if err != nil {
		return nil, err
	}
	r := &reading{in, set, workbench.New(set.sb, options)}
	if key := (readKey{q, set.revision}); in.readAs != key {
		r.split()
		in.readAs = key
	}
	return r, nil
}

func (r *reading) split() {
	r.entries, r.cut = nil, false
	for p := range r.bench.Packets(r.name, bytes.NewReader(r.data)) {
		r.cut = len(r.entries) == maxPackets
		if r.cut {
			break
		}
		r.entries = append(r.entries, entry{packet: p, outcome: outcomeOf(r.bench.Decode(p))})
	}
}
