package catalog

import (
	"sync"
	"sync/atomic"
)

// Store holds the current set of a builder. Readers never wait, and writers take
// turns. The zero value is empty, with default options.
type Store struct {
	writing sync.Mutex
	current atomic.Pointer[Set]
}

var empty Set

// Configure empties the store and sets its options.
func (s *Store) Configure(options Options) { s.current.Store(&Set{Options: options}) }

// Current returns the set in force.
func (s *Store) Current() *Set {
	if set := s.current.Load(); set != nil {
		return set
	}
	return &empty
}

// Holds reports whether a set that has been loaded is the one in force.
func (s *Store) Holds(set *Set) bool { return s.current.Load() == set }

// Update runs load on a draft of the current set, or of an empty one if fresh is
// set, and puts the result in force unless load fails.
func (s *Store) Update(fresh bool, load func(*Draft) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	base := s.Current()
	if fresh {
		base = &Set{Options: base.Options}
		base.Options.WideProtocol = false
	}
	draft := base.Edit()
	if err := load(draft); err != nil {
		return err
	}
	s.current.Store(draft.Finish())
	return nil
}
