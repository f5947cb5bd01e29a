// Package capturetest writes captures of made-up TCP connections in memory, for
// tests of the code that reads them.
package capturetest

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Start is the time of the first packet. Each later one adds a millisecond.
var Start = time.Date(2020, time.January, 2, 3, 4, 5, 0, time.UTC)

const snapLength = 1 << 18

// Capture is a list of frames. A test may reorder, repeat, drop or cut them
// before it asks for the file.
type Capture struct {
	Frames []Frame

	t    testing.TB
	link layers.LinkType
}

// Frame is one packet on the wire.
type Frame struct {
	Data []byte
	Snap int // if not 0, only so many bytes are captured
}

// New starts a capture on an Ethernet interface.
func New(tb testing.TB) *Capture {
	tb.Helper()
	return NewOnLink(tb, layers.LinkTypeEthernet)
}

// NewOnLink starts a capture with the given link type. One that it has no header
// for gets bare IP packets.
func NewOnLink(tb testing.TB, link layers.LinkType) *Capture {
	tb.Helper()
	return &Capture{t: tb, link: link}
}

// Conn is a connection within a capture.
type Conn struct {
	capture *Capture
	ends    map[types.Direction]*end // by the direction that each sends in
}

type end struct {
	addr        netip.AddrPort
	first, next uint32
}

// Dial adds the handshake of a connection between addresses such as
// "192.0.2.1:50000" or "[2001:db8::1]:2593".
func (c *Capture) Dial(client, server string) *Conn {
	conn := c.Join(client, server)
	conn.write(types.ToServer, layers.TCP{SYN: true, Seq: conn.ends[types.ToServer].first - 1}, nil)
	conn.write(types.ToClient, layers.TCP{SYN: true, ACK: true, Seq: conn.ends[types.ToClient].first - 1}, nil)
	conn.Send(types.ToServer, nil)
	return conn
}

// Join returns a connection whose handshake came before the capture.
func (c *Capture) Join(client, server string) *Conn {
	// The client's numbers wrap around early on, and differ for each connection.
	fromClient, fromServer := -uint32(20+len(c.Frames)), uint32(1000*(1+len(c.Frames)))
	return &Conn{c, map[types.Direction]*end{
		types.ToServer: {netip.MustParseAddrPort(client), fromClient, fromClient},
		types.ToClient: {netip.MustParseAddrPort(server), fromServer, fromServer},
	}}
}

// Send adds one segment with the next bytes of a stream.
func (c *Conn) Send(dir types.Direction, data []byte) {
	c.SendAt(dir, int(c.ends[dir].next-c.ends[dir].first), data)
}

// SendAt adds one segment with the bytes at an offset of a stream.
func (c *Conn) SendAt(dir types.Direction, offset int, data []byte) {
	from := c.ends[dir]
	c.write(dir, layers.TCP{ACK: true, Seq: from.first + uint32(offset)}, data)
	from.next = from.first + max(from.next-from.first, uint32(offset+len(data)))
}

// Close adds a FIN from each side and the last acknowledgement.
func (c *Conn) Close() {
	for _, dir := range []types.Direction{types.ToServer, types.ToClient} {
		c.write(dir, layers.TCP{FIN: true, ACK: true, Seq: c.ends[dir].next}, nil)
		c.ends[dir].next++
	}
	c.Send(types.ToServer, nil)
}

// Reset adds an RST.
func (c *Conn) Reset(dir types.Direction) {
	c.write(dir, layers.TCP{RST: true, Seq: c.ends[dir].next}, nil)
}

func (c *Conn) write(dir types.Direction, tcp layers.TCP, data []byte) {
	from, to := c.ends[types.ToServer], c.ends[types.ToClient]
	if dir == types.ToClient {
		from, to = to, from
	}
	tcp.SrcPort, tcp.DstPort, tcp.Window = layers.TCPPort(from.addr.Port()), layers.TCPPort(to.addr.Port()), 0xFFFF
	if tcp.ACK {
		tcp.Ack = to.next
	}
	src, dst := from.addr.Addr().AsSlice(), to.addr.Addr().AsSlice()
	var ip interface {
		gopacket.NetworkLayer
		gopacket.SerializableLayer
	} = &layers.IPv4{Version: 4, TTL: 64, Protocol: layers.IPProtocolTCP, SrcIP: src, DstIP: dst}
	if from.addr.Addr().Is6() {
		ip = &layers.IPv6{Version: 6, HopLimit: 64, NextHeader: layers.IPProtocolTCP, SrcIP: src, DstIP: dst}
	}
	t, buf := c.capture.t, gopacket.NewSerializeBuffer()
	require.NoError(t, tcp.SetNetworkLayerForChecksum(ip))
	require.NoError(t, gopacket.SerializeLayers(buf, gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}, ip, &tcp, gopacket.Payload(data)))
	c.capture.Frames = append(c.capture.Frames, Frame{Data: onLink(c.capture.link, from.addr.Addr().Is6(), buf.Bytes())})
}

// Datagram adds a UDP packet between two IPv4 addresses.
func (c *Capture) Datagram(from, to string, data []byte) {
	src, dst := netip.MustParseAddrPort(from), netip.MustParseAddrPort(to)
	ip := &layers.IPv4{Version: 4, TTL: 64, Protocol: layers.IPProtocolUDP, SrcIP: src.Addr().AsSlice(), DstIP: dst.Addr().AsSlice()}
	udp := &layers.UDP{SrcPort: layers.UDPPort(src.Port()), DstPort: layers.UDPPort(dst.Port())}
	buf := gopacket.NewSerializeBuffer()
	require.NoError(c.t, gopacket.SerializeLayers(buf, gopacket.SerializeOptions{FixLengths: true}, ip, udp, gopacket.Payload(data)))
	c.Frames = append(c.Frames, Frame{Data: onLink(c.link, false, buf.Bytes())})
}

// onLink puts the link's header before an IP packet.
func onLink(link layers.LinkType, isIPv6 bool, packet []byte) []byte {
	etherType, family := []byte{0x08, 0x00}, uint32(layers.ProtocolFamilyIPv4)
	if isIPv6 {
		etherType, family = []byte{0x86, 0xDD}, uint32(layers.ProtocolFamilyIPv6BSD)
	}
	var header []byte
	switch link {
	case layers.LinkTypeEthernet:
		const leastPayload = 46
		header = append(make([]byte, 12), etherType...)
		packet = append(packet, make([]byte, max(0, leastPayload-len(packet)))...)
	case layers.LinkTypeLinuxSLL:
		header = append([]byte{0, 0, 0, 1, 0, 6, 13: 0}, etherType...)
	case layers.LinkTypeLinuxSLL2:
		header = []byte{etherType[0], etherType[1], 9: 1, 11: 6, 19: 0}
	case layers.LinkTypeNull:
		header = binary.LittleEndian.AppendUint32(nil, family)
	case 149, 258: // macOS's PKTAP, here around a loopback frame
		header = binary.LittleEndian.AppendUint32([]byte{0: 108, 4: 1, 107: 0}, family)
	case layers.LinkTypeLoop:
		header = binary.BigEndian.AppendUint32(nil, family)
	}
	return append(header, packet...)
}

// Pcap returns the capture as a pcap file.
func (c *Capture) Pcap() []byte {
	var file bytes.Buffer
	w := pcapgo.NewWriter(&file)
	require.NoError(c.t, w.WriteFileHeader(snapLength, c.link))
	c.writeFrames(w.WritePacket)
	return file.Bytes()
}

// Pcapng returns the capture as a pcapng file.
func (c *Capture) Pcapng() []byte {
	var file bytes.Buffer
	w, err := pcapgo.NewNgWriter(&file, c.link)
	require.NoError(c.t, err)
	c.writeFrames(w.WritePacket)
	require.NoError(c.t, w.Flush())
	return file.Bytes()
}

func (c *Capture) writeFrames(write func(gopacket.CaptureInfo, []byte) error) {
	for i, f := range c.Frames {
		data := f.Data
		if f.Snap != 0 {
			data = data[:min(f.Snap, len(data))]
		}
		info := gopacket.CaptureInfo{Timestamp: Start.Add(time.Duration(i) * time.Millisecond), CaptureLength: len(data), Length: len(f.Data)}
		require.NoError(c.t, write(info, data))
	}
}
