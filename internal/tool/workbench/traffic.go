package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"regexp"

	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// traffic is the state of reading a capture.
type traffic struct {
	*source
	code        *huffman.Code // nil if the protocol has none
	connections map[int]*connection
	// A game connection does not tell its client version at first, so it is carried
	// over from the login: by the redirect's number, or else by the client's address.
	byAuth map[uint32]types.Version
	byHost map[netip.Addr]types.Version
}

type connection struct {
	capture.Connection
	*Link
	client types.Version
	told   bool // the client has told its version on this connection
	opened bool // the connection began with the protocol's opening frame
}

// foreign matches the start of the protocols that most often share a capture with a game.
var foreign = regexp.MustCompile(`^(?:\x16\x03[\x00-\x04]|\x17\x03\x03|SSH-\d|HTTP/\d|(?:GET|POST|HEAD|PUT|OPTIONS) /)`)

// newPlainTraffic returns traffic that never starts the protocol's compression.
func (s *source) newPlainTraffic() *traffic {
	return &traffic{source: s, connections: map[int]*connection{}, byAuth: map[uint32]types.Version{}, byHost: map[netip.Addr]types.Version{}}
}

func (s *source) newTraffic() (t *traffic, err error) {
	t = s.newPlainTraffic()
	if protocol := s.Builder.LoadedProtocol(); protocol != nil && protocol.Huffman != nil {
		t.code, err = huffman.New(protocol.Huffman)
	}
	return t, err
}

func (s *source) readCapture(in io.Reader) {
	reader, err := capture.NewReader(s.name, in, serverPorts...)
	if err == nil && s.Opcodes != nil && !s.hasOpcodes() {
		err = fmt.Errorf("%s: %w", s.name, capture.ErrEQ2)
	}
	var t *traffic
	if err == nil {
		t, err = s.newTraffic()
	}
	if err != nil {
		s.emit(Packet{Err: err})
		return
	}
	for empty := true; !s.stopped; empty = false {
		e, err := reader.Next()
		if errors.Is(err, io.EOF) {
			if empty {
				s.emit(Packet{Err: fmt.Errorf("%s: the capture holds no TCP connection", s.name)})
			}
			return
		}
		if e.Conn.ID != 0 && !s.hasOpcodes() {
			s.emit(Packet{Err: fmt.Errorf("%s is a capture, and %w", s.name, ErrNeedProtocol)})
			return
		}
		if e.Conn.ID != 0 {
			t.event(e)
		}
		if err != nil {
			s.emit(Packet{Origin: Origin{Number: e.Packet, Connection: e.Conn.ID}, Err: err})
		}
		if errors.Is(err, capture.ErrEQ2) && !s.hasOpcodes() {
			return
		}
	}
}

func (t *traffic) event(e capture.Event) {
	c := t.connections[e.Conn.ID]
	if c == nil {
		c = &connection{Connection: e.Conn, Link: t.newLink(), client: cmp.Or(t.byHost[e.Conn.Client.Addr()], t.Client)}
		t.connections[c.ID] = c
	}
	if len(e.Data) > 0 {
		t.receive(c, e)
	}
	if e.End {
		for direction := range c.streams {
			t.drain(c, types.Direction(direction), true)
		}
		delete(t.connections, c.ID)
	}
}

func (c *connection) packet(direction types.Direction, data []byte) Packet {
	origin := Origin{Number: c.streams[direction].number, Connection: c.ID}
	if !c.Server.IsValid() { // A followed stream has no addresses, and counts lines.
		origin = Origin{Line: origin.Number}
	}
	return Packet{Data: data, Client: c.client, Direction: direction, State: c.state, Origin: origin}
}

func (t *traffic) receive(c *connection, e capture.Event) {
	s := &c.streams[e.Direction]
	first := s.number == 0
	s.number = e.Packet
	if first && !s.ended {
		t.start(c, c.packet(e.Direction, e.Data))
	}
	if !s.ended {
		s.write(e.Data)
		t.drain(c, e.Direction, false)
	}
}

// start examines the first bytes of a stream. If the capture lacks the TCP handshake, only
// they can show whether the stream starts here, and whether it is already compressed.
func (t *traffic) start(c *connection, p Packet) {
	switch s := &c.streams[p.Direction]; {
	case foreign.Match(p.Data):
		c.streams[types.ToServer].ended, c.streams[types.ToClient].ended = true, true
		p.Data, p.Note = nil, "the stream speaks another protocol, and is skipped"
		if c.Server.IsValid() {
			p.Note = fmt.Sprintf("the connection to %v speaks another protocol, and is skipped", c.Server)
		}
		t.emit(p)
	case !c.Midstream || t.startsWithOpening(p, true):
		s.opening = true
	case p.Direction == types.ToClient && t.code != nil && !t.isFrames(p):
		decoder := t.code.NewDecoder()
		var err error
		p.Data, err = decoder.Append(nil, p.Data)
		if err == nil && !decoder.Pending() && t.isFrames(p) {
			s.startHuffman(t.code)
		}
	}
}

// drain emits the whole frames of a stream, and at its end whatever remains.
func (t *traffic) drain(c *connection, direction types.Direction, atEnd bool) {
	s := &c.streams[direction]
	var fault error
	for !s.ended && !t.stopped && fault == nil {
		if t.emitFrame(c, direction, false) {
			continue
		}
		var grown bool
		grown, fault = s.fill()
		if !grown {
			break
		}
	}
	if fault == nil && atEnd && !s.ended && !t.stopped {
		t.emitFrame(c, direction, true)
		fault = s.checkEnd()
	}
	if fault != nil && !s.ended {
		p := c.packet(direction, nil)
		p.Err, s.ended = fault, true
		t.emit(p)
	}
}

// emitFrame emits the next frame of a stream, and reports whether there was one. At the end
// of the stream, part of a frame counts as one.
func (t *traffic) emitFrame(c *connection, direction types.Direction, atEnd bool) bool {
	s := &c.streams[direction]
	if len(s.pending) == 0 {
		return false
	}
	cut := c.registry.Cut
	if s.opening {
		cut = c.registry.CutFirst
	}
	f, rest, err := cut(direction, c.client, s.pending)
	if errors.Is(err, io.ErrUnexpectedEOF) && !atEnd {
		return false
	}
	p := framed(c.packet(direction, nil), f, err)
	if p.Err != nil && !atEnd && !errors.Is(p.Err, ErrNeedDirection) {
		p.Err = fmt.Errorf("%w; the rest of this stream is lost: it may be encrypted, or of another client version", p.Err)
	}
	s.pending, s.opening, s.ended = rest, false, err != nil
	c.opened = c.opened || f.Opening
	t.follow(c, p)
	p.Client = c.client
	_ = c.see(t.Bench, p) // The streams keep the error until more bytes come.
	t.emit(p)
	return true
}
