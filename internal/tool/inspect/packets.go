package inspect

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	pageSize   = 200 // packets of a log in one reply
	maxGuesses = 30
)

type packetsRequest struct {
	query
	// Only, unless empty, leaves out the packets with other outcomes.
	Only workbench.Outcome `json:"only"`
	Page int               `json:"page"`
}

type packetsReply struct {
	Total    int                       `json:"total"`
	Cut      bool                      `json:"cut"`
	Outcomes map[workbench.Outcome]int `json:"outcomes"`
	// Matching counts the packets that pass the filter, of which Rows is one page.
	Matching int         `json:"matching"`
	PageSize int         `json:"pageSize"`
	Rows     []packetRow `json:"rows"`
}

type packetRow struct {
	Index     int               `json:"index"`
	Place     string            `json:"place"`
	Direction string            `json:"direction"`
	Name      string            `json:"name"`
	Size      int               `json:"size"`
	Outcome   workbench.Outcome `json:"outcome"`
}

func (s *Server) packets(request packetsRequest) (*packetsReply, error) {
	r, err := s.read(request.query)
	if err != nil {
		return nil, err
	}
	reply := &packetsReply{Total: len(r.entries), Cut: r.cut, Outcomes: map[workbench.Outcome]int{}, PageSize: pageSize, Rows: []packetRow{}}
	for i := range r.entries {
		e := &r.entries[i]
		reply.Outcomes[e.outcome]++
		if request.Only != "" && e.outcome != request.Only {
			continue
		}
		if p := &e.packet; reply.Matching/pageSize == request.Page {
			name := cmp.Or(p.Opcode, p.Title)
			if def := r.bench.Decode(*p).Definition; def != nil {
				name = def.Name
			}
			reply.Rows = append(reply.Rows, packetRow{i, p.Place(), p.Direction.String(), textfile.Escape(name), len(p.Data), e.outcome})
		}
		reply.Matching++
	}
	return reply, nil
}

// packetRequest names one packet, and how the user has changed it.
type packetRequest struct {
	query
	Index int `json:"index"`
	// As, if not nil, is the struct that was chosen for this packet alone.
	As *choice `json:"as"`
	// Edited, if not nil, is hex that takes the place of the packet's bytes.
	Edited *string `json:"edited"`
}

type choice struct {
	Struct string        `json:"struct"`
	Client types.Version `json:"client"`
}

// chosen is the packet of a request.
type chosen struct {
	*reading
	// original is the packet from the input, and current is the same with the user's edits.
	original, current workbench.Packet
	guessed           *choice
}

func (s *Server) choose(request packetRequest) (*chosen, error) {
	r, err := s.read(request.query)
	if err != nil {
		return nil, err
	}
	if request.Index < 0 || request.Index >= len(r.entries) {
		return nil, fmt.Errorf("the input has no packet %d", request.Index+1)
	}
	c := &chosen{reading: r, original: r.entries[request.Index].packet}
	as := request.As
	if as == nil {
		as = r.entries[request.Index].bestGuess(r.bench)
		c.guessed = as
	}
	if as != nil && len(c.original.Data) > 0 {
		c.original.Structs, c.original.Client, c.original.Note, c.original.Err = []string{as.Struct}, as.Client, "", nil
	}
	c.current = c.original
	if request.Edited == nil {
		return c, nil
	}
	c.current.Data, err = hex.DecodeString(*request.Edited)
	if err != nil {
		return nil, errors.New("the edited bytes are not hex")
	}
	return c, nil
}

// bestGuess returns the struct that fits a packet best. It returns nil if the packet is
// faulty, or its struct is already known.
func (e *entry) bestGuess(bench *workbench.Bench) *choice {
	if p := e.packet; e.guess == nil && len(p.Structs) == 0 && len(p.Data) > 0 && p.Note == "" && p.Err == nil {
		if fits := bench.Guess(p); len(fits) > 0 {
			e.guess = &choice{fits[0].Definition.Name, fits[0].Client}
		}
	}
	return e.guess
}

func (s *Server) packet(request packetRequest) (*view, error) {
	c, err := s.choose(request)
	if err != nil {
		return nil, err
	}
	return c.view(), nil
}

type guessRow struct {
	choice
	Outcome workbench.Outcome `json:"outcome"`
	Why     string            `json:"why"`
}

// guess ranks every struct, whichever one the packet is now read as.
func (s *Server) guess(request packetRequest) ([]guessRow, error) {
	c, err := s.choose(request)
	if err != nil {
		return nil, err
	}
	p := c.current
	p.Structs, p.Client, c.bench.Struct = nil, c.entries[request.Index].packet.Client, ""
	rows := []guessRow{}
	fits := c.bench.Guess(p)
	for i, fit := range fits[:min(len(fits), maxGuesses)] {
		if i > 0 && fit.Err != nil && fit.Consumed == 0 {
			continue // It fails at the first byte.
		}
		rows = append(rows, guessRow{choice{fit.Definition.Name, fit.Client}, fit.Outcome(), textfile.Escape(fit.Why)})
	}
	return rows, nil
}
