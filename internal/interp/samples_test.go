package interp_test

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// slow is set under the race detector.
var slow bool

// tight makes a decoder that ignores the limits show up with small inputs.
var tight = types.Limits{RowMemory: 64 << 10, Inflated: 64 << 10}

// blanks returns a fresh packet of every layout of a set: "features", a protocol, or
// the emulator's "world" or "login".
func blanks(tb testing.TB, set string) []*packet.PacketStruct {
	tb.Helper()
	return blanksOf(tb, load(tb, set))
}

func load(tb testing.TB, set string) *builder.StructBuilder {
	tb.Helper()
	sources := []builder.Source{builder.Protocol(set)}
	switch set {
	case "features":
		sources[0] = builder.File(filepath.Join(reference.Root(), "test-harness", "features", "Features.xml"))
	case "world", "login":
		sources = nil
		for _, file := range reference.Definitions(tb, set) {
			sources = append(sources, builder.File(file))
		}
	}
	sb := builder.NewStructBuilder(builder.WithLimits(tight))
	require.NoError(tb, sb.Load(sources...))
	return sb
}

func blanksOf(tb testing.TB, sb *builder.StructBuilder) (all []*packet.PacketStruct) {
	tb.Helper()
	loaded := private.Of(sb).Current()
	for name := range loaded.Names() {
		variants := loaded.Family(name).Variants
		for i := range variants {
			p, err := sb.GetStruct(name, variants[i].From)
			require.NoError(tb, err)
			for _, f := range inner(p).Layout().Fields {
				if unreadable(f) {
					inner(p).Extras().Exclude(f, nil, true)
				}
			}
			all = append(all, p)
		}
	}
	return all
}

// unreadable reports whether f is an item or a list of oversized numbers.
func unreadable(f *layout.Field) bool {
	_, oversized := f.Def.Oversized(f.Type)
	return f.Type == types.DataStructItem || oversized && f.Elements > 1
}

func inner(p *packet.PacketStruct) *value.Instance { return private.Of(p) }

// fill gives the fields of a row random values. A value that a field refuses is left out.
func fill(random *rand.Rand, in *value.Instance, body *layout.Body, rows []int) {
	for _, f := range body.Fields {
		if f.KeepsType != nil && !in.KeepsType(f, rows) {
			_ = in.Switch(f, rows)
		}
		switch {
		case f.Type.IsNumber() && len(f.Counts) == 0:
			_ = in.SetNumber(f, rows, 0, number.Uint([]uint64{0, 1, 1, 2, 6, 200, 300}[random.IntN(7)]))
		case f.Type.IsString() || f.Type == types.DataStructBytes:
			_ = in.SetString(f, rows, 0, "text"[random.IntN(5):])
		case f.HasRows():
			_ = in.SetRows(f, rows, 1+random.IntN(2), true)
			for row := range in.Length(f, rows) {
				fill(random, in, f.Rows, append(slices.Clip(rows), row))
			}
		}
	}
}

// sample is a valid packet, with where its fields lie.
type sample struct {
	blank *packet.PacketStruct
	data  []byte
	spans []interp.Span
}

func (s *sample) String() string { return s.blank.Name() + " v" + s.blank.ClientVersion().String() }

// newSample tries random values until they make a packet that can be read.
func newSample(tb testing.TB, random *rand.Rand, blank *packet.PacketStruct) *sample {
	tb.Helper()
	for try := range 50 {
		p, s := blank.Clone(), &sample{blank: blank}
		if try < 49 {
			fill(random, inner(p), inner(p).Layout().Root, nil)
		}
		data, err := p.Serialize()
		if err == nil && inner(p).Decode(data, false, &s.spans) == nil {
			s.data = data[:p.Consumed()]
			return s
		}
	}
	tb.Fatalf("%s cannot read even its initial values", blank.Name())
	return nil
}

// isRequired reports whether a packet is incomplete without all of a span.
func isRequired(span interp.Span) bool {
	f := span.Field
	if f == nil || span.Inflated {
		return strings.HasPrefix(span.Path, "(")
	}
	for _, body := range f.Body.Chain {
		if mayBeMissing(body.Array) || body.Array.Def.Rows.Kind == schema.UntilEnd {
			return false
		}
	}
	return !mayBeMissing(f) && construct.Alone(f.Def).Size().LeastBits() > 0
}

// mayBeMissing reports whether a field is optional, or lies where the input may end.
func mayBeMissing(f *layout.Field) bool {
	return f.Optional || f.Def.Tolerant || slices.ContainsFunc(f.Body.Tails, func(t *layout.Tail) bool { return f.ID >= t.First && f.ID < t.End })
}

// allocated returns the bytes that a call allocates.
func allocated(call func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
