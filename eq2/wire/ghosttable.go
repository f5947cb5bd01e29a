package wire

import (
	"fmt"
	"slices"
)

// ghostSizes holds the size of each of a ghost's three structs.
type ghostSizes [len(ghostStructs)]int

func (z ghostSizes) total() int { return z[position] + z[visibility] + z[info] }

// cut returns one struct out of the three that a create has joined.
func (z ghostSizes) cut(joined []byte, which int) []byte {
	for _, size := range z[:which] {
		joined = joined[size:]
	}
	return joined[:z[which]:z[which]]
}

// ghostTable holds the states of a connection's ghosts. Each struct has an array of its own, so an
// update of positions does not step over the far larger infos, and stays in the processor's cache.
type ghostTable struct {
	byIndex []ghost
	sizes   ghostSizes
	bodies  [len(ghostStructs)][]byte // a body for each slot
	slots   uint32                    // how many there are, with the free ones
	free    []uint32
}

// ghost is what a connection knows of one spawn index.
type ghost struct {
	slot uint32 // counted from 1; it is 0 if there is no state
	gaps uint32 // as in state
	// lost is set after a create that failed. Only with KeepGhosts does a destroyed ghost have a slot.
	lost, destroyed bool
	player          playerState
}

// playerState says whether a ghost is a player.
type playerState uint8

const (
	maybePlayer playerState = iota
	isPlayer
	notPlayer
)

var errUnknownSpawn = fmt.Errorf("%w: the spawn is unknown, because its create is missing or it was destroyed", ErrNoState)

func (t *ghostTable) get(index uint16) ghost {
	if int(index) < len(t.byIndex) {
		return t.byIndex[index]
	}
	return ghost{}
}

// entry returns the ghost of an index, for changing it.
func (t *ghostTable) entry(index uint16) *ghost {
	if more := int(index) + 1 - len(t.byIndex); more > 0 {
		t.byIndex = slices.Grow(t.byIndex, more)[:int(index)+1]
	}
	return &t.byIndex[index]
}

// body returns the state of one of a ghost's structs.
func (t *ghostTable) body(g ghost, which int) []byte {
	end := int(g.slot) * t.sizes[which]
	return t.bodies[which][end-t.sizes[which] : end : end]
}

// findGhost returns a ghost, which has no slot if no create has made it. It fails if its state is not known.
func (s *states) findGhost(index uint16) (ghost, error) {
	switch g, gap := s.ghosts.get(index), &s.gaps[ghostState]; {
	case g.lost:
		return g, errAfterFailure
	case g.slot == 0 || g.gaps != gap.count:
		return g, gap.cause
	default:
		return g, nil
	}
}

// liveGhost returns a ghost that the client has.
func (s *states) liveGhost(index uint16) (ghost, error) {
	g, err := s.findGhost(index)
	if err == nil && (g.slot == 0 || g.destroyed) {
		err = errUnknownSpawn
	}
	return g, err
}

// startGhost makes the joined structs of a create the state of a spawn index. On error nothing has changed.
func (s *states) startGhost(index uint16, joined []byte, sizes ghostSizes) error {
	t := &s.ghosts
	if sizes != t.sizes { // This is the first ghost, or a reload has made the others useless.
		if err := s.hold(sizes.total() + stateOverhead - int(t.slots)*(t.sizes.total()+stateOverhead)); err != nil {
			return err
		}
		for i := range t.byIndex {
			t.byIndex[i] = ghost{lost: t.byIndex[i].lost}
		}
		*t = ghostTable{byIndex: t.byIndex, sizes: sizes}
		t.addSlot()
	}
	slot := t.get(index).slot
	if slot == 0 {
		if len(t.free) == 0 {
			if err := s.hold(sizes.total() + stateOverhead); err != nil {
				return err
			}
			t.addSlot()
		}
		slot, t.free = t.free[len(t.free)-1], t.free[:len(t.free)-1]
	}
	g := ghost{slot: slot, gaps: s.gaps[ghostState].count}
	*t.entry(index) = g
	for which := range sizes {
		copy(t.body(g, which), sizes.cut(joined, which))
	}
	return nil
}

func (t *ghostTable) addSlot() {
	for which, size := range t.sizes {
		t.bodies[which] = slices.Grow(t.bodies[which], size)[:len(t.bodies[which])+size]
	}
	t.slots++
	t.free = append(t.free, t.slots)
}

// end ends a ghost. Unless its state is to be kept, its slot is free for the next.
func (t *ghostTable) end(index uint16, keep bool) {
	switch g := t.get(index); {
	case g == ghost{}:
	case keep:
		t.byIndex[index].destroyed = true
	default:
		t.byIndex[index] = ghost{}
		if g.slot != 0 {
			t.free = append(t.free, g.slot)
		}
	}
}
