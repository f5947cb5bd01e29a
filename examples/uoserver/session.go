package main

import (
	"errors"
	"io"
	"log"
	"net"
	"sync"
	"time"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/codecs"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/frame"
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
	conn   net.Conn
	reader *frame.Reader
	stage  stage
	name   string
	player uo.DrawPlayer

	sending sync.Mutex // Other sessions send to this one too.
	writer  *frame.Writer
	client  types.Version
}

func (s *server) run(conn net.Conn) {
	out := outbox.New(func(data []byte) error {
		_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := conn.Write(data)
		return err
	}, func() { conn.Close() })
	defer out.Close()
	c := &session{
		server: s, conn: conn, client: oldClient,
		reader: frame.NewReader(conn, s.registry, types.ToServer, oldClient),
		writer: frame.NewWriter(out, s.registry, types.ToClient, oldClient),
	}
	defer c.leave()
	_ = conn.SetReadDeadline(time.Now().Add(s.patience))
	for {
		f, err := c.reader.NextUnparsed()
		if err == nil {
			err = c.dispatch(f)
		}
		if err != nil && !errors.Is(err, io.EOF) {
			log.Printf("%v: %v", conn.RemoteAddr(), err)
		}
		if err != nil && !errors.Is(err, frame.ErrViolation) {
			return
		}
		if c.stage >= choosingCharacter {
			_ = conn.SetReadDeadline(time.Now().Add(s.patience))
		}
	}
}

func (c *session) dispatch(f *frame.Frame) error {
	if f.Opening {
		return handle(c, f, connected, c.bareSeed)
	}
	switch f.Opcode {
	case uo.OpLoginSeed:
		return handle(c, f, connected, c.loginSeed)
	case uo.OpAccountLogin:
		return handle(c, f, connected, c.accountLogin)
	case uo.OpServerSelect:
		return handle(c, f, choosingServer, c.serverSelect)
	case uo.OpGameLogin:
		return handle(c, f, connected, c.gameLogin)
	case uo.OpLoginCharacter:
		return handle(c, f, choosingCharacter, func(p uo.LoginCharacter) error { return c.enter(p.Name) })
	case uo.OpCharacterCreation:
		return handle(c, f, choosingCharacter, func(p uo.CharacterCreation) error { return c.enter(p.Name) })
	case uo.OpClientVersion:
		return handle(c, f, c.stage, c.clientVersion)
	case uo.OpPingMessage:
		return handle(c, f, c.stage, func(p uo.PingMessage) error { return send(c, p) })
	case uo.OpMoveRequest:
		return handle(c, f, playing, c.move)
	case uo.OpResyncRequest:
		return handle(c, f, playing, func(uo.ResyncRequest) error { return send(c, c.player) })
	case uo.OpUnicodeSpeech:
		return handle(c, f, playing, c.speak)
	case uo.OpGetPlayerStatus:
		return handle(c, f, playing, c.status)
	}
	return nil // A client sends much that a server need not answer.
}

// handle decodes a frame that is allowed at one stage, and passes it on.
func handle[T codecs.Message](c *session, f *frame.Frame, at stage, handler func(T) error) error {
	if c.stage != at {
		return c.reader.Reject(errors.New(f.Name + " is out of turn"))
	}
	message, err := codecs.Decode[T](c.codecs, c.client, f.Bytes)
	if err != nil {
		return c.reader.Reject(err)
	}
	return handler(message)
}

func send[T codecs.Message](c *session, message T) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	data, err := codecs.Encode(c.codecs, c.client, message)
	if err != nil {
		return err
	}
	return c.writer.WriteFrame(data)
}

func (c *session) setClient(client types.Version) {
	c.sending.Lock()
	defer c.sending.Unlock()
	c.client = client
	c.reader.SetClient(client)
	c.writer.SetClient(client)
}
