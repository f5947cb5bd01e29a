package frame

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/filter"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Rules bounds what a peer may do. A field that is not above zero stands for its default.
type Rules struct {
	// MaxLength is the greatest length that a header may state. The default is 16,384.
	MaxLength int
	// MaxViolations is the number of the violation that ends the connection. The
	// default is 32.
	MaxViolations int
	// MaxBuffered is the most bytes to hold for one frame. A frame that needs more
	// ends the connection. The default is 65,536.
	MaxBuffered int
}

// Reader reads the frames of one connection, however its reads split or join them.
// It must not be used by two goroutines at once.
//
// These are violations, each of which drops some bytes:
//
//	an unknown opcode                      the opcode
//	a stated length of 0, or too large     the header
//	a stated length below the header's     that many bytes
//	a body that does not parse             the frame
//
// If only its fields say where a frame ends, nothing can follow one that does not
// parse, and the connection must end. So must one whose frames all state their length,
// if that is too large or malformed.
type Reader struct {
	side       side
	source     source
	rules      Rules
	first      bool
	hasHuffman bool
	violations int
	ended      error

	frame   Frame
	packets packets
}

// NewReader returns a reader of the frames that travel in a direction, from the start
// of a connection. It reads ahead of the frames that it returns.
func NewReader(r io.Reader, registry *Registry, direction types.Direction, client types.Version) *Reader {
	reader := &Reader{
		side:   side{registry: registry, direction: direction, client: client},
		source: source{reader: r},
		first:  true,
	}
	reader.SetRules(Rules{})
	return reader
}

// SetRules replaces the rules, from the next frame on.
func (r *Reader) SetRules(rules Rules) {
	r.rules = Rules{
		MaxLength:     cmp.Or(max(rules.MaxLength, 0), 16384),
		MaxViolations: cmp.Or(max(rules.MaxViolations, 0), 32),
		MaxBuffered:   cmp.Or(max(rules.MaxBuffered, 0), 65536),
	}
}

// SetClient changes the client version, from the next frame on.
func (r *Reader) SetClient(client types.Version) { r.side.setClient(client) }

// SetState changes the state of the connection, from the next frame on. The error matches [ErrState].
func (r *Reader) SetState(state string) error { return r.side.setState(state) }

// AddFilter passes all that follows the last frame returned through a filter, also what has already
// been read ahead. A later filter is given what the earlier ones make. A nil filter does nothing.
func (r *Reader) AddFilter(added ReadFilter) {
	if added != nil {
		r.source.addFilter(added, nil)
	}
}

// SkipOpening says that the stream starts in the middle of a connection, so that its
// first bytes are never taken for the protocol's opening frame.
func (r *Reader) SkipOpening() { r.first = false }

// StartHuffman decompresses all that follows the last frame returned, also what has
// already been read ahead. A second call does nothing.
func (r *Reader) StartHuffman() error {
	if r.hasHuffman {
		return nil
	}
	code, err := r.side.registry.snapshot().huffman()
	if err != nil {
		return err
	}
	decoder := code.NewDecoder()
	r.hasHuffman = true
	r.source.addFilter(func(dst, src []byte) ([]byte, int, error) {
		dst, err := decoder.Append(dst, src)
		if err != nil {
			err = fmt.Errorf("%w: %w", buffer.ErrMalformed, err)
		}
		return dst, len(src), err
	}, decoder.Pending)
	return nil
}

// Next returns the next frame, with its body parsed unless it is raw. The frame, its
// Bytes and its Packet are reused, and valid until the next call. Strings got from the
// packet stay valid. Each frame's packet starts clean: no flag, exclusion, mode or
// error is left from an earlier one.
//
// The error is [io.EOF] between frames, and matches [io.ErrUnexpectedEOF] inside one.
// After an [ErrViolation], or a timeout of the underlying reader, call Next again to go on.
func (r *Reader) Next() (*Frame, error) { return r.next(true) }

// NextUnparsed is [Reader.Next] for a caller that decodes the Bytes itself, as with a
// bind.Codec, and passes any failure to [Reader.Reject].
func (r *Reader) NextUnparsed() (*Frame, error) { return r.next(false) }

// Reject counts the last frame as a violation, and returns what [Reader.Next] would
// have: cause, wrapped in [ErrViolation] or [ErrDisconnect]. A nil cause gives nil.
func (r *Reader) Reject(cause error) error {
	if cause == nil {
		return nil
	}
	return r.violation(r.source.offset()-int64(len(r.frame.Bytes)), cause)
}

// withoutVerdict hides what an error says about an inner stream, such as one that a handler, a filter or
// a codec reads. The error that wraps it must match only this stream's verdict.
func withoutVerdict(cause error) error {
	if errors.Is(cause, ErrViolation) || errors.Is(cause, ErrDisconnect) {
		return errors.New(cause.Error())
	}
	return cause
}

func (r *Reader) violation(offset int64, cause error) error {
	cause = withoutVerdict(cause)
	r.violations++
	if r.violations >= r.rules.MaxViolations {
		return r.end(offset, fmt.Errorf("violation %d: %w", r.violations, cause))
	}
	return cmp.Or(r.ended, fmt.Errorf("%w at byte %d of the stream: %w", ErrViolation, offset, cause))
}

func (r *Reader) end(offset int64, cause error) error {
	if r.ended == nil {
		r.ended = fmt.Errorf("%w at byte %d of the stream: %w", ErrDisconnect, offset, withoutVerdict(cause))
	}
	return r.ended
}

// advance moves to the next frame, and returns its struct.
func (r *Reader) advance() (*route, error) {
	s := &r.source
	var m match
	for r.ended == nil {
		// A reload may have come during the wait for bytes.
		if r.side.isStale() {
			if err := r.side.refresh(); err != nil {
				return nil, err
			}
			r.packets = packets{byRoute: make([]reused, r.side.table.routes)}
		}
		data := s.buf[s.start:]
		r.side.table.match(&m, data, r.first, r.rules.MaxLength)
		if m.isLost {
			return nil, r.end(s.offset(), m.err)
		}
		// The bytes of a faulty frame are awaited like any others, and dropped once they are all there.
		if m.err != nil && m.length <= len(data) {
			offset := s.offset()
			s.start, r.first = s.start+m.length, false
			return nil, r.violation(offset, m.err)
		}
		if m.length == byFields {
			if err := r.packets.measure(&m, data, s.offset()); err != nil {
				return nil, r.end(s.offset(), err)
			}
		}
		if m.length > r.rules.MaxBuffered {
			return nil, r.end(s.offset(), fmt.Errorf("%w: a frame needs %d bytes, and %d may be buffered", buffer.ErrLimit, m.length, r.rules.MaxBuffered))
		}
		if m.length <= len(data) {
			r.first = false
			r.take(m.length, m.opcode, m.route)
			m.setSubcommand(&r.frame)
			return m.route, nil
		}
		if err := r.await(&m); err != nil {
			return nil, err
		}
	}
	return nil, r.ended
}

func (r *Reader) next(parse bool) (*Frame, error) {
	s := &r.source
	if r.ended != nil || r.first || r.side.isStale() {
		return r.nextByRules(parse)
	}
	e := r.side.table.simpleFrame(s.buf, s.start)
	if e == nil || e.length > r.rules.MaxBuffered {
		return r.nextByRules(parse)
	}
	r.take(e.length, uint32(s.buf[s.start]), e.fallback)
	if parse {
		return r.parse(e.fallback)
	}
	return &r.frame, nil
}

func (r *Reader) nextByRules(parse bool) (*Frame, error) {
	r.frame.Packet = nil // It may be large, and the wait for the next frame long.
	switch to, err := r.advance(); {
	case err != nil:
		return nil, err
	case parse && to != nil:
		return r.parse(to)
	}
	return &r.frame, nil
}

// parse decodes the frame. Unlike LoadPacketData, it refuses a short body in any mode.
func (r *Reader) parse(to *route) (*Frame, error) {
	p := &r.packets.byRoute[to.id]
	if p.packet == nil || !p.values.IsPlain() {
		r.packets.renew(p, to, &r.side)
	}
	before := p.values.Held()
	fault := p.values.Decode(r.frame.Bytes, false, nil)
	decoded := p.packet
	r.packets.hold(p.values.Held() - before)
	if fault != nil {
		return nil, r.Reject((*packet.DecodeError)(fault))
	}
	r.frame.Packet = decoded
	return &r.frame, nil
}

func (r *Reader) take(length int, opcode uint32, to *route) {
	s := &r.source
	r.frame.set(s.buf[s.start:s.start+length:s.start+length], opcode, to)
	s.start += length
}

// await reads until as many bytes are there as a match asks for.
func (r *Reader) await(m *match) (err error) {
	s := &r.source
	for err == nil && len(s.buf)-s.start < m.length {
		err = s.fill(r.rules.MaxBuffered)
	}
	switch have := len(s.buf) - s.start; {
	case err == nil:
	case errors.As(err, new(filter.Error)):
		return r.end(s.offset()+int64(have), err)
	case errors.Is(err, io.EOF) && have > 0:
		return fmt.Errorf("at byte %d of the stream: %w", s.offset(), m.truncated(have))
	case errors.Is(err, filter.ErrInside):
		return fmt.Errorf("at byte %d of the stream: %w", s.offset(), err)
	}
	return err
}
