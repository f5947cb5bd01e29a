package random_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// shipped returns the structs that need no reference data: each version, and each
// struct for the latest client.
func shipped(tb testing.TB) (all []*subject) {
	tb.Helper()
	features := builder.File(filepath.Join(reference.Root(), "test-harness", "features", "Features.xml"))
	for _, source := range []builder.Source{features, builder.Protocol("uo"), builder.Protocol("mmosg")} {
		sb := builder.NewStructBuilder(limits, builder.WithWideVersions())
		require.NoError(tb, sb.Load(source))
		for _, d := range sb.Definitions() {
			for _, client := range []types.Version{d.Version, types.Latest} {
				blank, err := sb.GetStruct(d.Name, client)
				require.NoError(tb, err)
				if blank.GetVersion() == d.Version {
					all = append(all, &subject{blank: blank, used: blank.Clone(), readsBack: readsBack(sb, d)})
				}
			}
		}
	}
	return all
}

// readsBack reports whether the lines of a struct have no warning that it may not read
// back. Ahead has a classic condition on a later field, which gets none.
func readsBack(sb *builder.StructBuilder, d builder.Definition) bool {
	return d.Name != "Ahead" && !slices.ContainsFunc(sb.Diagnostics(), func(w builder.Diagnostic) bool {
		return isOneWay(w) && w.File == d.File && w.Line >= d.Line &&
			!slices.ContainsFunc(sb.Definitions(), func(next builder.Definition) bool {
				return next.File == d.File && next.Line > d.Line && next.Line <= w.Line
			})
	})
}

// fuzz runs a check on the struct that a seed stands for: a shipped one if the seed is
// negative, and otherwise a random one, of which every fourth is tangled. The corpus
// has an input for each shipped struct and for the first random ones.
func fuzz(f *testing.F, ofSample func(random.Sample) []byte, ofBlank func(*packet.PacketStruct) ([]byte, error), check func(checker, []byte)) {
	f.Helper()
	all := shipped(f)
	for i, s := range all {
		input, _ := ofBlank(s.blank) // No bytes are an input too.
		f.Add(^int64(i), input)
	}
	for seed := range uint64(200) {
		f.Add(int64(seed), ofSample(random.New(seed).Sample(rand.New(rand.NewPCG(seed, 0)))))
	}
	f.Fuzz(func(t *testing.T, seed int64, input []byte) {
		var s *subject
		var err error
		switch {
		case seed < 0:
			s = all[^seed%int64(len(all))]
		case seed%4 == 3:
			s, err = load(random.Tangled(uint64(seed)))
		default:
			s, err = loadBound(uint64(seed))
		}
		require.NoError(t, err)
		check(checker{s, func(property, detail string) { t.Errorf("%q fails for\n%s%s", property, s, detail) }}, input)
	})
}

func FuzzDecode(f *testing.F) {
	fuzz(f, func(s random.Sample) []byte { return s.Bytes }, (*packet.PacketStruct).Serialize, func(c checker, data []byte) { c.checkBytes(data) })
}

func FuzzJSON(f *testing.F) {
	fuzz(f, random.Sample.JSON, (*packet.PacketStruct).MarshalJSON, checker.checkDocument)
}

func TestShippedStructsKeepTheirPackets(t *testing.T) {
	r, all, packets := rand.New(rand.NewPCG(1, 2)), shipped(t), 0
	for _, s := range all {
		c := checker{s, func(property, detail string) { t.Errorf("%q fails for\n%s%s", property, s, detail) }}
		c.checkDocument([]byte("{}"))
		blank, _ := s.blank.Serialize() // No bytes are an input too.
		for range 4 {
			for _, data := range append(damaged(r, blank), noise(r, 100)) {
				if c.checkBytes(data) {
					packets++
				}
			}
		}
	}
	require.Greater(t, packets, len(all))
}
