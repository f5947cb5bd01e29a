package workbench

import (
	"errors"
	"fmt"
	"io"
	"math"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/filter"
	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
)

// stream is one direction of a connection.
type stream struct {
	pending []byte // has passed all the filters, and is not yet framed
	wire    []byte // has not yet reached the first filter
	filters filter.Chain
	decoder *huffman.Decoder
	number  int  // the number of the last network packet or line that brought bytes
	opening bool // the next frame may be the protocol's opening frame
	ended   bool // nothing can be read after a fault in the framing
}

// write adds bytes from the wire.
func (s *stream) write(data []byte) {
	if len(s.filters) == 0 {
		s.pending = append(s.pending, data...)
	} else {
		s.wire = append(s.wire, data...)
	}
}

// addFilter makes all that is not yet framed pass through one more filter.
func (s *stream) addFilter(added frame.ReadFilter) {
	s.filters, s.pending = s.filters.Add(added, s.pending, nil), nil
}

// refuse makes any further byte an error.
func (s *stream) refuse(err error) {
	s.addFilter(func(dst, _ []byte) ([]byte, int, error) { return dst, 0, err })
}

func (s *stream) startHuffman(code *huffman.Code) {
	if s.decoder != nil || code == nil {
		return
	}
	decoder := code.NewDecoder()
	s.decoder = &decoder
	s.addFilter(func(dst, src []byte) ([]byte, int, error) {
		dst, err := decoder.Append(dst, src)
		return dst, len(src), err
	})
}

// fill runs the filters until the last has given some bytes, and reports whether it has.
// A filter's error comes after the bytes before it.
func (s *stream) fill() (grown bool, err error) {
	had := len(s.pending)
	s.pending, err = s.filters.Pull(s.pending, s.readWire, math.MaxInt)
	if errors.Is(err, errWireIsEmpty) {
		err = nil
	}
	return len(s.pending) > had, err
}

var errWireIsEmpty = errors.New("no more bytes have arrived")

func (s *stream) readWire(dst []byte) ([]byte, error) {
	if len(s.wire) == 0 {
		return dst, errWireIsEmpty
	}
	dst, s.wire = append(dst, s.wire...), nil
	return dst, nil
}

// checkEnd fails if a stream that has ended holds bytes that its filters could not finish.
func (s *stream) checkEnd() error {
	switch {
	case s.decoder != nil && s.decoder.Pending():
		return fmt.Errorf("%w: the stream ends inside compressed data", io.ErrUnexpectedEOF)
	case len(s.wire) > 0 || s.filters.IsWaiting():
		return fmt.Errorf("%w: the stream ends while a filter waits for more bytes", io.ErrUnexpectedEOF)
	}
	return nil
}
