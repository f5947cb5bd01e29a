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
	ghostState           // one for each spawn index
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
	index uint16
}

// state is the data that the next delta is made against.
type state struct {
	data []byte
	held int // the most bytes that data has had, which is what counts towards the limit
	// lost, unless nil, says why the data is not what the other end has.
	lost error
	// gaps is the count of its kind's gaps when the data was last known.
	gaps int

	// A ghost's data is its three structs, which end at these offsets.
	ends      [len(ghostStructs)]int
	player    playerState
	destroyed bool
}

// stateOverhead is what a state counts towards the limit besides its data.
const stateOverhead = 128

// gap counts the packets that may have changed any state of a kind, and were not read.
type gap struct {
	count int
	cause error
}

var (
	errAfterFailure = fmt.Errorf("%w: it follows a packet that failed", ErrNoState)
	errAfterMiss    = fmt.Errorf("%w: earlier packets are missing", ErrNoState)
)

// states holds the XOR states of one end of a connection.
type states struct {
	byKey       [stateKinds][]*state // by index; nil where there is none
	spare       []*state             // of destroyed ghosts, for their memory
	gaps        [stateKinds]gap
	held, limit int

	// New states are cut from slabs. An update then reads a connection's ghosts from adjacent
	// memory, which keeps its time in step with their number when they outgrow the processor's cache.
	stateSlab []state
	dataSlab  []byte
}

// slabStates is the most states that one slab is made for.
const slabStates = 64

// get returns a state whether or not it is known, or nil.
func (s *states) get(key stateKey) *state {
	if all := s.byKey[key.kind]; int(key.index) < len(all) {
		return all[key.index]
	}
	return nil
}

func (s *states) put(key stateKey, st *state) {
	all := &s.byKey[key.kind]
	for len(*all) <= int(key.index) {
		*all = append(*all, nil)
	}
	(*all)[key.index] = st
}

// newGhost returns an empty state with room for size bytes.
func (s *states) newGhost(size int) *state {
	count := min(1+s.held/(size+stateOverhead), slabStates) // Slabs start small.
	if len(s.stateSlab) == 0 {
		s.stateSlab = make([]state, count)
	}
	if len(s.dataSlab) < size {
		s.dataSlab = make([]byte, count*size)
	}
	st := &s.stateSlab[0]
	st.data = s.dataSlab[:0:size]
	s.stateSlab, s.dataSlab = s.stateSlab[1:], s.dataSlab[size:]
	return st
}

// find returns a state, or nil if no packet has made it yet. It fails if the state is not known.
func (s *states) find(key stateKey) (*state, error) {
	st, gap := s.get(key), s.gaps[key.kind]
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
	st := s.get(key)
	reuse := st == nil && key.kind == ghostState && len(s.spare) > 0
	if reuse {
		st = s.spare[len(s.spare)-1]
	}
	more := size + stateOverhead
	if st != nil {
		more = max(size-st.held, 0)
	}
	if more > s.limit-s.held {
		return nil, fmt.Errorf("%w: the states of this connection would take more than %d bytes", eq2.ErrLimit, s.limit)
	}
	switch {
	case reuse:
		s.spare = s.spare[:len(s.spare)-1]
	case st == nil && key.kind == ghostState:
		st = s.newGhost(size)
	case st == nil:
		st = new(state)
	}
	s.put(key, st)
	s.held += more
	st.held, st.lost, st.gaps = max(st.held, size), nil, s.gaps[key.kind].count
	if old := len(st.data); size > old {
		st.data = slices.Grow(st.data, size-old)[:size]
		clear(st.data[old:])
	} else if !keep {
		st.data = st.data[:size]
	}
	return st, nil
}

// drop forgets a state, and keeps its memory for the next ghost.
func (s *states) drop(key stateKey) {
	if st := s.get(key); st != nil {
		s.put(key, nil)
		*st = state{data: st.data[:0], held: st.held}
		s.spare = append(s.spare, st)
	}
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
