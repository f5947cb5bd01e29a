package command

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestListFiltersStructs(t *testing.T) {
	assert.Equal(t, result{exitOK, "STRUCT         OPCODE         VERSIONS\nLS_LoginReply  LS_LoginReply  1096 1193\n", ""}, execute(t, "", "list", "login"))
	assert.JSONEq(t, `{"struct":"LS_LoginReply","versions":[1096],"opcodes":["LS_LoginReply"],"direction":"both"}`,
		execute(t, "", "list", "--json", "--client", "1100", "login").stdout)
	assert.Equal(t, result{exitBadInput, "", "packetstruct: no struct matches; did you mean \"GuildInfo\"?\n"}, execute(t, "", "list", "GuildInof"))
}

func TestDescribePrintsALayout(t *testing.T) {
	assert.JSONEq(t, `{"struct":"Word","version":1,"versions":[1],"file":"a.xml","line":1,"direction":"both",
		"byte_order":"little-endian","size":2,"fixed":true,"fields":[{"path":"v","type":"int16","offset":0,"size":2}]}`,
		describeXML(t, `<Struct Name="Word" ClientVersion="1"><Data ElementName="v" Type="u16"/></Struct>`, "--json", "--struct", "Word"))
	assert.Equal(t, "S: little-endian, 1 byte\ndefined at a.xml:1; versions: 0\nOFFSET  SIZE  FIELD  TYPE\n0       1     \\x1bc  int8\n",
		describeXML(t, `<Struct Name="S" ClientVersion="0"><Data ElementName="&#27;c" Type="u8"/></Struct>`, "S"))
	assert.Contains(t, execute(t, "", "describe", "--protocol", "uo", "--client", "5.0.0", "DropItem").stdout, "0x08, to_server, big-endian, 14 bytes")
	assert.Equal(t, exitBadUsage, execute(t, "", "describe").status)
	assert.Equal(t, exitBadInput, execute(t, "", "describe", "Nothing").status)
}

func describeXML(t *testing.T, xml string, args ...string) string {
	t.Helper()
	t.Chdir(filepath.Dir(save(t, "a.xml", xml)))
	return execute(t, "", append([]string{"describe", "-d", "a.xml"}, args...)...).stdout
}
