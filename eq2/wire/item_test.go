package wire_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const mailList = "WS_GetMailHeader"

func weapon(itemType, subtype int) string {
	return fmt.Sprintf(`{"header":{"info_header":{"show_name":1,"packetsubtype":%d},"item_type":%d},"name":"axe"}`, subtype, itemType)
}

func TestItemFormOf(t *testing.T) {
	assert.Equal(t, wire.ItemForm{Struct: "WS_ItemFood", MerchantStruct: "WS_MerchantItemFood", Type: 8}, wire.ItemFormOf(8, 1208))
	assert.Equal(t, wire.ItemForm{Struct: "WS_ItemGeneric", MerchantStruct: "WS_MerchantItemGeneric", Type: 200, Subtype: 0x80}, wire.ItemFormOf(200, 562))
	for client, want := range map[types.Version][]uint8{373: {7, 0, 0, 0, 0}, 561: {7, 8, 0, 10, 0}, 562: {7, 8, 9, 10, 11}} {
		for i := range want {
			assert.Equal(t, want[i], wire.ItemFormOf(uint8(7+i), client).Type)
		}
	}
}

func TestFaultyExamines(t *testing.T) {
	l := newLink(t, smallConfig(t), 1208)
	_, err := l.try(l.send("WS_ItemWeapon", weapon(99, 0x80)))
	require.ErrorIs(t, err, wire.ErrUnknownItem)
	require.ErrorContains(t, err, "OP_EqExamineInfoCmd: WS_ItemGeneric at byte 0: no known type: item_type is 99")

	l.refuse(l.send("WS_ItemWeapon", weapon(13, 0x80)), wire.ErrUnknownItem, "WS_ItemAdornment at byte 0: no known type: item_type is 13")

	sound := l.send("WS_ItemWeapon", weapon(1, 0x80))
	_, err = l.try(sound.patched(len(sound.payload)-1, 'x'))
	require.ErrorIs(t, err, eq2.ErrCorrupt)
	require.ErrorContains(t, err, "second copy at byte 20")
	_, err = l.try(sound.cut(1))
	require.ErrorIs(t, err, eq2.ErrCorrupt, "the length of a spell must not hide a cut")
	l.refuse(sound.patched(15, 0x55), wire.ErrUnknownItem, "packetsubtype is 0x55")

	require.ErrorContains(t, l.send("WS_ItemWeapon", weapon(1, 0x83)).err, "packetsubtype is 0x83")
	require.ErrorContains(t, l.send("WS_ExamineSpellInfo", `{}`).err, "packetsubtype is 0x00")
}

func TestAnAdvancementIsSentOnceWithADoubledLength(t *testing.T) {
	l := newLink(t, smallConfig(t), 1208)
	s := l.send("WS_ExamineAASpellInfo", `{"info_header":{"packetsubtype":4},"rank":3}`)
	assert.Equal(t, unhex(t, "13000000 ff1400 00 0000000000 0000 04 0300"), s.payload)
	assert.Equal(t, "WS_ExamineAASpellInfo", l.take(s).Parts[0].Struct)
}

func TestMailWithAndWithoutItems(t *testing.T) {
	l := newLink(t, smallConfig(t), 1208)
	const list = `{"mails":[{"subject":"a","end_tag3":255},{"subject":"b"},{"subject":"c","end_tag3":255}],"postage":9}`
	axe := l.fill("WS_ItemWeapon", "%s", weapon(1, 0))
	s := l.send(mailList, list, wire.Item{Packet: axe})
	assert.Equal(t, unhex(t, "0300 0161 00000000ff 0162 01000000 80 00000000 01 0000 03617800 00000000 01 0000 03617865 0163 00000000ff 09"), s.payload)

	parts := l.take(s).Parts
	require.Len(t, parts, 2)
	body, err := axe.Serialize()
	require.NoError(t, err)
	assert.Equal(t, wire.Part{Struct: "WS_ItemWeapon", Body: body, Field: "mails[1].item"}, parts[1])
	body, err = l.fill(mailList, list).Serialize()
	require.NoError(t, err)
	assert.Equal(t, body, parts[0].Body)

	for n := 1; n < len(s.payload); n++ {
		_, err := l.try(s.cut(n))
		require.ErrorIs(t, err, io.ErrUnexpectedEOF, "without the last %d bytes", n)
	}
	_, err = l.try(s.patched(30, 1))
	require.ErrorContains(t, err, "second copy of WS_ItemWeapon at byte 27")

	require.ErrorContains(t, l.send(mailList, list).err, "mails[1].item: no item is left for it, and its end_tag3 is not 0xFF")
	require.ErrorContains(t, l.send(mailList, list, wire.Item{Packet: axe}, wire.Item{Packet: axe}).err, "places for 1 items, but 2")
	require.ErrorContains(t, l.send(mailList, list, wire.Item{Packet: l.fill("WS_Wave", `{}`)}).err, "it is no item")
	require.ErrorContains(t, l.send(mailList, `{"mails":[{"item":"01"}]}`, wire.Item{Packet: axe}).err, "leave its item fields empty")
	require.ErrorContains(t, l.send("WS_UpdateLoot", `{"loot_count":1}`).err, "loot_count is 1, but 0 items")
}

func TestTheLastByteOfASecondCopyMustFit(t *testing.T) {
	l := newLink(t, smallConfig(t), 1208)
	s := l.send(mailList, `{"count":1}`, wire.Item{Packet: l.fill("WS_ItemGeneric", `{}`)})
	l.take(s)
	_, err := l.try(s.patched(len(s.payload)-2, 3)) // the length of its name
	require.ErrorIs(t, err, eq2.ErrCorrupt)
	require.ErrorContains(t, err, "second copy of WS_ItemGeneric")
}

func TestAnItemThatTheCutWouldSpoilIsRefused(t *testing.T) {
	l := newLink(t, smallConfig(t), 546)
	item := wire.Item{Packet: l.fill("WS_ItemGeneric", `{"header":{"info_header":{"unused":1}}}`)}
	require.ErrorContains(t, l.send(mailList, `{"count":1}`, item).err, "must be empty")

	l = newLink(t, smallConfig(t), 1208)
	item = wire.Item{Packet: l.fill("WS_ItemBag", `{"header":{"info_header":{"packetsubtype":128}}}`)}
	require.ErrorContains(t, l.send(mailList, `{"count":1}`, item).err, "announces a second copy")
}

func TestAClientWithNoKnownEmbedding(t *testing.T) {
	l := newLink(t, smallConfig(t), 1096)
	require.ErrorContains(t, l.send(mailList, `{"count":1}`, wire.Item{}).err, "no rule says how client 1096")
	assert.Equal(t, wire.Plain, l.take(l.send(mailList, `{}`)).Kind)
}

func TestAnEmbeddedItemWithAnOldDescription(t *testing.T) {
	l := newLink(t, smallConfig(t), 373)
	// With the newer description, the first reads as a generic item too, which ends early.
	for _, spell := range []int{0, 0xffff} {
		skill := l.fill("WS_ItemSkill", `{"header":{"item_type":6},"spell":%d,"name":"Heal"}`, spell)
		parts := l.take(l.send(mailList, `{"count":2}`, wire.Item{Packet: skill}, wire.Item{Packet: l.fill("WS_ItemGeneric", `{}`)})).Parts
		require.Len(t, parts, 3)
		assert.Equal(t, []string{"WS_ItemSkill", "WS_ItemGeneric"}, []string{parts[1].Struct, parts[2].Struct})
	}
}

// TestClientsThatWereNotRecorded sends each struct with a rule to every client at which a real definition starts.
func TestClientsThatWereNotRecorded(t *testing.T) {
	config := realConfig(t, "world")
	clients := map[types.Version]bool{}
	for _, name := range []string{"WS_ItemGeneric", "Substruct_ItemDescription", "WS_UpdateSpellBook", inventory, sheet, wire.InfoStruct} {
		for _, v := range config.Builder.Variants(name) {
			clients[max(v.From, 373)] = true
		}
	}
	for client := range clients {
		t.Run(client.String(), func(t *testing.T) {
			l := newLink(t, config, client)
			roundTrip := func(name, fields string) {
				want, err := l.fill(name, "%s", fields).Serialize()
				require.NoError(t, err)
				got, err := l.try(l.send(name, fields))
				if assert.NoError(t, err, name) {
					assert.Equal(t, []wire.Part{{Struct: name, Body: want}}, got.Parts)
				}
			}
			for name, count := range map[string]string{inventory: "item", "WS_UpdateSpellBook": "spell", "WS_UpdateSkillBook": "skill"} {
				roundTrip(name, `{"`+count+`_count":3}`)
			}
			for _, name := range []string{sheet, "WS_CharacterPet", "WS_RaidUpdate"} {
				roundTrip(name, `{}`)
			}
			for _, itemType := range []uint8{0, 1, 5} {
				form := wire.ItemFormOf(itemType, client)
				fields := fmt.Sprintf(`{"header":{"info_header":{"packetsubtype":%d},"item_type":%d}}`, form.Subtype, form.Type)
				roundTrip(form.Struct, strings.Replace(fields, `"packetsubtype":0`, "", 1))
			}
			ghost := wire.Ghost{
				Header: l.fill("WS_SpawnStruct_Header", `{}`), Position: l.fill(wire.PositionStruct, `{}`),
				Visibility: l.fill(wire.VisibilityStruct, `{}`), Info: l.fill(wire.InfoStruct, `{}`), Footer: l.fill("WS_SpawnStruct_Footer", `{}`),
			}
			l.take(result(l.AppendCreateGhost(nil, ghost)))
		})
	}
}
