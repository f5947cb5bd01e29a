package workbench

import (
	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
)

// loggedConnection is a log or a dump that is read as one connection, because a hook follows it.
type loggedConnection struct {
	*connection
	traffic *traffic
}

// takeLogged reads an entry as the next piece of its stream, unless it is known to be one frame.
func (s *source) takeLogged(p Packet, d dump.Packet) {
	if s.logged == nil {
		c := &connection{Link: s.newLink(), client: s.client}
		s.logged = &loggedConnection{c, s.newPlainTraffic()}
		s.logged.traffic.connections[c.ID] = c
	}
	c := s.logged
	stream := &c.streams[p.Direction]
	switch {
	case d.HasOpcode:
		p.State = c.state
		s.split(p, d, c.registry, func(p Packet) {
			err := c.see(s.Bench, p)
			s.emit(p)
			if err != nil {
				s.emit(Packet{Origin: p.Origin, Direction: p.Direction, Err: err})
			}
		})
	case !stream.ended:
		stream.opening = stream.opening || d.Opening || stream.number == 0 && s.startsWithOpening(p, false)
		stream.number = p.Line
		stream.write(p.Data)
		c.traffic.drain(c.connection, p.Direction, false)
	}
}

// endLogged emits what remains of the streams of a log.
func (s *source) endLogged() {
	if c := s.logged; c != nil {
		c.traffic.event(capture.Event{Conn: c.Connection, End: true})
	}
}
