package workbench

import (
	"errors"
	"slices"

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
	// Ties names the other structs of the packet's opcode that fit it as well.
	Ties []string
	// Parts holds a report for each of Packet.Parts.
	Parts []*Report

	// cases holds the paths, without rows, that ShownPath shortens. It is filled on first use.
	cases map[string]bool
}

// Decode decodes a packet. If it may be one of several structs, Decode takes the best fit.
func (b *Bench) Decode(p Packet) *Report {
	r := b.decodeData(p)
	for _, part := range p.Parts {
		r.Parts = append(r.Parts, b.decodeData(part))
	}
	return r
}

func (b *Bench) decodeData(p Packet) *Report {
	switch {
	case p.Wire != nil && len(p.Structs) == 0 && p.Err == nil:
		return &Report{Packet: p, Consumed: len(p.Data)}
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
	if err := b.configure(ps, p); err != nil {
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
	case r.Definition == nil && r.Packet.Wire == nil:
		return Raw
	case r.LeftInAll() > 0:
		return LeftOver
	}
	return Exact
}

// LeftInAll counts the bytes that were not read, also in the parts.
func (r *Report) LeftInAll() int {
	n := len(r.Left())
	for _, part := range r.Parts {
		n += len(part.Left())
	}
	return n
}

// SkippedItem returns the place of an item that the options exclude, if fields were read after it.
// Those fields have got the item's bytes, if it has any. Otherwise it returns nil.
func (b *Bench) SkippedItem(r *Report) *packet.DecodeError {
	if r.Values == nil || r.Packet.Part != nil {
		return nil
	}
	// An exclusion hides an item if the decode stops at one without it.
	var first *packet.DecodeError
	for i := range b.Exclude {
		others, p := *b, r.Packet
		others.Exclude, p.Structs = slices.Delete(slices.Clone(b.Exclude), i, i+1), []string{r.Definition.Name}
		item := others.decodeData(p).Failure()
		if item != nil && errors.Is(item, packet.ErrUnreadable) && item.Offset < r.Consumed && (first == nil || item.Offset < first.Offset) {
			first = item
		}
	}
	return first
}

// Left returns the bytes that were not read.
func (r *Report) Left() []byte { return r.Packet.Data[r.Consumed:] }

// Failure returns the field at which the decode failed, or nil.
func (r *Report) Failure() *packet.DecodeError {
	if r.Values == nil && r.Packet.Wire != nil {
		return nil // The field is one of a part.
	}
	var failure *packet.DecodeError
	errors.As(r.Err, &failure)
	return failure
}
