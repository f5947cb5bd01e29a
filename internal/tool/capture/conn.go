package capture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/reassembly"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// sighting is a sequence number that the sender is known to have reached,
// with the number of the packet that shows it.
type sighting struct {
	seq    uint32
	packet int
}

// distance is how far sequence number b lies after a. The numbers wrap around.
func distance(a, b uint32) int { return int(int32(b - a)) }

// half is one direction of a connection.
type half struct {
	started     bool
	synced      bool // whether first was taken from the handshake
	first, next uint32
	delivered   int64
	waiting     []sighting // segments that lie beyond next
	reached     sighting   // the furthest position that an ACK, a FIN or an empty segment shows
	fin         bool
	overshoot   uint32 // how far the assembler jumped past next when it ran out of room
}

// vouch notes that the sender is known to have sent everything before seq.
func (h *half) vouch(seq uint32, packet int) {
	if !h.started || distance(h.reached.seq, seq) <= 0 {
		return
	}
	if distance(h.next, h.reached.seq) <= 0 {
		h.reached.packet = packet
	}
	h.reached.seq = seq
}

// gap finds the nearest sighting beyond the bytes that have been delivered.
func (h *half) gap() (sighting, bool) {
	if len(h.waiting) > 0 {
		return slices.MinFunc(h.waiting, func(a, b sighting) int { return distance(b.seq, a.seq) }), true
	}
	return h.reached, h.started && distance(h.next, h.reached.seq) > 0
}

// conn is the state of one connection, and its stream in the assembler.
type conn struct {
	Connection
	tracker       *tracker
	halves        [2]half // from the client, from the server
	feeding       int     // the half whose segment the assembler is handling
	ended, failed bool
}

var (
	directions = [2]types.Direction{types.ToServer, types.ToClient}
	senders    = [2]string{"client", "server"}
)

func (c *conn) side(s segment) int {
	if s.from == c.Client {
		return 0
	}
	return 1
}

// owns reports whether s belongs to this connection, and not to a later one on the same ports.
func (c *conn) owns(s segment) bool {
	if s.tcp == nil {
		return true
	}
	h := &c.halves[c.side(s)]
	switch {
	case s.tcp.SYN && !s.tcp.ACK && c.ended:
		return false
	case s.tcp.SYN && h.started:
		return h.first == s.tcp.Seq+1
	case s.tcp.SYN:
		return !c.ended && (s.tcp.ACK || !c.Midstream)
	case c.ended && !c.failed && len(s.tcp.Payload) > 0:
		return h.started && distance(h.first, s.tcp.Seq) >= 0 && distance(s.tcp.Seq, h.next) >= len(s.tcp.Payload)
	}
	return true
}

func (c *conn) add(s segment) {
	packet := c.tracker.packet
	if c.ended {
		return
	}
	if s.fault != nil {
		c.end(packet, s.fault)
		return
	}
	if s.tcp.RST {
		c.close()
		return
	}
	side := c.side(s)
	h, peer := &c.halves[side], &c.halves[1-side]
	seq, data := s.tcp.Seq, s.tcp.Payload
	if s.tcp.SYN {
		seq++
		c.start(side, seq, true)
		if s.tcp.ACK {
			c.start(1-side, s.tcp.Ack, true)
		}
	}
	// A FIN takes up a sequence number but is no data. Since one may have been sent,
	// a sequence number only proves the bytes before the number below it.
	if s.tcp.ACK {
		peer.vouch(s.tcp.Ack-1, packet)
	}
	if len(data) > 0 {
		c.addData(side, seq, data)
	} else {
		h.vouch(seq-1, packet)
	}
	if s.tcp.FIN {
		h.fin = true
		h.vouch(seq+uint32(len(data)), packet)
	}
	if _, open := c.gap(); h.fin && peer.fin && open == nil {
		c.close()
	}
}

func (c *conn) start(side int, seq uint32, synced bool) {
	if h := &c.halves[side]; !h.started {
		h.started, h.synced, h.first, h.next, h.reached.seq = true, synced, seq, seq, seq
		c.feed(side, &layers.TCP{SYN: true, Seq: seq - 1})
	}
}

func (c *conn) addData(side int, seq uint32, data []byte) {
	c.start(side, seq, false)
	h, packet := &c.halves[side], c.tracker.packet
	// A segment that starts one byte early is a keep-alive. One that starts earlier holds
	// data that the assembler would drop silently, so it is an error.
	if early := distance(seq, h.first); !h.synced && early > 1 && h.delivered < 1<<30 {
		c.end(packet, fmt.Errorf("%w: these bytes belong %d before the first that were captured from the %s; start the capture before connecting",
			ErrGap, early, senders[side]))
		return
	}
	if distance(h.next, seq) > 0 {
		h.waiting = append(h.waiting, sighting{seq, packet})
	}
	c.feed(side, &layers.TCP{Seq: seq, BaseLayer: layers.BaseLayer{Payload: data}})
	if h.overshoot > 0 || len(h.waiting) > maxWaiting {
		c.close()
	}
}

// gap describes the bytes that the connection is waiting for, if any.
func (c *conn) gap() (packet int, err error) {
	for side := range c.halves {
		h := &c.halves[side]
		if at, ok := h.gap(); ok && (err == nil || at.packet < packet) {
			packet, err = at.packet, gapError{side, distance(h.next, at.seq), h.delivered}
		}
	}
	return packet, err
}

type gapError struct {
	side, size int
	at         int64
}

func (e gapError) Error() string {
	return fmt.Sprintf("%v: %d bytes that the %s sent before this packet were not captured, from byte %d of its stream on", ErrGap, e.size, senders[e.side], e.at)
}

func (gapError) Unwrap() error { return ErrGap }

// close ends the connection, with a fault if bytes are still missing.
func (c *conn) close() { c.end(c.gap()) }

// end queues the connection's last event, and takes it out of the assembler.
func (c *conn) end(packet int, why error) {
	if c.ended {
		return
	}
	c.ended, c.failed = true, why != nil
	last := result{Event: c.event()}
	last.End = true
	if why != nil {
		last.err = &Error{Packet: packet, Conn: c.Connection, Err: why}
	}
	c.tracker.results = append(c.tracker.results, last)
	for side := range c.halves {
		h := &c.halves[side]
		if !h.started {
			c.feed(side, &layers.TCP{SYN: true, Seq: h.next - 1})
		}
		c.feed(side, &layers.TCP{RST: true, Seq: h.next + h.overshoot})
		h.waiting = nil
	}
}

func (c *conn) event() Event {
	return Event{Conn: c.Connection, Packet: c.tracker.packet, Time: c.tracker.time}
}

// feed hands a segment to the assembler. It is filed under the connection's ID,
// not its addresses, so that the assembler never sees a port reused.
func (c *conn) feed(side int, tcp *layers.TCP) {
	flow := gopacket.NewFlow(gopacket.EndpointInvalid, binary.BigEndian.AppendUint64(nil, uint64(c.ID)), nil)
	c.feeding = side
	if side == 1 {
		flow = flow.Reverse()
	}
	c.tracker.assembler.AssembleWithContext(flow, tcp, c)
}

// streamFactory gives the assembler the connection that is feeding it.
type streamFactory struct{}

func (streamFactory) New(_, _ gopacket.Flow, _ *layers.TCP, ctx reassembly.AssemblerContext) reassembly.Stream {
	return ctx.(*conn)
}

func (c *conn) GetCaptureInfo() gopacket.CaptureInfo {
	return gopacket.CaptureInfo{Timestamp: c.tracker.time}
}

func (*conn) Accept(*layers.TCP, gopacket.CaptureInfo, reassembly.TCPFlowDirection, reassembly.Sequence, *bool, reassembly.AssemblerContext) bool {
	return true
}

func (c *conn) ReassembledSG(sg reassembly.ScatterGather, _ reassembly.AssemblerContext) {
	h := &c.halves[c.feeding]
	n, _ := sg.Lengths()
	_, _, _, skipped := sg.Info()
	if skipped > 0 {
		h.overshoot = uint32(skipped + n)
		return
	}
	if c.ended || n == 0 {
		return
	}
	event := c.event()
	event.Direction, event.Data = directions[c.feeding], bytes.Clone(sg.Fetch(n))
	c.tracker.results = append(c.tracker.results, result{Event: event})
	h.next, h.delivered = h.next+uint32(n), h.delivered+int64(n)
	h.waiting = slices.DeleteFunc(h.waiting, func(s sighting) bool { return distance(h.next, s.seq) <= 0 })
	if distance(h.next, h.reached.seq) < 0 {
		h.reached.seq = h.next
	}
}

func (*conn) ReassemblyComplete(reassembly.AssemblerContext) bool { return true }
