package command

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/heap"
)

func TestJSONLosesNothing(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="A" ClientVersion="1">
		<Data ElementName="big" Type="int64"/>
		<Data ElementName="low" Type="sint64"/>
		<Data ElementName="f" Type="float" Size="3"/>
		<Data ElementName="text" Type="EQ2_8Bit_String"/>
		<Data ElementName="twice" Type="int8"/>
		<Data ElementName="twice" Type="int8"/>
	</Struct>`)
	const data = "ffffffffffffffff" + "0100000000000080" + "0000c07f0100a0ff00000080" + "02ff41" + "0102"
	const fields = `{"big":18446744073709551615,"low":-9223372036854775807,"f":["NaN","NaN:0xffa00001",-0.0],"text":{"hex":"ff41"},"twice#1":1,"twice":2}`
	line := succeed(t, data, "decode --json --struct A -d", definitions)
	assert.Equal(t, `{"struct":"A","version":1,"fields":`+fields+`,"consumed":33,"left_over":""}`+"\n", line)
	assert.Equal(t, data+"\n", succeed(t, fields, "encode --struct A -d", definitions))
	assert.Equal(t, data+"\n", succeed(t, line, "encode -d", definitions))
}

func TestEncode(t *testing.T) {
	assert.Equal(t, "010700000000000000\n", succeed(t, `{"items":[{"item_id":7}]}`, "encode --struct ItemList"))
	assert.Equal(t, "\xff\x2c\x01", succeed(t, "", "encode --raw --struct OversizedValue", save(t, "a.json", "\ufeff{\"value\":300}\r\n")))

	r := execute(t, `{"items":[]}`, "encode", "--struct", "LS_LoginReply", "--client", "1096")
	assert.Equal(t, result{exitOK, "00000000000000\n", "packetstruct: left out, because only other versions of LS_LoginReply have them: items\n"}, r)
}

func TestEncodeWarnsAndKeepsTheBytes(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="S" ClientVersion="1">
		<Data ElementName="n" Type="u8"/>
		<Data ElementName="rows" Type="array" ArraySizeVariable="n" MaxArraySize="2"><Data ElementName="v" Type="u8"/></Data>
		<Data ElementName="gold" Type="u8" If="n"/>
	</Struct>`)
	for _, c := range []struct{ json, stdout, warning string }{
		{`{"gold":9}`, "00\n", "gold: its value is left out"},
		{`{"rows":[{"v":1},{"v":2},{"v":3}]}`, "0301020300\n", "rows: .*MaxArraySize"},
	} {
		r := execute(t, c.json, "encode", "--struct", "S", "-d", definitions)
		assert.Equal(t, exitOK, r.status)
		assert.Equal(t, c.stdout, r.stdout)
		assert.Regexp(t, `^packetstruct: .*:1: warning: S v1: `+c.warning+`.*\n$`, r.stderr)
	}
	r := execute(t, `{"rows":[{"v":1},{"v":2}],"gold":9}`, "encode", "--struct", "S", "-d", definitions)
	assert.Equal(t, result{exitOK, "02010209\n", ""}, r)
}

func TestEncodeReadsWhatDecodePrints(t *testing.T) {
	frames := succeed(t, "732a 3301 7301", "decode --json --protocol uo")
	assert.Equal(t, "732a\n3301\n7301\n", succeed(t, frames, "encode --protocol uo"))

	old := succeed(t, "01000000000002 ff", "decode --json --struct LS_LoginReply --client 1100")
	r := execute(t, old, "encode")
	assert.Equal(t, "01000000000002\n", r.stdout, "the line's version holds")
	assert.Contains(t, r.stderr, "1 byte left over")
	assert.Equal(t, "0100000000000200\n", succeed(t, old, "encode --client 1193"))

	for stdin, says := range map[string]string{
		guildJSON + "\n" + strings.Replace(guildJSON, `"Oak"`, "\n5", 1):     "guild_name: line 4",
		guildJSON + `{"has_guild":0}`:                                        "line 2: this is not a line of",
		guildJSON + `{"struct":`:                                             "line 2",
		execute(t, "01", "decode", "--json", "--struct", "GuildInfo").stdout: "not decoded to its end",
	} {
		r := execute(t, stdin, "encode")
		assert.Equal(t, exitBadInput, r.status, stdin)
		assert.Contains(t, r.stderr, says)
	}
}

func TestEncodeCompilesNoOtherVersion(t *testing.T) {
	cost := func(versions int) int64 {
		var fields strings.Builder
		for i := range 4000 {
			fmt.Fprintf(&fields, `<Data ElementName="field_%d" Type="u8" If="client > %d"/>`, i, 1+i%versions)
		}
		definitions := save(t, "a.xml", `<Struct Name="S" ClientVersion="1">`+fields.String()+`</Struct>`)
		return heap.Allocated(func() {
			assert.Contains(t, execute(t, `{"feild_7":1}`, "encode", "--struct", "S", "-d", definitions).stderr, `"field_7"`)
		})
	}
	assert.Less(t, cost(62), 2*cost(1))
}

func TestFieldsThatLookLikeALineOfDecode(t *testing.T) {
	definitions := save(t, "a.xml", `<Struct Name="B" ClientVersion="1"><Data ElementName="b" Type="int8"/></Struct>
		<Struct Name="A" ClientVersion="1"><Data ElementName="struct" Type="EQ2_8Bit_String"/><Data ElementName="fields" Substruct="B"/></Struct>`)
	assert.Equal(t, "014207\n", succeed(t, `{"struct":"B","fields":{"b":7}}`, "encode --struct A -d", definitions))
	assert.Equal(t, "014207\n", succeed(t, succeed(t, "014207", "decode --json --struct A -d", definitions), "encode --struct A -d", definitions))
}

func TestSlipsInJSONAreNamed(t *testing.T) {
	for stdin, says := range map[string]string{
		`{"health":1,}`:       "remove the comma",
		"// a remark\n{}":     "no comments",
		"```json\n{}\n```":    "Markdown",
		`{"crit_chance":NaN}`: "in quotes",
		`{'health':1}`:        "double quotes",
	} {
		r := execute(t, stdin, "encode", "--struct", "PlayerStats")
		assert.Equal(t, exitBadInput, r.status, stdin)
		assert.Contains(t, r.stderr, says)
	}
}
