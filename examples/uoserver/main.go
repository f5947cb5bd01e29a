// Uoserver is a small Ultima Online server. Any account can log in, enter an empty
// world, walk, talk to the other players, and see its status and skills.
//
//	go run ./examples/uoserver
//
// One port serves both the login and the game connection, without encryption.
package main

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"flag"
	"log"
	"net"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	maxConnections = 1024
	maxTickets     = 1 << 16
	ticketLife     = 30 * time.Second
)

func main() {
	address := flag.String("listen", "127.0.0.1:2593", "the IPv4 address to listen on")
	protocol := flag.String("protocol", "uo", "uo, or moongate for that server's lengths")
	flag.Parse()
	s, err := newServer(*protocol)
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp4", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Print("listening on ", listener.Addr())
	s.accept(listener)
}

type server struct {
	mux    *serve.Mux[*session]
	random func() uint32
	// patience is how long a client may take to log in, and then to send each frame.
	patience time.Duration

	mu sync.Mutex
	// tickets carries each client's version from its login connection to its game
	// connection, where the version is needed before the client states it.
	tickets map[uint32]types.Version
	players map[*session]bool
	serial  uint32
}

func newServer(protocol string) (*server, error) {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol(protocol)); err != nil {
		return nil, err
	}
	mux, err := newMux(sb)
	return &server{
		mux: mux, random: random, patience: 2 * time.Minute,
		tickets: map[uint32]types.Version{}, players: map[*session]bool{},
	}, err
}

func random() uint32 {
	var b [4]byte
	rand.Read(b[:])
	return binary.BigEndian.Uint32(b[:])
}

// accept returns when the listener and all its connections are closed.
func (s *server) accept(listener net.Listener) {
	var sessions sync.WaitGroup
	defer sessions.Wait()
	listener = netutil.LimitListener(listener, maxConnections)
	for {
		switch conn, err := listener.Accept(); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			log.Print(err)
			time.Sleep(time.Second) // The process may be out of file descriptors for now.
		default:
			sessions.Go(func() { s.run(conn) })
		}
	}
}

// issueTicket returns a new auth id. The client sends that as its bare seed, so it
// must not be zero, or start as a LoginSeed does.
func (s *server) issueTicket(client types.Version) (uint32, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.tickets) < maxTickets {
		id := s.random()
		if _, taken := s.tickets[id]; !taken && id != 0 && id>>24 != uo.OpLoginSeed {
			s.tickets[id] = client
			time.AfterFunc(ticketLife, func() { s.redeemTicket(id) })
			return id, nil
		}
	}
	return 0, errors.New("too many logins are under way")
}

func (s *server) redeemTicket(id uint32) (client types.Version, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	client, ok = s.tickets[id]
	delete(s.tickets, id)
	return client, ok
}
