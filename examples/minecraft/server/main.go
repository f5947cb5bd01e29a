// Server is a small Minecraft 1.16.5 server. It answers the status ping, and lets anyone log in
// offline and chat.
//
//	go run ./examples/minecraft/server
//
// It has no world, and sends none of the tables of dimensions and biomes that the game itself
// needs. So it suits bots and other programs that speak the protocol.
package main

import (
	"errors"
	"flag"
	"log"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/netutil"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	maxConnections = 1024
	// maxFrame bounds the frames of a client, both before and after they are inflated.
	maxFrame     = 1 << 16
	writeTimeout = 10 * time.Second
)

func main() {
	address := flag.String("listen", "127.0.0.1:25565", "the address to listen on")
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
	s.accept(netutil.LimitListener(listener, maxConnections))
}

type server struct {
	mux *serve.Mux[*session]
	// A player gets a KeepAlive after each interval. Patience is how long a client may take
	// to log in, and then how long it may go without answering one.
	interval, patience time.Duration
	lastEntity         atomic.Int32

	mu      sync.Mutex
	players map[*session]bool
}

func newServer() (*server, error) {
	sb, err := minecraft.Load()
	if err != nil {
		return nil, err
	}
	mux := serve.NewMux[*session](sb, types.ToServer)
	mux.HandleOthers((*session).other)
	s := &server{mux: mux, interval: 4 * time.Second, patience: 30 * time.Second, players: map[*session]bool{}}
	return s, errors.Join(
		serve.Handle(mux, (*session).handshake),
		serve.Handle(mux, (*session).status),
		serve.Handle(mux, (*session).ping),
		serve.Handle(mux, (*session).login),
		serve.Handle(mux, (*session).keepAliveReply),
		serve.Handle(mux, (*session).chat),
	)
}

// accept serves each connection in a goroutine of its own, until the listener is closed.
func (s *server) accept(listener net.Listener) {
	closed := make(chan struct{})
	defer close(closed)
	go s.keepAlive(closed)
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			log.Print(err)
			time.Sleep(time.Second) // The process may be out of file descriptors for now.
			continue
		}
		go s.run(socket)
	}
}

// run serves one connection. All that is sent to it waits in an outbox, so nobody waits for a slow client.
func (s *server) run(socket net.Conn) {
	out := outbox.New(func(data []byte) error {
		_ = socket.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := socket.Write(data)
		return err
	}, func() { socket.Close() })
	defer out.Close()

	c := &session{server: s, socket: socket}
	c.conn = s.mux.NewConn(socket, out, minecraft.Version, c)
	c.conn.Reader().SetRules(frame.Rules{MaxLength: maxFrame, MaxBuffered: maxFrame + 5, MaxViolations: 1})
	defer s.leave(c)
	if err := errors.Join(c.renewDeadline(), c.conn.Serve()); err != nil {
		log.Printf("%v: %v", socket.RemoteAddr(), err)
	}
}

func (s *server) keepAlive(closed <-chan struct{}) {
	for ticks := time.Tick(s.interval); ; {
		select {
		case now := <-ticks:
			broadcast(s, minecraft.KeepAlive{ID: now.UnixMilli()})
		case <-closed:
			return
		}
	}
}

func (s *server) leave(c *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.players, c)
}

func (s *server) online() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.players)
}

func broadcast[T serve.Message](s *server, message T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.players {
		_ = serve.Send(c.conn, message) // An outbox that is full hangs up on its own client.
	}
}
