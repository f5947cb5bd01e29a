package frame

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// header reads the headers of one direction.
type header struct {
	// parts holds those that every frame has, and variable the length that only some have after them.
	parts, variable []part
	// hasLength is set if every frame states its length, and isByte if parts is one byte of opcode.
	hasLength, isByte bool
}

// part is an integer of a header, or bytes that only have to be passed.
type part struct {
	name   string // for errors
	role   schema.Role
	size   int // the least
	form   buffer.Integer
	length construct.FrameLength
}

func newHeader(def *schema.Header) header {
	h := header{hasLength: def.AlwaysHasLength()}
	for i, f := range def.Parts {
		p := part{name: cmp.Or(f.Name, layout.ConstantName), role: f.Role, size: int(construct.PartsSize(def.Parts[i : i+1]).LeastBytes())}
		switch {
		case f.Role.IsLength():
			p.length = construct.LengthOf(def)
			p.form = p.length.Form
		case f.Role == schema.Opcode:
			p.name, p.form = string(construct.OpcodeLabel), f.Integer()
		case f.Type.IsVarint() && f.Size == 1:
			p.form = f.Integer()
		}
		h.parts = append(h.parts, p)
	}
	if def.PerStruct {
		h.parts, h.variable = h.parts[:1], h.parts[1:]
	}
	h.isByte = len(h.parts) == 1 && h.parts[0].form.Type == types.DataStructInt8
	return h
}

// hasOpcode reports whether data has an opcode in the place that a header gives it. The data may be
// no header at all, so no other part is judged. If it is too short to tell, need is the least that could.
func (h *header) hasOpcode(data []byte, opcode uint32) (has bool, need int) {
	at := 0
	for i := range h.parts {
		p := &h.parts[i]
		if len(data)-at < p.size {
			return false, at + p.size
		}
		if p.form.Type == types.DataStructNone {
			at += p.size
			continue
		}
		v, n, err := p.form.Consume(data[at:])
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return false, len(data) + 1
		}
		if err != nil || p.role == schema.Opcode {
			return err == nil && uint32(v) == opcode, 0
		}
		at += n
	}
	return false, 0
}

// scan reads some parts from m.body on, and reports whether they are all there and sound. If not,
// the match has an error, or the length that is needed. The limit is the greatest length that may be stated.
func (m *match) scan(parts []part, data []byte, limit int) bool {
	for i := range parts {
		p := &parts[i]
		if m.stated > 0 {
			data = data[:min(m.stated, len(data))]
		}
		n, err := p.size, error(nil)
		switch rest := data[m.body:]; {
		case len(rest) < p.size:
			m.needs(m.body + p.size)
			return false
		case p.role.IsLength():
			n, err = m.readLength(p.length, rest, limit)
		case p.form.Type != types.DataStructNone:
			n, err = m.readInteger(p, rest)
		}
		switch {
		case err == nil:
			m.body += n
			continue
		case errors.Is(err, io.ErrUnexpectedEOF):
			m.needs(len(data) + 1)
		case m.stated == 0:
			m.err, m.length = err, max(m.length, m.body+max(n, 1))
		default:
			m.err, m.length = err, m.stated
		}
		return false
	}
	return true
}

// needs notes that the header has at least n bytes.
func (m *match) needs(n int) {
	m.length = n
	if m.stated > 0 && n > m.stated {
		m.err, m.length = fmt.Errorf("%w: a frame of %d bytes ends within its header", ErrLength, m.stated), m.stated
	}
}

func (m *match) readInteger(p *part, src []byte) (int, error) {
	v, n, err := p.form.Consume(src)
	if p.role == schema.Opcode {
		m.opcode = uint32(v)
	}
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("%w: %s: %w", ErrOpcode, p.name, err)
	}
	return n, err
}

// readLength notes the size of the frame that a length states.
func (m *match) readLength(rule construct.FrameLength, src []byte, limit int) (int, error) {
	stated, n, err := rule.Stated(src)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return 0, err
	case n == 0:
		return 0, fmt.Errorf("%w: %s: %w", ErrLength, construct.LengthLabel, err)
	case stated > uint64(limit):
		return n, fmt.Errorf("%w: %s states %d bytes, and the limit is %d", ErrLength, m.subject(), stated, limit)
	case err != nil:
		if stated > 0 && m.entry != nil {
			m.stated = int(stated) // So few bytes are dropped.
		}
		return n, fmt.Errorf("%w: %s states %d bytes, and its header alone has %d", ErrLength, m.subject(), stated, m.body+n)
	}
	m.stated = int(min(stated, math.MaxInt-1<<30)) + m.body + n - rule.Extra
	return n, nil
}

// subject names the frame whose length is being read.
func (m *match) subject() string {
	if m.entry == nil {
		return "a frame"
	}
	return fmt.Sprintf("opcode 0x%02X", m.opcode)
}
