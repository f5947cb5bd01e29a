package inspect

import (
	"cmp"
	"context"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/search"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// pageSize is how many packets of a log one reply lists.
const pageSize = 200

type packetsRequest struct {
	query
	// Filter is a search, in the form that [search.Parse] reads.
	Filter string `json:"filter"`
	// Only, unless empty, leaves out the packets with other outcomes.
	Only workbench.Outcome `json:"only"`
	Page int               `json:"page"`
	// Selected is the packet that the page shows, or wants to.
	Selected packetKey `json:"selected"`
}

type packetsReply struct {
	Total int  `json:"total"`
	Cut   bool `json:"cut"`
	// Outcomes counts the packets that the search has found.
	Outcomes map[workbench.Outcome]int `json:"outcomes"`
	// Matching counts the packets that also pass Only, of which Rows is one page.
	Matching int         `json:"matching"`
	PageSize int         `json:"pageSize"`
	Rows     []packetRow `json:"rows"`
	// Advice says what is wrong with the filter, if anything.
	Advice string `json:"advice,omitempty"`

	// Selected is the packet nearest to that of the request, and Position its place among
	// the matching ones, or -1.
	Selected packetKey `json:"selected"`
	Position int       `json:"position"`

	Capture bool `json:"capture,omitempty"`
	// Protocol names a built-in protocol that would suit the log better than the definitions do.
	Protocol string `json:"protocol,omitempty"`
}

type packetRow struct {
	Index     int               `json:"index"`
	Key       packetKey         `json:"key"`
	Place     string            `json:"place"`
	Direction string            `json:"direction"`
	Name      string            `json:"name"`
	Size      int               `json:"size"`
	Outcome   workbench.Outcome `json:"outcome"`
}

func (s *Server) packets(ctx context.Context, request packetsRequest) (*packetsReply, error) {
	r, err := s.read(ctx, request.query)
	if err != nil {
		return nil, err
	}
	if r.found == nil || r.found.filter != request.Filter {
		r.found, err = s.search(ctx, r, request.Filter)
		if err != nil {
			return nil, err
		}
	}
	reply := &packetsReply{
		Total: len(r.entries), Cut: r.cut, Outcomes: map[workbench.Outcome]int{}, PageSize: pageSize, Rows: []packetRow{},
		Advice: r.found.advice, Position: -1, Protocol: r.betterProtocol(),
	}
	selected := r.indexOf(request.Selected)
	if len(r.entries) > 0 {
		reply.Selected, reply.Capture = r.entries[selected].key, r.entries[selected].packet.Number > 0
	}
	for _, i := range r.found.indexes {
		e := &r.entries[i]
		reply.Outcomes[e.outcome]++
		if request.Only != "" && e.outcome != request.Only {
			continue
		}
		if i == selected {
			reply.Position = reply.Matching
		}
		if p := &e.packet; reply.Matching/pageSize == request.Page {
			name := textfile.Escape(cmp.Or(e.name, p.Opcode, p.Title))
			reply.Rows = append(reply.Rows, packetRow{i, e.key, p.Place(), p.Direction.String(), name, len(p.Data), e.outcome})
		}
		reply.Matching++
	}
	return reply, nil
}

// betterProtocol returns the protocol that a log is plainly of, if the definitions have a
// struct for hardly any of its packets.
func (r *reading) betterProtocol() (protocol string) {
	fitting := 0
	for i := range r.entries {
		protocol = cmp.Or(protocol, r.entries[i].packet.Protocol)
		if r.entries[i].outcome == workbench.Exact {
			fitting++
		}
	}
	if 4*fitting > len(r.entries) || r.bench.Speaks(protocol) {
		return ""
	}
	return protocol
}

// found is the result of a search.
type found struct {
	filter  string
	indexes []int
	advice  string
}

// search finds the packets of a log that match a filter. A faulty filter finds none. It
// is no error, because the page searches while the user types.
func (s *Server) search(ctx context.Context, r *reading, text string) (*found, error) {
	defer s.progress.end()
	result := &found{filter: text}
	filter, err := search.Parse(text)
	if err != nil {
		result.advice = textfile.Escape(err.Error())
		return result, nil
	}
	for i := range r.entries {
		if err := s.progress.step(ctx, r.input, i, float64(i)/float64(len(r.entries))); err != nil {
			return nil, err
		}
		if filter.IsEmpty() || filter.Matches(r.entries[i].decode(r.bench)) {
			result.indexes = append(result.indexes, i)
		}
	}
	result.advice = textfile.Escape(filter.Advice())
	return result, nil
}

// decode decodes a packet again, without choosing among its structs a second time.
func (e *entry) decode(bench *workbench.Bench) *workbench.Report {
	p := e.packet
	if len(p.Structs) > 1 && e.name != "" {
		p.Structs = []string{e.name}
	}
	return bench.Decode(p)
}
