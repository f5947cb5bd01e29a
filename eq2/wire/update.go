package wire

import (
	"bytes"
	"cmp"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/eq2"
)

// sectionOrder lists the sections of an update. Their order is not that of a create.
var sectionOrder = [...]struct {
	which int
	name  string
}{{info, "info section"}, {position, "position section"}, {visibility, "visibility section"}}

// A position record has more between its spawn index and its blocks for these clients.
var (
	hasPlayerByte = from(1188) // 1 for a player, and otherwise 0
	hasPlayerTime = from(562)  // four bytes, only for a player
)

var (
	errOtherSize = errors.New("its size is not the one that the client expects; a field is excluded, or the definition has changed")
	errLastIndex = fmt.Errorf("%w: a spawn index is at most %d", eq2.ErrLimit, maxSmall)
)

// Change holds what a spawn is like now, for an update.
type Change struct {
	SpawnIndex uint16
	// A struct that is nil is not looked at.
	Position, Visibility, Info eq2.Packet
	// Player must be set for a player, whose position is sent with Time from client 562.
	Player bool
	Time   uint32
	// Force sends the structs even if they have not changed.
	Force bool
}

// section is a section of an update that is being made.
type section struct {
	records []byte
	last    int // the last spawn index that was given for it
}

// pendingRecord is a state, and the part of Sender.body that replaces it if the update succeeds.
type pendingRecord struct {
	state []byte
	start int
}

// AppendUpdateGhosts sends what has changed in some spawns since it was last sent. The time is in
// milliseconds. The changes may come in any order, and a struct that is unchanged gets no record.
// An update that then has no [Sender.Records] is still valid, but need not be sent.
//
// A spawn that the client does not have gives [ErrNoState]. A section holds 65,534 bytes, and more
// gives [eq2.ErrLimit]; send the changes in several updates then.
func (s *Sender) AppendUpdateGhosts(dst []byte, time uint32, changes []Change) (opcode uint16, payload []byte, err error) {
	to, err := s.address(commandOpcode, updateGhostOpcode)
	if err != nil {
		return 0, dst, err
	}
	s.order = s.order[:0]
	for i := range changes {
		s.order = append(s.order, i)
	}
	slices.SortFunc(s.order, func(a, b int) int { return cmp.Compare(changes[a].SpawnIndex, changes[b].SpawnIndex) })

	s.body, s.pending = s.body[:0], s.pending[:0]
	for which := range s.sections {
		s.sections[which] = section{records: s.sections[which].records[:0], last: -1}
	}
	for _, i := range s.order {
		if err := s.change(&changes[i]); err != nil {
			return 0, dst, fmt.Errorf("%s: spawn %d: %w", updateGhostOpcode, changes[i].SpawnIndex, err)
		}
	}
	s.out = binary.LittleEndian.AppendUint32(s.out[:0], time)
	for _, section := range sectionOrder {
		records := s.sections[section.which].records
		if len(records) > maxSmall {
			return 0, dst, fmt.Errorf("%s: %w: the %s has %d bytes, of at most %d", updateGhostOpcode, eq2.ErrLimit, section.name, len(records), maxSmall)
		}
		s.out = append(AppendOverload(s.out, uint32(len(records))), records...)
	}
	for _, record := range s.pending {
		copy(record.state, s.body[record.start:])
	}
	s.records = len(s.pending)
	return to.opcode, s.wrap(dst, to, s.out), nil
}

// Records returns how many records the last successful [Sender.AppendUpdateGhosts] wrote.
func (s *Sender) Records() int { return s.records }

// change adds the records of one spawn to their sections.
func (s *Sender) change(c *Change) error {
	g, err := s.states.liveGhost(c.SpawnIndex)
	if err != nil {
		return err
	}
	for which, p := range [...]eq2.Packet{position: c.Position, visibility: c.Visibility, info: c.Info} {
		if isNil(p) {
			continue
		}
		section, start := &s.sections[which], len(s.body)
		s.body, err = s.appendBody(s.body, p, ghostStructs[which])
		body, old := s.body[start:], s.states.ghosts.body(g, which)
		switch {
		case err != nil:
			return err
		case len(body) != len(old):
			return about(ghostStructs[which], errOtherSize)
		case section.last == int(c.SpawnIndex):
			return about(ghostStructs[which], errors.New("it is given twice"))
		case c.SpawnIndex > maxSmall:
			return errLastIndex
		case c.Force || !bytes.Equal(body, old):
			s.pending = append(s.pending, pendingRecord{old, start})
			section.records = s.appendBlocks(s.appendPrefix(section.records, which, c), body, old)
		default:
			s.body = s.body[:start]
		}
		section.last = int(c.SpawnIndex)
	}
	return nil
}

// appendPrefix appends what a record has before its blocks.
func (s *Sender) appendPrefix(dst []byte, which int, c *Change) []byte {
	dst = AppendOverload(dst, uint32(c.SpawnIndex))
	if which != position {
		return dst
	}
	if hasPlayerByte.has(s.client) {
		dst = append(dst, 0)
		if c.Player {
			dst[len(dst)-1] = 1
		}
	}
	if c.Player && hasPlayerTime.has(s.client) {
		dst = binary.LittleEndian.AppendUint32(dst, c.Time)
	}
	return dst
}

// appendBlocks appends body XOR old, packed, with no length in front.
func (s *Sender) appendBlocks(dst, body, old []byte) []byte {
	s.scratch = append(s.scratch[:0], body...)
	subtle.XORBytes(s.scratch, s.scratch, old)
	return slices.Delete(eq2.AppendPack(dst, s.scratch, s.client, true), len(dst), len(dst)+lengthSize)
}

// record is one record of an update, before its delta is applied.
type record struct {
	Part
	which, start int
}

// update reads all records before it applies any, because a fault in one makes those before it doubtful too.
func (r *reader) update() error {
	records, err := r.records()
	if err != nil {
		return r.failState(err)
	}
	// A record with no state does not keep the others from being applied.
	var first error
	for _, rec := range records {
		g, err := r.states.liveGhost(rec.SpawnIndex)
		if err == nil {
			_, err = eq2.AppendXORDecode(rec.Body[:0], rec.Body, r.states.ghosts.body(g, rec.which))
		}
		if err == nil {
			r.Parts = append(r.Parts, rec.Part)
		} else if first == nil {
			first = r.fault(rec.title(), rec.start, err)
		}
	}
	return first
}

func (rec *record) title() string { return fmt.Sprintf("%s of spawn %d", rec.Struct, rec.SpawnIndex) }

func (r *reader) records() (records []record, err error) {
	sizes, err := r.ghostSizes()
	if err != nil {
		return nil, r.fault("records", 0, err)
	}
	r.Time, err = r.uint32("time")
	if err != nil {
		return nil, err
	}
	whole := r.data
	for _, section := range sectionOrder {
		start := r.at
		length, err := r.small(section.name)
		if err != nil {
			return nil, err
		}
		if have := len(r.rest()); int(length) > have {
			return nil, r.fault(section.name, start, fmt.Errorf("%w: the length says %d bytes, but %d follow", io.ErrUnexpectedEOF, length, have))
		}
		for r.data = whole[:r.at+int(length)]; len(r.rest()) > 0; {
			rec, err := r.record(section.name, section.which, sizes[section.which])
			if err != nil {
				return nil, err
			}
			records = append(records, rec)
		}
		r.data = whole
	}
	return records, r.end()
}

// record reads one record, whose struct has size bytes. r.data ends with its section.
func (r *reader) record(section string, which, size int) (rec record, err error) {
	rec = record{Part: Part{Struct: ghostStructs[which]}, which: which, start: r.at}
	rec.SpawnIndex, err = r.small(section)
	if err != nil {
		return rec, err
	}
	if which == position && hasPlayerTime.has(r.client) {
		err = r.playerPrefix(&rec)
	}
	if err == nil {
		rec.Body, err = r.blocks(size)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("%w, where the length of the %s says that it ends", err, section)
	}
	if err != nil {
		return rec, r.fault(rec.title(), rec.start, err)
	}
	rec.Unchanged = isZero(rec.Body)
	return rec, nil
}

// playerPrefix reads what a position record has between its spawn index and its blocks.
func (r *reader) playerPrefix(rec *record) (err error) {
	rec.Player, err = r.isPlayer(rec.SpawnIndex)
	if err != nil || !rec.Player {
		return err
	}
	time, err := take(r.data, r.at, 4)
	rec.Time = uint32(unsigned(time))
	r.at += len(time)
	return err
}

// isPlayer tells whether a position record is that of a player. Older clients know it from the create.
func (r *reader) isPlayer(index uint16) (bool, error) {
	if hasPlayerByte.has(r.client) {
		flag, err := take(r.data, r.at, 1)
		if err == nil && flag[0] > 1 {
			err = fmt.Errorf("%w: want 0, or 1 for a player, have %d", eq2.ErrCorrupt, flag[0])
		}
		r.at += len(flag)
		return unsigned(flag) == 1, err
	}
	g, err := r.states.liveGhost(index)
	if err != nil {
		return false, err
	}
	if g.player == maybePlayer {
		return false, fmt.Errorf("%w: no is_player in the footer of its create tells whether the record has a time", ErrNoState)
	}
	return g.player == isPlayer, nil
}

// blocks reads packed blocks that have no length in front. They end with the first that brings them to size bytes.
func (r *reader) blocks(size int) ([]byte, error) {
	const groupFlag, groupSize = 0x80, 7
	rest, end := r.rest(), 0
	for held := 0; held < size; end++ {
		if end >= len(rest) {
			return nil, fmt.Errorf("%w: the blocks hold %d of %d bytes", io.ErrUnexpectedEOF, held, size)
		}
		if control := rest[end]; control < groupFlag {
			held += int(control)
		} else {
			held += groupSize
			end += bits.OnesCount8(control - groupFlag)
		}
	}
	if end > len(rest) {
		return nil, fmt.Errorf("%w: the last block lacks %d bytes", io.ErrUnexpectedEOF, end-len(rest))
	}
	packed := append(binary.LittleEndian.AppendUint32(make([]byte, 0, lengthSize+end), uint32(end)), rest[:end]...)
	data, err := eq2.Unpack(packed, size, eq2.Reverses(r.client))
	if err != nil {
		return nil, fmt.Errorf("%w: the blocks hold more than %d bytes", eq2.ErrCorrupt, size)
	}
	r.at += end
	return data, nil
}
