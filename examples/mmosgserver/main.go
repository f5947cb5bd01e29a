// Mmosgserver is a small MMOSG server. Players join under a banner, place and move
// objects, and chat. There are no prices, teams or battles.
//
//	go run ./examples/mmosgserver
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/net/netutil"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/codecs"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/mmosg"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	maxConnections = 256
	maxMessage     = 1024
	timeout        = 10 * time.Second
	// pause follows each message that can reach everybody, so that one client cannot
	// fill the queues of all the others.
	pause = 5 * time.Millisecond
)

func main() {
	address := flag.String("listen", "127.0.0.1:3000", "the address to listen on")
	flag.Parse()
	s, err := newServer()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Print("listening on ", listener.Addr())
	web := http.Server{Handler: s, ReadTimeout: timeout, WriteTimeout: timeout}
	log.Fatal(web.Serve(netutil.LimitListener(listener, maxConnections)))
}

type server struct {
	game
	registry *frame.Registry
	manifest []byte
	// patience is how long a client may be silent. The browser client pings all the time.
	patience time.Duration
}

func newServer() (*server, error) {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol("mmosg")); err != nil {
		return nil, err
	}
	manifest, err := mmosg.Manifest(sb)
	if err != nil {
		return nil, err
	}
	s := &server{registry: frame.NewRegistry(sb), manifest: manifest, patience: 2 * time.Minute}
	s.codecs = &codecs.Cache{Builder: sb}
	s.reset()
	return s, nil
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/manifest" {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		_, _ = w.Write(s.manifest)
		return
	}
	// The client's page is served from elsewhere, and there are no cookies to protect.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: []string{"*"}})
	if err != nil {
		return // Accept has already sent the error response.
	}
	conn.SetReadLimit(maxMessage)
	c := &client{game: &s.game, out: outbox.New(func(message []byte) error {
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		return conn.Write(ctx, websocket.MessageBinary, message)
	}, func() { _ = conn.Close(websocket.StatusGoingAway, "") })}
	defer c.out.Close()
	defer c.leave()
	for err == nil {
		err = s.receive(r.Context(), conn, c)
	}
	log.Printf("%s: %v", r.RemoteAddr, err)
}

// receive handles one message. Any error ends the connection.
func (s *server) receive(ctx context.Context, conn *websocket.Conn, c *client) error {
	ctx, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	kind, message, err := conn.Read(ctx)
	if err != nil {
		return err
	} else if kind != websocket.MessageBinary {
		return errors.New("a text message")
	}
	f, err := s.registry.Lookup(types.ToServer, types.Latest, message)
	if err != nil {
		return err
	}
	switch f.Opcode {
	case mmosg.OpPing:
		send(c, mmosg.Pong{})
		return nil
	case mmosg.OpSelfTest:
		return handle(c, f, func(mmosg.SelfTest) error { return nil })
	case mmosg.OpConnect:
		return handle(c, f, c.connect)
	}
	if !c.isPlayer {
		return fmt.Errorf("%s from a client that is not a player", f.Name)
	}
	switch f.Opcode {
	case mmosg.OpPlace:
		return handle(c, f, c.place)
	case mmosg.OpMove:
		return handle(c, f, c.move)
	case mmosg.OpChatToServer:
		return handle(c, f, c.chat)
	}
	return nil
}

// handle decodes a message, and passes it on with the game locked.
func handle[T codecs.Message](c *client, f frame.Frame, handler func(T) error) error {
	message, err := codecs.Decode[T](c.codecs, types.Latest, f.Bytes)
	if err != nil {
		return err
	}
	defer time.Sleep(pause)
	c.mu.Lock()
	defer c.mu.Unlock()
	return handler(message)
}

func send[T codecs.Message](c *client, message T) {
	data, err := codecs.Encode(c.codecs, types.Latest, message)
	if err != nil {
		log.Print(err)
		return
	}
	_, _ = c.out.Write(data) // A client that has fallen behind is dropped by its outbox.
}

func broadcast[T codecs.Message](g *game, message T) {
	for c := range g.clients {
		send(c, message)
	}
}
