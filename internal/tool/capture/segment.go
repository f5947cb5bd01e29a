package capture

import (
	"encoding/binary"
	"fmt"
	"io"
	"net/netip"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
)

// linkDecoders gives the first layer of each link type that is read.
var linkDecoders = map[layers.LinkType]gopacket.Decoder{
	layers.LinkTypeEthernet:  layers.LayerTypeEthernet,
	layers.LinkTypeLinuxSLL:  layers.LayerTypeLinuxSLL,
	layers.LinkTypeLinuxSLL2: layers.LayerTypeLinuxSLL2,
	layers.LinkTypeNull:      gopacket.DecodeFunc(decodeLoopback),
	layers.LinkTypeLoop:      gopacket.DecodeFunc(decodeLoopback),
	layers.LinkTypeRaw:       layers.LinkTypeRaw,
	12:                       layers.LinkTypeRaw, // as most systems once numbered it
	14:                       layers.LinkTypeRaw, // as OpenBSD does
	layers.LinkTypeIPv4:      layers.LayerTypeIPv4,
	layers.LinkTypeIPv6:      layers.LayerTypeIPv6,
}

// decodeLoopback skips the header, in which systems write different address families or an
// EtherType. The IP header tells its own version.
func decodeLoopback(data []byte, p gopacket.PacketBuilder) error {
	const headerSize = 4
	if len(data) <= headerSize {
		return io.ErrUnexpectedEOF
	}
	return layers.LinkTypeRaw.Decode(data[headerSize:], p)
}

// The link types of macOS's PKTAP, as the standard and as Apple's tcpdump number it.
const pktap, applePktap = 258, 149

// withoutPktap returns the frame behind a PKTAP header, and any other frame as it is. The header
// starts with its own length, the kind of record and the link type of the frame.
func withoutPktap(f frame) frame {
	const leastHeader = 12
	if f.link != pktap && f.link != applePktap || len(f.data) < leastHeader {
		return f
	}
	size := binary.LittleEndian.Uint32(f.data)
	if size >= leastHeader && int64(size) <= int64(len(f.data)) {
		f.link, f.data = layers.LinkType(binary.LittleEndian.Uint32(f.data[8:])), f.data[size:]
	}
	return f
}

// segment is a TCP segment, or the addresses of one that cannot be read.
type segment struct {
	from, to netip.AddrPort
	tcp      *layers.TCP // nil if there is a fault
	udp      *layers.UDP // set if the frame holds a datagram instead
	fault    error
}

// decodeSegment finds the TCP segment in a frame. A frame that is cut off before
// it shows which connection it belongs to gives a fault and false.
func decodeSegment(f frame, first gopacket.Decoder) (s segment, isTCP bool) {
	packet := gopacket.NewPacket(f.data, first, gopacket.NoCopy)
	var (
		from, to  netip.Addr
		transport []byte // the TCP header onwards, if the innermost IP header announces one
		announced bool
		fragment  bool
	)
	for _, layer := range packet.Layers() {
		switch l := layer.(type) {
		case *layers.IPv4:
			from, to = addr(l.SrcIP), addr(l.DstIP)
			transport, announced = l.Payload, l.Protocol == layers.IPProtocolTCP && l.FragOffset == 0
			fragment = l.Flags&layers.IPv4MoreFragments != 0
		case *layers.IPv6:
			from, to = addr(l.SrcIP), addr(l.DstIP)
			transport, announced = l.Payload, l.NextHeader == layers.IPProtocolTCP
		case *layers.IPv6Fragment:
			transport, announced, fragment = l.Payload, l.NextHeader == layers.IPProtocolTCP && l.FragmentOffset == 0, true
		case *layers.UDP:
			s.udp = l
		case *layers.TCP:
			if len(l.Contents) > 0 && packet.ErrorLayer() == nil {
				s.tcp, transport, announced = l, l.Contents, true
			}
		}
	}
	snapped := f.info.CaptureLength < f.info.Length
	switch {
	case snapped && (announced && (s.tcp == nil || packet.Metadata().Truncated) || !from.IsValid() && packet.ErrorLayer() != nil):
		s.fault = fmt.Errorf("%w: only %d of its %d bytes were captured; capture again with no snap length (tcpdump -s 0)", ErrCut, f.info.CaptureLength, f.info.Length)
	case !announced:
	case fragment:
		s.fault = fmt.Errorf("a segment in IP fragments is %w", ErrUnsupported)
	case s.tcp == nil || packet.Metadata().Truncated:
		s.fault = fmt.Errorf("%w: its headers are damaged, or announce more bytes than it has", ErrCut)
	}
	if !announced || len(transport) < 4 || !from.IsValid() {
		return s, false
	}
	if s.fault != nil {
		s.tcp = nil
	}
	s.from = netip.AddrPortFrom(from, binary.BigEndian.Uint16(transport))
	s.to = netip.AddrPortFrom(to, binary.BigEndian.Uint16(transport[2:]))
	return s, true
}

func addr(ip []byte) netip.Addr {
	a, _ := netip.AddrFromSlice(ip) // a damaged header gives the invalid address
	return a
}
