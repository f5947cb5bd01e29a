package eq2_test

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const dump = `INSERT INTO opcodes VALUES
(1,100,600,'OP_ClientCmdMsg',58),(2,100,600,'OP_WaveCmd',515),(3,100,600,'OP_EqExamineInfoCmd',516),
(4,100,600,'OP_Hello',999),(5,100,600,'OP_Bye',999),
(6,500,700,'OP_ClientCmdMsg',59),(7,500,700,'OP_Late',59),
(8,900,800,'OP_Hello',1);`

func TestLookUp(t *testing.T) {
	table := readTable(t, dump)
	opcode, err := table.Opcode("op_wavecmd", 100)
	require.NoError(t, err)
	assert.EqualValues(t, 515, opcode)

	for range 2 {
		names, err := table.Names(999, 600)
		require.NoError(t, err)
		assert.Equal(t, []string{"OP_Hello", "OP_Bye"}, names)
		clear(names)
	}

	_, err = table.Opcode("OP_Late", 600)
	require.EqualError(t, err, "no opcode named OP_Late for client 600 (versions 100-600)")
	require.ErrorIs(t, err, eq2.ErrNoOpcode)
	require.NotErrorIs(t, err, eq2.ErrUnsupportedClient)
	_, err = table.Names(59, 600)
	require.ErrorIs(t, err, eq2.ErrNoOpcode)

	for _, client := range []types.Version{99, 701, 800, 850, 900, 65536 + 100, types.Latest} {
		_, err = table.Opcode("OP_Hello", client)
		require.ErrorIs(t, err, eq2.ErrNoOpcode)
		require.ErrorIs(t, err, eq2.ErrUnsupportedClient)
		require.ErrorContains(t, err, fmt.Sprintf("version %v is in no range", client))
		_, err = table.Names(1, client)
		require.ErrorIs(t, err, eq2.ErrUnsupportedClient)
	}
}

// TestOverlappingRanges compares the table with the C++'s query: the rows that contain the
// first version of the client's range, ordered by version_range1 and id, of which the last wins.
func TestOverlappingRanges(t *testing.T) {
	const versions = 20
	type row struct {
		id, first, last int
		name            string
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 200 {
		var text string
		var rows []row
		for _, id := range random.Perm(1 + random.IntN(12)) {
			r := row{id + 1, random.IntN(versions), random.IntN(versions), fmt.Sprint("OP_", random.IntN(3))}
			if !slices.ContainsFunc(rows, func(o row) bool { return o == row{o.id, r.first, r.last, r.name} }) {
				rows = append(rows, r)
				text += fmt.Sprintf("INSERT INTO opcodes VALUES (%d,%d,%d,'%s',%[1]d);", r.id, r.first, r.last, r.name)
			}
		}
		slices.SortFunc(rows, func(a, b row) int { return cmp.Or(a.first-b.first, a.id-b.id) })
		table := readTable(t, text)
		for client := range versions + 1 {
			lowest := slices.IndexFunc(rows, func(r row) bool { return r.first <= client && client <= r.last })
			require.Equal(t, lowest >= 0, table.Supports(types.Version(client)), text)
			want := map[string]int{}
			for _, r := range rows {
				if lowest >= 0 && r.first <= rows[lowest].first && rows[lowest].first <= r.last {
					want[r.name] = r.id
				}
			}
			for _, r := range rows {
				number, _ := table.Opcode(r.name, types.Version(client))
				require.EqualValues(t, want[r.name], number, text)
				names, _ := table.Names(uint16(r.id), types.Version(client))
				require.Equal(t, want[r.name] == r.id, slices.Equal(names, []string{r.name}), text)
			}
		}
	}
}

func TestWarningsOfATable(t *testing.T) {
	warnings := readTable(t, "OP_A=0x1\nOP_B=2").Warnings()
	require.Len(t, warnings, 1)
	assert.ErrorContains(t, warnings[0], `:2: "OP_B=2" is skipped`)
	assert.Empty(t, (*eq2.OpcodeTable)(nil).Warnings())
}

func TestLoadOpcodeTable(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "ops.conf"), []byte("OP_Demo=0x012C\n"), 0o600))
	for _, load := range []func(string) (*eq2.OpcodeTable, error){
		func(name string) (*eq2.OpcodeTable, error) { return eq2.LoadOpcodeTable(filepath.Join(dir, name)) },
		func(name string) (*eq2.OpcodeTable, error) { return eq2.LoadOpcodeTableFS(os.DirFS(dir), name) },
	} {
		table, err := load("ops.conf")
		require.NoError(t, err)
		for _, client := range []types.Version{0, 546, types.Latest} {
			opcode, err := table.Opcode("OP_Demo", client)
			require.NoError(t, err)
			assert.EqualValues(t, 300, opcode)
		}
		_, err = load("absent.conf")
		require.ErrorIs(t, err, fs.ErrNotExist)
	}
	_, err := eq2.ReadOpcodeTable("empty.sql", strings.NewReader(""))
	assert.ErrorContains(t, err, "empty.sql: no opcodes found")
}

func TestSendAndReceive(t *testing.T) {
	table := readTable(t, dump)
	sent := []struct {
		fake
		opcode  uint16
		payload string
	}{
		{fake{opcodeName: command, opcodeType: "OP_WaveCmd", client: 374}, 58, "04 ff0302 aa"},
		{fake{opcodeName: command, opcodeType: examine, client: 600}, 58, "ffffffff ff0402 aa"},
		{fake{opcodeName: "op_bye", opcodeType: "OP_Unused", client: 100}, 999, "aa"},
		{fake{opcodeName: "OP_Late", client: 700}, 59, "aa"},
	}
	for i, tc := range sent {
		tc.body = []byte{0xaa}
		opcode, payload, err := table.Serialize(&tc.fake)
		require.NoError(t, err)
		assert.Equal(t, tc.opcode, opcode)
		assert.Equal(t, unhex(t, tc.payload), payload)

		m, err := table.Split(opcode, payload, tc.client)
		require.NoError(t, err)
		assert.Equal(t, tc.body, m.Body)
		for k, other := range sent {
			assert.Equal(t, i == k, m.Matches(other.opcodeName, other.opcodeType))
		}
	}
}

func TestNoNumberIsGuessed(t *testing.T) {
	table := readTable(t, dump)
	for _, tc := range []struct {
		fake
		cause   error
		message string
	}{
		{fake{client: 100}, eq2.ErrNoOpcode, "WS_Fake: no opcode: the struct has no OpcodeName"},
		{fake{opcodeName: "OP_Absent", client: 100}, eq2.ErrNoOpcode, "WS_Fake: no opcode named OP_Absent"},
		{fake{opcodeName: command, opcodeType: "514", client: 100}, eq2.ErrNoOpcode, "named 514"},
		{fake{opcodeName: "OP_Hello", client: 750}, eq2.ErrUnsupportedClient, "version 750"},
		{fake{opcodeName: "OP_Hello", client: 100, body: []byte{1}, err: io.ErrClosedPipe}, io.ErrClosedPipe, "pipe"},
	} {
		_, payload, err := table.AppendPacket([]byte("x"), &tc.fake)
		require.ErrorIs(t, err, tc.cause)
		require.ErrorContains(t, err, tc.message)
		assert.Equal(t, []byte("x"), payload)
	}
}

func TestSplitRefuses(t *testing.T) {
	table := readTable(t, dump)
	_, err := table.Split(1, nil, 600)
	require.ErrorIs(t, err, eq2.ErrNoOpcode)

	_, err = table.Split(58, eq2.Wrap(make([]byte, 10), examine, 515, 600), 600)
	require.ErrorIs(t, err, io.ErrUnexpectedEOF, "only the examine command may double its length")

	m, err := table.Split(58, unhex(t, "04000000 ff0700 aa"), 600)
	require.ErrorIs(t, err, eq2.ErrNoOpcode)
	assert.Equal(t, eq2.Message{
		Client: 600, Opcode: 58, Names: []string{command}, Enveloped: true, InnerOpcode: 7, Body: []byte{0xaa},
	}, m)
}

// BenchmarkOpcodeTable uses a dump the size of the largest real one, with all rows on one line.
func BenchmarkOpcodeTable(b *testing.B) {
	rows := make([]string, 80*540)
	for i := range rows {
		rows[i] = fmt.Sprintf("(%d,%d,%d,'OP_EqExample%dCmd',%d,1)", i, i/540*100, i/540*100+99, i%540, i%540)
	}
	text := "INSERT INTO `opcodes` VALUES " + strings.Join(rows, ",") + ";"
	b.Run("read", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for b.Loop() {
			readTable(b, text)
		}
	})
	b.Run("opcode", func(b *testing.B) {
		table := readTable(b, text)
		for b.Loop() {
			if _, err := table.Opcode("OP_EqExample300Cmd", 546); err != nil {
				b.Fatal(err)
			}
		}
	})
}
