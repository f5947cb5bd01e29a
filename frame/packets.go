package frame

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// packets holds what a reader decodes into. It is reused from frame to frame, but all of it
// is dropped once it has grown too large, so a connection never keeps much more than one
// frame's budget.
type packets struct {
	byRoute []reused
	// held is how much memory the packets and the measurer may keep alive.
	held int

	measurer *interp.Measurer
	// The measurer has begun a frame of the route measuring, at measuringAt in the stream.
	measuring   *route
	measuringAt int64
}

// reused is the packet of one route, with its values.
type reused struct {
	packet *packet.PacketStruct
	values *value.Instance
}

// mostHeld is the most memory that a reader keeps from earlier frames.
const mostHeld = 1 << 20

// hold counts more memory, and drops all packets if they have grown too large together.
func (p *packets) hold(bytes int) {
	p.held += bytes
	if p.held > mostHeld {
		clear(p.byRoute)
		p.measurer, p.held = nil, 0
	}
}

// renew makes the packet of a route a fresh one.
func (p *packets) renew(r *reused, to *route, s *side) {
	template := to.variant.Template()
	if r.packet == nil || !r.values.Renew(template) {
		r.packet = value.New[packet.PacketStruct](template, s.set.Options.Wrap(s.client))
		r.values = private.Of(r.packet)
		p.held += interp.RowBytes(template.Layout.Root)
	}
}

// measure finds the length of a frame that ends with its last field, or the least that it can be.
// The frame starts at an offset in the stream.
func (p *packets) measure(m *match, data []byte, offset int64) error {
	if m.route.unbounded {
		return fmt.Errorf("%w: %s reads to the end of its frame, which nothing in a stream marks", ErrProtocol, textfile.Escape(m.route.name))
	}
	if p.measurer == nil {
		p.measurer = new(interp.Measurer)
	}
	if p.measuring != m.route || p.measuringAt != offset {
		p.measurer.Start(m.route.variant.Template().Decoder())
		p.measuring, p.measuringAt = m.route, offset
	}
	result := p.measurer.Measure(data)
	m.length = result.Consumed
	p.held += result.Allocated
	if result.Err != nil {
		return (*packet.DecodeError)(result.Err)
	}
	if m.length > len(data) {
		return nil
	}
	p.measuring = nil
	p.hold(0) // The frame is about to be decoded, and must not take its memory twice.
	return nil
}
