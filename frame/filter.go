package frame

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// A ReadFilter undoes a cipher or compression. It takes n bytes from the front of src, which it
// must not keep, and appends what they stand for to dst. If it needs more bytes first, it takes
// none, and is called again with the same bytes and more. So it does no I/O, and it does not
// matter how reads split the stream.
//
// A filter is called only when the reader has no whole frame left. If it gives one frame for each
// call, a change to its own settings takes effect with the next frame. It must bound what it appends.
// An error ends the connection, once the bytes before it have been framed.
type ReadFilter func(dst, src []byte) (out []byte, n int, err error)

// A WriteFilter appends to dst what a cipher or compression makes of one whole frame, which
// it must neither keep nor change.
type WriteFilter func(dst, frame []byte) ([]byte, error)

// stage is a filter of a reader, with the bytes that it has not yet taken.
type stage struct {
	filter  ReadFilter
	pending []byte
	taken   int   // how many of pending it has taken
	err     error // that the filter has returned
	// isInside reports whether the filter holds part of a frame. It may be nil.
	isInside func() bool
}

// filterError is a fault of a filter, or of the bytes that it was given.
type filterError struct{ error }

func (e filterError) Unwrap() error { return e.error }

var errInsideFilter = fmt.Errorf("%w: a filter needs more bytes", io.ErrUnexpectedEOF)

// pull appends at least one byte to dst, from the stream behind some filters, or returns an error.
// A filter may wait for at most limit bytes.
func (s *source) pull(dst []byte, stages []stage, limit int) ([]byte, error) {
	if len(stages) == 0 {
		return s.appendRead(dst)
	}
	last := &stages[len(stages)-1]
	for had := len(dst); last.err == nil; {
		waiting := len(last.pending) - last.taken
		if waiting > 0 {
			dst = last.run(dst)
		}
		switch left := len(last.pending) - last.taken; {
		case len(dst) > had:
			return dst, nil
		case left < waiting || last.err != nil:
			continue
		case left > limit:
			return dst, filterError{fmt.Errorf("%w: a filter needs more than %d bytes, which is all that may be buffered", buffer.ErrLimit, limit)}
		}
		if last.taken > 0 {
			last.pending, last.taken = last.pending[:copy(last.pending, last.pending[last.taken:])], 0
		}
		var err error
		last.pending, err = s.pull(last.pending, stages[:len(stages)-1], limit)
		if errors.Is(err, io.EOF) && !errors.As(err, new(filterError)) && (len(last.pending) > 0 || last.isInside != nil && last.isInside()) {
			err = errInsideFilter
		}
		if err != nil {
			return dst, err
		}
	}
	return dst, last.err
}

// run calls the filter once, and checks what it returns.
func (s *stage) run(dst []byte) []byte {
	src := slices.Clip(s.pending[s.taken:])
	out, n, err := s.filter(dst, src)
	if err == nil && (n < 0 || n > len(src) || n == 0 && len(out) > len(dst)) {
		out, err = nil, fmt.Errorf("a filter claims to have taken %d of %d bytes", n, len(src))
	}
	if err == nil && len(out) < len(dst) {
		err = errors.New("a filter has dropped bytes of dst, to which it must append")
	}
	if err != nil {
		s.err = filterError{err}
	} else {
		s.taken += n
	}
	if len(out) < len(dst) {
		return dst
	}
	return out
}
