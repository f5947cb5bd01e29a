package frame_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var modern = types.Dotted(7, 0, 114, 4)

func load(tb testing.TB, sources ...builder.Source) (*builder.StructBuilder, *frame.Registry) {
	tb.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(tb, sb.Load(sources...))
	return sb, frame.NewRegistry(sb)
}

func protocol(tb testing.TB, name string) *frame.Registry {
	tb.Helper()
	_, registry := load(tb, builder.Protocol(name))
	return registry
}

func xml(text string) builder.Source { return builder.Reader("test.xml", strings.NewReader(text)) }

func unhex(tb testing.TB, text string) []byte {
	tb.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(tb, err)
	return data
}

type vector struct {
	ID, Struct, Direction, Hex string
	Client                     types.Version
	Fields                     json.RawMessage
	// Of a Huffman vector.
	Packets    []string
	Compressed string
}

func vectors(tb testing.TB, file string) (all []vector) {
	tb.Helper()
	data, err := os.ReadFile("../testdata/" + file)
	require.NoError(tb, err)
	for line := range bytes.Lines(data) {
		var v vector
		require.NoError(tb, json.Unmarshal(line, &v))
		all = append(all, v)
	}
	return all
}

// pieces returns reads of random sizes.
type pieces struct {
	io.Reader
	random *rand.Rand
}

func (p pieces) Read(b []byte) (int, error) {
	return p.Reader.Read(b[:min(len(b), 1+p.random.IntN(1<<p.random.IntN(10)))])
}

// splits gives the same bytes in several ways.
func splits(data []byte) map[string]io.Reader {
	return map[string]io.Reader{
		"whole":         bytes.NewReader(data),
		"bytes":         iotest.OneByteReader(bytes.NewReader(data)),
		"pieces":        pieces{bytes.NewReader(data), rand.New(rand.NewPCG(1, 2))},
		"data with EOF": iotest.DataErrReader(bytes.NewReader(data)),
	}
}

// midstream returns a reader of a client's frames that expects no seed.
func midstream(source io.Reader, registry *frame.Registry) *frame.Reader {
	r := frame.NewReader(source, registry, types.ToServer, modern)
	r.SkipOpening()
	return r
}

// story tells all that a reader gives, up to its end.
func story(r *frame.Reader) string {
	var events []string
	for {
		f, err := r.Next()
		switch {
		case err == nil && f.Name == "":
			events = append(events, "raw:"+hex.EncodeToString(f.Bytes))
			continue
		case err == nil:
			events = append(events, f.Name)
			continue
		case errors.Is(err, frame.ErrViolation):
			events = append(events, "!"+cause(err))
			continue
		case errors.Is(err, frame.ErrDisconnect):
			events = append(events, "disconnect")
		case errors.Is(err, io.ErrUnexpectedEOF):
			events = append(events, "truncated")
		case !errors.Is(err, io.EOF):
			events = append(events, err.Error())
		}
		return strings.Join(events, " ")
	}
}

func cause(err error) string {
	switch {
	case errors.Is(err, frame.ErrOpcode):
		return "opcode"
	case errors.Is(err, frame.ErrLength):
		return "length"
	case errors.Is(err, frame.ErrAmbiguous):
		return "ambiguous"
	}
	return "body"
}
