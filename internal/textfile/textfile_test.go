package textfile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

func TestRoundTrip(t *testing.T) {
	for _, tc := range []struct{ name, data, text string }{
		{"empty", "", ""},
		{"UTF-8", "é€\r\n", "é€\r\n"},
		{"UTF-8 with a mark", "\xef\xbb\xbfé", "é"},
		{"UTF-16LE", "\xff\xfea\x00\xac\x20\x3d\xd8\x00\xde", "a€😀"},
		{"UTF-16BE", "\xfe\xff\x00a\x20\xac\xd8\x3d\xde\x00", "a€😀"},
		{"only a mark", "\xff\xfe", ""},
		{"Windows-1252", "\xe9 \x80\x93", "é €“"},
		{"Windows-1252, unassigned bytes", "\x81\x8d\x8f\x90\x9d", "\u0081\u008d\u008f\u0090\u009d"},
		{"Windows-1252 after a UTF-8 mark", "\xef\xbb\xbf\xe9", "é"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			assert.Equal(t, tc.text, textfile.Decode([]byte(tc.data)))
			data, err := textfile.Detect([]byte(tc.data)).Encode(tc.text)
			require.NoError(t, err)
			assert.Equal(t, tc.data, string(data))
		})
	}
}

func TestBrokenUTF16IsMarked(t *testing.T) {
	assert.Equal(t, "a\ufffd", textfile.Decode([]byte("\xff\xfea\x00b")))
	assert.Equal(t, "\ufffda", textfile.Decode([]byte("\xff\xfe\x3d\xd8a\x00")))
}

func TestEncodeRefusesAMissingCharacter(t *testing.T) {
	for _, text := range []string{"Ω", "\u0080", "\u0181", "\ufffd"} {
		_, err := textfile.Detect([]byte("\xe9")).Encode(text)
		assert.ErrorContains(t, err, "Windows-1252", "%q", text)
	}
}

func TestPlain(t *testing.T) {
	assert.Equal(t, "a\nb\nc\n\nd", textfile.Plain([]byte("\xef\xbb\xbfa\r\nb\rc\n\rd\r\n\x1a\x00")))
}

func TestFindCodePage(t *testing.T) {
	for data, want := range map[string]textfile.CodePage{
		"\xe9":                  {Byte: 0xe9, Line: 1},
		"a\r\nb\rc\n\x80\n\xe9": {Byte: 0x80, Line: 4},
		"\ufffd\n\xff":          {Byte: 0xff, Line: 2, Mixed: true},
		"\xe9\né":               {Byte: 0xe9, Line: 1, Mixed: true},
		"é":                     {},
		"\xff\xfe\xe9\x00":      {},
	} {
		got, found := textfile.FindCodePage([]byte(data))
		assert.Equal(t, want, got, "%q", data)
		assert.Equal(t, want.Line > 0, found, "%q", data)
	}
}

func TestEscape(t *testing.T) {
	const want = `é \n\r\t\x1b\u0085\u2028\u202e\xff` + "\ufffd"
	assert.Equal(t, want, textfile.Escape("é \n\r\t\x1b\u0085\u2028\u202e\xff\ufffd"))
	assert.Equal(t, want, textfile.Escape(want))
}
