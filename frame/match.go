package frame

import (
	"fmt"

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
	// body is how much of the header has been read, and stated the size of the frame that it gives, or 0.
	body, stated int
	// keysFrom is the offset from which the places of subcommands count.
	keysFrom int
	// isLost is set with an error if nothing says where the next frame starts.
	isLost bool
}

// simpleFrame returns the entry of a whole frame that needs no rule but its length, or nil.
// It is a fast path, with the same result as match.
func (t *table) simpleFrame(buf []byte, start int) *entry {
	if t.header.isByte && uint(start) < uint(len(buf)) && int(buf[start]) < len(t.dense) {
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
	if start := m.keysFrom + r.keyAt; start+len(r.key) <= len(f.Bytes) {
		v, _, err := r.framing.SubcommandForm.Consume(f.Bytes[start:])
		f.Subcommand, f.HasSubcommand = v, err == nil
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
	if first && t.opening != nil {
		switch has, need := h.hasOpcode(data, t.opening.framing.OpensUnless); {
		case need > 0:
			*m = match{length: need}
			return
		case !has:
			*m = match{length: t.opening.length}
			m.take(t.opening, data)
			return
		}
	}
	if h.isByte && len(data) > 0 {
		*m = match{opcode: uint32(data[0]), body: 1}
	} else {
		*m = match{}
		if !m.scan(h.parts, data, limit) {
			m.isLost = m.err != nil && m.stated == 0
			return
		}
	}
	e := t.entry(m.opcode)
	m.entry, m.keysFrom, m.length = e, m.body, max(m.body, m.stated)
	if e == nil {
		if !h.hasLength {
			m.err = fmt.Errorf("%w 0x%02X%s", ErrOpcode, m.opcode, t.inState)
		}
		return
	}
	r, length := e.fallback, e.length
	if length == byStruct {
		var need int
		r, need = e.choose(data, m.keysFrom)
		if need > 0 {
			m.length = need
			return
		}
		if r == nil {
			m.err = fmt.Errorf("%w: 0x%02X has no struct for its subcommand, and no length", ErrOpcode, m.opcode)
			return
		}
		length = r.length
	}
	switch {
	case length != inHeader:
		m.length = length
	case m.scan(h.variable, data, limit):
		m.length = m.stated
	default:
		if e.subcommands == nil && r != nil && r.variant != nil && r.rival == "" {
			m.route = r
		}
		return
	}
	if e.subcommands != nil && e.length != byStruct {
		var need int
		r, need = e.choose(data[:min(m.length, len(data))], m.keysFrom)
		if need > 0 && m.length > len(data) {
			return
		}
	}
	m.take(r, data)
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
// choice, need is the least that could. The places of the subcommands count from an offset.
func (e *entry) choose(data []byte, from int) (r *route, need int) {
	for _, r := range e.subcommands {
		switch end := from + r.keyAt + len(r.key); {
		case end > len(data):
			if need == 0 || end < need {
				need = end
			}
		case data[end-1] == r.key[len(r.key)-1] && string(data[from+r.keyAt:end]) == r.key:
			return r, 0
		}
	}
	return e.fallback, need
}
