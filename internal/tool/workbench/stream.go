package workbench

import (
	"fmt"
	"io"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
)

// stream is one direction of a connection.
type stream struct {
	pending []byte  // has passed all the stages, and is not yet framed
	stages  []stage // the first is next to the wire
	decoder *huffman.Decoder
	number  int  // the number of the last network packet or line that brought bytes
	opening bool // the next frame may be the protocol's opening frame
	ended   bool // nothing can be read after a fault in the framing
}

// stage is a filter, with the bytes that it has not yet taken.
type stage struct {
	filter  frame.ReadFilter
	waiting []byte
	err     error // that the filter has returned
}

// write adds bytes from the wire.
func (s *stream) write(data []byte) {
	if len(s.stages) == 0 {
		s.pending = append(s.pending, data...)
	} else {
		s.stages[0].waiting = append(s.stages[0].waiting, data...)
	}
}

// addFilter makes all that is not yet framed pass through one more filter.
func (s *stream) addFilter(filter frame.ReadFilter) {
	s.stages, s.pending = append(s.stages, stage{filter: filter, waiting: s.pending}), nil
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
	s.pending, err = pull(s.pending, s.stages)
	return len(s.pending) > had, err
}

// pull appends the next bytes that some stages give. It appends none if they need more input.
func pull(dst []byte, stages []stage) ([]byte, error) {
	if len(stages) == 0 {
		return dst, nil
	}
	last := &stages[len(stages)-1]
	for had := len(dst); last.err == nil; {
		waited := len(last.waiting)
		if waited > 0 {
			dst = last.run(dst)
		}
		switch {
		case len(dst) > had:
			return dst, nil
		case len(last.waiting) < waited || last.err != nil:
			continue
		}
		var err error
		last.waiting, err = pull(last.waiting, stages[:len(stages)-1])
		if len(last.waiting) == waited {
			return dst, err
		}
	}
	return dst, last.err
}

// run calls the filter once.
func (s *stage) run(dst []byte) []byte {
	out, n, err := s.filter(dst, slices.Clip(s.waiting))
	switch {
	case err != nil:
		s.err = err
	case n < 0 || n > len(s.waiting) || n == 0 && len(out) > len(dst):
		s.err = fmt.Errorf("a filter claims to have taken %d of %d bytes", n, len(s.waiting))
		return dst
	default:
		s.waiting = s.waiting[n:]
	}
	if len(out) < len(dst) {
		return dst
	}
	return out
}

// checkEnd fails if a stream that has ended holds bytes that its filters could not finish.
func (s *stream) checkEnd() error {
	switch {
	case s.decoder != nil && s.decoder.Pending():
		return fmt.Errorf("%w: the stream ends inside compressed data", io.ErrUnexpectedEOF)
	case slices.ContainsFunc(s.stages, func(s stage) bool { return len(s.waiting) > 0 }):
		return fmt.Errorf("%w: the stream ends while a filter waits for more bytes", io.ErrUnexpectedEOF)
	}
	return nil
}
