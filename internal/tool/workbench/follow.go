package workbench

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
)

// takeFollowed reads a piece of a stream that Wireshark has followed as if it came from a capture,
// since frames may be split and compressed. It reports false if the caller must handle d or the error.
func (s *source) takeFollowed(d dump.Packet, fault error) bool {
	if s.followed != nil && s.followed.connections[d.Stream] == nil {
		s.endFollowed()
	}
	switch {
	case d.Stream == 0:
		return false
	case s.Opcodes != nil:
		s.emit(Packet{Err: fmt.Errorf("%s: %w", s.name, capture.ErrEQ2)})
		s.stopped = true
		return true
	case !s.hasOpcodes(), s.Struct != "":
		return false
	case s.followed == nil:
		t, err := s.newTraffic()
		if err != nil {
			s.emit(Packet{Err: err})
			return true
		}
		s.followed = t
	}
	s.followed.event(capture.Event{Conn: capture.Connection{ID: d.Stream, Midstream: true}, Direction: d.Direction, Data: d.Data, Packet: d.Line})
	if fault != nil {
		s.followed.connections[d.Stream].streams[d.Direction].ended = true
	}
	return fault == nil
}

// endFollowed emits what remains of the followed stream.
func (s *source) endFollowed() {
	if s.followed == nil {
		return
	}
	for _, c := range s.followed.connections {
		s.followed.event(capture.Event{Conn: c.Connection, End: true})
	}
}
