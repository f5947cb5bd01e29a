package frame

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// match is what the first bytes of some data are.
type match struct {
	opcode uint32
	entry  *entry
	route  *route // nil for a raw frame
	// length is that of the frame, or byFields. If it is above that of the data, it is
	// the least that has to be there. With an error, it is how many bytes to drop.
	length int
	err    error
}

// simpleFrame returns the entry of a whole frame that needs no rule but its length, or nil.
// It is a fast path, with the same result as match.
func (t *table) simpleFrame(buf []byte, start int) *entry {
	if t.header.OpcodeWidth == 1 && uint(start) < uint(len(buf)) && int(buf[start]) < len(t.dense) {
		if e := t.dense[buf[start]]; e != nil && e.simple && e.length <= len(buf)-start {
			return e
		}
	}
	return nil
}

func (m *match) frame(data []byte) (f Frame) {
	f.set(data, m.opcode, m.route)
	m.setSubcommand(&f)
	return f
}

// setSubcommand reads the subcommand as the frame's struct does, or else as the opcode's first one.
func (m *match) setSubcommand(f *Frame) {
	if m.entry == nil || m.entry.subcommands == nil {
		return
	}
	r := m.route
	if r == nil || r.key == "" {
		r = m.entry.subcommands[0]
	}
	if end := r.keyAt + len(r.key); end <= len(f.Bytes) {
		f.Subcommand, f.HasSubcommand = r.keyOrder.Uint(f.Bytes[r.keyAt:end]), true
	}
}

func (f *Frame) set(data []byte, opcode uint32, to *route) {
	f.Bytes, f.Opcode, f.Packet, f.Subcommand, f.HasSubcommand = data, opcode, nil, 0, false
	if to == nil {
		f.Name, f.Opening = "", false
	} else {
		f.Name, f.Opening = to.name, to.framing.Opens
	}
}

// match applies the rules of framing, with limit as the greatest length that a header
// may state.
func (t *table) match(m *match, data []byte, first bool, limit int) {
	h := &t.header
	*m = match{length: h.OpcodeWidth}
	if len(data) < h.OpcodeWidth {
		return
	}
	opcode := uint32(h.OpcodeFormat().Load(data).Bits)
	if first && t.opening != nil && opcode != t.opening.framing.OpensUnless {
		m.length = t.opening.length
		m.take(t.opening, data)
		return
	}
	e := t.entry(opcode)
	m.opcode, m.entry = opcode, e
	if e == nil {
		m.err = fmt.Errorf("%w 0x%02X", ErrOpcode, opcode)
		return
	}
	r, length := e.fallback, e.length
	if length == byStruct {
		var need int
		r, need = e.choose(data)
		if need > 0 {
			m.length = need
			return
		}
		if r == nil {
			m.err = fmt.Errorf("%w: 0x%02X has no struct for its subcommand, and no length", ErrOpcode, opcode)
			return
		}
		length = r.length
	}
	m.length = length
	if length == inHeader && !t.readLength(m, data, limit) {
		if e.subcommands == nil && r != nil && r.variant != nil && r.rival == "" {
			m.route = r
		}
		return
	}
	if e.subcommands != nil && e.length != byStruct {
		var need int
		r, need = e.choose(data[:min(m.length, len(data))])
		if need > 0 && m.length > len(data) {
			return
		}
	}
	m.take(r, data)
}

// readLength reports whether the header is all there and states a sound length.
func (t *table) readLength(m *match, data []byte, limit int) bool {
	h := &t.header
	m.length = h.Size()
	if len(data) < m.length {
		return false
	}
	stated, err := construct.FrameLength(*h).Stated(data[h.OpcodeWidth:])
	switch {
	case stated > uint64(limit):
		m.err = fmt.Errorf("%w: opcode 0x%02X states %d bytes, and the limit is %d", ErrLength, m.opcode, stated, limit)
	case err != nil:
		m.err = fmt.Errorf("%w: opcode 0x%02X states %d bytes, and its header alone has %d", ErrLength, m.opcode, stated, m.length)
		if stated > 0 {
			m.length = int(stated)
		}
	default:
		m.length = int(stated)
	}
	return m.err == nil
}

func (m *match) take(r *route, data []byte) {
	switch {
	case r == nil || r.variant == nil:
	case r.rival == "":
		m.route = r
	case m.length > len(data) && m.entry != nil && m.entry.length != byStruct:
		// The directions agree on the length, so the whole frame can be dropped once it is there.
	default:
		m.ambiguous(r, data)
	}
}

func (m *match) ambiguous(r *route, data []byte) {
	m.err = fmt.Errorf("%w: give a direction, for it is %s if %v and otherwise %s", ErrAmbiguous, textfile.Escape(r.name), r.framing.Direction, textfile.Escape(r.rival))
	m.length = min(max(m.length, 1), len(data))
}

// choose returns the struct of a frame's subcommand. If more data could change the
// choice, need is the least that could.
func (e *entry) choose(data []byte) (r *route, need int) {
	for _, r := range e.subcommands {
		switch end := r.keyAt + len(r.key); {
		case end > len(data):
			if need == 0 || end < need {
				need = end
			}
		case data[end-1] == r.key[len(r.key)-1] && string(data[r.keyAt:end]) == r.key:
			return r, 0
		}
	}
	return e.fallback, need
}
