package agreement

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
	"git.sharkk.net/eq2go/packetstruct/examples/wow"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	definitions "git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestNamesHandlesAndStructsAgree(t *testing.T) {
	own := func(name string) string { return filepath.Join(reference.Root(), name) }
	for _, set := range []struct {
		name    string
		source  builder.Source
		real    string // in place of source, a set of the emulator
		rounds  int    // of random values, for each version and style
		vectors string
	}{
		{name: "world", real: "world", rounds: 1},
		{name: "login", real: "login", rounds: 2},
		{name: "features", source: builder.File(own("test-harness/features/Features.xml")), rounds: 16},
		{name: "plain", source: builder.File("testdata/plain.xml"), rounds: 32},
		{name: "uo", source: builder.Protocol("uo"), rounds: 8, vectors: own("testdata/uo/vectors.jsonl")},
		{name: "moongate", source: builder.Protocol("moongate"), rounds: 1},
		{name: "uo-full", source: builder.Protocol("uo-full"), rounds: 2},
		{name: "minecraft", source: builder.File(own("examples/minecraft/protocol.xml")), rounds: 4},
		{name: "wow login", source: builder.File(own("examples/wow/login.xml")), rounds: 4},
		{name: "wow world", source: builder.File(own("examples/wow/world.xml")), rounds: 4},
		{name: "mmosg", source: builder.Protocol("mmosg"), rounds: 2, vectors: own("testdata/mmosg/vectors.jsonl")},
	} {
		t.Run(set.name, func(t *testing.T) {
			t.Parallel()
			sources := []builder.Source{set.source}
			if set.real != "" {
				sources = nil
				for _, file := range reference.Definitions(t, set.real) {
					sources = append(sources, builder.File(file))
				}
			}
			s := &suite{T: t, sb: builder.NewStructBuilder(minecraft.WithNBT(), wow.WithPackedGUID())}
			require.NoError(t, s.sb.Load(sources...))
			s.set = private.Of(s.sb).Current()
			for name := range s.set.Names() {
				// The short run is for the race detector and other targets, which are slow.
				switch {
				case !testing.Short():
					s.randomValues(name, set.rounds)
				case set.name != "world" || seeded(name).IntN(32) == 0:
					s.randomValues(name, max(set.rounds/8, 1))
				}
			}
			if set.vectors != "" {
				s.vectors(set.vectors)
			}
			s.checkShares(9)
		})
	}
}

var randomDefinitions = flag.Uint64("definitions", 300, "how many random definitions to test; a tenth of that with -short")

func TestGeneratedTypesOfRandomDefinitionsAgree(t *testing.T) {
	t.Parallel()
	s, n := &suite{T: t}, *randomDefinitions
	if testing.Short() {
		n /= 10
	}
	for seed := range n {
		s.sb, s.xml = builder.NewStructBuilder(append(definitions.Options(), builder.WithLimits(types.Limits{Rows: 100}))...), definitions.New(seed).XML()
		require.NoError(t, s.sb.ProcessXML("random.xml", strings.NewReader(s.xml)))
		s.set = private.Of(s.sb).Current()
		s.randomValues(definitions.Name, 1)
	}
	s.checkShares(7) // The values that a sparse type leaves out often make no packet.
}

// checkShares checks that most values were packets, because three ways that all refuse would agree too.
func (s *suite) checkShares(tenths int) {
	s.Logf("%d packets, of which %d were encoded and %d decoded", s.tried, s.encoded, s.decoded)
	assert.Greater(s, s.encoded, s.tried*tenths/10)
	assert.Greater(s, s.decoded, s.tried*(tenths-1)/10)
}

type suite struct {
	*testing.T
	sb                      *builder.StructBuilder
	set                     *catalog.Set
	xml                     string // of a random definition
	tried, encoded, decoded int
}

// seeded gives each struct its own numbers, so that adding one changes no other's.
func seeded(name string) *rand.Rand {
	h := fnv.New64a()
	h.Write([]byte(name))
	return rand.New(rand.NewPCG(1, h.Sum64()))
}

func (s *suite) randomValues(name string, rounds int) {
	r, variants := seeded(name+s.xml), s.set.Family(name).Variants
	shape := gen.ShapeOf(gen.Layouts(s.sb, name))
	for _, style := range styles {
		var goType *goStruct
		for round := range rounds {
			if round == 0 || style.omit > 0 {
				goType = style.build(shape, r)
			}
			for i := range variants {
				variant := &variants[i]
				values := newRandom(r, variant.Layout())
				options := values.options(variant.Layout())
				if s.xml != "" {
					options.Excluded = nil // With one, an instance is less ready to read rows from padding bits.
				}
				c := s.newCase(fmt.Sprintf("%s, round %d", style.name, round), variant, goType, options)
				if data, ok := c.encode(values, r.IntN(4) > 0); ok {
					c.countDecoded(c.decode(data))
					c.decode(data[:r.IntN(len(data)+1)])
				}
			}
		}
	}
}

func (s *suite) vectors(path string) {
	file, err := os.ReadFile(path)
	require.NoError(s, err)
	require.NotEmpty(s, file)
	for line := range bytes.Lines(file) {
		var vector struct {
			ID, Struct, Hex string
			Client          types.Version
			Roundtrip       bool
		}
		vector.Client = types.Latest
		require.NoError(s, json.Unmarshal(line, &vector))
		data, err := hex.DecodeString(vector.Hex)
		require.NoError(s, err)
		variant, err := s.set.Find(vector.Struct, vector.Client)
		require.NoError(s, err)

		shape := gen.ShapeOf(gen.Layouts(s.sb, vector.Struct))
		for _, style := range styles {
			c := s.newCase(vector.ID+", "+style.name, variant, style.build(shape, seeded(vector.ID)), gobind.Options{})
			require.True(s, c.decode(data), c.title)
			if style.omit > 0 {
				continue
			}
			loaded := c.instance()
			require.NoError(s, loaded.LoadPacketData(data))
			values := &reader{way: names{loaded}, loaded: loaded}
			again, ok := c.encode(values, false)
			c.countDecoded(true)
			require.NoError(s, errors.Join(values.errs...), c.title)
			require.True(s, ok, c.title)
			if vector.Roundtrip {
				assert.Equal(s, vector.Hex, hex.EncodeToString(again), c.title)
			}
		}
	}
}

// testCase is one layout with one Go type and one choice of options.
type testCase struct {
	*suite
	title   string
	variant *catalog.Variant
	options gobind.Options
	goType  *goStruct
	bound   *gobind.Codec
	// handles keeps its instance, which is thus a used one when it decodes.
	handles handles
}

func (s *suite) newCase(title string, variant *catalog.Variant, goType *goStruct, options gobind.Options) *testCase {
	c := &testCase{suite: s, variant: variant, options: options, goType: goType}
	c.title = fmt.Sprintf("%s%s from %v (%s) %+v", s.xml, variant.Struct.Name, variant.From, title, options)
	var err error
	c.bound, _, err = gobind.New(goType.Type, variant, options)
	require.NoError(s, err, c.title)
	c.handles = handles{c.instance(), map[*layout.Field]packet.Handle{}}
	return c
}

func (c *testCase) countDecoded(ok bool) {
	if ok {
		c.decoded++
	}
}

func (c *testCase) instance() *packet.PacketStruct {
	p, err := c.sb.GetStruct(c.variant.Struct.Name, c.variant.From)
	require.NoError(c, err)
	p.SetFloatColors(c.options.FloatColors)
	for _, flag := range c.options.Flags {
		p.AddFlag(flag)
	}
	for _, name := range c.options.Excluded {
		require.NoError(c, p.Exclude(name), c.title)
	}
	return p
}

func (c *testCase) newValue(used bool) value {
	v := value{reflect.New(c.goType.Type).Elem(), c.goType}
	if used {
		scribble(v.Value)
	}
	return v
}

// encode gives all three ways the same values, and returns their bytes if there are any.
func (c *testCase) encode(values source, tidy bool) ([]byte, bool) {
	c.tried++
	named, v := c.instance(), c.newValue(true)
	c.handles.PacketStruct = c.instance()
	f := filler{source: values, ways: []way{names{named}, c.handles}, oracle: named, counts: map[countKey]bool{}, tidy: tidy}
	f.fill(c.variant.From, v)

	want, wantErr := named.Serialize()
	same := func(way string, got []byte, err error) {
		if (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
			c.Errorf("%s: encoding\nnames: %.200x %v\n%s: %.200x %v\nvalue: %.600s", c.title, want, wantErr, way, got, err, fmt.Sprintf("%+v", v.Value))
		}
	}
	got, err := c.handles.Serialize()
	same("handles", got, err)
	got, err = c.bound.Append(nil, v.Addr().UnsafePointer())
	// Random definitions share counts in ways that the filler cannot always follow. An instance
	// then makes rows up or drops them, where a struct gives an error.
	if c.xml == "" || !errors.Is(err, packet.ErrCount) && !errors.Is(err, packet.ErrRange) {
		same("struct", got, err)
	}
	c.bound.Warnings(v.Addr().UnsafePointer()) // It must not panic on values that make no packet.
	if wantErr == nil {
		c.encoded++
	}
	return want, wantErr == nil
}

// decode reads data in all three ways, and reports whether it was a packet.
func (c *testCase) decode(data []byte) bool {
	named := c.instance()
	wantErr := named.LoadPacketData(data)
	want := c.newValue(false)
	read := func(r reader, into value) {
		if wantErr == nil {
			r.copyTo(c.variant.From, into)
			assert.NoError(c, errors.Join(r.errs...), c.title)
		}
	}
	same := func(way string, got value, n int, err error) {
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && n != named.Consumed() {
			c.Errorf("%s: decoding %.200x\nnames: %d bytes, %v\n%s: %d bytes, %v", c.title, data, named.Consumed(), wantErr, way, n, err)
		} else if path, differs := difference(want.Value, got.Value); err == nil && differs {
			c.Errorf("%s: decoding %.200x: names and %s differ at %s\n%.600s\n%.600s", c.title, data, way, path, fmt.Sprintf("%+v", want.Value), fmt.Sprintf("%+v", got.Value))
		}
	}
	read(reader{way: names{named}, loaded: named}, want)

	got, err := c.newValue(false), c.handles.LoadPacketData(data)
	read(reader{way: c.handles, loaded: c.handles.PacketStruct}, got)
	same("handles", got, c.handles.Consumed(), err)

	for way, used := range map[string]bool{"a fresh struct": false, "a used struct, zero-copy": true} {
		got = c.newValue(used)
		n, err := c.bound.Decode(data, got.Addr().UnsafePointer(), used)
		same(way, got, n, err)
	}
	return wantErr == nil
}
