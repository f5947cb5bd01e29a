// Package gentest holds the checks that the generated packages share.
package gentest

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
)

// IsCurrent checks packets.go and code.go, in the package that is named after a protocol, up to any dash.
func IsCurrent(t *testing.T, protocol string) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol(protocol)))
	name, _, _ := strings.Cut(protocol, "-")
	for file, generate := range map[string]func(*builder.StructBuilder, gen.Options) ([]byte, error){"packets.go": gen.Generate, "code.go": gen.GenerateCode} {
		want, err := generate(sb, gen.Options{Package: name})
		require.NoError(t, err)
		got, err := os.ReadFile(file)
		require.NoError(t, err)
		require.True(t, bytes.Equal(want, got), "%s is not current: run go generate", file)
	}
}
