package huffman_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
)

func lines(tb testing.TB, name string) []string {
	tb.Helper()
	data, err := os.ReadFile("../../testdata/uo/" + name)
	require.NoError(tb, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func ultimaTable(tb testing.TB) []string {
	tb.Helper()
	var codes []string
	for _, line := range lines(tb, "huffman.tsv")[1:] {
		codes = append(codes, strings.Fields(line)[2])
	}
	return codes
}

// extremeTable is incomplete, and has codes of both 1 and 16 bits.
func extremeTable() []string {
	codes := make([]string, huffman.Symbols)
	for symbol := range codes {
		codes[symbol] = fmt.Sprintf("10%014b", symbol*63)
	}
	codes[0] = "0"
	return codes
}

func compile(tb testing.TB, codes []string) *huffman.Code {
	tb.Helper()
	code, err := huffman.New(codes)
	require.NoError(tb, err)
	return code
}

type vector struct {
	id                string
	packets           [][]byte
	plain, compressed []byte
}

func vectors(tb testing.TB) []vector {
	tb.Helper()
	unhex := func(text string) []byte {
		data, err := hex.DecodeString(text)
		require.NoError(tb, err)
		return data
	}
	var all []vector
	for _, line := range lines(tb, "huffman-vectors.jsonl") {
		var raw struct {
			ID, Compressed string
			Packets        []string
		}
		require.NoError(tb, json.Unmarshal([]byte(line), &raw))
		v := vector{id: raw.ID, plain: unhex(strings.Join(raw.Packets, "")), compressed: unhex(raw.Compressed)}
		for _, packet := range raw.Packets {
			v.packets = append(v.packets, unhex(packet))
		}
		all = append(all, v)
	}
	require.Len(tb, all, 18)
	return all
}

func (v vector) compress(code *huffman.Code, dst []byte) []byte {
	for _, packet := range v.packets {
		dst = code.Append(dst, packet)
	}
	return dst
}

func decode(code *huffman.Code, dst []byte, pieces ...[]byte) (plain []byte, pending bool, err error) {
	d := code.NewDecoder()
	for _, piece := range pieces {
		dst, err = d.Append(dst, piece)
	}
	return dst, d.Pending(), err
}

func TestVectors(t *testing.T) {
	code := compile(t, ultimaTable(t))
	for _, v := range vectors(t) {
		t.Run(v.id, func(t *testing.T) {
			assert.Equal(t, v.compressed, v.compress(code, nil))
			buffer := make([]byte, 0, len(v.plain)+64)
			for cut := range len(v.compressed) + 1 {
				plain, pending, err := decode(code, buffer, v.compressed[:cut], v.compressed[cut:])
				require.NoError(t, err)
				require.False(t, pending)
				require.True(t, bytes.Equal(v.plain, plain), "cut at %d", cut)
			}
			plain, _, err := decode(code, []byte{}, slices.Collect(slices.Chunk(v.compressed, 1))...)
			require.NoError(t, err)
			assert.Equal(t, v.plain, plain)
		})
	}
}

func TestExactRoomIsEnough(t *testing.T) {
	code := compile(t, ultimaTable(t))
	for _, v := range vectors(t) {
		plain, compressed := make([]byte, 0, len(v.plain)), make([]byte, 0, len(v.compressed))
		assert.Zero(t, testing.AllocsPerRun(3, func() {
			compressed = v.compress(code, compressed[:0:len(v.compressed)])
			plain, _, _ = decode(code, plain[:0:len(v.plain)], compressed)
		}), v.id)
		assert.Equal(t, v.plain, plain)
	}
}

func TestBadTables(t *testing.T) {
	for code, message := range map[string]string{
		"":                  `symbol 7 is "", want binary digits`,
		"012":               `symbol 7 is "012", want binary digits`,
		"11111111111111111": "symbol 7 has 17 bits, above the limit of 16",
		"0":                 "the code 0 of symbol 7 starts with the code 0 of symbol 0",
		"01":                "the code 01 of symbol 7 starts with the code 0 of symbol 0",
		"1":                 "of symbol 1 starts with the code 1 of symbol 7",
	} {
		codes := extremeTable()
		codes[7] = code
		_, err := huffman.New(codes)
		assert.ErrorContains(t, err, message)
	}
	_, err := huffman.New(extremeTable()[1:])
	assert.ErrorContains(t, err, "256 codes, want 257")
}

func TestUnknownBits(t *testing.T) {
	plain, _, err := decode(compile(t, extremeTable()), nil, []byte{0}, []byte{0b00000001}, []byte{0b10000000}, []byte{0})
	require.ErrorIs(t, err, huffman.ErrCorrupt)
	require.ErrorContains(t, err, "bits 11 at byte 1")
	assert.Equal(t, make([]byte, 15), plain)
}

// model decodes one bit at a time, straight from the rules.
type model struct {
	symbols    map[string]int
	unfinished map[string]bool
	code       *huffman.Code
}

func newModels(tb testing.TB) []model {
	tb.Helper()
	var models []model
	for _, codes := range [][]string{ultimaTable(tb), extremeTable()} {
		m := model{map[string]int{}, map[string]bool{}, compile(tb, codes)}
		for symbol, code := range codes {
			m.symbols[code] = symbol
			for n := range len(code) {
				m.unfinished[code[:n]] = true
			}
		}
		models = append(models, m)
	}
	return models
}

func (m model) decode(src []byte) (plain []byte, pending, ok bool) {
	bits := ""
	for _, b := range src {
		for i := 7; i >= 0; i-- {
			bits += strconv.Itoa(int(b >> i & 1))
			if m.unfinished[bits] {
				continue
			}
			symbol, known := m.symbols[bits]
			bits = ""
			if !known {
				return plain, true, false
			}
			if symbol == huffman.Flush {
				break
			}
			plain = append(plain, byte(symbol))
		}
	}
	return plain, bits != "", true
}

// check treats data both as a packet and as a compressed stream that arrives in two pieces.
func (m model) check(t *testing.T, data []byte, cut int) {
	t.Helper()
	compressed := m.code.Append(make([]byte, 0, cut), data)
	plain, _, _ := m.decode(compressed)
	require.Equal(t, string(data), string(plain))

	for _, stream := range [][]byte{data, append(compressed, data...)} {
		want, wantPending, ok := m.decode(stream)
		at := cut % (len(stream) + 1)
		got, pending, err := decode(m.code, make([]byte, 0, cut), stream[:at], stream[at:])
		require.Equal(t, string(want), string(got))
		require.Equal(t, wantPending, pending)
		require.Equal(t, ok, err == nil)
	}
}

func TestAgreesWithTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, m := range newModels(t) {
		for range 300 {
			data := make([]byte, random.IntN(100))
			for i := range data {
				data[i] = byte(random.IntN(256) * random.IntN(2))
			}
			m.check(t, data, random.IntN(256))
		}
	}
}

func FuzzCode(f *testing.F) {
	for _, v := range vectors(f) {
		f.Add(v.compressed[:min(len(v.compressed), 64)], uint8(len(v.id)*8))
	}
	models := newModels(f)
	f.Fuzz(func(t *testing.T, data []byte, cut uint8) {
		for _, m := range models {
			m.check(t, data, int(cut))
		}
	})
}

// BenchmarkCode counts plain bytes, in both directions.
func BenchmarkCode(b *testing.B) {
	code := compile(b, ultimaTable(b))
	buffer := make([]byte, 0, 1<<16)
	for _, v := range vectors(b) {
		if v.id != "random" && v.id != "frames-7.0.114.4" {
			continue
		}
		b.Run("compress/"+v.id, func(b *testing.B) {
			b.SetBytes(int64(len(v.plain)))
			for b.Loop() {
				v.compress(code, buffer)
			}
		})
		b.Run("decompress/"+v.id, func(b *testing.B) {
			b.SetBytes(int64(len(v.plain)))
			for b.Loop() {
				if _, _, err := decode(code, buffer, v.compressed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
