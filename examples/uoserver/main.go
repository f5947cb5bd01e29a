// Uoserver is a small Ultima Online shard. Players log in, see each other walk and talk, move
// items, read and write books, and answer a gump. Nothing is saved.
//
//	go run ./examples/uoserver
//
// One port serves both the login and the game connection, without encryption.
package main

import (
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
)

const maxConnections = 1024

func main() {
	address := flag.String("listen", "127.0.0.1:2593", "the IPv4 address to listen on")
	protocol := flag.String("protocol", "uo-full", "uo-full, or moongate-full for that server's lengths")
	password := flag.String("password", "", "the password that every account must give; without it, any will do")
	flag.Parse()
	s, err := newServer(*protocol, *password)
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
	mux      *serve.Mux[*session]
	password string
	random   func() uint32
	// patience is how long a client may take to log in, and then to send each frame.
	patience time.Duration

	// mu guards the rest, and all that other players can see of a session.
	mu sync.Mutex
	// tickets carries each client's version from its login connection to its game
	// connection, where the version is needed before the client states it.
	tickets map[uint32]types.Version
	players map[*session]bool
	ground  []*item // oldest first
	// These count the serials that have been given out.
	mobilesMade, itemsMade uint32
}

func newServer(protocol, password string) (*server, error) {
	if protocol == "uo" || protocol == "moongate" {
		protocol += "-full" // The shard needs more than the first 73 layouts.
	}
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol(protocol)); err != nil {
		return nil, err
	}
	mux, err := newMux(sb)
	return &server{
		mux: mux, password: password, random: random, patience: 2 * time.Minute,
		tickets: map[uint32]types.Version{}, players: map[*session]bool{},
	}, err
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
