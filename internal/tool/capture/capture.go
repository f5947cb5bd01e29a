// Package capture reads the TCP streams in pcap and pcapng files. It puts each
// connection's bytes in order and knows nothing of what they mean. Only the
// command imports it, which keeps gopacket out of the library.
package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket/layers"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Connection identifies one TCP connection.
type Connection struct {
	ID             int // from 1, in order of appearance; a reused port gets a new one
	Client, Server netip.AddrPort

	// Midstream reports that the handshake was not captured. The first bytes may
	// then be missing, and the ports decided which side is the server.
	Midstream bool
}

// Event is the next bytes of a connection, or its end.
type Event struct {
	Conn      Connection
	Direction types.Direction // of Data
	Data      []byte          // owned by the caller; empty only if End
	End       bool            // the last event of Conn; every connection has one

	// Packet is the packet that caused the event, numbered from 1 as in Wireshark.
	// For bytes that arrived out of order, it is the packet that filled the gap before them.
	Packet int
	Time   time.Time
}

// The kinds of fault. An [Error] wraps one of them.
var (
	ErrFile        = errors.New("unreadable capture")
	ErrGap         = errors.New("gap in the stream")
	ErrCut         = errors.New("packet cut short")
	ErrUnsupported = errors.New("not supported")
	ErrEQ2         = errors.New("EverQuest II traffic cannot be read from a capture, because it is UDP, encrypted and compressed; " +
		"use a log of the packet collector, or of a server built with WRITE_PACKETS")
)

// Error is a fault in a capture.
type Error struct {
	Name   string     // as given to NewReader
	Packet int        // 0 for the file's header
	Conn   Connection // zero unless the fault ends one connection
	Err    error
}

func (e *Error) Error() string {
	name := textfile.Escape(e.Name)
	switch {
	case e.Conn.ID != 0:
		return fmt.Sprintf("%s: packet %d: connection %d (%v to %v): %v", name, e.Packet, e.Conn.ID, e.Conn.Client, e.Conn.Server, e.Err)
	case e.Packet != 0:
		return fmt.Sprintf("%s: packet %d: %v", name, e.Packet, e.Err)
	}
	return fmt.Sprintf("%s: %v", name, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Reader streams the events of a capture in capture order.
type Reader struct {
	name     string
	file     packetFile
	tracker  *tracker
	refused  map[layers.LinkType]bool
	finished bool

	datagrams int  // how many UDP packets there have been
	sawEQ2    bool // one of them opened an EverQuest II session
}

// NewReader reads the header of the capture in r. The name appears in errors.
//
// The server of a connection is the side that received the SYN. Where that was
// not captured it is the side on one of serverPorts, or else on the lower port.
func NewReader(name string, r io.Reader, serverPorts ...uint16) (*Reader, error) {
	file, err := openFile(bufio.NewReader(r))
	if err != nil {
		return nil, &Error{Name: name, Err: fileFault(err)}
	}
	return &Reader{name: name, file: file, tracker: newTracker(serverPorts), refused: map[layers.LinkType]bool{}}, nil
}

// Next returns the next event, or io.EOF after the last.
//
// Any other error is an [*Error], and Next can be called again. A fault in one
// connection comes with that connection's End event, and the others go on. A
// fault in the file ends them all.
func (r *Reader) Next() (Event, error) {
	t := r.tracker
	for len(t.results) == 0 {
		if r.finished {
			return Event{}, io.EOF
		}
		r.readPacket()
	}
	next := t.results[0]
	t.results[0] = result{}
	t.results = t.results[1:]
	if next.err != nil {
		next.err.Name = r.name
		return next.Event, next.err
	}
	return next.Event, nil
}

func (r *Reader) readPacket() {
	t := r.tracker
	f, err := r.file.next()
	if err != nil {
		switch {
		case !errors.Is(err, io.EOF):
			t.report(t.packet+1, fileFault(err))
		case t.lastID == 0 && r.datagrams > 0 && !r.sawEQ2:
			t.report(0, fmt.Errorf("the capture holds UDP and no TCP connection, and UDP is %w. %w", ErrUnsupported, ErrEQ2))
		}
		t.endAll()
		r.finished = true
		return
	}
	t.packet, t.time = t.packet+1, f.info.Timestamp
	f = withoutPktap(f)
	first, ok := linkDecoders[f.link]
	if !ok {
		if !r.refused[f.link] {
			r.refused[f.link] = true
			t.report(t.packet, linkFault(f.link))
		}
		return
	}
	switch s, isTCP := decodeSegment(f, first); {
	case isTCP:
		t.add(s)
	case s.fault != nil:
		t.report(t.packet, s.fault)
	case s.udp != nil:
		r.datagrams++
		if !r.sawEQ2 && opensEQ2Session(s.udp.Payload) {
			r.sawEQ2 = true
			t.report(t.packet, ErrEQ2)
		}
	}
}

func linkFault(link layers.LinkType) error {
	if link == pktap || link == applePktap {
		return fmt.Errorf("%w: its PKTAP header is damaged, and such packets are skipped; capture on one interface, such as en0 or lo0", ErrCut)
	}
	return fmt.Errorf("link type %d is %w, so its packets are skipped; capture on an Ethernet, loopback or \"any\" interface", link, ErrUnsupported)
}

// opensEQ2Session reports whether a datagram is a session request: the opcode 1, a small protocol
// version, the session and the largest datagram, all big-endian.
func opensEQ2Session(datagram []byte) bool {
	return len(datagram) == 14 && bytes.HasPrefix(datagram, []byte{0, 1, 0, 0, 0}) && bytes.HasPrefix(datagram[10:], []byte{0, 0})
}

func endsEarly(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func fileFault(err error) error {
	if endsEarly(err) {
		return fmt.Errorf("%w: the file is cut short (%w)", ErrFile, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("%w: %w", ErrFile, err)
}
