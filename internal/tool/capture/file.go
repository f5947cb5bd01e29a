package capture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
)

// HeadSize is how many bytes [Is] needs.
const HeadSize = 12

const (
	maxFrame      = 1 << 20 // four times the largest snap length of tcpdump
	maxInterfaces = 1 << 12

	pcapMicroseconds = 0xA1B2C3D4
	pcapNanoseconds  = 0xA1B23C4D
	byteOrderMagic   = 0x1A2B3C4D

	sectionBlock        = 0x0A0D0D0A
	interfaceBlock      = 1
	packetBlock         = 2
	simplePacketBlock   = 3
	enhancedPacketBlock = 6
)

// Is reports whether a file that starts with head is a pcap or pcapng capture.
func Is(head []byte) bool { return isPcap(head) || sectionOrder(head) != nil }

func isPcap(head []byte) bool {
	return orderOf(head, pcapMicroseconds) != nil || orderOf(head, pcapNanoseconds) != nil
}

// sectionOrder gives the byte order of the pcapng section that starts with head,
// or nil. The block type alone proves nothing, because its bytes are also four line ends.
func sectionOrder(head []byte) binary.ByteOrder {
	if len(head) < HeadSize || orderOf(head, sectionBlock) == nil {
		return nil
	}
	return orderOf(head[8:], byteOrderMagic)
}

// orderOf gives the byte order in which b starts with magic, or nil.
func orderOf(b []byte, magic uint32) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(b) >= 4 && order.Uint32(b) == magic {
			return order
		}
	}
	return nil
}

// frame is one captured packet. Its data is valid until the next is read.
type frame struct {
	data []byte
	info gopacket.CaptureInfo
	link layers.LinkType
}

// packetFile gives frames, then io.EOF if the file ends where it should.
type packetFile interface {
	next() (frame, error)
}

func openFile(in *bufio.Reader) (packetFile, error) {
	head, err := in.Peek(HeadSize)
	switch {
	case isPcap(head):
		r, err := pcapgo.NewReader(in)
		if err != nil {
			return nil, err
		}
		r.SetSnaplen(maxFrame) // pcapgo sizes its buffer by this, so the file's own value is not trusted.
		return pcapFile{r}, nil
	case sectionOrder(head) != nil:
		r, err := pcapgo.NewNgReader(&blockChecker{in: in}, pcapgo.NgReaderOptions{WantMixedLinkType: true})
		return pcapngFile{r}, err
	case err != nil:
		return nil, err
	}
	return nil, errors.New("it is neither pcap nor pcapng")
}

type pcapFile struct{ *pcapgo.Reader }

func (f pcapFile) next() (frame, error) {
	data, info, err := f.ZeroCopyReadPacketData()
	if errors.Is(err, io.EOF) && info.CaptureLength > 0 { // a record's header without its data
		err = io.ErrUnexpectedEOF
	}
	return frame{data, info, f.LinkType()}, err
}

type pcapngFile struct{ *pcapgo.NgReader }

func (f pcapngFile) next() (frame, error) {
	data, info, err := f.ZeroCopyReadPacketData()
	if err != nil {
		return frame{}, err
	}
	source, err := f.Interface(info.InterfaceIndex)
	return frame{data, info, source.LinkType}, err
}

// blockChecker stands between a pcapng file and pcapgo, which trusts the lengths
// in a block and keeps every name record. It passes on only the blocks that
// packets depend on, and only once their lengths agree.
type blockChecker struct {
	in         *bufio.Reader
	order      binary.ByteOrder
	block      bytes.Buffer
	interfaces int
	err        error
}

func (c *blockChecker) Read(p []byte) (int, error) {
	for c.err == nil && c.block.Len() == 0 {
		c.err = c.readBlock()
	}
	if c.err != nil {
		return 0, c.err
	}
	return c.block.Read(p)
}

func (c *blockChecker) readBlock() error {
	head, err := c.in.Peek(HeadSize)
	if err != nil {
		return cutShort(err, len(head) > 0)
	}
	if order := sectionOrder(head); order != nil {
		c.order, c.interfaces = order, 0
	}
	kind, size := c.order.Uint32(head), int64(c.order.Uint32(head[4:]))
	least, wanted := leastBlockSize[kind]
	if size < max(least, HeadSize) || size%4 != 0 || wanted && size > maxFrame {
		return fmt.Errorf("a block has the impossible length %d", size)
	}
	var body io.Writer = &c.block
	if !wanted {
		body = io.Discard
	}
	var trailer [4]byte
	_, err = io.CopyN(body, c.in, size-4)
	if err == nil {
		_, err = io.ReadFull(c.in, trailer[:])
	}
	if err != nil {
		return cutShort(err, true)
	}
	if end := int64(c.order.Uint32(trailer[:])); end != size {
		return fmt.Errorf("a block starts with the length %d and ends with %d", size, end)
	}
	if wanted {
		c.block.Write(trailer[:])
	}
	return c.checkContent(kind, size-least)
}

// leastBlockSize has the size of each wanted block without its data and options.
var leastBlockSize = map[uint32]int64{sectionBlock: 28, interfaceBlock: 20, packetBlock: 32, simplePacketBlock: 16, enhancedPacketBlock: 32}

func (c *blockChecker) checkContent(kind uint32, room int64) error {
	switch kind {
	case interfaceBlock:
		c.interfaces++
		if c.interfaces > maxInterfaces {
			return fmt.Errorf("a section has more than %d interfaces", maxInterfaces)
		}
	case packetBlock, enhancedPacketBlock:
		if id := c.order.Uint32(c.block.Bytes()[8:]); kind == enhancedPacketBlock && id >= maxInterfaces {
			return fmt.Errorf("a packet names the unknown interface %d", id)
		}
		if n := int64(c.order.Uint32(c.block.Bytes()[20:])); n > room {
			return fmt.Errorf("a packet of %d bytes does not fit its block", n)
		}
	case simplePacketBlock:
		if n := c.order.Uint32(c.block.Bytes()[8:]); n > maxFrame {
			return fmt.Errorf("a packet has the impossible length %d", n)
		}
	}
	return nil
}

// cutShort wraps the error, because pcapgo takes a bare io.ErrUnexpectedEOF
// between blocks for the end of the file.
func cutShort(err error, inBlock bool) error {
	if inBlock && endsEarly(err) {
		return fmt.Errorf("in a block: %w", io.ErrUnexpectedEOF)
	}
	return err
}
