package dump

import "encoding/binary"

// linkHeaders gives, for the size of each usual link header, where it holds an EtherType.
var linkHeaders = []struct{ size, etherType int }{{0, -1}, {4, -1}, {14, 12}, {16, 14}, {18, 16}, {20, 0}}

// holdsIP reports whether data is a whole network packet with TCP or UDP in it, as tcpdump -X and
// Wireshark's Copy give it. The length in the IP header must fit, but for Ethernet's padding.
func holdsIP(data []byte) bool {
	const tcp, udp, leastFrame = 6, 17, 64
	for _, link := range linkHeaders {
		if len(data) < link.size+28 {
			break
		}
		ip := data[link.size:]
		protocol, length, etherType := ip[9], int(binary.BigEndian.Uint16(ip[2:])), uint16(0x0800)
		if ip[0]>>4 == 6 {
			protocol, length, etherType = ip[6], 40+int(binary.BigEndian.Uint16(ip[4:])), 0x86DD
		} else if ip[0] != 0x45 {
			continue
		}
		fits := length == len(ip) || link.etherType >= 0 && length >= 28 && length < len(ip) && len(data) <= leastFrame
		if fits && (protocol == tcp || protocol == udp) && (link.etherType < 0 || binary.BigEndian.Uint16(data[link.etherType:]) == etherType) {
			return true
		}
	}
	return false
}
