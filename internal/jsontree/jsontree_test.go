package jsontree

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTreeKeepsOrderRepeatsDigitsAndLines(t *testing.T) {
	root, err := Parse([]byte("\ufeff{\"b\": 1.50,\r\n\"a\": [true,\n null],\n\"b\": \"\\ud83d\\ude00\\uFFFD\"}\n"))
	require.NoError(t, err)
	assert.Equal(t, &Node{Kind: Object, Line: 1, Items: []Node{
		{Kind: Number, Line: 1, Key: "b", Text: "1.50"},
		{Kind: List, Line: 2, Key: "a", Items: []Node{{Kind: Bool, Line: 2, Text: "true"}, {Kind: Null, Line: 3}}},
		{Kind: String, Line: 4, Key: "b", Text: "😀\uFFFD"},
	}}, root)
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, says := range map[string]string{
		"": "line 1: the JSON is empty", "{\n\"a\":": "line 2: the JSON is empty or ends early", "[1,\n]": "line 2", "{\"a\":1,\n}": "line 2", "{\n1:2}": "line 2",
		"[1\n2]": "line 2", "[}": "line 1", "]": "line 1", "1\n\n2": "line 3: there is more", `"\udc00"`: "surrogate", strings.Repeat("[", 200): "limit",
	} {
		_, err := Parse([]byte(text))
		assert.ErrorContains(t, err, says, "%.20q", text)
	}
}

func TestWindows1252IsReadUnlessMixedWithUTF8(t *testing.T) {
	for data, want := range map[string]string{"\"caf\xe9 \x80\"": "café €", "\"a\xff\"": "aÿ", "\"\xc9\xe9\"": "Éé"} {
		root, err := Parse([]byte(data))
		require.NoError(t, err)
		assert.Equal(t, want, root.Text)
	}
	for data, says := range map[string]string{
		"\"é\xff\"":            "line 1: the byte 0xFF is not UTF-8",
		"[\"é\",\r\n\"\xe9\"]": "line 2: the byte 0xE9 is not UTF-8",
		"[\r\"\xe9\",\r\"😀\"]": "line 2: the byte 0xE9 is not UTF-8",
		"\ufeff\"\xe9\"":       "line 1: the byte 0xE9 is not UTF-8",
	} {
		_, err := Parse([]byte(data))
		assert.ErrorContains(t, err, says, "%q", data)
	}
}
