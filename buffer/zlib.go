package buffer

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"slices"
	"sync"
)

type deflater struct {
	out bytes.Buffer
	w   *zlib.Writer
}

type inflater struct {
	in bytes.Reader
	r  io.Reader
}

var (
	deflaters = sync.Pool{New: func() any { return &deflater{w: zlib.NewWriter(nil)} }}
	inflaters = sync.Pool{New: func() any { return new(inflater) }}
)

// AppendZlib appends content as a zlib stream. The content may lie in the spare
// capacity of dst.
func AppendZlib(dst, content []byte) []byte {
	d := deflaters.Get().(*deflater)
	defer deflaters.Put(d)
	d.out.Reset()
	d.w.Reset(&d.out)
	// Writing to a bytes.Buffer cannot fail.
	_, _ = d.w.Write(content)
	_ = d.w.Close()
	return append(dst, d.out.Bytes()...)
}

// ConsumeZlib inflates the zlib stream at the front of src. It stops with [ErrLimit]
// as soon as the content passes limit bytes.
func ConsumeZlib(src []byte, limit int) (content []byte, n int, err error) {
	z := inflaters.Get().(*inflater)
	z.in.Reset(src)
	defer func() {
		z.in.Reset(nil)
		inflaters.Put(z)
	}()
	if r, ok := z.r.(zlib.Resetter); ok {
		err = r.Reset(&z.in, nil)
	} else {
		z.r, err = zlib.NewReader(&z.in)
	}
	for err == nil && len(content) <= limit {
		content = slices.Grow(content, min(max(len(content), 512), limit-len(content))+1)
		n, err = z.r.Read(content[len(content):cap(content)])
		content = content[:len(content)+n]
	}
	switch {
	case len(content) > limit:
		return nil, 0, fmt.Errorf("%w: zlib data inflates to more than %d bytes", ErrLimit, limit)
	case err != io.EOF: //nolint:errorlint // A Reader returns io.EOF itself.
		return nil, 0, fmt.Errorf("%w: zlib data: %w", ErrMalformed, err)
	}
	return content, len(src) - z.in.Len(), nil
}
