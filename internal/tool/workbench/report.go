package workbench

import (
	"errors"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// Outcome is how a decode ended.
type Outcome string

// The outcomes.
const (
	Exact    Outcome = "exact"
	LeftOver Outcome = "left_over"
	Failed   Outcome = "failed"
	Raw      Outcome = "raw" // there was no struct to try
)

// Report is the result of decoding one packet.
type Report struct {
	Packet Packet
	// Definition and Values are nil if no struct was tried. After a failure, Values
	// has the fields before it.
	Definition *describe.Variant
	Values     *packet.PacketStruct
	// Consumed is the number of bytes read; after a failure, the offset of the failing field.
	Consumed int
	// Err is the packet's own error, or that of the decode.
	Err error
	// Partial is set by [Report.Spans] if the limit on memory left some spans out.
	Partial bool
}

// Decode decodes a packet. If it may be one of several structs, Decode takes the best fit.
func (b *Bench) Decode(p Packet) *Report {
	switch {
	case p.Err != nil, len(p.Structs) == 0 && p.Note != "":
		return &Report{Packet: p, Err: p.Err}
	case len(p.Structs) == 0:
		return &Report{Packet: p, Err: ErrNeedStruct}
	}
	var reports []*Report
	var missing error
	for _, name := range p.Structs {
		ps, err := b.Builder.GetStruct(name, p.Client)
		if err != nil {
			missing = err
			continue
		}
		v, _ := b.Builder.Variant(name, p.Client) // It fails only where GetStruct does.
		reports = append(reports, b.decodeWith(p, v, ps))
	}
	if len(reports) == 0 {
		return &Report{Packet: p, Err: missing}
	}
	return best(reports)
}

// decodeWith decodes p into ps, which is a fresh packet of variant v.
func (b *Bench) decodeWith(p Packet, v describe.Variant, ps *packet.PacketStruct) *Report {
	if err := b.configure(ps); err != nil {
		return &Report{Packet: p, Err: err}
	}
	err := ps.LoadPacketDataZeroCopy(p.Data)
	return &Report{Packet: p, Definition: &v, Values: ps, Consumed: ps.Consumed(), Err: err}
}

// Outcome says how the decode ended.
func (r *Report) Outcome() Outcome {
	switch {
	case r.Err != nil:
		return Failed
	case r.Definition == nil:
		return Raw
	case len(r.Left()) > 0:
		return LeftOver
	}
	return Exact
}

// Left returns the bytes that were not read.
func (r *Report) Left() []byte { return r.Packet.Data[r.Consumed:] }

// Failure returns the field at which the decode failed, or nil.
func (r *Report) Failure() *packet.DecodeError {
	var failure *packet.DecodeError
	errors.As(r.Err, &failure)
	return failure
}
