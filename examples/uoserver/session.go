package main

import (
	"errors"
	"io"
	"log"
	"net"
	"time"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	writeTimeout = 10 * time.Second
	// pause follows each frame that reached other players, so that nobody can fill their queues.
	pause = 10 * time.Millisecond
)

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
	player
	socket net.Conn
	conn   *serve.Conn
	stage  stage
	// reachedOthers says that the frame being handled has sent something to another player.
	reachedOthers bool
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
		if c.reachedOthers {
			c.reachedOthers = false
			time.Sleep(pause)
		}
		if c.stage >= choosingCharacter {
			_ = socket.SetReadDeadline(time.Now().Add(s.patience))
		}
	}
}

// others yields every other player, for sending them something.
func (c *session) others(yield func(*session) bool) {
	for other := range c.players {
		if other == c {
			continue
		}
		c.reachedOthers = true
		if !yield(other) {
			return
		}
	}
}

// send queues a packet for a client, in the layout of its version.
func send[T serve.Message](to *session, packet T) { report(serve.Send(to.conn, packet)) }

// compose is send for a packet whose definition has defaults.
func compose[T serve.Message](to *session, fill func(*T)) { report(serve.Compose(to.conn, fill)) }

// report logs why a packet was not sent. A client that has fallen behind is dropped by its
// outbox, which is no fault of the sender.
func report(err error) {
	if err != nil && !errors.Is(err, outbox.ErrFull) {
		log.Print(err)
	}
}
