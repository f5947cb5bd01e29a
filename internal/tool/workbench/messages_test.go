package workbench_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestMessagesOnSeparateLines(t *testing.T) {
	const move = "04 00000001 000000\n00 00000000 000000\n00" // 17 bytes, wrapped at 8
	for name, c := range map[string]struct{ protocol, input, want string }{
		"one to a line":   {"mmosg", "0b01\r\n\r\n0300000005\r\n00", "1:0b01 3:0300000005 4:00"},
		"a byte too many": {"mmosg", "030000000500\n0b01", "1:030000000500 2:0b01"},
		"one cut short":   {"mmosg", "030000\n0b01\n0b00", "1:030000 2:0b01 3:0b00"},
		"an unknown one":  {"mmosg", "0b01\nee01\n00", "1:0b01 2:ee01 3:00"},
		"with remarks":    {"mmosg", "0b01 // ready\n// 0b 00\n00", "1:0b01 3:00"},
		"on one line":     {"mmosg", "0b01 00", "0:0b01 0:00"},
		"field by field":  {"mmosg", "06\n00\n01\n00\n00\n00", "0:060001000000"},
		"wrapped":         {"mmosg", move, "0:0400000001000000000000000000000000"},
		"a stream":        {"mmosg", "0b 01 03 00 00 00 05 0b\n01", "0:0b01 0:0300000005 0:0b01"},
		"with lengths":    {"uo", "7301 73\n02", "0:7301 0:7302"},
	} {
		sb := builder.NewStructBuilder()
		require.NoError(t, sb.Load(builder.Protocol(c.protocol)))
		var got []string
		for p := range workbench.New(sb, workbench.Options{Client: types.Latest, Direction: types.ToServer}).Packets("in", strings.NewReader(c.input+"\n")) {
			got = append(got, fmt.Sprintf("%d:%x", p.Line, p.Data))
			assert.Empty(t, p.Protocol, name)
		}
		assert.Equal(t, c.want, strings.Join(got, " "), name)
	}
}
