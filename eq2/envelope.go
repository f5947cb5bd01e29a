package eq2

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	commandName = "OP_ClientCmdMsg"
	examineName = "OP_EqExamineInfoCmd"

	lastShortLength  types.Version = 374 // later clients take a 4-byte length
	lastPlainExamine types.Version = 561 // later clients compute the length of examineName differently

	marker      = 0xff
	opcodeSize  = 3 // the marker and the inner opcode
	maxEnvelope = lengthSize + opcodeSize
)

// HasEnvelope reports whether a struct with this OpcodeName and OpcodeType is sent in a command envelope.
func HasEnvelope(opcodeName, opcodeType string) bool {
	return opcodeType != "" && sameName(opcodeName, commandName)
}

// sameName compares opcode names, which are ASCII, in any letter case. It first tries
// the two common cases, different lengths and identical spelling, because they are faster.
func sameName(a, b string) bool { return len(a) == len(b) && (a == b || strings.EqualFold(a, b)) }

// envelopeLength returns what the length field holds for a body. It wraps where the field is too narrow.
func envelopeLength(bodySize int, examine bool, client types.Version) uint32 {
	length := uint32(bodySize) + opcodeSize
	switch {
	case client <= lastShortLength:
		return length & 0xffff
	case examine && client > lastPlainExamine:
		return 2*length - 9
	}
	return length
}

// Wrap puts body in a command envelope: a length, 0xFF and the inner opcode. The name of that
// opcode is needed too, because the length of OP_EqExamineInfoCmd follows a rule of its own.
//
// For clients up to 374 the length has at most 16 bits, and holds the low bits of a larger one.
func Wrap(body []byte, opcodeType string, opcode uint16, client types.Version) []byte {
	return AppendWrap(make([]byte, 0, maxEnvelope+len(body)), body, opcodeType, opcode, client)
}

// AppendWrap appends the result of [Wrap] to dst.
func AppendWrap(dst, body []byte, opcodeType string, opcode uint16, client types.Version) []byte {
	return append(appendEnvelope(dst, len(body), opcodeType, opcode, client), body...)
}

func appendEnvelope(dst []byte, bodySize int, opcodeType string, opcode uint16, client types.Version) []byte {
	switch length := envelopeLength(bodySize, sameName(opcodeType, examineName), client); {
	case client > lastShortLength:
		dst = binary.LittleEndian.AppendUint32(dst, length)
	case bodySize+opcodeSize < marker:
		dst = append(dst, byte(length))
	default:
		dst = binary.LittleEndian.AppendUint16(append(dst, marker), uint16(length))
	}
	return binary.LittleEndian.AppendUint16(append(dst, marker), opcode)
}

// insertEnvelope wraps the body that fills data from start on.
func insertEnvelope(data []byte, start int, opcodeType string, opcode uint16, client types.Version) []byte {
	var envelope [maxEnvelope]byte
	return slices.Insert(data, start, appendEnvelope(envelope[:0], len(data)-start, opcodeType, opcode, client)...)
}

// Unwrap takes a command envelope apart. The body is a slice of payload, not a copy.
//
// The length must agree with the payload. Since Unwrap knows no opcode by name, it accepts the length
// rule of OP_EqExamineInfoCmd for all of them; [OpcodeTable.Split] accepts it for that one only.
func Unwrap(payload []byte, client types.Version) (opcode uint16, body []byte, err error) {
	e, err := openEnvelope(payload, client)
	if err == nil && !e.isDoubledLength(client) {
		err = e.checkLength(client)
	}
	if err != nil {
		return 0, nil, err
	}
	return e.opcode, e.body, nil
}

// envelope is a command envelope, taken apart.
type envelope struct {
	length uint32
	opcode uint16
	body   []byte
}

// openEnvelope takes an envelope apart, and leaves its length to be checked.
func openEnvelope(payload []byte, client types.Version) (envelope, error) {
	from, to := 0, lengthSize // where the length is
	if client <= lastShortLength {
		to = 1
		if len(payload) > 0 && payload[0] == marker {
			from, to = 1, 3
		}
	}
	if need := to + opcodeSize; len(payload) < need {
		return envelope{}, fmt.Errorf("envelope at byte 0: %w: need %d bytes, have %d", io.ErrUnexpectedEOF, need, len(payload))
	}
	if payload[to] != marker {
		return envelope{}, fmt.Errorf("envelope at byte %d: %w: want ff before the inner opcode, have %02x", to, ErrCorrupt, payload[to])
	}
	var field [lengthSize]byte
	copy(field[:], payload[from:to])
	return envelope{binary.LittleEndian.Uint32(field[:]), binary.LittleEndian.Uint16(payload[to+1:]), payload[to+opcodeSize:]}, nil
}

// checkLength fails unless the length is the true one.
func (e envelope) checkLength(client types.Version) error {
	if e.length != envelopeLength(len(e.body), false, client) {
		return fmt.Errorf("envelope at byte 0: %w", lengthMismatch(uint64(e.length), uint64(len(e.body)+opcodeSize)))
	}
	return nil
}

// isDoubledLength reports whether the length is the one that [Wrap] gives an examine.
func (e envelope) isDoubledLength(client types.Version) bool {
	return e.length == envelopeLength(len(e.body), true, client)
}

// isSpellLength reports whether the length is one too large, as it is for the examine of a spell.
func (e envelope) isSpellLength(client types.Version) bool {
	return client > lastPlainExamine && e.length == envelopeLength(len(e.body)+1, false, client)
}
