package command

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUsersTextStartsNoLine(t *testing.T) {
	const forged = "x\nFORGED"
	xml := save(t, "s.xml", `<Struct Name="x&#10;FORGED" ClientVersion="5" OpcodeName="x&#10;FORGED">
		<Data ElementName="x&#10;FORGED" Type="u8" IfSet="no_x&#10;FORGED"/></Struct>`)
	for _, args := range [][]string{
		{forged},
		{"decode", "--" + forged},
		{"decode", "--client", forged},
		{"lint", forged},
		{"lint", "--fix", forged},
		{"decode", "-d", forged, "00"},
		{"decode", "--opcodes", forged, "00"},
		{"encode", "--struct", "GuildInfo", forged},
		{"encode", "--struct", "GuildInfo"},
		{"decode", "-d", xml, "--struct", forged, ""},
		{"decode", "-d", xml, "--struct", forged, "--client", "1", "00"},
		{"decode", "-d", xml, "--struct", forged, "--flag", "f", "0000"},
		{"decode", "--struct", "GuildInfo", "--exclude", forged, "00"},
		{"guess", "-d", xml, "00"},
		{"diff", "-d", xml, "--struct", forged},
		{"diff", "-d", xml, "--struct", forged, "00", "01"},
		{"describe", "-d", xml, forged},
		{"list", "-d", xml},
		{"lint", xml},
		{"gen", "-d", xml},
		{"gen", "-d", xml, "--struct", `"` + forged + `"`, "--client", "1"},
	} {
		r := execute(t, `{"x\nFORGED":1}`, args...)
		assert.Contains(t, r.stdout+r.stderr, `x\nFORGED`, "%q", args)
		assert.NotContains(t, r.stdout+r.stderr, "\nFORGED", "%q", args)
	}
}

func TestListsOfErrorsKeepTheirLines(t *testing.T) {
	xml := save(t, "s.xml", "<Struct/>\n<Struct/>")
	assert.Contains(t, execute(t, "", "list", "-d", xml).stderr, "\n"+xml+":2: error:")
	assert.Contains(t, execute(t, "", "gen", "--struct", "A,B").stderr, "\nunknown struct \"B\"")
}

func TestMistypedSubcommand(t *testing.T) {
	assert.Contains(t, execute(t, "", "decod").stderr, `; did you mean "decode"?`+"\n")
}

func TestClientThatWrapsIsPointedOut(t *testing.T) {
	const notice = "client 67650 is above 65535, so it wraps to 2114 as in the emulator; --wide-versions keeps it whole\n"
	for _, line := range []string{
		"decode --struct GuildInfo 00 --client", "encode --struct GuildInfo --client", "guess 00 --client",
		"describe GuildInfo --client", "list --client", "gen --client", "inspect -d missing.xml --client",
		"diff --struct GuildInfo --client", "diff --struct GuildInfo --from", "diff --struct GuildInfo --to",
	} {
		stderr := func(more ...string) string {
			return execute(t, "{}", slices.Concat(strings.Fields(line), more)...).stderr
		}
		assert.Contains(t, stderr("67650"), notice, line)
		for _, quiet := range [][]string{{"65535"}, {"7.0.15.1"}, {"latest"}, {"67650", "--wide-versions"}} {
			assert.NotContains(t, stderr(quiet...), "wraps", "%s %s", line, quiet)
		}
	}
}

func TestEncodeRefusesJSONThatIsPartlyUTF8(t *testing.T) {
	for _, json := range []string{
		"\n{\"guild_name\":\"é\xff\"}",
		"\n{\"struct\":\"GuildInfo\",\"fields\":{\"guild_name\":\"é\xff\"}}",
	} {
		r := execute(t, json, "encode", "--struct", "GuildInfo")
		assert.Equal(t, exitBadInput, r.status)
		assert.Contains(t, r.stderr, "line 2: the byte 0xFF is not UTF-8")
	}
}
