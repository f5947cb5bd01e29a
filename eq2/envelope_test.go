package eq2_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestEnvelope(t *testing.T) {
	for _, tc := range []struct {
		opcodeType string
		client     types.Version
		size       int
		length     string
	}{
		{"OP_WaveCmd", 374, 1, "04"},
		{"OP_WaveCmd", 374, 251, "fe"},
		{"OP_WaveCmd", 374, 252, "ff ff00"},
		{"OP_WaveCmd", 374, 65534, "ff 0100"},
		{"OP_WaveCmd", 375, 0, "03000000"},
		{"OP_WaveCmd", 70000, 253, "00010000"},
		{examine, 374, 10, "0d"},
		{examine, 561, 10, "0d000000"},
		{examine, 562, 10, "11000000"},
		{examine, 562, 0, "fdffffff"},
		{"op_eqexamineinfocmd", 562, 2, "01000000"},
	} {
		body := bytes.Repeat([]byte{0xaa}, tc.size)
		want := append(unhex(t, tc.length+"ff0302"), body...)
		assert.Equal(t, want, eq2.Wrap(body, tc.opcodeType, 0x0203, tc.client))

		got, err := eq2.AppendPacket([]byte("x"), &fake{"op_clientcmdmsg", tc.opcodeType, tc.client, body, nil}, 0x0203)
		require.NoError(t, err)
		assert.Equal(t, "x"+string(want), string(got))

		opcode, got, err := eq2.Unwrap(want, tc.client)
		require.NoError(t, err)
		assert.EqualValues(t, 0x0203, opcode)
		assert.Equal(t, body, got)
	}
}

func TestOnlyTypedCommandsHaveAnEnvelope(t *testing.T) {
	for _, p := range []*fake{{}, {opcodeName: command}, {opcodeName: "OP_Hello", opcodeType: "OP_WaveCmd"}} {
		p.body = []byte{1}
		got, err := eq2.Serialize(p, 515)
		require.NoError(t, err)
		assert.Equal(t, p.body, got)
	}
}

func TestUnwrapRefuses(t *testing.T) {
	for _, client := range []types.Version{374, 375} {
		for _, size := range []int{5, 300} {
			payload := eq2.Wrap(make([]byte, size), "OP_WaveCmd", 1, client)
			for n := range payload {
				_, _, err := eq2.Unwrap(payload[:n], client)
				require.ErrorIs(t, err, io.ErrUnexpectedEOF)
			}
			_, _, err := eq2.Unwrap(append(payload, 0), client)
			require.ErrorIs(t, err, eq2.ErrCorrupt)
		}
	}
	_, _, err := eq2.Unwrap(unhex(t, "03000000 01 0203"), 546)
	assert.EqualError(t, err, "envelope at byte 4: corrupt data: want ff before the inner opcode, have 01")
}
