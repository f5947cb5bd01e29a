package eq2_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// runOp runs one of the operations that need no struct.
func runOp(t *testing.T, op []any) []string {
	t.Helper()
	data := unhex(t, op[1].(string))
	xor := eq2.XOREncode
	switch op[0] {
	case "pack":
		return []string{hex.EncodeToString(eq2.Pack(data, types.Version(op[2].(float64)), op[3].(bool)))}
	case "unpack":
		out, err := eq2.Unpack(data, int(op[2].(float64)), op[3].(bool))
		require.NoError(t, err)
		return []string{hex.EncodeToString(out)}
	case "xor_decode":
		xor = eq2.XORDecode
	default:
		require.Equal(t, "xor_encode", op[0])
	}
	state := unhex(t, op[2].(string))
	out, err := xor(data, state)
	require.NoError(t, err)
	return []string{hex.EncodeToString(out), hex.EncodeToString(state)}
}

func TestResultsRecordedFromTheCPP(t *testing.T) {
	data, err := os.ReadFile("../test-harness/features/features.jsonl")
	require.NoError(t, err)
	ran := map[any]bool{}
	for line := range strings.Lines(string(data)) {
		var c struct {
			ID, Struct string
			Ops        [][]any
			Want       []string
		}
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		if c.Struct != "" {
			continue
		}
		var got []string
		for _, op := range c.Ops {
			got, ran[op[0]] = append(got, runOp(t, op)...), true
		}
		assert.Equal(t, c.Want, got, c.ID)
	}
	assert.Len(t, ran, 4)
}
