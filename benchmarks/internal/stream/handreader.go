package stream

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	opMove        = 0x02
	opDoubleClick = 0x06
	opPickUp      = 0x07
	opDrop        = 0x08
	opSingleClick = 0x09
	opStatus      = 0x34
	opPing        = 0x73
	opSpeech      = 0xAD

	variable = -1
)

var (
	be = binary.BigEndian

	lengths = [256]int16{
		opMove: 7, opDoubleClick: 5, opPickUp: 7, opDrop: 15, opSingleClick: 5, opStatus: 10, opPing: 2, opSpeech: variable,
	}
	errMalformed = errors.New("malformed packet")
)

// handReader frames and decodes the packets of one client version, with no library.
type handReader struct {
	conn       io.Reader
	inbox      inbox
	start, end int
	buf        [1 << 14]byte
	scratch    []byte
}

func (r *handReader) read(n int) error {
	for in := &r.inbox; n > 0; n-- {
		b, err := r.next()
		if err != nil {
			return err
		}
		switch b[0] {
		case opMove:
			in.move = move{b[1], b[2], be.Uint32(b[3:])}
		case opPing:
			in.ping = ping{b[1]}
		case opSingleClick:
			in.single = click{be.Uint32(b[1:])}
		case opDoubleClick:
			in.double = click{be.Uint32(b[1:])}
		case opStatus:
			in.status = status{be.Uint32(b[1:]), b[5], be.Uint32(b[6:])}
		case opPickUp:
			in.pickUp = pickUp{be.Uint32(b[1:]), be.Uint16(b[5:])}
		case opDrop:
			in.drop = drop{be.Uint32(b[1:]), be.Uint16(b[5:]), be.Uint16(b[7:]), int8(b[9]), b[10], be.Uint32(b[11:])}
		case opSpeech:
			if !r.decodeSpeech(b, &in.speech) {
				return errMalformed
			}
		}
	}
	return nil
}

func (r *handReader) next() ([]byte, error) {
	for {
		b := r.buf[r.start:r.end]
		if len(b) > 0 {
			length := int(lengths[b[0]])
			if length == variable && len(b) >= 3 {
				length = int(be.Uint16(b[1:]))
				if length < 3 {
					return nil, errMalformed
				}
			}
			if length == 0 || length > len(r.buf) {
				return nil, errMalformed
			}
			if length > 0 && length <= len(b) {
				r.start += length
				return b[:length], nil
			}
		}
		r.start, r.end = 0, copy(r.buf[:], b)
		n, err := r.conn.Read(r.buf[r.end:])
		r.end += n
		if n == 0 && err != nil {
			return nil, err
		}
	}
}

// decodeSpeech makes one allocation, for both strings.
func (r *handReader) decodeSpeech(b []byte, s *speech) (ok bool) {
	if len(b) < 14 {
		return false
	}
	s.Type, s.Hue, s.Font, s.Keywords = b[3], be.Uint16(b[4:]), be.Uint16(b[6:]), s.Keywords[:0]
	r.scratch = append(r.scratch[:0], b[8:12]...)
	b = b[12:]
	if s.Type&0xC0 == 0 {
		r.scratch = appendUTF16(r.scratch, b)
	} else {
		count := int(be.Uint16(b) >> 4)
		size := (12*(count+1) + 7) / 8
		if len(b) < size || !utf8.Valid(b[size:]) {
			return false
		}
		for bit := 12; bit <= 12*count; bit += 12 {
			s.Keywords = append(s.Keywords, keyword{be.Uint16(b[bit/8:]) >> (4 - bit%8) & 0xFFF})
		}
		r.scratch = append(r.scratch, b[size:]...)
	}
	text := string(r.scratch)
	s.Language, _, _ = strings.Cut(text[:4], "\x00")
	s.Text, _, ok = strings.Cut(text[4:], "\x00")
	return ok
}

func appendUTF16(dst, b []byte) []byte {
	for ; len(b) >= 2; b = b[2:] {
		c := rune(be.Uint16(b))
		if utf16.IsSurrogate(c) && len(b) >= 4 {
			b = b[2:]
			c = utf16.DecodeRune(c, rune(be.Uint16(b)))
		}
		dst = utf8.AppendRune(dst, c)
	}
	return dst
}
