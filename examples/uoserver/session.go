package main

import (
	"errors"
	"io"
	"log"
	"net"
	"time"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const writeTimeout = 10 * time.Second

// oldClient is the version that is assumed until a client states its own. Only old clients state it late.
var oldClient = types.Dotted(5, 0, 9, 1)

type stage int

const (
	connected stage = iota
	choosingServer
	choosingCharacter
	playing
)

// session is one connection.
type session struct {
	*server
	socket net.Conn
	conn   *serve.Conn
	stage  stage
	name   string
	player uo.DrawPlayer
}

// newMux registers the handlers. A client sends much else, which a server need not answer.
func newMux(sb *builder.StructBuilder) (*serve.Mux[*session], error) {
	mux := serve.NewMux[*session](sb, types.ToServer)
	return mux, errors.Join(
		serve.Handle(mux, (*session).clientVersion),
		serve.Handle(mux, (*session).ping),
		serve.Handle(mux, at(connected, (*session).bareSeed)),
		serve.Handle(mux, at(connected, (*session).loginSeed)),
		serve.Handle(mux, at(connected, (*session).accountLogin)),
		serve.Handle(mux, at(connected, (*session).gameLogin)),
		serve.Handle(mux, at(choosingServer, (*session).serverSelect)),
		serve.Handle(mux, at(choosingCharacter, func(c *session, p *uo.LoginCharacter) error { return c.enter(p.Name) })),
		serve.Handle(mux, at(choosingCharacter, func(c *session, p *uo.CharacterCreation) error { return c.enter(p.Name) })),
		serve.Handle(mux, at(playing, (*session).move)),
		serve.Handle(mux, at(playing, (*session).resync)),
		serve.Handle(mux, at(playing, (*session).speak)),
		serve.Handle(mux, at(playing, (*session).status)),
	)
}

// at makes a packet a violation at every stage but one.
func at[T serve.Message](allowed stage, handle func(*session, *T) error) func(*session, *T) error {
	return func(c *session, p *T) error {
		if c.stage != allowed {
			return c.conn.Reject(errors.New((*p).StructName() + " is out of turn"))
		}
		return handle(c, p)
	}
}

func (s *server) run(socket net.Conn) {
	out := outbox.New(func(data []byte) error {
		_ = socket.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := socket.Write(data)
		return err
	}, func() { socket.Close() })
	defer out.Close()
	c := &session{server: s, socket: socket}
	c.conn = s.mux.NewConn(socket, out, oldClient, c)
	defer c.leave()
	_ = socket.SetReadDeadline(time.Now().Add(s.patience))
	for {
		err := c.conn.ServeNext()
		if err != nil && !errors.Is(err, io.EOF) {
			log.Printf("%v: %v", socket.RemoteAddr(), err)
		}
		if err != nil && !errors.Is(err, frame.ErrViolation) {
			return
		}
		if c.stage >= choosingCharacter {
			_ = socket.SetReadDeadline(time.Now().Add(s.patience))
		}
	}
}

func (c *session) ping(p *uo.PingMessage) error { return serve.Send(c.conn, *p) }
