package command

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDiffOfVersionsAndPackets(t *testing.T) {
	const two = "0000:\t01 01 00 41\n\n0000:\t01 01 00 42\n"
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"--protocol uo --struct DropItem", exitOK, "--- DropItem v0: 14 bytes\n+++ DropItem v6.0.1.7: 15 bytes\nCHANGE  FIELD       DETAIL\nadded   grid_index  int8\n"},
		{"--protocol uo --struct DropItem --json --from 7.0.0 --to 0", exitOK, `{"change":"removed","path":"grid_index","old":"int8"}`},
		{"--struct LS_LoginReply --from 1096 --client 1100", exitOK, "no differences"},
		{"--struct GuildInfo", exitBadInput, "no version before 1"},
		{"--struct LS_LoginReply --from 5", exitBadInput, "the oldest is 1096"},
		{"--struct LS_LoginReply 1096 1193", exitBadInput, "write --from 1096 --to 1193"},
		{"", exitBadUsage, "give --struct"},
		{"--protocol uo 7301 7302", exitOK, "changed  sequence  1 -> 2"},
		{"--struct GuildInfo -", exitOK, `"A" -> "B"`},
		{"--struct GuildInfo - -", exitOK, `"A" -> "B"`},
		{"--struct LS_LoginReply --from 1096 01000000000005 0100000000000500", exitOK, "added   item_count  0"},
		{"--struct GuildInfo 00 0109", exitBadInput, "changed  has_guild    0 -> 1"},
		{"--struct GuildInfo 00", exitBadInput, "holds 1 packet"},
		{"--struct GuildInfo 00 -", exitBadInput, "holds more than 1 packet"},
		{"00 01", exitBadUsage, "give --struct"},
		{"00 01 02", exitBadUsage, "at most 2"},
	} {
		got := execute(t, two, strings.Fields("diff "+c.args)...)
		assert.Equal(t, c.status, got.status, c.args)
		assert.Contains(t, got.stdout+got.stderr, c.want, c.args)
	}
}
