package frame

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// A length is a number of bytes, or says where to find that.
const (
	inHeader = schema.Variable
	byFields = -2 // the frame ends with its last field
	byStruct = -3 // the structs of the opcode differ, so one has to be chosen first
)

// denseOpcodes is how many opcodes are found by index and not in a map.
const denseOpcodes = 1 << 12

// table dispatches the frames of one direction in one state, for one range of clients. It never changes.
type table struct {
	header  header
	dense   []*entry
	sparse  map[uint32]*entry
	opening *route
	routes  int
	// byNameOnly holds the opcodes of the structs that are kept out of dispatch.
	byNameOnly map[uint32]bool
	// inState names the state for a message, if there are any. The structs in elsewhere are frames only in others.
	inState   string
	elsewhere map[string]bool
}

// entry is all that an opcode can stand for.
type entry struct {
	length      int
	subcommands []*route
	fallback    *route
	// simple is set if the opcode alone gives both the length and the struct, which is the fallback.
	simple bool
}

// route is a struct that can be dispatched to.
type route struct {
	id      int
	name    string
	variant *catalog.Variant
	framing *schema.Framing
	length  int
	// A frame has this subcommand if it holds key at keyAt, after the parts that every header has.
	key   string
	keyAt int
	// unbounded is set if the fields take whatever bytes there are.
	unbounded bool
	// rival names the struct that the other direction has for the same frames.
	rival string
}

func newTable(set *catalog.Set, direction types.Direction, state string, client types.Version) *table {
	p := set.Protocol
	t := &table{header: newHeader(&p.Headers[direction]), sparse: map[uint32]*entry{}, byNameOnly: map[uint32]bool{}, elsewhere: map[string]bool{}}
	if state != "" {
		t.inState = " in the state " + textfile.Escape(state)
	}
	for opcode := range p.Lengths {
		if length, ok := p.Length(opcode, client); ok {
			t.put(opcode, &entry{length: length})
		}
	}
	for _, s := range set.Structs {
		f := &s.Framing
		if !f.HasOpcode() && !f.Opens || !f.Direction.Matches(direction) {
			continue
		}
		switch v := set.Family(s.Name).Find(client); {
		case v == nil || v.Struct != s:
		case !f.InState(state):
			t.elsewhere[s.Name] = true
		case f.Opens:
			t.opening = claim(t.opening, t.newRoute(v), direction)
		default:
			t.addAll(v, p, direction, client)
		}
	}
	return t
}

// addAll enters a struct under each of its opcodes.
func (t *table) addAll(v *catalog.Variant, p *schema.Protocol, direction types.Direction, client types.Version) {
	f := &v.Struct.Framing
	if f.ByNameOnly {
		for _, opcode := range f.Opcodes {
			t.byNameOnly[opcode] = true
		}
		return
	}
	r := t.newRoute(v)
	for _, opcode := range f.Opcodes {
		own := *r // What becomes of a route depends on the others of its opcode.
		_, listed := p.Length(opcode, client)
		t.add(opcode, &own, listed, direction)
	}
}

func (t *table) put(opcode uint32, e *entry) {
	if opcode >= denseOpcodes {
		t.sparse[opcode] = e
		return
	}
	if missing := int(opcode) + 1 - len(t.dense); missing > 0 {
		t.dense = append(t.dense, make([]*entry, missing)...)
	}
	t.dense[opcode] = e
}

func (t *table) entry(opcode uint32) *entry {
	if uint64(opcode) < uint64(len(t.dense)) {
		return t.dense[opcode]
	}
	return t.sparse[opcode]
}

func (t *table) newRoute(v *catalog.Variant) *route {
	s := v.Struct
	f := &s.Framing
	r := &route{id: t.routes, name: s.Name, variant: v, framing: f, length: byFields}
	t.routes++
	if f.Header.Length() != nil {
		r.length = inHeader
	} else if size := lower.Size(v.Layout()); size.Varies || size.Stretches {
		r.unbounded = size.NeedsEnd
	} else {
		r.length = int(min(size.LeastBytes(), math.MaxInt32))
	}
	if f.HasSubcommand {
		r.key, r.keyAt = string(f.SubcommandForm.Append(nil, f.Subcommand)), f.SubcommandAt
	}
	if f.Header.PerStruct {
		r.keyAt += t.header.variable[0].size
	}
	return r
}

// add enters a struct under an opcode, for which the length table has a row if listed is set.
func (t *table) add(opcode uint32, r *route, listed bool, direction types.Direction) {
	e := t.entry(opcode)
	switch {
	case e == nil:
		e = &entry{length: r.length}
		t.put(opcode, e)
	case !listed && r.length != e.length:
		e.length = byStruct
	case r.length != e.length && (r.length != byFields || e.length == inHeader):
		r.variant = nil // It keeps its frames from the fallback, and they are raw.
	}
	if !listed && r.key != "" && r.length != inHeader {
		e.length = byStruct // Nothing gives the length of any other subcommand.
	}
	if r.key == "" {
		e.fallback = claim(e.fallback, r, direction)
	} else if i := slices.IndexFunc(e.subcommands, func(o *route) bool { return o.key == r.key && o.keyAt == r.keyAt }); i >= 0 {
		e.subcommands[i] = claim(e.subcommands[i], r, direction)
	} else {
		e.subcommands = append(e.subcommands, r)
	}
	e.simple = e.length > 0 && e.subcommands == nil && e.fallback.variant != nil && e.fallback.rival == ""
}

// claim returns which of two structs gets the frames that both ask for: the first,
// unless it disagrees with the length table.
func claim(first, second *route, direction types.Direction) *route {
	if first == nil || first.variant == nil {
		return second
	}
	own := first.framing.Direction
	if direction == types.Both && second.variant != nil && own != types.Both && own != second.framing.Direction && first.rival == "" {
		first.rival = second.name
	}
	return first
}
