package inspect

import (
	"context"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const maxGuesses = 30

// definition names one Struct element.
type definition struct {
	Struct  string `json:"struct"`
	Version string `json:"version"`
}

func choiceOf(fit workbench.Fit) *choice {
	client := fit.Client
	return &choice{fit.Definition.Name, &client}
}

// makeGuess picks the struct that fits best, unless the packet is faulty or its struct is
// known. A definition that is on show stays, however it fits now: the user is editing it,
// and must see what a slip has done.
func (c *chosen) makeGuess(shown *definition) {
	p := c.entry.packet
	if len(p.Structs) > 0 || len(p.Data) == 0 || p.Note != "" || p.Err != nil || p.Wire != nil {
		return
	}
	if c.entry.guess == nil {
		if fits := c.bench.Guess(p); len(fits) > 0 {
			c.entry.guess = &fits[0]
		}
	}
	best := c.entry.guess
	if best != nil {
		c.guessed = choiceOf(*best)
	}
	if shown == nil || best != nil && shown.is(*best) {
		return
	}
	p.Structs = []string{shown.Struct}
	own, _ := c.set.sb.Variant(shown.Struct, p.Client) // After an error it equals no variant.
	for _, fit := range c.bench.Guess(p) {
		if !shown.is(fit) || p.Client != types.Latest && *fit.Definition != own {
			continue
		}
		c.guessed = choiceOf(fit)
		if best != nil && best.Score > fit.Score {
			c.alerts = append(c.alerts, textfile.Escape(fmt.Sprintf("%s v%v now fits better; Guess lists it", best.Definition.Name, best.Client)))
		}
		return
	}
}

func (d *definition) is(fit workbench.Fit) bool {
	return fit.Definition.Name == d.Struct && fit.Definition.Version.String() == d.Version
}

type guessRow struct {
	*choice
	Outcome workbench.Outcome `json:"outcome"`
	Why     string            `json:"why"`
}

// guess ranks every struct, whichever one the packet is now read as.
func (s *Server) guess(ctx context.Context, request packetRequest) ([]guessRow, error) {
	c, err := s.choose(ctx, request)
	if err != nil {
		return nil, err
	}
	p := c.current
	p.Structs, p.Client, c.bench.Struct = nil, c.entry.packet.Client, ""
	rows := []guessRow{}
	fits := c.bench.Guess(p)
	for i, fit := range fits[:min(len(fits), maxGuesses)] {
		if i > 0 && (fit.Err != nil && fit.Consumed == 0 || fit.HasOtherOpcode()) {
			continue // It fails at its start.
		}
		rows = append(rows, guessRow{choiceOf(fit), fit.Outcome(), textfile.Escape(fit.Why)})
	}
	return rows, nil
}
