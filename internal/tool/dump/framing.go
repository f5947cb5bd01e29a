package dump

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// sequenced starts a packet that has a two-byte sequence number next.
var sequenced = []byte{0x00, 0x09}

// wideOpcode is the byte in front of a two-byte opcode.
const wideOpcode = 0xFF

// Reading is one way to take the framing off a packet of a collector log.
type Reading struct {
	Opcode  uint16
	Payload []byte // the end of the packet, not a copy; a command keeps its envelope

	// Direction is the direction that this reading assumes, or types.Both if both
	// directions give the same opcode and payload.
	Direction types.Direction

	doubt int
}

// How much each assumption counts against a reading.
const (
	doubtLowOpcode   = 1  // a client's opcode where a server's flag could be
	doubtStrayZero   = 2  // the collector's extra 00
	doubtUnsequenced = 8  // 00 09 is something other than a sequence header
	doubtSizeFits    = -4 // the payload starts with its own size, as a command does
)

// Unframe removes the collector's framing, which has these parts in order:
//
//   - an optional stray 00;
//   - an optional 00 09 with a two-byte sequence number;
//   - a compression flag, only from the server;
//   - a one-byte opcode, or FF and a two-byte opcode.
//
// A leading 00 can be any of these, so Unframe returns every reading that dir
// allows, the likeliest first, for the caller to try against its opcode table.
// It returns none if data is too short, or lacks the flag that dir calls for.
func Unframe(data []byte, dir types.Direction) []Reading {
	var all []Reading
	for stray := range 2 {
		if stray == 1 && !bytes.HasPrefix(data, []byte{0}) {
			break
		}
		rest, doubt := data[stray:], stray*doubtStrayZero
		if bytes.HasPrefix(rest, sequenced) && len(rest) >= 4 {
			all = appendReadings(all, rest[4:], dir, doubt)
		}
		if bytes.HasPrefix(data, sequenced) || bytes.HasPrefix(data, []byte{0x00, 0x00, 0x09}) {
			doubt += doubtUnsequenced
		}
		all = appendReadings(all, rest, dir, doubt)
	}
	slices.SortStableFunc(all, func(a, b Reading) int { return cmp.Compare(a.doubt, b.doubt) })

	var distinct []Reading
	for _, r := range all {
		i := slices.IndexFunc(distinct, func(seen Reading) bool { return seen.Opcode == r.Opcode && len(seen.Payload) == len(r.Payload) })
		r.doubt = 0
		if i < 0 {
			distinct = append(distinct, r)
		} else if distinct[i].Direction != r.Direction {
			distinct[i].Direction = types.Both
		}
	}
	return distinct
}

// appendReadings reads what follows the sequence number, from either side.
func appendReadings(all []Reading, data []byte, dir types.Direction, doubt int) []Reading {
	if dir != types.ToServer && len(data) > 0 && data[0] <= 1 {
		all = appendOpcode(all, data[1:], types.ToClient, doubt)
		doubt += doubtLowOpcode
	}
	if dir != types.ToClient {
		all = appendOpcode(all, data, types.ToServer, doubt)
	}
	return all
}

func appendOpcode(all []Reading, data []byte, dir types.Direction, doubt int) []Reading {
	r := Reading{Direction: dir, doubt: doubt}
	switch {
	case len(data) >= 1 && data[0] != wideOpcode:
		r.Opcode, r.Payload = uint16(data[0]), data[1:]
	case len(data) >= 3:
		r.Opcode, r.Payload = binary.LittleEndian.Uint16(data[1:]), data[3:]
	default:
		return all
	}
	if p := r.Payload; len(p) > 4 && p[4] == wideOpcode && int64(binary.LittleEndian.Uint32(p)) == int64(len(p)-4) {
		r.doubt += doubtSizeFits
	}
	return append(all, r)
}
