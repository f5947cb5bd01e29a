package lineproto_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type tally struct{ cases, throughJSON int }

func (n *tally) replay(t *testing.T, s lineproto.Suite) {
	t.Helper()
	sb, err := lineproto.Load(s.Definitions)
	require.NoError(t, err)
	require.NoError(t, s.Each(func(c *lineproto.Case) error {
		result := lineproto.Run(sb, c)
		require.Empty(t, result.Error, c.ID)
		if !slices.Equal(c.Want, result.Got) {
			require.Equal(t, c.Want, result.Got, c.ID)
		}
		n.cases++
		if strings.Contains(c.ID, "/decode") && strings.HasPrefix(s.Name, "corpus") {
			checkThroughJSON(t, sb, c)
			n.throughJSON++
		}
		return nil
	}))
}

// checkThroughJSON gives the JSON of the loaded packet to an instance that has only
// the case's flags and exclusions. That must write the recorded body.
func checkThroughJSON(t *testing.T, sb *builder.StructBuilder, c *lineproto.Case) {
	t.Helper()
	load := slices.IndexFunc(c.Ops, func(op lineproto.Op) bool { return strings.HasPrefix(op.Name(), "load") })
	require.Equal(t, "body", c.Ops[len(c.Ops)-1].Name(), c.ID)
	loaded, err := sb.GetStruct(c.Struct, c.Version)
	require.NoError(t, err)
	blank := loaded
	for i, op := range c.Ops[:load+1] {
		if i == load {
			blank = loaded.Clone()
		}
		_, err := lineproto.Apply(loaded, op)
		require.NoError(t, err, c.ID)
	}
	text, err := loaded.MarshalJSON()
	require.NoError(t, err, c.ID)
	require.NoError(t, blank.UnmarshalJSON(text), c.ID)
	body, err := blank.Serialize()
	require.NoError(t, err, c.ID)
	require.Equal(t, c.Want[len(c.Want)-1], hex.EncodeToString(body), c.ID)
}

func TestFeatures(t *testing.T) {
	var n tally
	n.replay(t, lineproto.Features(reference.Root()))
	assert.Equal(t, 405, n.cases)
}

func TestCorpusAndWorkloads(t *testing.T) {
	var corpus, workloads tally
	for _, s := range lineproto.Recorded(reference.Path(t, "eq2")) {
		if strings.HasPrefix(s.Name, "corpus") {
			corpus.replay(t, s)
		} else {
			workloads.replay(t, s)
		}
	}
	assert.Equal(t, tally{cases: 11028, throughJSON: 3395}, corpus)
	assert.Equal(t, tally{cases: 10}, workloads)
}

func TestCapturedTraffic(t *testing.T) {
	sb, err := lineproto.Load(reference.Definitions(t, "world"))
	require.NoError(t, err)
	file, err := os.Open(reference.Path(t, "eq2/captures.jsonl"))
	require.NoError(t, err)
	defer file.Close()

	// These are longer than the definition of their client, and fit a later one.
	leftOver := map[string]int{"hear-chat-trailing": 1, "merchant-trailing": 43}
	const later, spellRecord = 57080, 30

	seen := 0
	require.NoError(t, lineproto.EachLine(file, func(line []byte) error {
		var c struct {
			ID, Struct, Hex, Source string
			Version                 types.Version
		}
		require.NoError(t, json.Unmarshal(line, &c))
		data, err := hex.DecodeString(c.Hex)
		require.NoError(t, err)
		roundTrip := func(client types.Version, body []byte, left int) eq2.Packet {
			p, err := sb.GetStruct(c.Struct, client)
			require.NoError(t, err, c.ID)
			require.NoError(t, p.LoadPacketData(body), c.ID)
			assert.Equal(t, left, p.LeftOver(), c.ID)
			again, err := p.Serialize()
			require.NoError(t, err, c.ID)
			assert.Equal(t, body[:len(body)-left], again, c.ID)
			return p
		}
		seen++
		switch {
		case strings.Contains(c.Source, "PACKED"):
			body, err := eq2.UnpackCount(data, int(data[0])*spellRecord, 0, c.Version, nil)
			require.NoError(t, err)
			packed, err := eq2.SerializeCountPacket(roundTrip(c.Version, body, 0), 0)
			require.NoError(t, err)
			assert.Equal(t, data, packed)
		case leftOver[c.ID] > 0:
			roundTrip(c.Version, data, leftOver[c.ID])
			roundTrip(later, data, 0)
		default:
			roundTrip(c.Version, data, 0)
		}
		return nil
	}))
	assert.Equal(t, 13, seen)
}
