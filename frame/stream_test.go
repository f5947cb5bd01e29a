package frame_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// streamable returns the vectors of one direction that dispatch can find in mid-stream.
func streamable(tb testing.TB, name string, direction types.Direction) []vector {
	tb.Helper()
	return slices.DeleteFunc(vectors(tb, name+"/vectors.jsonl"), func(v vector) bool {
		return v.Direction != direction.String() || v.Struct == "BareSeed" || v.Struct == "TimeSyncResponseMoongate"
	})
}

func TestVectorsAsStreams(t *testing.T) {
	for _, c := range []struct {
		protocol string
		huffman  bool
	}{{"uo", false}, {"uo", true}, {"mmosg", false}} {
		registry := protocol(t, c.protocol)
		for _, direction := range []types.Direction{types.ToServer, types.ToClient} {
			all := streamable(t, c.protocol, direction)
			require.Greater(t, len(all), 40)
			var stream bytes.Buffer
			w := frame.NewWriter(&stream, registry, direction, 0)
			if c.huffman {
				require.NoError(t, w.StartHuffman())
			}
			for _, v := range all {
				w.SetClient(v.Client)
				require.NoError(t, w.WriteFrame(unhex(t, v.Hex)), v.ID)
			}
			for how, source := range splits(stream.Bytes()) {
				t.Run(fmt.Sprint(c, direction, how), func(t *testing.T) {
					r := frame.NewReader(source, registry, direction, 0)
					r.SkipOpening()
					if c.huffman {
						require.NoError(t, r.StartHuffman())
					}
					for _, v := range all {
						r.SetClient(v.Client)
						f, err := r.Next()
						require.NoError(t, err, v.ID)
						require.Equal(t, v.Struct, f.Name, v.ID)
						require.Equal(t, unhex(t, v.Hex), f.Bytes, v.ID)
						fields, err := json.Marshal(f.Packet)
						require.NoError(t, err)
						require.Equal(t, narrow(t, v.Fields), narrow(t, fields), v.ID)
					}
					_, err := r.Next()
					require.Equal(t, io.EOF, err)
				})
			}
		}
	}
}

// narrow parses an object, and rounds its floats to 32 bits if they are those of MMOSG.
func narrow(t *testing.T, text []byte) (fields map[string]any) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &fields))
	for key, value := range fields {
		if n, ok := value.(float64); ok && n != float64(uint32(n)) && n != float64(int32(n)) {
			fields[key] = float32(n)
		}
	}
	return fields
}

func TestCutAndLookupOnVectors(t *testing.T) {
	for _, name := range []string{"uo", "mmosg"} {
		registry := protocol(t, name)
		for _, direction := range []types.Direction{types.ToServer, types.ToClient} {
			for _, v := range streamable(t, name, direction) {
				data := unhex(t, v.Hex)
				f, rest, err := registry.Cut(direction, v.Client, append(slices.Clone(data), 0xAA))
				require.NoError(t, err, v.ID)
				want := frame.Frame{Name: v.Struct, Opcode: uint32(data[0]), Bytes: data}
				if name == "uo" && data[0] == 0xBF {
					want.Subcommand, want.HasSubcommand = uint64(data[3])<<8|uint64(data[4]), true
				}
				require.Equal(t, want, f, v.ID)
				require.Equal(t, []byte{0xAA}, rest, v.ID)

				whole, err := registry.Lookup(direction, v.Client, data)
				require.NoError(t, err, v.ID)
				require.Equal(t, f, whole, v.ID)

				for n := range min(len(data), 300) {
					_, rest, err := registry.Cut(direction, v.Client, data[:n])
					require.ErrorIs(t, err, io.ErrUnexpectedEOF, "%s, %d bytes", v.ID, n)
					require.Len(t, rest, n)
				}
			}
		}
	}
}

func TestHuffmanVectors(t *testing.T) {
	registry, seen := protocol(t, "uo"), 0
	for _, v := range vectors(t, "uo/huffman-vectors.jsonl") {
		if v.Client == 0 {
			continue
		}
		seen++
		var stream bytes.Buffer
		w := frame.NewWriter(&stream, registry, types.ToClient, v.Client)
		require.NoError(t, w.StartHuffman())
		for _, p := range v.Packets {
			require.NoError(t, w.WriteFrame(unhex(t, p)), v.ID)
		}
		require.Equal(t, unhex(t, v.Compressed), stream.Bytes(), v.ID)
		for how, source := range splits(stream.Bytes()) {
			r := frame.NewReader(source, registry, types.ToClient, v.Client)
			require.NoError(t, r.StartHuffman())
			for _, p := range v.Packets {
				f, err := r.Next()
				require.NoError(t, err, "%s, %s", v.ID, how)
				require.Equal(t, unhex(t, p), f.Bytes)
			}
			assert.Empty(t, story(r))
		}
	}
	require.NotZero(t, seen)
}

func TestHuffmanInMidStream(t *testing.T) {
	registry := protocol(t, "uo")
	var stream bytes.Buffer
	w := frame.NewWriter(&stream, registry, types.ToClient, modern)
	require.NoError(t, w.WriteFrame([]byte{0x73, 1}))
	require.NoError(t, w.StartHuffman())
	for range 5000 {
		require.NoError(t, w.WriteFrame([]byte{0x55}))
	}
	require.NoError(t, w.WriteFrame([]byte{0x73, 2}))
	for cut, end := range []string{"PingMessage", "truncated"} {
		for how, source := range splits(stream.Bytes()[:stream.Len()-2*cut]) {
			r := frame.NewReader(source, registry, types.ToClient, modern)
			f, err := r.Next()
			require.NoError(t, err)
			require.NoError(t, r.StartHuffman())
			require.NoError(t, r.StartHuffman())
			assert.Equal(t, []byte{0x73, 1}, f.Bytes)
			assert.Equal(t, strings.Repeat("LoginComplete ", 5000)+end, story(r), how)
		}
	}
}

func TestCorruptHuffmanEndsTheConnection(t *testing.T) {
	text := `<Protocol Name="p" Opcode="u8"><Struct Name="A" Opcode="1"/><Huffman><Code Symbol="flush" Bits="10"/>`
	for symbol := range 256 {
		text += fmt.Sprintf(`<Code Symbol="%d" Bits="0%08b"/>`, symbol, symbol)
	}
	_, registry := load(t, xml(text+`</Huffman></Protocol>`))
	for how, source := range splits([]byte{0, 0xC0, 0xFF, 0xFF, 0xFF}) {
		r := midstream(source, registry)
		require.NoError(t, r.StartHuffman())
		assert.Equal(t, "A disconnect", story(r), how)
	}
}

// loop repeats its bytes for ever, in reads that cut frames.
type loop struct {
	data []byte
	at   int
}

func (l *loop) Read(p []byte) (int, error) {
	n := copy(p, l.data[l.at:])
	l.at = (l.at + n) % len(l.data)
	return n, nil
}

var traffic = []string{"02 01 05 00000000", "73 07", "bf 0009 0013 00000001", "06 40000001", "01 ffffffff", "d6 000b 00000001 00000002"}

func endless(tb testing.TB, huffman bool) (*frame.Reader, *frame.Writer) {
	tb.Helper()
	registry := protocol(tb, "uo")
	var stream bytes.Buffer
	w, source := frame.NewWriter(&stream, registry, types.ToServer, modern), new(loop)
	r, discard := midstream(source, registry), frame.NewWriter(io.Discard, registry, types.ToServer, modern)
	if huffman {
		require.NoError(tb, w.StartHuffman())
		require.NoError(tb, r.StartHuffman())
		require.NoError(tb, discard.StartHuffman())
	}
	for i := range 1000 * len(traffic) {
		require.NoError(tb, w.WriteFrame(unhex(tb, traffic[i%len(traffic)])))
	}
	source.data = stream.Bytes()
	return r, discard
}

func TestFramingDoesNotAllocate(t *testing.T) {
	for _, huffman := range []bool{false, true} {
		r, w := endless(t, huffman)
		relay := func() {
			for range 10000 {
				f, err := r.Next()
				if err == nil && f.Packet != nil {
					err = w.WritePacket(f.Packet)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
		}
		relay()
		assert.Zero(t, testing.AllocsPerRun(3, relay))
	}
	registry, data := protocol(t, "uo"), unhex(t, traffic[2])
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		_, _, _ = registry.Cut(types.ToServer, modern, data)
		_, _ = registry.Lookup(types.ToServer, modern, data)
	}))
}

func BenchmarkReader(b *testing.B) {
	for name, next := range map[string]func(*frame.Reader) (*frame.Frame, error){
		"Next": (*frame.Reader).Next, "NextUnparsed": (*frame.Reader).NextUnparsed,
	} {
		b.Run(name, func(b *testing.B) {
			r, _ := endless(b, false)
			for b.Loop() {
				if _, err := next(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// FuzzReader checks that what a reader gives does not depend on how its input is split.
func FuzzReader(f *testing.F) {
	_, fourth := load(f, xml(tanks))
	registries := []*frame.Registry{protocol(f, "uo"), protocol(f, "mmosg"), fourth}
	for mode := range uint8(12) {
		f.Add(unhex(f, strings.Join(traffic, "")), mode)
		f.Add(unhex(f, "0100 07  0002 0600 6869  0003 02 6869  0004 01 05  0005 02 0100"), mode)
		f.Add(unhex(f, "01 0000 0003 416461 0000  00  07 0002 6869 01"), mode)
	}
	f.Fuzz(func(t *testing.T, data []byte, mode uint8) {
		registry, direction := registries[mode%3], types.ToServer+types.Direction(mode/3%2)
		stories := map[string]string{}
		for how, source := range splits(data) {
			r := frame.NewReader(source, registry, direction, modern)
			if mode%3 == 0 && mode/6%2 == 1 {
				require.NoError(t, r.StartHuffman())
			}
			stories[story(r)] = how
		}
		require.Len(t, stories, 1)
		cut, rest, err := registry.CutFirst(direction, modern, data)
		if err == nil {
			require.NotEmpty(t, cut.Bytes)
			require.Equal(t, data, slices.Concat(cut.Bytes, rest))
		}
	})
}
