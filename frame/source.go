package frame

import (
	"errors"
	"io"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/filter"
)

const (
	readSize = 4096
	// maxEmptyReads is how often in a row a reader may return neither bytes nor an error.
	maxEmptyReads = 100
)

// source buffers a stream, and passes it through any filters.
type source struct {
	reader io.Reader
	buf    []byte
	start  int   // of the bytes in buf that are not yet framed
	before int64 // how many bytes came before buf
	err    error // that came with the last bytes, and is still to be reported

	filters filter.Chain
}

func (s *source) offset() int64 { return s.before + int64(s.start) }

// addFilter makes all that is not yet framed pass through one more filter.
func (s *source) addFilter(added ReadFilter, isInside func() bool) {
	s.filters, s.buf = s.filters.Add(added, s.buf[s.start:], isInside), s.buf[:s.start]
}

// fill adds at least one byte to the buffer, which it may move, or returns an error.
// A filter may wait for at most limit bytes.
func (s *source) fill(limit int) (err error) {
	if s.start > 0 {
		s.before += int64(s.start)
		s.buf, s.start = s.buf[:copy(s.buf, s.buf[s.start:])], 0
	}
	s.buf, err = s.filters.Pull(s.buf, s.appendRead, limit)
	return err
}

// appendRead appends the bytes of one read.
func (s *source) appendRead(dst []byte) ([]byte, error) {
	if cap(dst)-len(dst) < readSize/2 {
		dst = slices.Grow(dst, readSize)
	}
	n, err := s.read(dst[len(dst):cap(dst)])
	return dst[:len(dst)+n], err
}

// read returns either bytes or an error.
func (s *source) read(p []byte) (n int, err error) {
	if s.reader == nil {
		return 0, errors.New("frame: the io.Reader is nil")
	}
	for tries := 0; s.err == nil; tries++ {
		if tries == maxEmptyReads {
			return 0, io.ErrNoProgress
		}
		n, s.err = s.reader.Read(p)
		if n > 0 {
			return n, nil
		}
	}
	err, s.err = s.err, nil
	return 0, err
}
