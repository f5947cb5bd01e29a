package wire

import (
	"crypto/subtle"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/eq2"
)

// The structs of a ghost.
const (
	spawnHeader = "WS_SpawnStruct_Header"
	spawnFooter = "WS_SpawnStruct_Footer"

	PositionStruct   = "Substruct_SpawnPositionStruct"
	VisibilityStruct = "Substruct_SpawnVisualizationInfoStruct"
	InfoStruct       = "Substruct_SpawnInfoStruct"
)

// The places of the three packed structs in a create, and so in a ghost's state.
const (
	position = iota
	visibility
	info
)

var ghostStructs = [...]string{position: PositionStruct, visibility: VisibilityStruct, info: InfoStruct}

// ownIndex is the spawn index of the client's own player.
const ownIndex = 1

// playerState says whether a ghost is a player.
type playerState uint8

const (
	maybePlayer playerState = iota
	isPlayer
	notPlayer
)

func ghostKey(index uint16) stateKey { return stateKey{ghostState, index} }

// part returns the state of one of a ghost's structs.
func (st *state) part(which int) []byte { return ghostPart(st.data, st.ends, which) }

func ghostPart(joined []byte, ends [len(ghostStructs)]int, which int) []byte {
	start := 0
	if which > 0 {
		start = ends[which-1]
	}
	return joined[start:ends[which]:ends[which]]
}

// ghostEnds returns where each struct of a ghost ends when they are joined.
func (c *connection) ghostEnds() (ends [len(ghostStructs)]int, err error) {
	total := 0
	for which, name := range ghostStructs {
		size, err := c.fixedSize(name)
		if err != nil {
			return ends, err
		}
		total += size
		ends[which] = total
	}
	return ends, nil
}

// xorCreate applies to the joined structs of a create what they are a delta against. By the rules of eq2emu, that is nothing.
func (c *connection) xorCreate(joined []byte, index uint16) error {
	base := c.config.GhostDefaults
	if c.config.KeepGhosts {
		st, err := c.states.find(ghostKey(index))
		if err != nil {
			return err
		}
		if st != nil {
			base = st.data
		}
	}
	if base != nil && len(base) != len(joined) {
		return fmt.Errorf("the three structs have %d bytes, but GhostDefaults or their last state has %d", len(joined), len(base))
	}
	subtle.XORBytes(joined, joined, base)
	return nil
}

// startGhost makes the joined structs of a create the state of a spawn index.
func (c *connection) startGhost(index uint16, joined []byte, ends [len(ghostStructs)]int) (*state, error) {
	st, err := c.states.resize(ghostKey(index), len(joined), false)
	if err != nil {
		return nil, err
	}
	copy(st.data, joined)
	st.ends, st.player, st.destroyed = ends, maybePlayer, false
	return st, nil
}

func (c *connection) endGhost(index uint16) {
	if !c.config.KeepGhosts {
		c.states.drop(ghostKey(index))
	} else if st := c.states.get(ghostKey(index)); st != nil {
		st.destroyed = true
	}
}

// ghost returns the state of a spawn that the client has.
func (c *connection) ghost(index uint16) (*state, error) {
	st, err := c.states.find(ghostKey(index))
	if err == nil && (st == nil || st.destroyed) {
		err = fmt.Errorf("%w: the spawn is unknown, because its create is missing or it was destroyed", ErrNoState)
	}
	return st, err
}

// Ghost holds the structs that show a spawn to a client.
type Ghost struct {
	// Header is a WS_SpawnStruct_Header, whose first field is the spawn index.
	Header eq2.Packet
	// These are of [PositionStruct], [VisibilityStruct] and [InfoStruct].
	Position, Visibility, Info eq2.Packet
	// Footer says what the spawn is. It is a WS_WidgetSpawnStruct_Footer, a
	// WS_SignWidgetSpawnStruct_Footer, or for any other spawn a WS_SpawnStruct_Footer. That last one
	// is not sent to clients up to 561, for whom it may be nil.
	Footer eq2.Packet
}

// AppendCreateGhost sends a new spawn. Its structs become the states of its spawn index.
func (s *Sender) AppendCreateGhost(dst []byte, g Ghost) (opcode uint16, payload []byte, err error) {
	r, err := s.createRule(g.Footer)
	if err != nil {
		return 0, dst, err
	}
	to, err := s.address(r.names())
	if err == nil {
		err = s.create(r, g)
	}
	if err != nil {
		return 0, dst, about(r.opcode, err)
	}
	return to.opcode, s.wrap(dst, to, s.out), nil
}

// createRule returns the rule of the create that has a footer.
func (s *Sender) createRule(footer eq2.Packet) (*rule, error) {
	name := spawnFooter
	if !isNil(footer) {
		name = footer.Name()
	}
	for i := range rules {
		r := &rules[i]
		if r.kind == GhostCreate && r.clients.has(s.client) && (r.name == name || r.name == "" && name == spawnFooter) {
			return r, nil
		}
	}
	return nil, about(name, fmt.Errorf("it stands where a footer such as %s belongs", spawnFooter))
}

// create leaves the body of a create in s.out.
func (s *Sender) create(r *rule, g Ghost) (err error) {
	s.out, err = s.appendBody(s.out[:0], g.Header, spawnHeader)
	if err != nil {
		return err
	}
	index, _, err := small.Consume(s.out)
	if err != nil {
		return about(spawnHeader, err)
	}
	ends, err := s.ghostEnds()
	if err != nil {
		return err
	}
	s.body = s.body[:0]
	for which, p := range [...]eq2.Packet{position: g.Position, visibility: g.Visibility, info: g.Info} {
		s.body, err = s.appendBody(s.body, p, ghostStructs[which])
		if err != nil {
			return err
		}
		if len(s.body) != ends[which] {
			return about(p.Name(), errOtherSize)
		}
	}
	s.scratch = append(s.scratch[:0], s.body...)
	if err := s.xorCreate(s.scratch, uint16(index)); err != nil {
		return err
	}
	s.out = eq2.AppendPack(s.out, s.scratch, s.client, true)
	if r.name != "" {
		s.out, err = s.appendBody(s.out, g.Footer, r.name)
		if err != nil {
			return err
		}
	}
	_, err = s.startGhost(uint16(index), s.body, ends)
	return err
}

func (r *reader) create() error {
	st, err := r.createPacked()
	if err != nil {
		r.loseCreated()
		return err
	}
	switch {
	case r.SpawnIndex == ownIndex:
		st.player = isPlayer
	case r.rule.name != spawnFooter:
		st.player = notPlayer
	}
	if r.rule.name == "" {
		return r.end()
	}
	footer, err := r.plainPart(r.rule.name, true)
	if err != nil || r.rule.name != spawnFooter || !footer.Has("is_player") {
		return err
	}
	st.player = notPlayer
	if player, _ := footer.GetUint64ByName("is_player"); player != 0 {
		st.player = isPlayer
	}
	return nil
}

// createPacked reads a create up to its footer, and returns the new state.
func (r *reader) createPacked() (*state, error) {
	if _, err := r.plainPart(spawnHeader, false); err != nil {
		return nil, err
	}
	index, _, err := small.Consume(r.data)
	if err != nil {
		return nil, r.fault(spawnHeader, 0, err)
	}
	r.SpawnIndex = uint16(index)
	const part = "packed position, visibility and info"
	start := r.at
	ends, err := r.ghostEnds()
	if err != nil {
		return nil, r.fault(part, start, err)
	}
	joined, err := r.unpack(part, ends[info])
	if err != nil {
		return nil, err
	}
	if err := r.xorCreate(joined, r.SpawnIndex); err != nil {
		return nil, r.fault(part, start, err)
	}
	st, err := r.startGhost(r.SpawnIndex, joined, ends)
	if err != nil {
		return nil, r.fault(part, start, err)
	}
	for which, name := range ghostStructs {
		r.Parts = append(r.Parts, Part{Struct: name, Body: ghostPart(joined, ends, which)})
	}
	return st, nil
}

// loseCreated loses the state that a create would have replaced, had it not failed.
func (r *reader) loseCreated() {
	if index, _, err := small.Consume(r.data); err == nil {
		r.states.lose(ghostKey(uint16(index)), errAfterFailure)
	} else {
		r.states.loseAll(ghostState, errAfterFailure)
	}
}

func (s *Sender) appendDestroy(dst []byte, to address) ([]byte, error) {
	index, _, err := small.Consume(s.body)
	if err != nil {
		return nil, err
	}
	s.endGhost(uint16(index))
	return s.wrap(dst, to, s.body), nil
}

func (r *reader) destroy() error {
	if index, _, err := small.Consume(r.data); err == nil {
		r.SpawnIndex = uint16(index)
		r.endGhost(r.SpawnIndex)
	}
	_, err := r.plainPart(r.rule.name, true)
	return err
}
