package gen

import (
	"go/token"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIdentifier(t *testing.T) {
	for name, want := range map[string]string{
		"item_id": "ItemID", "item_ids": "ItemIDs", "id2": "ID2", "idle": "Idle", "sessionId": "SessionID", "Server_Url": "ServerURL",
		"WS_HearChat": "WSHearChat", "A2A": "A2A", "max_hp": "MaxHP", "template_ unknown1": "TemplateUnknown1", "type": "Type",
		"unknown_1_2": "Unknown1_2", "unknown_12": "Unknown12", "hp_1_2": "HP1x2", "1144unknown": "X1144unknown",
		"größe": "Größe", "名前": "X名前", "__": "X", "a.b[0]": "AB0",
	} {
		assert.Equal(t, want, identifier(name), name)
		assert.True(t, token.IsIdentifier(want) && token.IsExported(want), want)
	}
}

func TestSingular(t *testing.T) {
	for name, want := range map[string]string{
		"Items": "Item", "Cities": "City", "Classes": "Class", "Boxes": "Box", "StatArray": "Stat", "Status": "StatusRow", "Array": "ArrayRow", "Gear": "GearRow",
	} {
		assert.Equal(t, want, singular(name))
	}
}

func TestCollisionsDoNotDependOnOrder(t *testing.T) {
	want := map[string]string{"HP": "HP", "hp": "HPAlt2", "Hp": "HPAlt3", "hp_alt": "HPAlt"}
	for range 20 { // in the random order of a map
		got := map[string]*string{}
		var wishes []wish
		for source := range want {
			name := identifier(source)
			got[source], wishes = &name, append(wishes, wish{&name, source})
		}
		scope{}.grant(wishes)
		for source, name := range want {
			assert.Equal(t, name, *got[source])
		}
	}
}

func TestNamesThatAreSpelledAlikeTakeLinearWork(t *testing.T) {
	const n = 4000
	var last string
	// Each name that is tried is built as a new string, so allocations count the tries.
	allocations := testing.AllocsPerRun(1, func() {
		names := scope{"ABAlt3": 0}
		for range n {
			last = names.claim("AB")
		}
	})
	assert.Equal(t, "ABAlt4000", last)
	assert.Less(t, allocations, float64(10*n))
}
