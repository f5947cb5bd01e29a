package serve_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

type session struct{ conn *serve.Conn }

func (s *session) ping(p *uo.PingMessage) error { return serve.Send(s.conn, *p) }

func (s *session) doubleClick(*uo.DoubleClick) error {
	return serve.Compose(s.conn, func(p *uo.PlaySoundEffect) { p.SoundID = 0x4F })
}

// printer shows each frame that is sent.
type printer struct{ io.Reader }

func (printer) Write(frame []byte) (int, error) {
	fmt.Printf("sent % x\n", frame)
	return len(frame), nil
}

func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol("uo")); err != nil {
		log.Fatal(err)
	}

	mux := serve.NewMux[*session](sb, types.ToServer) // one for the server
	mux.HandleOthers(func(_ *session, f *frame.Frame) error {
		fmt.Printf("no handler for opcode 0x%02X\n", f.Opcode)
		return nil
	})
	err := errors.Join(
		serve.Handle(mux, (*session).ping),
		serve.Handle(mux, (*session).doubleClick),
		serve.CheckSend[uo.PlaySoundEffect](mux),
	)
	if err != nil {
		log.Fatal(err)
	}

	socket := printer{bytes.NewReader([]byte{1, 2, 3, 4, 0x73, 9, 0x06, 0x40, 0, 0, 1})}
	s := new(session)
	s.conn = mux.NewConn(socket, socket, types.Dotted(7, 0, 15, 1), s)
	if err := s.conn.Serve(); err != nil {
		log.Print(err)
	}
	// Output:
	// no handler for opcode 0x00
	// sent 73 09
	// sent 54 01 00 4f 00 00 00 00 00 00 00 00
}
