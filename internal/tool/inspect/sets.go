package inspect

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// setChoice names a set of definitions. In JSON it is the set's name or its number. The
// page uses the name, because a restart with other flags changes the numbers.
type setChoice struct {
	name   string
	number int
}

func (c *setChoice) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.name)
	}
	return json.Unmarshal(data, &c.number)
}

func (c setChoice) MarshalJSON() ([]byte, error) { return json.Marshal(c.number) }

// set returns a set, which is loaded on first use.
func (s *Server) set(c setChoice) (*watchedSet, error) {
	i := c.number
	if c.name != "" {
		i = slices.IndexFunc(s.sets, func(set *watchedSet) bool { return set.Name == c.name })
		if i < 0 {
			return nil, fmt.Errorf("there is no set of definitions named %q", c.name)
		}
	}
	if i < 0 || i >= len(s.sets) {
		return nil, fmt.Errorf("there is no set of definitions numbered %d", i)
	}
	if s.sets[i].revision == "" {
		s.sets[i].refresh()
	}
	return s.sets[i], nil
}

type definitionsRequest struct {
	Set setChoice `json:"set"`
	// Known is the revision that the page has.
	Known string `json:"known"`
}

// definitionsReply describes a set. If the page already has its revision, it holds nothing else.
type definitionsReply struct {
	Revision string               `json:"revision"`
	Watching []string             `json:"watching,omitempty"`
	Structs  []listing.Entry      `json:"structs,omitempty"`
	States   []string             `json:"states,omitempty"`
	Faults   []diagnostic         `json:"faults,omitempty"`
	Warnings []builder.Diagnostic `json:"warnings,omitempty"`
}

// definitions is what the page polls, and the only call that looks at the XML files again.
func (s *Server) definitions(_ context.Context, r definitionsRequest) (*definitionsReply, error) {
	w, err := s.set(r.Set)
	if err != nil {
		return nil, err
	}
	w.refresh()
	if w.revision == r.Known {
		return &definitionsReply{Revision: w.revision}, nil
	}
	structs := listing.List(w.sb, listing.Filter{})
	return &definitionsReply{w.revision, w.Watch, structs, workbench.States(w.sb), w.faults, w.warnings}, nil
}
