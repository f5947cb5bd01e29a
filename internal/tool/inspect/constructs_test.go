package inspect_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	numbersFrame = "aa 0e 00 01 ac02 03 011170 07 ff 81 01ac02"
	listsFrame   = "aa 14 00 02 02 01 ac02 01 01 0161 00 00 01 0102 02 00 020102"
)

func serveConstructs(t *testing.T) *site {
	t.Helper()
	xml, err := os.ReadFile("../../../testdata/tools/constructs.xml")
	require.NoError(t, err)
	return serve(t, string(xml))
}

func TestEditsOfConstructsChangeNothingElse(t *testing.T) {
	s := serveConstructs(t)
	long := strings.Repeat("61", 130)
	for _, c := range []struct{ before, path, text, after string }{
		{numbersFrame, "small", "1", "aa 0d 00 01 01 03 011170 07 ff 81 01ac02"},
		{numbersFrame, "pace", "run", "aa 0e 00 01 ac02 03 011170 07 01 81 01ac02"},
		{numbersFrame, "heading", "north | backwards|0x40", "aa 0e 00 01 ac02 03 011170 07 ff c0 01ac02"},
		{numbersFrame, "paces", "walk, run", "aa 0d 00 01 ac02 03 011170 07 ff 81 0001"},
		{numbersFrame, "sequence", "9", "aa 0e 09 01 ac02 03 011170 07 ff 81 01ac02"},
		{listsFrame, "ids[1]", "2", "aa 13 00 02 02 01 02 01 01 0161 00 00 01 0102 02 00 020102"},
		{listsFrame, "rows[0].names[0]", "bc", "aa 15 00 02 02 01 ac02 01 01 026263 00 00 01 0102 02 00 020102"},
		{listsFrame, "grid[1][1]", "backwards", "aa 14 00 02 02 01 ac02 01 01 0161 00 00 01 0102 02 00 020180"},
		{"aa 03 00 13 01", "opcode", "0x14", "aa 03 00 14 01"},
		{"aa 06 00 05 01 0168 09", "value", "ho", "aa 07 00 05 01 02686f 09"},
		// Varints that are longer than they need be, and bytes that are left over, stay.
		{"aa 8800 00 05 00 8100 09 eeee", "after", "8", "aa 8800 00 05 00 8100 08 eeee"},
		{"aa 07 00 05 01 0168 09 ee", "value", strings.Repeat("a", 130), "aa 8801 00 05 01 82" + long + "09 ee"},
		// A tail that was missing stays so, and so does the filling of a field whose length another gives.
		{"aa 07 00 03 0005 00 00 01", "first", "2", "aa 07 00 03 0005 00 00 02"},
		{"aa 06 00 03 0005 00 00", "graphic", "6", "aa 06 00 03 0006 00 00"},
		{"aa 09 00 04 04 610000 01 05 74", "inner", "300", "aa 0a 00 04 04 610000 02 ac02 74"},
		{"aa 08 00 04 02 61 01 05 7400", "name", "abc", "aa 0a 00 04 04 616263 01 05 7400"},
		{"aa 0c 00 03 8005 01 0178 0003 fffd 00", "label", "", "aa 0b 00 03 8005 01 00 0003 fffd 00"},
		{"aa 0c 00 03 8005 01 0178 0003 fffd 00", "marked", "0", "aa 0a 00 03 8005 01 0178 0003 00"},
	} {
		got := s.call("edit", object{"input": s.call("input", c.before).Input, "path": c.path, "box": object{"text": c.text}})
		assert.Equal(t, strings.ReplaceAll(c.after, " ", ""), got.Hex, "%v: %s", c, got.Error)
		assert.Empty(t, got.Notes, c)
	}
	other := s.call("edit", object{"input": s.call("input", "aa 06 00 05 01 0168 09").Input, "path": "kind", "box": object{"text": "walk"}})
	assert.Equal(t, "aa050005000009", other.Hex)
	assert.Equal(t, []string{"value: its value is left out, because its condition does not hold"}, other.Notes)
}

func TestConfirmingWhatTheBoxHoldsChangesNothing(t *testing.T) {
	s := serveConstructs(t)
	for _, frame := range []string{numbersFrame, listsFrame, "aa 0e 00 01 ac02 03 011170 07 05 c2 01ac02", "aa 07 00 05 03 020102 00", "aa 03 00 13 01"} {
		input := s.call("input", frame).Input
		view := s.call("packet", object{"input": input})
		require.Equal(t, "exact", view.Outcome, frame)
		for _, row := range view.Rows {
			if row.Box != nil {
				got := s.call("edit", object{"input": input, "path": row.Path, "box": row.Box})
				assert.Equal(t, view.Hex, got.Hex, "%s as %v: %s", row.Path, row.Box, got.Error)
			}
		}
	}
}

func TestTheTreeOfListsAndCases(t *testing.T) {
	s := serveConstructs(t)
	for frame, want := range map[string]string{
		listsFrame: "0:ids(count) 0:ids[0] 0:ids[1] 0:rows[0].rows(present) 0:rows[0].names(count) 0:rows[0] 1:names[0] 0:rows[1].rows(present) 0:rows[1].names(count) " +
			"0:points(count) 0:points[0] 1:x 1:y 0:grid(count) 0:grid[0](count) 0:grid[1](count) 0:grid[1][0] 0:grid[1][1]",
		"aa 04 00 05 02 01":    "0:kind 0:value 1:x 1:y",
		"aa 05 00 02 02 01 ac": "0:ids(count) 0:ids[0] 0:ids[1]",
	} {
		var got []string
		for _, row := range s.call("packet", object{"input": s.call("input", frame).Input}).Rows[4:] {
			got = append(got, fmt.Sprintf("%d:%s", row.Depth, row.Label))
		}
		assert.Equal(t, want, strings.Join(got, " "))
	}
}

func testNamesOfValues(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serveConstructs(t).URL)
	p.paste(numbersFrame)
	p.awaitText("#fields-9 .value", "129 (east|backwards)")
	p.await(`document.getElementById('state-label').hidden`)
	p.mouse("#fields-8", 1)
	p.awaitValue("#value", "back")
	p.screenshot("names")
	p.mouse("#fields-8", 2)
	p.write("rnu")
	p.awaitPart("#detail.error", `no value named "rnu"`)
	p.press("Escape")
	p.edit("#fields-8", "run")
	p.awaitText("#fields-8 .value", "1 (run)")
	p.awaitText("#bytes .hex .changed", "01")

	p.paste(listsFrame)
	p.awaitText("#name", "Lists")
	p.screenshot("lists")
	p.paste("aa 04 00 06 01 37")
	p.awaitPart("#alerts", "command.WithBuilderOptions")
}

const lobby = `<Protocol Name="lobby" States="hello, play">
  <Header><Length Type="varint"/><Opcode Type="varint"/></Header>
  <Struct Name="Hello" Opcode="0" State="hello"><Data ElementName="key" Type="u8"/></Struct>
  <Struct Name="Say" Opcode="0" State="play"><Data ElementName="text" Type="text"/></Struct>
</Protocol>`

func testStates(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, lobby)
	p := b.open(t, s.URL)
	p.paste("03 00 6869")
	p.awaitText("#name", "Hello")
	p.awaitPart("#alerts", "fits Say of the state play")
	p.screenshot("states")
	p.choose("#state", "play")
	p.awaitText("#name", "Say")

	// The choice outlives a reload, and belongs to its definitions.
	p.visit(s.URL)
	p.awaitValue("#state", "play")
	p.choose("#set", "uo")
	p.await(`document.getElementById('state-label').hidden`)
	p.choose("#set", "structs")
	p.awaitText("#name", "Say")

	s.save(strings.ReplaceAll(lobby, "play", "game"))
	p.awaitPart("#summary", `unknown state "play"`)
	p.choose("#state", "game")
	p.awaitText("#name", "Say")
}
