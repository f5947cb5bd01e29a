package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// hasEQ2Framing reports whether an opcode or an envelope may stand before the body.
func (s *source) hasEQ2Framing(d dump.Packet) bool {
	if d.Note != "" || s.Opcodes == nil && s.hasOpcodes() {
		return false
	}
	return d.Framed || d.Format == dump.DumpRaw || s.Opcodes != nil && d.Format != dump.Console
}

// readings lists the ways to split a packet into opcode and payload, the likeliest first.
func readings(d dump.Packet, direction types.Direction) []dump.Reading {
	if d.Format == dump.DumpRaw {
		return []dump.Reading{{Opcode: d.Opcode, Payload: d.Data}}
	}
	return dump.Unframe(d.Data, direction)
}

// isOpcode reports whether a number is the opcode with a given name. Without an opcode
// table, it goes by the packet's title in the log.
func (s *source) isOpcode(name string, number uint16, client types.Version, title string) bool {
	if s.Opcodes == nil {
		return strings.EqualFold(title, name)
	}
	own, err := s.Opcodes.Opcode(name, client)
	return err == nil && own == number
}

// The levels of confidence in a reading of the framing, lowest first.
const (
	unknownOpcode = iota
	knownOpcode   // its struct decodes with bytes left over
	likeliest     // it is the first reading, and its opcode is known
	corroborated  // the title or an envelope confirms it
	fitsExactly
)

// unframed is one reading of the framing, with the confidence in it.
type unframed struct {
	dump.Reading
	message eq2.Message
	trust   int
}

// unframe returns the body of p, using the reading of its framing with the most confidence.
func (s *source) unframe(p Packet, d dump.Packet) Packet {
	if s.lacksClient() {
		p.Err = fmt.Errorf("%w, and no login request tells it", ErrNeedClient)
		return p
	}
	chosen, best := p, unframed{trust: -1}
	chosen.Err = errors.New("the bytes are not an opcode and a payload")
	for i, reading := range readings(d, p.Direction) {
		if body, r := s.read(p, reading, i == 0); r.trust > best.trust {
			chosen, best = body, r
			if r.trust == fitsExactly {
				break
			}
		}
	}
	if s.Opcodes != nil && best.trust >= 0 {
		return s.takeApart(chosen, best)
	}
	if kind := wire.KindOf(best.message, chosen.Direction); s.Struct == "" && (kind == wire.Sheet || kind == wire.CountPacket) && best.trust < fitsExactly {
		chosen.Structs, chosen.Note = nil, "it is packed, which takes an opcode table: give --opcodes FILE"
	}
	if s.Opcodes != nil || s.Struct == "" {
		return chosen
	}
	// Nothing confirms that there is framing, and excerpts are often cut down to the body.
	p.Structs = []string{s.Struct}
	whole := s.Decode(p).Outcome()
	if best.trust < 0 || whole == Exact && chosen.Opcode == "" || whole.rank() > s.Decode(chosen).Outcome().rank() {
		return p
	}
	return chosen
}

// read strips the framing of one reading from p, and judges that reading.
func (s *source) read(p Packet, reading dump.Reading, first bool) (Packet, unframed) {
	m, err := s.message(p, reading)
	p.Stripped, p.Data = len(p.Data)-len(m.Body), m.Body
	p.OuterOpcode, p.HasOuterOpcode = reading.Opcode, true
	p.Enveloped, p.InnerOpcode = m.Enveloped, m.InnerOpcode
	p.Direction = cmp.Or(p.Direction, reading.Direction)
	if s.Opcodes != nil || m.Enveloped {
		p.Opcode = opcodeName(m)
	}
	p.Structs = s.structsOf(m)
	switch {
	case errors.Is(err, eq2.ErrUnsupportedClient), err != nil && !errors.Is(err, eq2.ErrNoOpcode):
		p.Err = err
	case len(p.Structs) > 0:
	case err != nil:
		p.Note = "the opcode is not in the table"
	case s.Opcodes != nil || strings.HasPrefix(strings.ToUpper(p.Title), "OP_"):
		p.Note = "no struct has this opcode"
	}
	return p, unframed{reading, m, s.trust(p, reading, m, first)}
}

// trust returns the confidence in a reading, given the packet and the message that it gives.
func (s *source) trust(p Packet, reading dump.Reading, m eq2.Message, first bool) int {
	title, _, _ := strings.Cut(p.Title, "::")
	confirmed := m.Enveloped && p.Err == nil || s.Opcodes != nil && slices.ContainsFunc(m.Names, func(name string) bool { return strings.EqualFold(name, title) })
	// No plain decode tells how well a packet with parts fits.
	if s.Opcodes != nil && wire.KindOf(m, p.Direction) != wire.Plain && (confirmed || s.isSound(p, reading)) {
		return fitsExactly
	}
	switch outcome := s.Decode(p).Outcome(); {
	case outcome == Exact:
		return fitsExactly
	case confirmed || m.Enveloped:
		return corroborated
	case len(m.Names) == 0:
		return unknownOpcode
	case first:
		return likeliest
	case outcome == LeftOver:
		return knownOpcode
	}
	return unknownOpcode
}

// message takes a payload apart. Without a table, the names come from the title.
func (s *source) message(p Packet, reading dump.Reading) (eq2.Message, error) {
	if s.Opcodes != nil {
		m, err := s.Opcodes.Split(reading.Opcode, reading.Payload, p.Client)
		if errors.Is(err, eq2.ErrCorrupt) && !unwraps(reading.Payload, p.Client) && (unwraps(reading.Payload, 1) || unwraps(reading.Payload, types.Latest)) {
			err = fmt.Errorf("%w; it is a sound envelope for other clients, so check the client version", err)
		}
		return m, err
	}
	outer, inner, _ := strings.Cut(p.Title, "::")
	m := eq2.Message{Client: p.Client, Opcode: reading.Opcode, Names: []string{outer}, Body: reading.Payload}
	if opcode, body, err := eq2.Unwrap(reading.Payload, p.Client); err == nil {
		m.Enveloped, m.InnerOpcode, m.Body = true, opcode, body
		if inner != "" {
			m.InnerNames = []string{inner}
		}
	}
	return m, nil
}

func unwraps(payload []byte, client types.Version) bool {
	_, _, err := eq2.Unwrap(payload, client)
	return err == nil
}

// opcodeName names the opcode that picks a message's struct.
func opcodeName(m eq2.Message) string {
	names, number := m.Names, m.Opcode
	if m.Enveloped {
		names, number = m.InnerNames, m.InnerOpcode
	}
	return cmp.Or(strings.Join(names, "/"), fmt.Sprintf("0x%04X", number))
}

// structsOf lists the structs that have, in any version, a message's opcode.
func (s *source) structsOf(m eq2.Message) []string {
	if s.Struct != "" {
		return []string{s.Struct}
	}
	key := fmt.Sprint(m.Names, m.Enveloped, m.InnerNames)
	names, ok := s.byOpcode[key]
	if ok {
		return names
	}
	for _, v := range s.variants() {
		if opcode := cmp.Or(v.OpcodeName, loginRequests[v.Name]); opcode != "" && m.Matches(opcode, v.OpcodeType) {
			names = append(names, v.Name)
		}
	}
	names = slices.Compact(names)
	s.byOpcode[key] = names
	return names
}
