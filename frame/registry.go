package frame

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Registry finds the struct of a frame among the definitions that a builder has at
// that moment, so it follows a reload. It is safe for concurrent use.
//
// Its methods accept [types.Both] for a direction that is not known. A frame that has
// another struct in each direction is then [ErrAmbiguous], except that the struct of
// a subcommand wins over the one that takes all other subcommands.
//
// The zero value has no protocol, so its methods return [ErrProtocol].
type Registry struct {
	store *catalog.Store
	// current is shared by the registries of all states.
	current *atomic.Pointer[snapshot]
	state   string // empty for the first
}

// NewRegistry returns the registry of the protocol in sb.
func NewRegistry(sb *builder.StructBuilder) *Registry {
	if sb == nil {
		return new(Registry)
	}
	return &Registry{store: private.Of(sb), current: new(atomic.Pointer[snapshot])}
}

// InState returns the registry for one of the States of the protocol. The one from [NewRegistry]
// is for the first of them. The error matches [ErrState].
func (r *Registry) InState(state string) (*Registry, error) {
	if _, err := r.snapshot().stateIndex(state); err != nil || r == nil {
		return nil, cmp.Or(err, errNoProtocol)
	}
	return &Registry{store: r.store, current: r.current, state: state}, nil
}

// table returns the table that is in force now, and the definitions that it is from.
func (r *Registry) table(direction types.Direction, client types.Version) (*table, *catalog.Set, error) {
	s := r.snapshot()
	if s.tables == nil {
		return nil, nil, errNoProtocol
	}
	t, err := s.table(direction, r.state, client)
	return t, s.set, err
}

// Cut takes the first frame off data. It parses the body only if nothing else says
// where the frame ends.
//
// After an error, rest is data, and the frame holds as much as is known. If it has a
// Name, decoding its Bytes shows the fields before the fault.
func (r *Registry) Cut(direction types.Direction, client types.Version, data []byte) (f Frame, rest []byte, err error) {
	return r.cut(direction, client, data, false)
}

// CutFirst is [Registry.Cut] for the first bytes of a connection, which may be the
// protocol's opening frame.
func (r *Registry) CutFirst(direction types.Direction, client types.Version, data []byte) (f Frame, rest []byte, err error) {
	return r.cut(direction, client, data, true)
}

func (r *Registry) cut(direction types.Direction, client types.Version, data []byte, first bool) (Frame, []byte, error) {
	t, _, err := r.table(direction, client)
	if err != nil {
		return Frame{}, data, err
	}
	var m match
	t.match(&m, data, first, math.MaxInt)
	if m.err == nil && m.length == byFields {
		m.parse(data, client)
	}
	if err := m.check(data); err != nil {
		return m.frame(data), data, err
	}
	return m.frame(data[:m.length:m.length]), data[m.length:], nil
}

// Lookup finds the struct of a message that the transport has already framed, as
// WebSocket does. It never parses the body. Bytes after a frame of known length are
// left out of the result.
func (r *Registry) Lookup(direction types.Direction, client types.Version, message []byte) (Frame, error) {
	t, _, err := r.table(direction, client)
	if err != nil {
		return Frame{}, err
	}
	var m match
	t.match(&m, message, false, math.MaxInt)
	if m.length == byFields {
		m.length = len(message)
	}
	if err := m.check(message); err != nil {
		return m.frame(message), err
	}
	return m.frame(message[:m.length:m.length]), nil
}

// parse finds the length of a frame that ends with its last field.
func (m *match) parse(data []byte, client types.Version) {
	in := private.Of(value.New[packet.PacketStruct](m.route.variant.Template(), client))
	if fault := in.Decode(data, true, nil); fault != nil {
		m.err = (*packet.DecodeError)(fault)
	} else {
		m.length, _ = in.Progress()
	}
}

// check returns the fault of a match against all the data that there will be.
func (m *match) check(data []byte) error {
	if m.err == nil && m.length > len(data) {
		return m.truncated(len(data))
	}
	return m.err
}

func (m *match) truncated(have int) error {
	what, unit := "a frame", "bytes"
	if m.length == 1 {
		unit = "byte"
	}
	if m.route != nil {
		what = textfile.Escape(m.route.name)
	} else if m.entry != nil {
		what = fmt.Sprintf("a frame of opcode 0x%02X", m.opcode)
	}
	return fmt.Errorf("%w: %s needs at least %d %s, have %d", io.ErrUnexpectedEOF, what, m.length, unit, have)
}

// snapshot holds what is derived from one set of definitions.
type snapshot struct {
	set *catalog.Set
	// breaks lists the versions at which dispatch changes. Clients between two share
	// a table, so a peer cannot grow the cache by the versions that it claims.
	breaks  []types.Version
	tables  [][types.ToClient + 1]atomic.Pointer[table] // for each state and range of clients
	huffman func() (*huffman.Code, error)
}

func (r *Registry) snapshot() *snapshot {
	if r == nil || r.store == nil {
		return newSnapshot(new(catalog.Set))
	}
	set := r.store.Current()
	s := r.current.Load()
	if s == nil || s.set != set {
		s = newSnapshot(set)
		r.current.Store(s)
	}
	return s
}

func newSnapshot(set *catalog.Set) *snapshot {
	s := &snapshot{set: set, breaks: []types.Version{0}}
	p := set.Protocol
	s.huffman = sync.OnceValues(func() (*huffman.Code, error) {
		if p == nil || p.Huffman == nil {
			return nil, fmt.Errorf("%w: it has no Huffman code", ErrProtocol)
		}
		return huffman.New(p.Huffman)
	})
	if p == nil || !p.HasOpcode() {
		return s
	}
	for _, rows := range p.Lengths {
		for _, row := range rows {
			s.breaks = append(s.breaks, row.From)
		}
	}
	for _, definition := range set.Structs {
		s.breaks = append(append(s.breaks, definition.Version), definition.Breaks...)
	}
	slices.Sort(s.breaks)
	s.breaks = slices.Compact(s.breaks)
	s.tables = make([][types.ToClient + 1]atomic.Pointer[table], max(len(p.States), 1)*len(s.breaks))
	return s
}

var errNoProtocol = fmt.Errorf("%w: no Protocol with an Opcode is loaded", ErrProtocol)

// stateIndex returns the place of a state among those of the protocol. The empty name stands for the first.
func (s *snapshot) stateIndex(state string) (int, error) {
	if state == "" {
		return 0, nil
	}
	p := cmp.Or(s.set.Protocol, new(schema.Protocol))
	i := slices.Index(p.States, state)
	switch {
	case p.States == nil:
		return 0, fmt.Errorf("%w: the protocol has no States, so it has none named %q", ErrState, state)
	case i < 0:
		return 0, fmt.Errorf("%w: %q is none of %s", ErrState, state, textfile.Escape(strings.Join(p.States, ", ")))
	}
	return i, nil
}

func (s *snapshot) table(direction types.Direction, state string, client types.Version) (*table, error) {
	p := s.set.Protocol
	stateIndex, err := s.stateIndex(state)
	switch {
	case err != nil:
		return nil, err
	case direction > types.ToClient:
		return nil, errors.New(direction.String() + " is not a direction")
	case p.Headers[direction].Parts == nil && direction == types.Both:
		return nil, fmt.Errorf("%w: give a direction, for each has a header of its own", ErrAmbiguous)
	case p.Headers[direction].Parts == nil:
		return nil, fmt.Errorf("%w: it has no Header for frames that travel %v", ErrProtocol, direction)
	case p.States != nil:
		state = p.States[stateIndex]
	}
	i, exact := slices.BinarySearch(s.breaks, s.set.Options.Wrap(client))
	if !exact {
		i--
	}
	slot := &s.tables[stateIndex*len(s.breaks)+i][direction]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, newTable(s.set, direction, state, s.breaks[i]))
	}
	return slot.Load(), nil
}

// side is one direction of a connection, with the table that is in force for it.
type side struct {
	registry  *Registry
	direction types.Direction
	client    types.Version
	set       *catalog.Set // that the table is from; nil when the table is due
	table     *table
}

func (s *side) isStale() bool { return s.set == nil || !s.registry.store.Holds(s.set) }

func (s *side) refresh() (err error) {
	var set *catalog.Set
	s.table, set, err = s.registry.table(s.direction, s.client)
	if err == nil {
		s.set = set
	}
	return err
}

func (s *side) setState(state string) error {
	registry, err := s.registry.InState(state)
	if err == nil {
		s.registry, s.set = registry, nil
	}
	return err
}

func (s *side) setClient(client types.Version) {
	if client != s.client {
		s.client, s.set = client, nil
	}
}
