package builder_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

func TestDependingOnAnAbsentField(t *testing.T) {
	u8 := func(name, cond string) string {
		return `<Data ElementName="` + name + `" Type="u8" If="` + cond + `"/>`
	}
	rows := func(count, cond, row string) string {
		return `<Data ElementName="rows" Type="array" ArraySize="` + count + `" If="` + cond + `">` + row + `</Data>`
	}
	pair := func(target, dependent string) string { return u8("n", target) + u8("v", dependent) }
	for fields, warns := range map[string]bool{
		u8("v", "n") + u8("n", ""):                true,
		pair("a", "n"):                            true,
		pair("a", "b and n"):                      true,
		pair("a", "a or n"):                       true,
		pair("a and b", "a and n"):                true,
		pair("a == 2", "a and n"):                 true,
		pair("a has 1", "a has 3 and n"):          true,
		pair("flag(f)", "n"):                      true,
		u8("n", "a") + rows("n", "", u8("v", "")): true,
		u8("n", "a == 1") + pair("a == 2", "n"):   true,

		pair("", "n"):                                            false,
		pair("a", "n and a"):                                     false,
		pair("a", "not a or n"):                                  false,
		pair("a", "a > 2 and n"):                                 false,
		pair("a or b", "b and n"):                                false,
		pair("a in 1, 2, 3", "a in 1, 3 and n"):                  false,
		pair("a != 1", "a == 2 and n"):                           false,
		pair("a has 3", "a has 1 and n"):                         false,
		pair("flag(f)", "flag(f) and n"):                         false,
		pair("remaining", "n"):                                   false,
		pair("client >= 1", "n"):                                 false,
		u8("n", "a") + pair("not a", "n"):                        false,
		u8("n", "a") + rows("n", "a", u8("v", "n")):              false,
		`<Data Type="group" If="a">` + pair("", "n") + `</Data>`: false,
	} {
		sb := builder.NewStructBuilder()
		xml := `<Struct Name="S" ClientVersion="1">` + u8("a", "") + u8("b", "") + fields + `</Struct>`
		require.NoError(t, sb.Load(builder.Reader("s.xml", strings.NewReader(xml))))
		assert.Equal(t, warns, slices.ContainsFunc(sb.Diagnostics(), func(d builder.Diagnostic) bool { return d.Kind == "depends-on-absent" }), fields)
	}
}
