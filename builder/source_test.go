package builder_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

func TestNilSources(t *testing.T) {
	sb := builder.NewStructBuilder()
	assert.EqualError(t, sb.ProcessXML("a.xml", nil), "a.xml: error: the reader is nil [unreadable]")
	assert.EqualError(t, sb.ProcessFS(nil, "a.xml"), "a.xml: error: the file system is nil [unreadable]")
	assert.EqualError(t, sb.ProcessFS(nil), ".: error: the file system is nil [unreadable]")
}

func TestNamesStayOnTheirLine(t *testing.T) {
	sb := builder.NewStructBuilder()
	assert.EqualError(t, sb.ProcessXML("a\nb", nil), `a\nb: error: the reader is nil [unreadable]`)

	require.NoError(t, sb.ProcessXML("a\nb", strings.NewReader(`<Struct Name="S&#10;&#x2028;T" ClientVersion="65541"/>`)))
	assert.Equal(t, "a\nb", sb.Diagnostics()[0].File)
	assert.Regexp(t, `^a\\nb:1: warning: .*S\\n\\u2028.*$`, sb.Diagnostics()[0].String())
	_, err := sb.GetStruct("S\n\u2028T", 1)
	assert.ErrorContains(t, err, `no definition of S\n\u2028T for`)
}

func TestVersionInConditionThatWraps(t *testing.T) {
	for condition, wraps := range map[string]bool{
		"client >= 20080102": true, "client below 65536": true, "client in 5, 70000": true, "not (a and client != 0x10000)": true,
		"client >= 65535": false, "client >= 7.0.15.1": false, "a == 70000": false,
	} {
		xml := body(field("a", `Type="u32"`), field("b", `Type="u8" If="`+condition+`"`))
		found, err := diagnose(builder.NewStructBuilder(), text(xml))
		require.NoError(t, err)
		if wraps {
			require.Len(t, found, 1, condition)
			assert.Regexp(t, `^test.xml:3: warning: .*\[version-wraps\]$`, found[0].String())
			found, err = diagnose(builder.NewStructBuilder(builder.WithWideVersions()), text(xml))
			require.NoError(t, err)
		}
		assert.Empty(t, found, condition)
	}
}
