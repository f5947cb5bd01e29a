// Package vectors checks the definitions of an example game against frames whose fields are known.
// It is for tests only.
package vectors

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Vector is one frame with its fields.
type Vector struct {
	ID, Struct, State, Part, Direction, Source string

	Frame     reference.Hex `json:"hex"`
	Fields    json.RawMessage
	Roundtrip bool
}

// Directions maps the words of a vector to directions.
var Directions = map[string]types.Direction{"to_server": types.ToServer, "to_client": types.ToClient}

// counts holds how many vectors each game has in the repository, and how many outside it.
var counts = map[string][2]int{"minecraft": {111, 175}, "wow": {18, 52}}

// Each runs a check on the vectors of a game: those in testdata, and then the rest of the whole set, if that is there.
func Each(t *testing.T, game string, check func(*testing.T, Vector)) {
	t.Helper()
	name := filepath.Join(game, "vectors.jsonl")
	checked := map[string]bool{}
	run := func(t *testing.T, path string, count int) {
		t.Helper()
		all := reference.Lines[Vector](t, path)
		require.GreaterOrEqual(t, len(all), count)
		for _, v := range all {
			if !checked[v.ID] {
				checked[v.ID] = t.Run(v.ID, func(t *testing.T) { check(t, v) })
			}
		}
	}
	t.Run("own", func(t *testing.T) { run(t, filepath.Join(reference.Root(), "testdata", name), counts[game][0]) })
	t.Run("all", func(t *testing.T) { run(t, reference.Path(t, name), counts[game][1]) })
}

// Unhex decodes hex that may hold spaces.
func Unhex(tb testing.TB, digits string) []byte {
	tb.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	require.NoError(tb, err)
	return data
}

// CheckByName reads the frame from a stream into an instance, and writes an instance that is set from JSON.
func (v Vector) CheckByName(t *testing.T, sb *builder.StructBuilder) {
	t.Helper()
	read := func(data []byte) {
		r := frame.NewReader(bytes.NewReader(data), frame.NewRegistry(sb), Directions[v.Direction], 0)
		r.SetRules(frame.Rules{MaxLength: len(data), MaxBuffered: len(data)})
		require.NoError(t, r.SetState(v.State))
		f, err := r.Next()
		require.NoError(t, err)
		require.Equal(t, v.Struct, f.Name)
		require.Len(t, f.Bytes, len(data))
		require.Zero(t, f.Packet.LeftOver())
		fields, err := f.Packet.MarshalJSON()
		require.NoError(t, err)
		require.Equal(t, tokens(t, v.Fields), tokens(t, fields))
	}
	p, err := sb.GetStruct(v.Struct, 0)
	require.NoError(t, err)
	require.NoError(t, p.UnmarshalJSON(v.Fields))
	written, err := p.Serialize()
	require.NoError(t, err)
	v.check(t, written, read)
}

// Tool runs a command, as command.Run does.
type Tool func(args []string, stdin io.Reader, stdout, stderr io.Writer) int

// Output returns what a run prints, which must end well and without a warning.
func (tool Tool) Output(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	status := tool(args, strings.NewReader(stdin), &stdout, &stderr)
	require.Empty(t, stderr.String())
	require.Zero(t, status, stdout.String())
	return stdout.String()
}

// CheckTool decodes and encodes with a command that loads a file of definitions.
func (v Vector) CheckTool(t *testing.T, tool Tool, file string) {
	t.Helper()
	decode := []string{"decode", "-d", file, "--direction", v.Direction, "--json"}
	if v.State != "" {
		decode = append(decode, "--state", v.State)
	}
	read := func(data []byte) {
		var got Vector
		require.NoError(t, json.Unmarshal([]byte(tool.Output(t, hex.EncodeToString(data), decode...)), &got))
		require.Equal(t, v.Struct, got.Struct)
		require.Equal(t, tokens(t, v.Fields), tokens(t, got.Fields))
	}
	written := tool.Output(t, string(v.Fields), "encode", "-d", file, "--struct", v.Struct)
	v.check(t, Unhex(t, strings.TrimSpace(written)), read)
}

// check reads the vector's frame, and compares one that was written from its fields.
func (v Vector) check(t *testing.T, written []byte, read func([]byte)) {
	t.Helper()
	read(v.Frame)
	if v.Roundtrip {
		require.Equal(t, []byte(v.Frame), written)
	} else {
		read(written)
	}
}

// tokens returns the tokens of a document in their order. Integers stay exact, and each float has one spelling.
func tokens(t *testing.T, document []byte) (all []json.Token) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return all
		}
		if n, ok := token.(json.Number); ok && strings.ContainsAny(string(n), ".eE") {
			f, err := n.Float64()
			require.NoError(t, err)
			shortest, err := json.Marshal(f)
			require.NoError(t, err)
			token = json.Number(shortest)
		}
		all = append(all, token)
	}
}
