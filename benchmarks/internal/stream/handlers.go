package stream

import (
	"errors"
	"io"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

// newServedConn returns a connection whose handlers copy each of the generated types to an inbox.
func newServedConn(sb *builder.StructBuilder, data []byte, to *inbox) (*serve.Conn, error) {
	mux := serve.NewMux[*inbox](sb, types.ToServer)
	err := errors.Join(
		serve.Handle(mux, func(in *inbox, p *uo.MoveRequest) error {
			in.move = move{p.Direction, p.Sequence, p.FastWalkKey}
			return nil
		}),
		serve.Handle(mux, func(in *inbox, p *uo.PingMessage) error { in.ping = ping(*p); return nil }),
		serve.Handle(mux, func(in *inbox, p *uo.SingleClick) error { in.single = click(*p); return nil }),
		serve.Handle(mux, func(in *inbox, p *uo.DoubleClick) error { in.double = click(*p); return nil }),
		serve.Handle(mux, func(in *inbox, p *uo.GetPlayerStatus) error {
			in.status = status{p.Pattern, p.RequestType, p.Serial}
			return nil
		}),
		serve.Handle(mux, func(in *inbox, p *uo.PickUp) error { in.pickUp = pickUp(*p); return nil }),
		serve.Handle(mux, func(in *inbox, p *uo.DropItem) error {
			in.drop = drop{p.Serial, p.X, p.Y, p.Z, p.GridIndex, p.ContainerSerial}
			return nil
		}),
		serve.Handle(mux, func(in *inbox, p *uo.UnicodeSpeech) error {
			in.speech = speech{p.MessageType, p.Hue, p.Font, p.Language, in.speech.Keywords[:0], p.Text}
			for _, k := range p.Keywords {
				in.speech.Keywords = append(in.speech.Keywords, keyword(k))
			}
			return nil
		}),
	)
	conn := mux.NewConn(&endless{data: data}, io.Discard, workload.UOClient, to)
	conn.Reader().SkipOpening()
	return conn, err
}
