package wire

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/eq2"
)

// stateKind names the packets that share a state, or a family of states.
type stateKind uint8

const (
	noState    stateKind = iota
	ghostState           // one for each spawn index, in a ghostTable
	characterState
	petState
	raidState
	inventoryState // one for each value of the tail
	skillState
	spellState
	movementState
	stateKinds
)

type stateKey struct {
	kind  stateKind
	index uint8
}

// state is the data that the next delta is made against.
type state struct {
	data []byte
	held int // the most bytes that data has had, which is what counts towards the limit
	// lost, unless nil, says why the data is not what the other end has.
	lost error
	// gaps is the count of its kind's gaps when the data was last known.
	gaps uint32
}

// stateOverhead is what a state counts towards the limit besides its data.
const stateOverhead = 128

// gap counts the packets that may have changed any state of a kind, and were not read.
type gap struct {
	count uint32
	cause error
}

var (
	errAfterFailure = fmt.Errorf("%w: it follows a packet that failed", ErrNoState)
	errAfterMiss    = fmt.Errorf("%w: earlier packets are missing", ErrNoState)
)

// states holds the XOR states of one end of a connection.
type states struct {
	byKey       map[stateKey]*state
	ghosts      ghostTable
	gaps        [stateKinds]gap
	held, limit int
}

// hold counts more bytes towards the limit, or fails and counts none.
func (s *states) hold(more int) error {
	if more > s.limit-s.held {
		return fmt.Errorf("%w: the states of this connection would take more than %d bytes", eq2.ErrLimit, s.limit)
	}
	s.held += more
	return nil
}

// find returns a state, or nil if no packet has made it yet. It fails if the state is not known.
func (s *states) find(key stateKey) (*state, error) {
	st, gap := s.byKey[key], s.gaps[key.kind]
	switch {
	case st == nil:
		return nil, gap.cause
	case st.lost != nil:
		return nil, st.lost
	case st.gaps != gap.count:
		return nil, gap.cause
	}
	return st, nil
}

// resize returns a state that has at least size bytes, and counts as known from now on. It adds
// zeros to a shorter state, and cuts a longer one unless keep is set. On error nothing has changed.
func (s *states) resize(key stateKey, size int, keep bool) (*state, error) {
	st := s.byKey[key]
	more := size + stateOverhead
	if st != nil {
		more = max(size-st.held, 0)
	}
	if err := s.hold(more); err != nil {
		return nil, err
	}
	if st == nil {
		st = new(state)
		s.byKey[key] = st
	}
	st.held, st.lost, st.gaps = max(st.held, size), nil, s.gaps[key.kind].count
	if old := len(st.data); size > old {
		st.data = slices.Grow(st.data, size-old)[:size]
		clear(st.data[old:])
	} else if !keep {
		st.data = st.data[:size]
	}
	return st, nil
}

// lose marks one state as no longer known.
func (s *states) lose(key stateKey, cause error) {
	st, err := s.resize(key, 0, true)
	if err != nil {
		s.loseAll(key.kind, cause)
		return
	}
	st.lost = cause
}

// loseAll marks every state of a kind as no longer known, also those that no packet has made yet.
func (s *states) loseAll(kind stateKind, cause error) {
	s.gaps[kind] = gap{s.gaps[kind].count + 1, cause}
}
