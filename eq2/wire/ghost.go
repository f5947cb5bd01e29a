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

// ghostSizes returns the sizes that the client's definitions give a ghost's structs.
func (c *connection) ghostSizes() (sizes ghostSizes, err error) {
	for which, name := range ghostStructs {
		sizes[which], err = c.fixedSize(name)
		if err != nil {
			return sizes, err
		}
	}
	return sizes, nil
}

// xorCreate applies to the joined structs of a create what they are a delta against. By the rules of eq2emu, that is nothing.
func (c *connection) xorCreate(joined []byte, sizes ghostSizes, index uint16) error {
	if c.config.KeepGhosts {
		g, err := c.states.findGhost(index)
		if err != nil {
			return err
		}
		if g.slot != 0 && sizes == c.states.ghosts.sizes {
			for which := range sizes {
				body := sizes.cut(joined, which)
				subtle.XORBytes(body, body, c.states.ghosts.body(g, which))
			}
			return nil
		}
	}
	defaults := c.config.GhostDefaults
	if defaults != nil && len(defaults) != len(joined) {
		return fmt.Errorf("the three structs have %d bytes, but GhostDefaults has %d", len(joined), len(defaults))
	}
	subtle.XORBytes(joined, joined, defaults)
	return nil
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
	sizes, err := s.ghostSizes()
	if err != nil {
		return err
	}
	s.body = s.body[:0]
	for which, p := range [...]eq2.Packet{position: g.Position, visibility: g.Visibility, info: g.Info} {
		start := len(s.body)
		s.body, err = s.appendBody(s.body, p, ghostStructs[which])
		if err != nil {
			return err
		}
		if len(s.body)-start != sizes[which] {
			return about(p.Name(), errOtherSize)
		}
	}
	s.scratch = append(s.scratch[:0], s.body...)
	if err := s.xorCreate(s.scratch, sizes, uint16(index)); err != nil {
		return err
	}
	s.out = eq2.AppendPack(s.out, s.scratch, s.client, true)
	if r.name != "" {
		s.out, err = s.appendBody(s.out, g.Footer, r.name)
		if err != nil {
			return err
		}
	}
	return s.states.startGhost(uint16(index), s.body, sizes)
}

func (r *reader) create() error {
	if err := r.createPacked(); err != nil {
		r.loseCreated()
		return err
	}
	g := r.states.ghosts.entry(r.SpawnIndex)
	switch {
	case r.SpawnIndex == ownIndex:
		g.player = isPlayer
	case r.rule.name != spawnFooter:
		g.player = notPlayer
	}
	if r.rule.name == "" {
		return r.end()
	}
	footer, err := r.plainPart(r.rule.name, true)
	if err != nil || r.rule.name != spawnFooter || !footer.Has("is_player") {
		return err
	}
	g.player = notPlayer
	if player, _ := footer.GetUint64ByName("is_player"); player != 0 {
		g.player = isPlayer
	}
	return nil
}

// createPacked reads a create up to its footer, and starts its states.
func (r *reader) createPacked() error {
	if _, err := r.plainPart(spawnHeader, false); err != nil {
		return err
	}
	index, _, err := small.Consume(r.data)
	if err != nil {
		return r.fault(spawnHeader, 0, err)
	}
	r.SpawnIndex = uint16(index)
	const part = "packed position, visibility and info"
	start := r.at
	sizes, err := r.ghostSizes()
	if err != nil {
		return r.fault(part, start, err)
	}
	joined, err := r.unpack(part, sizes.total())
	if err != nil {
		return err
	}
	err = r.xorCreate(joined, sizes, r.SpawnIndex)
	if err == nil {
		err = r.states.startGhost(r.SpawnIndex, joined, sizes)
	}
	if err != nil {
		return r.fault(part, start, err)
	}
	for which, name := range ghostStructs {
		r.Parts = append(r.Parts, Part{Struct: name, Body: sizes.cut(joined, which)})
	}
	return nil
}

// loseCreated loses the state that a create would have replaced, had it not failed.
func (r *reader) loseCreated() {
	if index, _, err := small.Consume(r.data); err == nil {
		r.states.ghosts.entry(uint16(index)).lost = true
	} else {
		r.states.loseAll(ghostState, errAfterFailure)
	}
}

func (s *Sender) appendDestroy(dst []byte, to address) ([]byte, error) {
	index, _, err := small.Consume(s.body)
	if err != nil {
		return nil, err
	}
	s.states.ghosts.end(uint16(index), s.config.KeepGhosts)
	return s.wrap(dst, to, s.body), nil
}

func (r *reader) destroy() error {
	if index, _, err := small.Consume(r.data); err == nil {
		r.SpawnIndex = uint16(index)
		r.states.ghosts.end(r.SpawnIndex, r.config.KeepGhosts)
	}
	_, err := r.plainPart(r.rule.name, true)
	return err
}
