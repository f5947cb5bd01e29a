package frame

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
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
	store   *catalog.Store
	current atomic.Pointer[snapshot]
}

// NewRegistry returns the registry of the protocol in sb.
func NewRegistry(sb *builder.StructBuilder) *Registry {
	if sb == nil {
		return new(Registry)
	}
	return &Registry{store: private.Of(sb)}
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
	t, err := r.snapshot().table(direction, client)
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
	t, err := r.snapshot().table(direction, client)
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
	tables  [][types.ToClient + 1]atomic.Pointer[table]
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
	if p == nil || p.Header.OpcodeWidth == 0 {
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
	s.tables = make([][types.ToClient + 1]atomic.Pointer[table], len(s.breaks))
	return s
}

var errNoProtocol = fmt.Errorf("%w: no Protocol with an Opcode is loaded", ErrProtocol)

func (s *snapshot) table(direction types.Direction, client types.Version) (*table, error) {
	if s.tables == nil {
		return nil, errNoProtocol
	}
	if direction > types.ToClient {
		return nil, errors.New(direction.String() + " is not a direction")
	}
	i, exact := slices.BinarySearch(s.breaks, s.set.Options.Wrap(client))
	if !exact {
		i--
	}
	slot := &s.tables[i][direction]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, newTable(s.set, direction, s.breaks[i]))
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
	current := s.registry.snapshot()
	s.table, err = current.table(s.direction, s.client)
	if err == nil {
		s.set = current.set
	}
	return err
}

func (s *side) setClient(client types.Version) {
	if client != s.client {
		s.client, s.set = client, nil
	}
}
