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
	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/mmosg"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/serve"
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
	go s.keepTime(context.Background())
	web := http.Server{Handler: s, ReadTimeout: timeout, WriteTimeout: timeout}
	log.Fatal(web.Serve(netutil.LimitListener(listener, maxConnections)))
}

type server struct {
	game
	mux      *serve.Mux[*client]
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
	s := &server{mux: serve.NewMux[*client](sb, types.ToServer), manifest: manifest, patience: 2 * time.Minute}
	s.reset()
	s.mux.HandleOthers(func(c *client, f *frame.Frame) error { return c.mustPlay(f.Name) })
	return s, errors.Join(
		serve.Handle(s.mux, func(c *client, _ *mmosg.Ping) error { return serve.Send(c.conn, mmosg.Pong{}) }),
		serve.Handle(s.mux, func(*client, *mmosg.SelfTest) error { return nil }),
		serve.Handle(s.mux, inGame((*client).connect)),
		serve.Handle(s.mux, inGame((*client).place)),
		serve.Handle(s.mux, inGame((*client).move)),
		serve.Handle(s.mux, inGame((*client).chat)),
	)
}

// inGame runs a handler with the game locked. Only a player may send more than Connect.
func inGame[T serve.Message](handle func(*client, *T) error) func(*client, *T) error {
	return func(c *client, m *T) error {
		if _, connects := any(m).(*mmosg.Connect); !connects {
			if err := c.mustPlay((*m).StructName()); err != nil {
				return err
			}
		}
		defer time.Sleep(pause)
		c.mu.Lock()
		defer c.mu.Unlock()
		return handle(c, m)
	}
}

func (c *client) mustPlay(message string) error {
	if !c.isPlayer {
		return fmt.Errorf("%s from a client that is not a player", message)
	}
	return nil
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
	out := outbox.New(func(message []byte) error {
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		return conn.Write(ctx, websocket.MessageBinary, message)
	}, func() { _ = conn.Close(websocket.StatusGoingAway, "") })
	defer out.Close()
	c := &client{game: &s.game}
	c.conn = s.mux.NewConn(nil, out, types.Latest, c)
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
	err = c.conn.ServeMessage(message)
	// The browser client states too short a length for text that is not ASCII, which may cut a
	// character in two. That is not the player's fault, so only the chat line is lost.
	var fault *packet.DecodeError
	if errors.As(err, &fault) && fault.Struct == (mmosg.ChatToServer{}).StructName() {
		return c.mustPlay(fault.Struct)
	}
	return err
}

func send[T serve.Message](c *client, message T) {
	// A client that has fallen behind is dropped by its outbox.
	if err := serve.Send(c.conn, message); err != nil && !errors.Is(err, outbox.ErrFull) {
		log.Print(err)
	}
}

func broadcast[T serve.Message](g *game, message T) {
	for c := range g.clients {
		send(c, message)
	}
}
