package stream

import (
	"errors"
	"io"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type doubleClick click

func (move) StructName() string        { return "MoveRequest" }
func (ping) StructName() string        { return "PingMessage" }
func (click) StructName() string       { return "SingleClick" }
func (doubleClick) StructName() string { return "DoubleClick" }
func (status) StructName() string      { return "GetPlayerStatus" }
func (pickUp) StructName() string      { return "PickUp" }
func (drop) StructName() string        { return "DropItem" }
func (speech) StructName() string      { return "UnicodeSpeech" }

// newServedConn returns a connection whose handlers copy each packet to an inbox.
func newServedConn(sb *builder.StructBuilder, data []byte, to *inbox) (*serve.Conn, error) {
	mux := serve.NewMux[*inbox](sb, types.ToServer)
	err := errors.Join(
		serve.Handle(mux, func(in *inbox, p *move) error { in.move = *p; return nil }),
		serve.Handle(mux, func(in *inbox, p *ping) error { in.ping = *p; return nil }),
		serve.Handle(mux, func(in *inbox, p *click) error { in.single = *p; return nil }),
		serve.Handle(mux, func(in *inbox, p *doubleClick) error { in.double = click(*p); return nil }),
		serve.Handle(mux, func(in *inbox, p *status) error { in.status = *p; return nil }),
		serve.Handle(mux, func(in *inbox, p *pickUp) error { in.pickUp = *p; return nil }),
		serve.Handle(mux, func(in *inbox, p *drop) error { in.drop = *p; return nil }),
		serve.Handle(mux, func(in *inbox, p *speech) error {
			room := in.speech.Keywords[:0]
			in.speech = *p
			in.speech.Keywords = room
			in.speech.Keywords = append(in.speech.Keywords, p.Keywords...)
			return nil
		}),
	)
	conn := mux.NewConn(&endless{data: data}, io.Discard, workload.UOClient, to)
	conn.Reader().SkipOpening()
	return conn, err
}
