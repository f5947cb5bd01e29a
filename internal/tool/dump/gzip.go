package dump

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// A gzip file may hold inflateBase bytes, and inflateRatio more for each of its own. Real logs
// stay far below that, and the work that a file can cause stays in proportion to its size.
const (
	inflateBase  = 64 << 20
	inflateRatio = 100
)

// Gunzip returns a reader of the content of a gzip file, or of any other input as it is. Unless limit
// is 0, the content may have only so many bytes. The name appears in errors.
func Gunzip(name string, r io.Reader, limit int64) io.Reader {
	in := bufio.NewReader(r)
	if head, _ := in.Peek(3); string(head) != gzipStart { // An error comes again with the next read.
		return in
	}
	// Inflating is much quicker than reading a dump, so a trial on the start refuses most files in good time.
	in = bufio.NewReaderSize(in, 1<<20)
	head, _ := in.Peek(in.Size())
	trial := &inflater{name: name, file: bytes.NewReader(head), limit: limit}
	if _, err := io.Copy(io.Discard, trial); errors.Is(err, errInflated) {
		return trial
	}
	return &inflater{name: name, file: in, limit: limit}
}

const gzipStart = "\x1f\x8b\x08"

var errInflated = errors.New("is too large")

type inflater struct {
	name                string
	file                io.Reader
	content             *gzip.Reader
	packed, size, limit int64
	err                 error
}

// Write counts the bytes of the file.
func (z *inflater) Write(p []byte) (int, error) {
	z.packed += int64(len(p))
	return len(p), nil
}

func (z *inflater) Read(p []byte) (n int, _ error) {
	var err error
	if z.err != nil {
		return 0, z.err
	}
	if z.content == nil {
		z.content, err = gzip.NewReader(io.TeeReader(z.file, z))
	}
	if err == nil {
		n, err = z.content.Read(p)
	}
	z.size += int64(n)
	switch {
	case z.limit > 0 && z.size > z.limit:
		z.err = fmt.Errorf("%s %w: it holds more than %d MiB", z.name, errInflated, z.limit>>20)
	case z.size > inflateBase+inflateRatio*z.packed:
		z.err = fmt.Errorf("%s %w: it holds more than %d MiB plus %d times its size; unpack it first", z.name, errInflated, inflateBase>>20, inflateRatio)
	case err != nil && !errors.Is(err, io.EOF):
		z.err = fmt.Errorf("%s is a damaged gzip file: %w", z.name, err)
	default:
		z.err = err
	}
	return n, z.err
}
