package random_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
)

var (
	first       = flag.Uint64("first", 0, "the seed of the first random definition")
	definitions = flag.Uint64("definitions", 0, "how many random definitions to test; by default 600, or 100 with -short")
	examples    = flag.Int("examples", 1, "how many failures to show for each property")
)

// usualRun is how many definitions a run takes by default.
const usualRun = 600

// run checks many definitions. One fault breaks hundreds of them, so it reports only
// the shortest failures of each property.
func run(t *testing.T, check func(seed uint64, r *rand.Rand, fail func(xml, property, detail string))) {
	t.Helper()
	n := *definitions
	switch {
	case n > 0:
	case testing.Short():
		n = 100
	default:
		n = usualRun
	}
	failures := map[string]map[uint64]string{}
	for seed := *first; seed < *first+n; seed++ {
		check(seed, rand.New(rand.NewPCG(seed, 0)), func(xml, property, detail string) {
			if failures[property] == nil {
				failures[property] = map[uint64]string{}
			}
			text := fmt.Sprintf("seed %d:\n%s%s", seed, xml, detail)
			if old := failures[property][seed]; old == "" || len(text) < len(old) {
				failures[property][seed] = text
			}
		})
	}
	for _, property := range slices.Sorted(maps.Keys(failures)) {
		all := slices.Sorted(maps.Values(failures[property]))
		slices.SortStableFunc(all, func(a, b string) int { return len(a) - len(b) })
		for _, text := range all[:min(len(all), *examples)] {
			t.Errorf("%q fails for %d of %d definitions, as for %s", property, len(all), n, text)
		}
	}
}

// damaged returns a packet cut short, with a byte changed, and with bytes added.
func damaged(r *rand.Rand, data []byte) [][]byte {
	changed := slices.Clone(data)
	if len(data) > 0 {
		changed[r.IntN(len(data))] = []byte{0, 1, 2, 0x80, 0xFF, byte(r.Uint32())}[r.IntN(6)]
	}
	return [][]byte{data[:max(r.IntN(len(data)+1), len(data)-r.IntN(16))], changed, slices.Concat(data, noise(r, 1+r.IntN(3)))}
}

// noise returns bytes that are often small enough to be counts.
func noise(r *rand.Rand, n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = []byte{0, 0, 1, 1, 1, 2, 3, 0x41}[r.IntN(8)]
	}
	return data
}

func TestAllWaysAgreeWithTheSamples(t *testing.T) {
	var all, readBack, bound int
	run(t, func(seed uint64, r *rand.Rand, fail func(xml, property, detail string)) {
		d := random.New(seed)
		s, err := loadBound(seed)
		require.NoError(t, err, "seed %d:\n%s", seed, d.XML())
		c := checker{s, func(property, detail string) { fail(d.XML(), property, detail) }}
		for range 3 {
			sample := d.Sample(r)
			c.checkSample(sample)
			c.checkCut(sample, r.IntN(len(sample.Bytes)+1))
			for _, data := range append(damaged(r, sample.Bytes), sample.Bytes) {
				c.checkBytes(data)
			}
		}
		all++
		if s.readsBack {
			readBack++
		}
		if s.bindings != nil {
			bound++
		}
	})
	// The exemptions must stay rare.
	assert.GreaterOrEqual(t, readBack, all*8/10)
	assert.GreaterOrEqual(t, bound, all*8/10)
}

func TestTangledDefinitionsKeepTheirPackets(t *testing.T) {
	var all, packets int
	run(t, func(seed uint64, r *rand.Rand, fail func(xml, property, detail string)) {
		all++
		d := random.Tangled(seed)
		s, err := load(d)
		require.NoError(t, err, "seed %d:\n%s", seed, d.XML())
		c := checker{s, func(property, detail string) { fail(d.XML(), property, detail) }}
		// The samples of the definition before its names collided are nearly right.
		sample := random.New(seed).Sample(r)
		c.checkDocument(sample.JSON())
		for _, data := range append(damaged(r, sample.Bytes), sample.Bytes, noise(r, 40)) {
			if c.checkBytes(data) && s.readsBack {
				packets++
			}
		}
	})
	assert.GreaterOrEqual(t, packets, all/2)
}
