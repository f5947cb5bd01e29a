// Package filter passes a stream through the filters that undo its ciphers and its compression.
package filter

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

// Func is a frame.ReadFilter.
type Func = func(dst, src []byte) (out []byte, n int, err error)

// Chain lists the filters of a stream. The first is next to the wire.
type Chain []stage

// Add returns the chain with one more filter, which starts with a copy of the bytes that the others
// have already given. If it may hold part of a frame, isInside says whether it does.
func (stages Chain) Add(f Func, given []byte, isInside func() bool) Chain {
	return append(stages, stage{filter: f, pending: slices.Clone(given), isInside: isInside})
}

// IsWaiting reports whether a filter needs more bytes to finish those that it has been given.
func (stages Chain) IsWaiting() bool {
	return slices.ContainsFunc(stages, func(s stage) bool { return s.isWaiting() })
}

// stage is a filter, with the bytes that it has not yet taken.
type stage struct {
	filter  Func
	pending []byte
	taken   int   // how many of pending it has taken
	err     error // that the filter has returned
	// isInside reports whether the filter holds part of a frame. It may be nil.
	isInside func() bool
}

func (s *stage) isWaiting() bool {
	return len(s.pending) > s.taken || s.isInside != nil && s.isInside()
}

// Error is a fault of a filter, or of the bytes that it was given.
type Error struct{ error }

func (e Error) Unwrap() error { return e.error }

// ErrInside says that a stream has ended while a filter needs more bytes.
var ErrInside = fmt.Errorf("%w: a filter needs more bytes", io.ErrUnexpectedEOF)

// Pull appends at least one byte to dst, or returns an error. So must read, which gives the stream.
// A filter may wait for at most limit bytes.
func (stages Chain) Pull(dst []byte, read func([]byte) ([]byte, error), limit int) ([]byte, error) {
	if len(stages) == 0 {
		return read(dst)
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
			return dst, Error{fmt.Errorf("%w: a filter needs more than %d bytes, which is all that may be buffered", buffer.ErrLimit, limit)}
		}
		if last.taken > 0 {
			last.pending, last.taken = last.pending[:copy(last.pending, last.pending[last.taken:])], 0
		}
		var err error
		last.pending, err = stages[:len(stages)-1].Pull(last.pending, read, limit)
		if errors.Is(err, io.EOF) && !errors.As(err, new(Error)) && last.isWaiting() {
			err = ErrInside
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
		s.err = Error{err}
	} else {
		s.taken += n
	}
	if len(out) < len(dst) {
		return dst
	}
	return out
}
