package workbench

import (
	"iter"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Where frames have no length, the transport tells them apart, as WebSocket does. People
// paste such messages one to a line, and the line ends are then all that is left of that.

// leastWrap is the fewest bytes in a line of a dump that has been wrapped.
const leastWrap = 8

// sendsMessages reports whether the frames of the protocol have an opcode and no length.
func (s *source) sendsMessages() bool {
	hasLength := func(v describe.Variant) bool { return v.Framing.LengthWidth > 0 }
	return s.hasOpcodes() && !slices.ContainsFunc(s.variants(), hasLength) && (s.Struct == "" || s.structHasOpcode())
}

// messages yields each line of plain hex as an entry of a log, or else d as it is.
func (s *source) messages(d dump.Packet) iter.Seq[dump.Packet] {
	return func(yield func(dump.Packet) bool) {
		if d.Format != dump.Hex || len(d.Lines) < 2 || !s.isLineByLine(d) {
			yield(d)
			return
		}
		for i, data := range linesOf(d) {
			message := d
			message.Data, message.Line, message.HasOpcode = data, int(d.Lines[i].Number), true
			if s.stopped || !yield(message) {
				return
			}
		}
	}
}

func linesOf(d dump.Packet) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		rest := d.Data
		for i, line := range d.Lines {
			if !yield(i, rest[:line.Size:line.Size]) {
				return
			}
			rest = rest[line.Size:]
		}
	}
}

// isLineByLine tells one message to a line from a dump that runs over several lines.
func (s *source) isLineByLine(d dump.Packet) bool {
	p := s.packetOf(d)
	directions := slices.DeleteFunc([]types.Direction{types.ToServer, types.ToClient}, func(way types.Direction) bool { return !way.Matches(p.Direction) })
	whole, firstHoldsFrame, hasOneWidth := 0, false, d.Lines[0].Size >= leastWrap
	for i, data := range linesOf(d) {
		isWhole := false
		for _, way := range directions {
			_, rest, err := s.registry.Cut(way, p.Client, data)
			isWhole = isWhole || err == nil && len(rest) == 0
			firstHoldsFrame = firstHoldsFrame || i == 0 && err == nil
		}
		if isWhole {
			whole++
		}
		width := int(d.Lines[0].Size)
		hasOneWidth = hasOneWidth && (len(data) == width || len(data) < width && i == len(d.Lines)-1)
	}
	mostAreWhole, startsWithField := 2*whole >= len(d.Lines), d.Lines[0].Size == 1
	if whole == len(d.Lines) || !hasOneWidth && (firstHoldsFrame || mostAreWhole && !startsWithField) {
		return true
	}
	// It looks like one dump. It is one, unless that does not parse and most lines do.
	return mostAreWhole && !slices.ContainsFunc(directions, func(way types.Direction) bool {
		p.Direction = way
		return s.isFrames(p)
	})
}
