package frame

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Packet is anything that can append a whole frame, such as a *packet.PacketStruct or
// a bind.Packet.
type Packet interface {
	AppendTo(dst []byte) ([]byte, error)
}

// Writer writes the frames of one connection, each in one call of the underlying
// writer. It must not be used by two goroutines at once.
//
// One wrong length spoils the rest of a stream, so a frame that the peer would cut
// elsewhere is refused, and nothing is written. After an error of the underlying
// writer, every later call repeats that error.
type Writer struct {
	side    side
	writer  io.Writer
	started bool
	err     error

	filters    []writeStage // the first is next to the stream
	hasHuffman bool
	encoded    []byte
}

// writeStage is a filter with the room for what it makes.
type writeStage struct {
	filter WriteFilter
	made   []byte
}

// NewWriter returns a writer of frames that travel in a direction.
func NewWriter(w io.Writer, registry *Registry, direction types.Direction, client types.Version) *Writer {
	return &Writer{side: side{registry: registry, direction: direction, client: client}, writer: w}
}

// SetClient changes the client version, from the next frame on.
func (w *Writer) SetClient(client types.Version) { w.side.setClient(client) }

// SetState changes the state of the connection, from the next frame on. The error matches [ErrState],
// as does that of writing a packet whose struct is a frame only in other states.
func (w *Writer) SetState(state string) error { return w.side.setState(state) }

// AddFilter passes each later frame through a filter, and the result through those that were added
// before. That undoes the order of [Reader.AddFilter]. A nil filter does nothing. After an error of
// a filter, every later call repeats that error.
func (w *Writer) AddFilter(filter WriteFilter) {
	if filter != nil {
		w.filters = append(w.filters, writeStage{filter: filter})
	}
}

// StartHuffman compresses and flushes each later frame. A second call does nothing.
func (w *Writer) StartHuffman() error {
	if w.hasHuffman {
		return nil
	}
	code, err := w.side.registry.snapshot().huffman()
	if err == nil {
		w.hasHuffman = true
		w.AddFilter(func(dst, frame []byte) ([]byte, error) { return code.Append(dst, frame), nil })
	}
	return err
}

// WritePacket encodes a packet and writes it.
func (w *Writer) WritePacket(p Packet) (err error) {
	if p == nil {
		return errors.New("frame: the packet is nil")
	}
	w.encoded, err = p.AppendTo(w.encoded[:0])
	if err != nil {
		return err
	}
	return w.write(w.encoded, p)
}

// WriteFrame writes the bytes of exactly one frame, header included.
func (w *Writer) WriteFrame(frame []byte) error { return w.write(frame, nil) }

// write writes the frame of a packet. If that is nil, a frame that ends with its last field is parsed to check it.
func (w *Writer) write(frame []byte, p Packet) error {
	if w.err != nil {
		return w.err
	}
	if w.side.isStale() {
		if err := w.side.refresh(); err != nil {
			return err
		}
	}
	if t := w.side.table; t.inState != "" {
		if named, ok := p.(interface{ Name() string }); ok && t.elsewhere[named.Name()] {
			return fmt.Errorf("%w: %s is no frame%s", ErrState, textfile.Escape(named.Name()), t.inState)
		}
	}
	parse := p == nil
	if err := w.check(frame, false, parse); err != nil && (w.started || w.check(frame, true, parse) != nil) {
		return err
	}
	if w.writer == nil {
		return errors.New("frame: the io.Writer is nil")
	}
	w.started = true
	for i := range slices.Backward(w.filters) {
		stage := &w.filters[i]
		stage.made, w.err = stage.filter(stage.made[:0], frame)
		if w.err != nil {
			return w.err
		}
		frame = stage.made
	}
	var n int
	n, w.err = w.writer.Write(frame)
	if w.err == nil && n < len(frame) {
		w.err = io.ErrShortWrite
	}
	return w.err
}

func (w *Writer) check(frame []byte, first, parse bool) error {
	t := w.side.table
	if e := t.simpleFrame(frame, 0); e != nil && e.length == len(frame) && !first {
		return nil
	}
	var m match
	t.match(&m, frame, first, math.MaxInt)
	switch {
	case errors.Is(m.err, ErrOpcode) && t.byNameOnly[m.opcode]:
		return nil
	case m.err != nil:
		return m.err
	case m.length == byFields && !parse:
		return nil
	case m.length == byFields:
		m.parse(frame, w.side.client)
	}
	if m.err != nil || m.length == len(frame) {
		return m.err
	}
	return fmt.Errorf("%w: %d bytes were given, and client %v takes %d for opcode 0x%02X", ErrLength, len(frame), w.side.client, m.length, m.opcode)
}
