package main

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"time"

	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	maxTickets = 1 << 16
	ticketLife = 30 * time.Second
)

func random() uint32 {
	var b [4]byte
	rand.Read(b[:])
	return binary.BigEndian.Uint32(b[:])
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
