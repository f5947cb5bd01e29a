package interp

import (
	"cmp"
	"errors"
	"io"
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Measurer finds the length of a packet that only its fields delimit, while its bytes arrive.
// It goes on where it stopped, so it reads each byte about once, however the input is split.
// The zero value is ready for use.
type Measurer struct {
	decoder
	cursors [fullDepth]cursor
	root    Rows // takes the values, which conditions and counts need
	pos     int
	seen    int // the length of the data at the last call
}

// Start begins a packet. The program must be one that decodes into an instance.
func (m *Measurer) Start(p *Program) {
	m.decoder = decoder{machine: machine{Program: p}, budget: NewBudget(&p.limits, 0), waits: true}
	m.root.Resize(p.layout.Root, 0, 1)
	p.enter(&m.cursors[0], Memory{Rows: &m.root})
	m.pos, m.seen = 0, 0
}

// Measure takes all the bytes of the packet that have arrived, and perhaps more. The result has the
// packet's length, or else the least that it can be, which is above that of the data.
func (m *Measurer) Measure(data []byte) Decoded {
	m.inputLen, m.allocated = len(data), 0
	m.budget.Allow(BytesPerInputByte * (len(data) - m.seen))
	if !m.stillScanning(data) {
		o := cmp.Or(m.paused, m.first)
		m.paused = nil
		s := stack(m.cursors[:o.depth+1])
		o, m.pos = runInline(o, s.top(), dataOf(data), m.pos, len(data), &m.kept)
		m.pos = m.run(data, m.pos, o, s)
	}
	m.seen = len(data)
	if m.paused != nil {
		return Decoded{Consumed: len(data) + int(min(m.missing, math.MaxInt32/2)), Allocated: m.allocated}
	}
	return Decoded{m.pos, m.allocated, m.err}
}

// stillScanning reports whether the decoder waits for the end of a text that the new bytes do
// not hold either. It looks only at those.
func (m *Measurer) stillScanning(data []byte) bool {
	if m.paused == nil {
		return false
	}
	span, ok := m.paused.step.(*step.Span)
	if !ok {
		return false
	}
	scanner, ok := span.Rule.(step.Scanner)
	if !ok {
		return false
	}
	from := scanner.Resume(m.seen - m.pos)
	if from == 0 {
		return false
	}
	_, _, err := span.Rule.Consume(data[m.pos+from:])
	m.missing = 1
	return errors.Is(err, io.ErrUnexpectedEOF)
}
