package wire_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var rounds = flag.Uint64("rounds", 1, "how many times TestOtherValuesReadBack sends the recordings")

// steering lists the fields that say how a packet is put together, or whether its rows have a count.
var steering = []string{"info_header", "item_type", "index", "spawn_index", "packed_size", "equip_flag", "loot_count", "end_tag3", "set_name"}

// vary gives other values to the JSON object of some fields. With newRows, arrays get other lengths too.
func vary(r *rand.Rand, fields []*describe.Field, object map[string]any, newRows bool) {
	// Rows whose count has a false condition are written with no count, as in the C++, and cannot be read.
	var resized []*describe.Field
	for _, f := range fields {
		switch old := object[f.Key]; {
		case slices.Contains(steering, f.Name), f.Name == "unique_id" && old == json.Number("4294967295"), f.Copies > 1:
		case f.Type == types.DataStructSubstruct:
			inner, _ := old.(map[string]any)
			if inner == nil {
				inner = map[string]any{}
			}
			vary(r, f.Fields, inner, newRows)
			object[f.Key] = inner
		case f.Condition != "":
		case f.Type == types.DataStructArray:
			rows, _ := old.([]any)
			if newRows && slices.Contains(resized, f) {
				rows = make([]any, r.IntN(4))
				for i := range rows {
					rows[i] = map[string]any{}
				}
			}
			for _, row := range rows {
				vary(r, f.Fields, row.(map[string]any), newRows)
			}
			object[f.Key] = append([]any{}, rows...)
		case len(f.Counts) > 0:
			delete(object, f.Key)
			resized = append(resized, f.Counts...)
		case f.Type.IsString():
			object[f.Key] = strings.Repeat("x", []int{0, 1, 9, 255}[r.IntN(4)])
		case f.Elements != 1 || f.Type2 != types.DataStructNone:
		case f.Type.IsFloat():
			object[f.Key] = float32(r.NormFloat64())
		case f.Type.IsInteger() && !f.Type.IsSigned():
			object[f.Key] = []uint64{0, 1, 0x7e, 0xff, r.Uint64()}[r.IntN(5)] & (1<<(8*f.Type.Width()) - 1)
		}
	}
}

// varied returns a part with other values.
func (r *replay) varied(t *testing.T, random *rand.Rand, part reference.Part) reference.Part {
	t.Helper()
	ps, err := r.receiver.Load(wire.Part{Struct: part.Struct, Body: part.Body, Flags: part.Flags, Excluded: part.Exclude})
	require.NoError(t, err)
	text, err := ps.MarshalJSON()
	require.NoError(t, err)
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&object))
	vary(random, ps.Layout().Fields, object, part.Exclude == nil)
	text, err = json.Marshal(object)
	require.NoError(t, err)
	require.NoError(t, ps.UnmarshalJSON(text))
	part.Body, err = ps.Serialize()
	require.NoError(t, err)
	return part
}

// TestOtherValuesReadBack sends the recorded packets with random values, and with embedded items of any type.
func TestOtherValuesReadBack(t *testing.T) {
	for seed := range *rounds {
		for _, c := range reference.Connections(t) {
			t.Run(fmt.Sprint(c.ID, "/", seed), func(t *testing.T) {
				r, random := newReplay(t, c), rand.New(rand.NewPCG(seed, uint64(c.Client)))
				for i, p := range c.Packets[1:] {
					if lacksHost(p) || p.Kind == "plain" || p.Kind == "login-reply" {
						continue
					}
					p.Parts = slices.Clone(p.Parts)
					for k, part := range p.Parts {
						if part.Cut > 0 && p.Kind != "loot" {
							part = r.otherItem(t, random, part)
						}
						p.Parts[k] = r.varied(t, random, part)
					}
					var err error
					_, p.Payload, err = r.call(t, p)(nil)
					require.NoError(t, err)
					got := r.receive(t, p)
					if p.Plain != nil {
						continue
					}
					require.Len(t, got.Parts, len(p.Parts))
					for k, want := range p.Parts {
						checkPart(t, r.client, want, got.Parts[k], fmt.Sprintf("packet %d, %s", i+1, p.Kind))
					}
				}
			})
		}
	}
}

func TestPacketsWithNoRowsReadBack(t *testing.T) {
	for _, client := range []types.Version{373, 546, 561, 1208, 60114} {
		l, reward := newLink(t, realConfig(t, "world"), client), "WS_QuestComplete"
		if client <= 561 {
			reward = "WS_QuestRewardPackMsg"
		}
		for _, name := range []string{inventory, "WS_UpdateSkillBook", "WS_UpdateSpellBook", "WS_UpdateRecipeBook", "WS_UpdateLoot", mailList, reward} {
			want, err := l.fill(name, `{}`).Serialize()
			require.NoError(t, err)
			parts := l.take(l.send(name, `{}`)).Parts
			require.Len(t, parts, 1)
			assert.Equal(t, want, parts[0].Body, "%s, client %v", name, client)
		}
	}
}

func TestLootNeedsItsFlag(t *testing.T) {
	l := newLink(t, realConfig(t, "world"), 546)
	item := wire.Item{Packet: l.fill("WS_ItemGeneric", `{}`)}
	require.ErrorContains(t, l.send("WS_UpdateLoot", `{"loot_count":1}`, item).err, `WS_ItemGeneric: it needs the flag "loot"`)
}

// otherItem returns an embedded item of a random type.
func (r *replay) otherItem(t *testing.T, random *rand.Rand, part reference.Part) reference.Part {
	t.Helper()
	itemTypes := 21
	if r.client <= 373 {
		itemTypes = 8
	}
	form := wire.ItemFormOf(uint8(random.IntN(itemTypes)), r.client)
	fields := fmt.Sprintf(`{"header":{"info_header":{"show_name":1},"item_type":%d}}`, form.Type)
	body, err := fill(t, r.config, form.Struct, r.client, fields).Serialize()
	require.NoError(t, err)
	part.Struct, part.Body = form.Struct, body
	return part
}
