package eq2_test

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestXORInPlace(t *testing.T) {
	data, sender, receiver := []byte{1, 2, 3}, []byte{1, 0, 7}, []byte{1, 0, 7}
	_, err := eq2.AppendXOREncode(data[:0], data, sender)
	require.NoError(t, err)
	assert.Equal(t, []byte{0, 2, 4}, data)
	_, err = eq2.AppendXORDecode(data[:0], data, receiver)
	require.NoError(t, err)
	for _, got := range [][]byte{data, sender, receiver} {
		assert.Equal(t, []byte{1, 2, 3}, got)
	}
}

func TestXORNeedsEqualLengths(t *testing.T) {
	for _, xor := range []func(data, state []byte) ([]byte, error){eq2.XOREncode, eq2.XORDecode} {
		state := []byte{9}
		_, err := xor([]byte{1, 2}, state)
		require.EqualError(t, err, "the XOR state has 1 bytes, but the data has 2")
		assert.Equal(t, []byte{9}, state)
	}
}

func TestDeltaWithChangingLength(t *testing.T) {
	var sender, receiver eq2.Delta
	for _, step := range []struct{ data, delta string }{
		{"0102", "0102"},
		{"010304", "000104"},
		{"05", "04"},
		{"", ""},
		{"05030406", "00000006"},
	} {
		delta := sender.AppendEncode([]byte{}, unhex(t, step.data))
		assert.Equal(t, unhex(t, step.delta), delta)
		assert.Equal(t, unhex(t, step.data), receiver.AppendDecode([]byte{}, delta))
	}
	sender.Reset()
	assert.Equal(t, []byte{5, 3}, sender.AppendEncode(nil, []byte{5, 3}))
}

func TestDeltaStaysInStep(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, client := range []types.Version{373, 546} {
		var sender, exact, guessing, lister, listReader, bodyLister eq2.Delta
		for range 300 {
			data := sparse(random, random.IntN(60), 1+random.IntN(8))
			packed := sender.AppendPack(nil, data, client)

			_, err := exact.AppendUnpack(nil, packed[:len(packed)-1], len(data), client)
			require.Error(t, err)
			got, err := exact.AppendUnpack([]byte{}, packed, len(data), client)
			require.NoError(t, err)
			require.Equal(t, data, got)

			got, err = guessing.AppendUnpack([]byte{}, packed, eq2.UnknownSize, client)
			require.NoError(t, err)
			require.Equal(t, data, got[:len(data)])

			body := slices.Concat([]byte{7, 1, 0, 0, 0, 0}, data, []byte{0xee})
			list, err := lister.AppendCountPacket(nil, &fake{client: client, body: body}, 1)
			require.NoError(t, err)
			require.Equal(t, slices.Concat([]byte{7, 1}, packed, []byte{0xee}), list)
			got, err = bodyLister.AppendPackCount(nil, body, 1, client)
			require.NoError(t, err)
			require.Equal(t, list, got)
			got, err = listReader.AppendUnpackCount(nil, list, len(data), 1, client)
			require.NoError(t, err)
			require.Equal(t, body, got)
		}
	}
}

func TestCountPacket(t *testing.T) {
	const rows = "0102030005000000000009000000000000000000"
	p := &fake{client: 600, body: unhex(t, "0200 63000000"+rows+"ee")}
	want := unhex(t, "0200 09000000 970503020103810903 ee")

	got, err := eq2.AppendCountPacket([]byte("x"), p, 1)
	require.NoError(t, err)
	assert.Equal(t, "x"+string(want), string(got))
	got, err = eq2.PackCount(p.body, 1, 600, nil)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	got, err = eq2.UnpackCount(want, 20, 1, 600, nil)
	require.NoError(t, err)
	assert.Equal(t, unhex(t, "0200 00000000"+rows+"ee"), got)

	sender, receiver := unhex(t, rows), unhex(t, rows)
	p.body[10] = 6
	got, err = eq2.SerializeCountPacketXOR(p, 1, sender)
	require.NoError(t, err)
	assert.Equal(t, unhex(t, "0200 04000000 04810309 ee"), got)
	assert.Equal(t, p.body[6:26], sender)
	got, err = eq2.UnpackCount(got, 20, 1, 600, receiver)
	require.NoError(t, err)
	assert.Equal(t, p.body[6:], got[6:])
	assert.Equal(t, sender, receiver)

	for n := range want {
		_, err = eq2.UnpackCount(want[:n], 20, 1, 600, receiver)
		require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	}
	assert.Equal(t, sender, receiver)
}

func TestCountPacketRefuses(t *testing.T) {
	p := &fake{body: make([]byte, 8)}
	for message, call := range map[string]func() ([]byte, error){
		"WS_Fake: count packet: unexpected EOF: 8 bytes": func() ([]byte, error) { return eq2.SerializeCountPacket(p, 3) },
		"the tail -1 is negative":                        func() ([]byte, error) { return eq2.SerializeCountPacket(p, -1) },
		"state has 0 bytes, but the data has 2":          func() ([]byte, error) { return eq2.SerializeCountPacketXOR(p, 0, nil) },
		"state has 1 bytes, but the data has 0":          func() ([]byte, error) { return eq2.UnpackCount(p.body, 0, 2, 1, []byte{0}) },
		"needed to place the tail":                       func() ([]byte, error) { return eq2.UnpackCount(p.body, eq2.UnknownSize, 2, 1, nil) },
		"cannot be a count packet": func() ([]byte, error) {
			return eq2.SerializeCountPacket(&fake{opcodeName: command, opcodeType: "OP_X"}, 0)
		},
		"closed pipe": func() ([]byte, error) { return eq2.SerializeCountPacket(&fake{err: io.ErrClosedPipe}, 0) },
	} {
		out, err := call()
		require.ErrorContains(t, err, message)
		assert.Empty(t, out)
	}
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	body := sparse(rand.New(rand.NewPCG(5, 6)), 500, 3)
	list := &fake{client: 546, body: body}
	cmd := &fake{opcodeName: command, opcodeType: "OP_WaveCmd", client: 546, body: body}
	table := readTable(t, "OP_ClientCmdMsg=0x3A\nOP_WaveCmd=0x0203")
	var sender, receiver eq2.Delta
	var sent, got []byte
	var errs [4]error
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for _, size := range [...]int{500, 20} {
			list.body = body[:size]
			sent, errs[0] = sender.AppendCountPacket(sent[:0], list, 1)
			got, errs[1] = receiver.AppendUnpackCount(got[:0], sent, size-7, 1, 546)
			got = receiver.AppendDecode(got[:0], sender.AppendEncode(sent[:0], list.body))
		}
		_, sent, errs[2] = table.AppendPacket(sent[:0], cmd)
		_, _, errs[3] = eq2.Unwrap(sent, 546)
	}))
	assert.Zero(t, errs)
}
