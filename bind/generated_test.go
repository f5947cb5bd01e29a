package bind_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

func runsCode[T any](c *bind.Codec[T]) bool {
	writing, reading := c.RunsGeneratedCode()
	return writing && reading
}

// editedUO returns the files of the protocol uo with one text replaced.
func editedUO(t *testing.T, old, replacement string) (sources []builder.Source) {
	t.Helper()
	for _, name := range metadata.Files("uo") {
		xml, err := fs.ReadFile(metadata.FS, name)
		require.NoError(t, err)
		sources = append(sources, builder.Reader(name, strings.NewReader(strings.ReplaceAll(string(xml), old, replacement))))
	}
	return sources
}

func TestAnEditedDefinitionIsObeyedInSpiteOfOldCode(t *testing.T) {
	const key = `<Data ElementName="fast_walk_key" Type="u32"/>`
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	codecs, move := bind.NewCodecs[uo.MoveRequest](sb, "MoveRequest"), uo.MoveRequest{Direction: 1, Sequence: 2, FastWalkKey: 3}
	for _, edit := range []struct {
		xml, want string
		isSame    bool
	}{
		{key, "02 01 02 00000003", true},
		{`<Data ElementName="fast_walk_key" Type="u16"/>`, "02 01 02 0003", false},
		{`<Data ElementName="fast_walk_key" Type="u32" ByteOrder="little"/>`, "02 01 02 03000000", false},
		{key + `<Data ElementName="added" Type="u8" Default="9"/>`, "02 01 02 00000003 09", false},
		{`<Data ElementName="fast_walk_key" Type="u32" If="sequence == 2"/>`, "02 01 02 00000003", false},
		{"\n\n<!-- A comment moves the lines. -->\n" + key, "02 01 02 00000003", true},
	} {
		require.NoError(t, sb.Reload(editedUO(t, key, edit.xml)...))
		codec, err := codecs.For(types.Latest)
		require.NoError(t, err)
		assert.Equal(t, edit.isSame, runsCode(codec), edit.xml)
		got, err := codec.Append(nil, &move)
		require.NoError(t, err)
		assert.Equal(t, unhex(t, edit.want), got, edit.xml)
		var again uo.MoveRequest
		_, err = codec.Decode(got, &again)
		require.NoError(t, err)
		assert.Equal(t, move, again, edit.xml)
	}
}

func TestGeneratedCodeHasTheErrorsAndLimitsOfTheInterpreter(t *testing.T) {
	sb := builder.NewStructBuilder(builder.WithLimits(types.Limits{Rows: 3, Encoded: 40}))
	require.NoError(t, sb.Load(builder.Protocol("uo-full")))
	generated, err := bind.New[uo.UnicodeSpeech](sb, "UnicodeSpeech", types.Latest)
	require.NoError(t, err)
	interpreted, err := bind.New[uo.UnicodeSpeech](sb, "UnicodeSpeech", types.Latest, bind.WithInterpreter())
	require.NoError(t, err)
	require.True(t, runsCode(generated))
	require.False(t, runsCode(interpreted))

	for _, faulty := range []*uo.UnicodeSpeech{
		nil,
		{Language: "too long"},
		{Text: strings.Repeat("x", 20)},
		{MessageType: 0xC0, Keywords: make([]uo.UnicodeSpeechKeyword, 4)},
		{MessageType: 0xC0, Keywords: []uo.UnicodeSpeechKeyword{{ID: 1 << 12}}},
	} {
		_, want := interpreted.Append(nil, faulty)
		require.Error(t, want)
		kept, err := generated.Append([]byte{7}, faulty)
		assert.Equal(t, want, err)
		assert.Equal(t, []byte{7}, kept)
	}
	data, err := generated.Append(nil, &uo.UnicodeSpeech{Language: "ENU", Text: "hi"})
	require.NoError(t, err)
	for n := range data {
		_, want := interpreted.Decode(data[:n], new(uo.UnicodeSpeech))
		require.Error(t, want)
		_, err := generated.Decode(data[:n], new(uo.UnicodeSpeech))
		assert.Equal(t, want, err)
	}
}

func TestATypeThatEmbedsAGeneratedOneIsInterpreted(t *testing.T) {
	type own struct {
		Received int
		uo.PingMessage
	}
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("uo")))
	codec, err := bind.New[own](sb, "PingMessage", types.Latest)
	require.NoError(t, err)
	assert.False(t, runsCode(codec))
	got, err := codec.Append(nil, &own{1, uo.PingMessage{Sequence: 9}})
	require.NoError(t, err)
	assert.Equal(t, []byte{0x73, 9}, got)
}
