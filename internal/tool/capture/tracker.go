package capture

import (
	"cmp"
	"container/list"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/gopacket/gopacket/reassembly"
)

// Limits on memory. A page holds up to 1,900 bytes of one segment that waits for
// a gap before it to be filled.
const (
	maxConnections = 1 << 14
	maxPages       = 1 << 15
	maxWaiting     = 1 << 12 // limits both the pages and the segments that wait in one direction
)

// ends is the two addresses of a connection, the lower first.
type ends [2]netip.AddrPort

func endsOf(a, b netip.AddrPort) ends {
	if a.Compare(b) > 0 {
		a, b = b, a
	}
	return ends{a, b}
}

// result is what one call of Next returns.
type result struct {
	Event
	err *Error
}

// tracker sorts segments into connections. It decides where they start and end,
// and leaves the ordering of their bytes to the assembler.
type tracker struct {
	serverPorts []uint16
	assembler   *reassembly.Assembler
	byEnds      map[ends]*list.Element
	recent      list.List // Each *conn, least recently active first. Ended ones stay to absorb late segments.
	lastID      int

	packet  int // the number of the packet being read
	time    time.Time
	results []result
}

func newTracker(serverPorts []uint16) *tracker {
	assembler := reassembly.NewAssembler(reassembly.NewStreamPool(streamFactory{}))
	assembler.MaxBufferedPagesPerConnection, assembler.MaxBufferedPagesTotal = maxWaiting, maxPages
	return &tracker{serverPorts: slices.Clone(serverPorts), assembler: assembler, byEnds: map[ends]*list.Element{}}
}

// report queues a fault that belongs to no connection.
func (t *tracker) report(packet int, err error) {
	t.results = append(t.results, result{Event{Packet: packet}, &Error{Packet: packet, Err: err}})
}

func (t *tracker) add(s segment) {
	if known, ok := t.byEnds[endsOf(s.from, s.to)]; ok {
		if c := known.Value.(*conn); c.owns(s) {
			t.recent.MoveToBack(known)
			c.add(s)
			return
		}
		t.forget(known, nil)
	}
	if s.tcp != nil && !s.tcp.SYN && len(s.tcp.Payload) == 0 {
		return // This ends a connection of which no data was captured.
	}
	if t.recent.Len() >= maxConnections {
		t.forget(t.recent.Front(), fmt.Errorf("following more than %d connections at once is %w; filter the capture by port", maxConnections, ErrUnsupported))
	}
	t.lastID++
	c := &conn{tracker: t, Connection: Connection{ID: t.lastID, Client: s.from, Server: s.to, Midstream: s.tcp == nil || !s.tcp.SYN}}
	if t.sentByServer(s) {
		c.Client, c.Server = s.to, s.from
	}
	t.byEnds[endsOf(s.from, s.to)] = t.recent.PushBack(c)
	c.add(s)
}

func (t *tracker) sentByServer(s segment) bool {
	if s.tcp != nil && s.tcp.SYN {
		return s.tcp.ACK
	}
	if from, to := slices.Contains(t.serverPorts, s.from.Port()), slices.Contains(t.serverPorts, s.to.Port()); from != to {
		return from
	}
	return s.from.Port() < s.to.Port()
}

// forget ends a connection, if it has not ended yet, and frees its addresses.
func (t *tracker) forget(e *list.Element, why error) {
	c := t.recent.Remove(e).(*conn)
	delete(t.byEnds, endsOf(c.Client, c.Server))
	if why != nil {
		c.end(t.packet, why)
	}
	c.close()
}

func (t *tracker) endAll() {
	all := make([]*conn, 0, t.recent.Len())
	for e := t.recent.Front(); e != nil; e = e.Next() {
		all = append(all, e.Value.(*conn))
	}
	slices.SortFunc(all, func(a, b *conn) int { return cmp.Compare(a.ID, b.ID) })
	for _, c := range all {
		c.close()
	}
}
