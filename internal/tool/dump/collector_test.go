package dump_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestCollectorDirectionsAndNotes(t *testing.T) {
	const client, world, zone = "192.0.2.2", "192.0.2.1", "198.51.100.1"
	type block struct {
		title, from, to, data string
		dir                   types.Direction
		note                  string
	}
	for name, blocks := range map[string][]block{
		"session request": {
			{"OP_Demo", world, client, command, types.Both, ""},
			{"OP_SessionRequest", client, world, "0001000000021122334400000200", types.ToServer, "handshake"},
			{"Server Keygen Request", world, client, "0009000002", types.ToClient, "key"},
			{"OP_KeymapLoadMsg", world, client, command, types.ToClient, ""},
			{"Client Network Status Update", client, world, "0007", types.ToServer, "status"},
			{"OP_SessionRequest", world, client, "00090001" + command, types.ToClient, ""}, // a wrong title
			{"Close Connection Packet", world, client, "0005112233440006", types.ToClient, "handshake"},
			{"Session Response Packet", world, client, "0002", types.ToClient, "handshake"},
			{"OP_Demo", zone, client, command, types.ToClient, ""},
			{"OP_Demo", client, zone, command, types.ToServer, ""},
		},
		"untitled handshake": {{"Unknown", client, world, "0001000000021122334400000200", types.ToServer, "handshake"}},
		"login request":      {{"OP_LoginByNumRequestMsg", client, world, "0100", types.ToServer, ""}, {"OP_Demo", world, client, command, types.ToClient, ""}},
		"one machine":        {{"OP_LoginRequestMsg", world, world, "0000", types.ToServer, ""}, {"OP_Demo", world, world, command, types.Both, ""}},
		"server's own log":   {{"OP_Demo", client, "SERVER", "0100", types.ToServer, ""}, {"OP_Demo", "SERVER", client, command, types.ToClient, ""}},
	} {
		var log strings.Builder
		for _, b := range blocks {
			fmt.Fprintf(&log, "-- %s --\n1/2/2020 03:04:05\n%s -> %s\n%s\n\n", b.title, b.from, b.to, collectorRows(unhex(b.data), true))
		}
		packets, errs := readAll(strings.NewReader(log.String()))
		require.NoError(t, errors.Join(errs...))
		require.Len(t, packets, len(blocks))
		for i, b := range blocks {
			assert.Equal(t, b.dir, packets[i].Direction, "%s, block %d", name, i)
			assert.Equal(t, b.note == "", packets[i].Framed, "%s, block %d", name, i)
			assert.Contains(t, packets[i].Note, b.note)
			assert.Equal(t, unhex(b.data), packets[i].Data)
		}
	}
}

func TestUnframe(t *testing.T) {
	const envelope = "04000000ff2c01aa"
	for _, tt := range []struct {
		data string
		dir  types.Direction
		want string // each reading as opcode:payload
	}{
		{"3aaa", types.ToServer, "3a:aa"},
		{"ff2c01aa", types.Both, "12c:aa"},
		{"01ff2c01", types.ToClient, "12c:"},
		{"003aaa", types.ToClient, "3a:aa"},
		{"003aaa", types.Both, "3a:aa 0:3aaa"},
		{"003aaa", types.ToServer, "0:3aaa 3a:aa"},
		{"003a" + envelope, types.ToServer, "3a:" + envelope + " 0:3a" + envelope},
		{"00003a" + envelope, types.ToClient, "3a:" + envelope + " 0:3a" + envelope},
		{"00091234013aaa", types.ToClient, "3a:aa 9:1234013aaa"},
		{"00091234013aaa", types.Both, "3a:aa 1:3aaa 9:1234013aaa 0:091234013aaa"},
		{"00000912343aaa", types.ToServer, "3a:aa 0:000912343aaa 0:0912343aaa"},
		{"3aaa", types.ToClient, ""},
		{"ff2c", types.Both, ""},
		{"", types.Both, ""},
	} {
		var got []string
		for _, r := range dump.Unframe(unhex(tt.data), tt.dir) {
			got = append(got, fmt.Sprintf("%x:%x", r.Opcode, r.Payload))
		}
		assert.Equal(t, tt.want, strings.Join(got, " "), "%s %v", tt.data, tt.dir)
	}
	assert.Equal(t, types.ToClient, dump.Unframe(unhex("013a"), types.Both)[0].Direction)
	assert.Equal(t, types.Both, dump.Unframe(unhex("003a"), types.Both)[0].Direction)
}

func Example() {
	r := dump.NewReader("pasted", strings.NewReader(`
[12:00] <nick> SERVER -> 192.0.2.2
[12:00] <nick> 0000	00 FF 2C 01 41 42                               ..,.AB`))
	p, err := r.Next()
	if err != nil {
		fmt.Println(err)
		return
	}
	likeliest := dump.Unframe(p.Data, p.Direction)[0]
	fmt.Printf("line %d, %s, %v: opcode %d, % x\n", p.Line, p.Format, p.Direction, likeliest.Opcode, likeliest.Payload)
	// Output: line 2, collector, to_client: opcode 300, 41 42
}
