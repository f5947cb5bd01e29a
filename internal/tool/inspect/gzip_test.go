package inspect_test

import (
	"compress/gzip"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAGzipFileIsReadWithinTheLimitOfThePage(t *testing.T) {
	zipped := func(content string) string {
		var file strings.Builder
		w := gzip.NewWriter(&file)
		_, err := w.Write([]byte(content))
		require.NoError(t, err)
		require.NoError(t, w.Close())
		return file.String()
	}
	s := serve(t, shop)
	log := s.call("input", zipped(razorLog(t, 20))).Input
	assert.Equal(t, 20, s.call("packets", object{"input": log, "set": "uo"}).Total)

	large := s.call("input", strings.Repeat(zipped(strings.Repeat("\n", 1<<20)), 65)).Input
	_, text, _ := s.do(http.MethodPost, "/api/packet", toJSON(t, object{"input": large, "set": "uo"}))
	assert.Contains(t, text, "holds more than 64 MiB")
}
