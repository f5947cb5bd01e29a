package inspect

import (
	"context"
	"os"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

type startReply struct {
	Run       string   `json:"run"`
	Sets      []string `json:"sets"`
	Query     query    `json:"query"`
	InputName string   `json:"inputName"`
	// InputChanged is set once the file of the command line differs from what was read.
	InputChanged bool `json:"inputChanged"`
	MaxInput     int  `json:"maxInput"`
}

// start gives the page the choices of the command line. The page also polls it, to notice a restart.
func (s *Server) start(context.Context, struct{}) (startReply, error) {
	o := s.config.Options
	reply := startReply{
		Run: s.run, MaxInput: MaxInput,
		Query: query{Struct: o.Struct, State: o.State, Direction: o.Direction.String(), Flags: strings.Join(o.Flags, ", "), FloatColors: o.FloatColors},
	}
	if o.Client != types.Latest {
		reply.Query.Client = o.Client.String()
	}
	if in := s.inputs.given; in != nil {
		reply.Query.Input, reply.InputName = in.id, in.name
	}
	if then := s.config.InputFile; then != nil {
		now, err := os.Stat(s.config.InputName)
		reply.InputChanged = err != nil || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime())
	}
	for _, set := range s.config.Sets {
		reply.Sets = append(reply.Sets, set.Name)
	}
	return reply, nil
}
