package command

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const statesXML = `<Protocol Name="talk" States="hello, play">
  <Header Direction="to_server"><Length Type="varint"/><Opcode Type="varint"/></Header>
  <Header Direction="to_client"><Length Type="u16" ByteOrder="big"/><Opcode Type="u8"/></Header>
  <Struct Name="Hello" Opcode="0" State="hello" Direction="to_server"><Data ElementName="next" Type="u16"/></Struct>
  <Struct Name="Move" Opcode="0" State="play" Direction="to_server"><Data ElementName="x" Type="u8"/></Struct>
  <Struct Name="Moved" Opcode="1" State="play" Direction="to_client"><Data ElementName="x" Type="u8"/></Struct>
</Protocol>`

func TestStates(t *testing.T) {
	definitions := save(t, "talk.xml", statesXML)
	const hint = "of the state play; --state chooses among hello, play"
	for _, c := range []struct {
		line, stdin    string
		status         int
		stdout, stderr string
	}{
		{"decode --direction to_server --json 03000100", "", exitOK, `"struct":"Hello"`, ""},
		{"decode --state play --direction to_server --json 020007", "", exitOK, `"struct":"Move"`, ""},
		{"decode --state play --direction to_client --struct Moved --json 00020107", "", exitOK, `{"x":7}`, ""},
		{"decode --struct Moved --json 00020107", "", exitOK, `{"x":7}`, ""},
		{"encode --state play --direction to_client --struct Moved", `{"x":7}`, exitOK, "00020107", ""},
		{"diff --state play --direction to_server 020007 020008", "", exitOK, "7 -> 8", ""},
		{"guess --state play 020007", "", exitOK, "Move", ""},
		{"list", "", exitOK, "Move    0x00    to_server  play", ""},

		{"decode --direction to_server 020007", "", exitBadInput, "Hello", hint},
		{"decode --direction to_client 00020107", "", exitBadInput, "00 02 01 07", hint},
		{"decode --state hello --direction to_client --json 00020107", "", exitBadInput, `"error":"wrong state`, "(opcode): no struct has 0x01 in the state hello"},
		{"decode --state hello --direction to_client 00020107 00020107", "", exitOK, "0x01", hint},
		{"decode --state hello --direction to_client 0003010707", "", exitOK, "0x01", ""},
		{"decode --direction to_client 00020907", "", exitOK, "0x09", "a frame was read in the state hello; --state chooses"},
		{"decode --state hello --direction to_server 020007", "", exitBadInput, "Hello", "but fits Move of the state play"},
		{"describe Move", "", exitOK, "to_server, state play,", ""},
		{"decode --state play 020007", "", exitBadUsage, "", "each has a header of its own\nAdd --direction"},
		{"decode --state paly 020007", "", exitBadUsage, "", `unknown state "paly": want one of hello, play`},
		{"list --state paly", "", exitBadUsage, "", `unknown state "paly"`},
		{"decode --state hello --struct Move 020007", "", exitBadUsage, "", "Move is a frame of the state play, not of hello"},
		{"encode --state hello --struct Move", "{}", exitBadUsage, "", "Move is a frame of the state play, not of hello"},
		{"describe --state hello Move", "", exitBadUsage, "", "Move is a frame of the state play, not of hello"},
	} {
		got := execute(t, c.stdin, append(split(c.line), "-d", definitions)...)
		assert.Equal(t, c.status, got.status, c.line)
		assert.Contains(t, got.stdout, c.stdout, c.line)
		assert.Contains(t, got.stderr, c.stderr, c.line)
		assert.Equal(t, c.stderr == "", got.stderr == "", "%s: %s", c.line, got.stderr)
	}
	for _, line := range []string{"list --state play", "guess --state play 03000100"} {
		got := execute(t, "", append(strings.Fields(line), "-d", definitions)...)
		assert.NotContains(t, got.stdout, "Hello", line)
	}
}
