package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds the packets that are one packed delta: sheets, count packets and movement.

const (
	lengthSize = 4              // the length in front of packed blocks
	countSize  = 2              // the count of a count packet
	rowsStart  = 2 + lengthSize // where its rows start, packed or not
)

// appendDelta appends body as a packed delta against a state, which body then replaces.
func (s *Sender) appendDelta(dst []byte, kind stateKind, body []byte) ([]byte, error) {
	st, err := s.states.resize(stateKey{kind: kind}, len(body), false)
	if err != nil {
		return nil, err
	}
	s.scratch, _ = eq2.AppendXOREncode(s.scratch[:0], body, st.data) // The sizes agree.
	return eq2.AppendPack(dst, s.scratch, s.client, true), nil
}

// unpack reads a length and the blocks after it, which must hold size bytes.
func (r *reader) unpack(part string, size int) ([]byte, error) {
	packed := r.rest()
	if len(packed) >= lengthSize {
		packed = packed[:min(lengthSize+unsigned(packed[:lengthSize]), uint64(len(packed)))]
	}
	data, err := eq2.Unpack(packed, size, eq2.Reverses(r.client))
	if err != nil {
		return nil, r.fault(part, r.at, err)
	}
	r.at += len(packed)
	return data, nil
}

// apply turns a delta into its data, in place. If that fails, the state is lost.
func (r *reader) apply(key stateKey, delta []byte, keep bool) error {
	// An empty packet that cuts its state does not depend on what the state was.
	if _, err := r.states.find(key); err != nil && (len(delta) > 0 || keep) {
		return err
	}
	st, err := r.states.resize(key, len(delta), keep)
	if err != nil {
		r.states.lose(key, errAfterFailure)
		return err
	}
	_, err = eq2.AppendXORDecode(delta[:0], delta, st.data[:len(delta)])
	return err
}

// lastDelta reads the packed delta of size bytes that ends a packet, but for the rule's tail of zeros.
func (r *reader) lastDelta(part string, size int) ([]byte, error) {
	start := r.at
	data, err := r.unpack(part, size)
	if err == nil {
		err = r.zeros(r.rule.tail)
	}
	if err != nil {
		return nil, r.failState(err)
	}
	if err := r.apply(stateKey{kind: r.rule.state}, data, false); err != nil {
		return nil, r.fault(part, start, err)
	}
	return data, nil
}

// zeros reads n zeros, and then the end of the packet.
func (r *reader) zeros(n int) error {
	tail, err := r.take("tail", n)
	if err != nil {
		return err
	}
	if !isZero(tail) {
		return r.fault("tail", r.at-n, fmt.Errorf("%w: want zeros, have % x", eq2.ErrCorrupt, tail))
	}
	return r.end()
}

func isZero(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }

// failState loses all states of the packet's kind, and returns err.
func (r *reader) failState(err error) error {
	r.states.loseAll(r.rule.state, errAfterFailure)
	return err
}

// fixedSize returns the size of a struct that must always have the same.
func (c *connection) fixedSize(name string) (int, error) {
	l, err := c.config.Builder.Layout(name, c.client)
	if err != nil {
		return 0, err
	}
	if !l.FixedSize {
		return 0, fmt.Errorf("%s:%d: %s is sent packed, so it must have a fixed size", l.File, l.Line, name)
	}
	return l.MinSize, nil
}

func (s *Sender) appendSheet(dst []byte, r *rule) ([]byte, error) {
	if size, err := s.fixedSize(r.name); err == nil && size != len(s.body) {
		return nil, errOtherSize
	}
	dst, err := s.appendDelta(dst, r.state, s.body)
	if err != nil {
		return nil, err
	}
	for range r.tail {
		dst = append(dst, 0)
	}
	return dst, nil
}

func (r *reader) sheet() error {
	name := r.rule.name
	size, err := r.fixedSize(name)
	if err != nil {
		return r.failState(r.fault(name, 0, err))
	}
	body, err := r.lastDelta(name, size)
	if err == nil {
		r.Parts = []Part{{Struct: name, Body: body}}
	}
	return err
}

// countKey returns the state of a count packet, packed or not. The tail of an inventory picks one of several.
func (r *rule) countKey(data []byte) stateKey {
	if r.state == inventoryState {
		return stateKey{r.state, data[len(data)-1]}
	}
	return stateKey{kind: r.state}
}

// countTail returns the size of the tail of a count packet whose body has size bytes. A skill book
// with no field after its rows takes its tail from the last row, so an empty one has none.
func (r *rule) countTail(size int) int {
	if r.state == skillState && size == rowsStart {
		return 0
	}
	return r.tail
}

func (s *Sender) appendCountPacket(dst []byte, r *rule) ([]byte, error) {
	if size, err := s.countBodySize(r, s.body); err == nil && size != len(s.body) {
		return nil, errOtherSize
	}
	var rows []byte
	tail := r.countTail(len(s.body))
	// A body that is too short has no state, and is refused below.
	if size := len(s.body) - rowsStart - tail; size >= 0 && r.state != noState {
		st, err := s.states.resize(r.countKey(s.body), size, s.config.KeepRows)
		if err != nil {
			return nil, err
		}
		rows = st.data[:size]
	}
	return eq2.AppendPackCount(dst, s.body, tail, s.client, rows)
}

func (r *reader) countPacket() error {
	name := r.rule.name
	whole, err := r.countBodySize(r.rule, r.data)
	tail := r.rule.countTail(whole)
	if err == nil {
		_, err = take(r.data, 0, rowsStart+tail)
	}
	if err != nil {
		return r.failState(r.fault(name, 0, err))
	}
	key, size := r.rule.countKey(r.data), whole-rowsStart-tail
	body, err := eq2.UnpackCount(r.data, size, tail, r.client, nil)
	switch lengthAgrees := unsigned(r.data[countSize:rowsStart]) == uint64(len(r.data)-rowsStart-tail); {
	case err != nil && lengthAgrees: // The tail can then be trusted to name the state.
		r.states.lose(key, errAfterFailure)
	case err != nil:
		r.states.loseAll(key.kind, errAfterFailure)
	case key.kind != noState:
		err = r.apply(key, body[rowsStart:rowsStart+size], r.config.KeepRows)
	}
	if err != nil {
		return r.fault(name, 0, err)
	}
	r.Parts = []Part{{Struct: name, Body: body}}
	return nil
}

// countBodySize returns the size of the plain body of a count packet, by the count that data starts with.
func (c *connection) countBodySize(r *rule, data []byte) (int, error) {
	count, err := take(data, 0, countSize)
	if err != nil {
		return 0, err
	}
	l, err := c.config.Builder.Layout(r.name, c.client)
	if err != nil {
		return 0, err
	}
	rows := binary.LittleEndian.Uint16(count)
	size := sizeOf(l.Fields, int64(rows)) / 8
	switch {
	case size > eq2.MaxUnpackedSize:
		return 0, fmt.Errorf("%w: %d rows take more than %d bytes", eq2.ErrLimit, rows, eq2.MaxUnpackedSize)
	case int(size) < rowsStart+r.countTail(int(size)):
		return 0, fmt.Errorf("%s:%d: a count packet must be a count, a length, and one array with rows of a fixed size", l.File, l.Line)
	}
	return int(size), nil
}

// sizeOf returns the bits that fields take if the outermost array has so many rows, or [describe.Unknown].
func sizeOf(fields []*describe.Field, rows int64) (bits int64) {
	for _, f := range fields {
		size, times := f.BitSize, int64(1)
		switch {
		case size != describe.Unknown:
		case f.Type == types.DataStructSubstruct:
			size = sizeOf(f.Fields, rows)
		case f.Type == types.DataStructArray && f.Depth == 0:
			size, times = sizeOf(f.Fields, 0), rows
		}
		if size == describe.Unknown {
			return describe.Unknown
		}
		bits += size * times
	}
	return bits
}

// movementSizes holds the size of the data of a movement.
var movementSizes = []since[int]{{0, 128}, {374, 152}, {1096, 156}, {1144, 172}}

// Move is what a client sends when it moves.
type Move struct {
	SpawnIndex uint16
	Time       uint32
	// Prediction picks OP_PredictionUpdateMsg, which has no checksum, and which only clients up to 561 send.
	Prediction bool
	Checksum   uint32
	// Data is the body of a WS_PlayerPosUpdate. Up to client 373 it is 128 bytes that no struct describes.
	Data []byte
}

// AppendMovement sends a client's movement to the server, for a bot or a test.
func (s *Sender) AppendMovement(dst []byte, m Move) (opcode uint16, payload []byte, err error) {
	name := positionOpcode
	if m.Prediction {
		name = predictionOpcode
	}
	to, err := s.address(name, "")
	switch size := lookUp(movementSizes, s.client); {
	case err != nil:
	case findRule(name, "", s.client).kind != Movement:
		err = fmt.Errorf("client %v does not send it", s.client)
	case len(m.Data) != size:
		err = fmt.Errorf("the data has %d bytes, but client %v sends %d", len(m.Data), s.client, size)
	case m.SpawnIndex > maxSmall:
		err = errLastIndex
	default:
		payload = binary.LittleEndian.AppendUint32(AppendOverload(dst, uint32(m.SpawnIndex)), m.Time)
		if !m.Prediction {
			payload = binary.LittleEndian.AppendUint32(payload, m.Checksum)
		}
		payload, err = s.appendDelta(payload, movementState, m.Data)
	}
	if err != nil {
		return 0, dst, about(name, err)
	}
	return to.opcode, payload, nil
}

func (r *reader) movement() (err error) {
	r.SpawnIndex, err = r.small("spawn index")
	if err == nil {
		r.Time, err = r.uint32("time")
	}
	if err == nil && r.rule.opcode == positionOpcode {
		r.Checksum, err = r.uint32("checksum")
	}
	if err != nil {
		return r.failState(err)
	}
	size := lookUp(movementSizes, r.client)
	body, err := r.lastDelta(r.rule.name, size)
	if err != nil {
		return err
	}
	r.Parts = []Part{{Body: body}}
	if defined, err := r.fixedSize(r.rule.name); err == nil && defined == size {
		r.Parts[0].Struct = r.rule.name
	}
	return nil
}
