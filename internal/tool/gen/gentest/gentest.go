// Package gentest holds the checks that the generated packages share.
package gentest

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
)

// IsCurrent checks packets.go, in the package that is named after a protocol, up to any dash.
func IsCurrent(t *testing.T, protocol string) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol(protocol)))
	name, _, _ := strings.Cut(protocol, "-")
	want, err := gen.Generate(sb, gen.Options{Package: name})
	require.NoError(t, err)
	got, err := os.ReadFile("packets.go")
	require.NoError(t, err)
	require.Equal(t, string(want), string(got), "run go generate")
}
