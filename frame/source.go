package frame

import (
	"errors"
	"io"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
)

const (
	readSize = 4096
	// maxEmptyReads is how often in a row a reader may return neither bytes nor an error.
	maxEmptyReads = 100
)

// source buffers a stream, and decompresses it once told to.
type source struct {
	reader io.Reader
	buf    []byte
	start  int   // of the bytes in buf that are not yet framed
	before int64 // how many bytes came before buf
	err    error // that came with the last bytes, and is still to be reported

	decoder    *huffman.Decoder
	compressed []byte // read, and not yet decompressed
}

func (s *source) offset() int64 { return s.before + int64(s.start) }

// decompress treats all that is not yet framed as compressed.
func (s *source) decompress(code *huffman.Code) {
	decoder := code.NewDecoder()
	s.decoder = &decoder
	s.compressed = append(make([]byte, 0, readSize), s.buf[s.start:]...)
	s.buf = s.buf[:s.start]
}

// fill adds at least one byte to the buffer, which it may move, or returns an error.
func (s *source) fill() error {
	if s.start > 0 {
		s.before += int64(s.start)
		s.buf, s.start = s.buf[:copy(s.buf, s.buf[s.start:])], 0
	}
	if s.decoder == nil {
		if cap(s.buf)-len(s.buf) < readSize/2 {
			s.buf = slices.Grow(s.buf, readSize)
		}
		n, err := s.read(s.buf[len(s.buf):cap(s.buf)])
		s.buf = s.buf[:len(s.buf)+n]
		return err
	}
	for had := len(s.buf); ; {
		var err error
		s.buf, err = s.decoder.Append(s.buf, s.compressed)
		s.compressed = s.compressed[:0]
		if len(s.buf) > had {
			return nil // The decoder repeats any error.
		}
		if err != nil {
			return err
		}
		n, err := s.read(s.compressed[:readSize])
		if errors.Is(err, io.EOF) && s.decoder.Pending() {
			return io.ErrUnexpectedEOF
		} else if err != nil {
			return err
		}
		s.compressed = s.compressed[:n]
	}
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
