package dump_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
)

func TestGunzipKeepsItsLimit(t *testing.T) {
	const size = 2 << 20
	for _, level := range []int{gzip.BestSpeed, gzip.NoCompression} { // The trial sees all of the first file, and half of the second.
		var file bytes.Buffer
		w, err := gzip.NewWriterLevel(&file, level)
		require.NoError(t, err)
		_, err = w.Write(make([]byte, size))
		require.NoError(t, err)
		require.NoError(t, w.Close())

		n, err := io.Copy(io.Discard, dump.Gunzip("in", bytes.NewReader(file.Bytes()), size))
		require.NoError(t, err)
		assert.EqualValues(t, size, n)
		_, err = io.Copy(io.Discard, dump.Gunzip("in", &file, size-1))
		assert.ErrorContains(t, err, "in is too large")
	}
}
