package inspect

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// packetRequest names one packet, and how the user has changed it.
type packetRequest struct {
	query
	// Key names the packet. If it is nil, Index does.
	Key   *packetKey `json:"key"`
	Index int        `json:"index"`
	// As, if not nil, is the struct that was chosen for this packet alone.
	As *choice `json:"as"`
	// Shown, if not nil, is the definition that was guessed before the XML was saved.
	Shown *definition `json:"shown"`
	// Edited, if not nil, is hex that takes the place of the packet's bytes.
	Edited *string `json:"edited"`
}

type choice struct {
	Struct string `json:"struct"`
	// Client is nil if the packet keeps its own.
	Client *types.Version `json:"client"`
}

// chosen is the packet of a request.
type chosen struct {
	*reading
	entry *entry
	// original is the packet from the input, and current is the same with the user's edits.
	original, current workbench.Packet
	guessed           *choice
	alerts            []string
}

func (s *Server) choose(ctx context.Context, request packetRequest) (*chosen, error) {
	r, err := s.read(ctx, request.query)
	if err != nil {
		return nil, err
	}
	index := request.Index
	if request.Key != nil {
		index = r.indexOf(*request.Key)
	}
	if index < 0 || index >= len(r.entries) {
		return nil, fmt.Errorf("the input has no packet %d", index+1)
	}
	c := &chosen{reading: r, entry: &r.entries[index], original: r.entries[index].packet}
	as := request.As
	if as == nil {
		c.makeGuess(request.Shown)
		as = c.guessed
	}
	if as != nil && len(c.original.Data) > 0 {
		c.original.Structs, c.original.Note, c.original.Err = []string{as.Struct}, "", nil
		c.original.Wire, c.original.Parts = nil, nil
		if as.Client != nil {
			c.original.Client = *as.Client
		}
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

func (s *Server) packet(ctx context.Context, request packetRequest) (*view, error) {
	c, err := s.choose(ctx, request)
	if err != nil {
		return nil, err
	}
	return c.view(), nil
}
