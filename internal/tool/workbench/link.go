package workbench

import (
	"cmp"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Hook is a user's code that sees the sound packets of one connection.
type Hook = func(types.Direction, *packet.PacketStruct) error

// Link is the part of a connection that a [Hook] can change: its state, and its streams.
type Link struct {
	registry *frame.Registry
	state    State
	// streams has one for each direction, and one for bytes whose direction is not known.
	streams [types.ToClient + 1]stream
	hook    Hook // may be nil
}

func (b *Bench) newLink() *Link {
	l := &Link{registry: b.registry, state: b.firstState}
	if b.StartHook != nil {
		l.hook = b.StartHook(l)
	}
	return l
}

// SetState changes the state from the next frame on.
func (l *Link) SetState(state string) error {
	registry, err := l.registry.InState(state)
	if err == nil {
		l.registry, l.state = registry, State{Name: state}
	}
	return err
}

var errFilteredOneWay = fmt.Errorf("%w, and a filter depends on it", ErrNeedDirection)

// AddFilter adds a filter to the streams that match a direction.
func (l *Link) AddFilter(direction types.Direction, filter frame.ReadFilter) {
	if filter == nil {
		return
	}
	for _, way := range []types.Direction{types.ToServer, types.ToClient} {
		if way.Matches(direction) {
			l.streams[way].addFilter(filter)
		}
	}
	l.streams[types.Both].refuse(errFilteredOneWay)
}

// see shows a frame to the hook.
func (l *Link) see(b *Bench, p Packet) error {
	if l.hook == nil {
		return nil
	}
	r := b.Decode(p)
	if r.Values == nil || r.Err != nil {
		return nil
	}
	err := l.hook(cmp.Or(p.Direction, r.Definition.Framing.Direction), r.Values)
	if err == nil {
		return nil
	}
	err = fmt.Errorf("the connection cannot be followed after %s: %w", r.Definition.Name, err)
	for i := range l.streams {
		l.streams[i].refuse(err)
	}
	return err
}
