package main

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/recorded"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

func TestTwoPlayersSeeEachOther(t *testing.T) {
	f := start(t)
	f.dial(modern).write([]byte{uo.OpLoginSeed}) // It stalls, and holds nobody up.
	ada := f.enter(modern)
	bob := f.enter(old, ada)
	bob.play("ClientVersion-02")
	for _, pair := range [][2]client{{ada, bob}, {bob, ada}} {
		c, other := pair[0], pair[1]
		c.play("DoubleClick-01", "MoveRequest-01", "MoveRequest-01", "ResyncRequest-01")
		for step := range uint16(2) {
			assert.EqualValues(t, 76, expect[uo.MoveConfirm](c).Sequence)
			assert.Equal(t, uo.MobileMoving{
				Serial: c.serial, Body: humanBody, X: startX, Y: startY + step, Direction: uo.DirectionSouth, Notoriety: uo.NotorietyInnocent,
			}, expect[uo.MobileMoving](other))
		}
		assert.EqualValues(t, startY+1, expect[uo.DrawPlayer](c).Y, "a turn and a step")

		c.play("UnicodeSpeech-06", "AsciiSpeechRequest-02")
		for _, listener := range pair {
			assert.Equal(t, uo.UnicodeSpeechMessage{
				Serial: c.serial, Graphic: humanBody, MessageType: uo.MessageTypeYell, Hue: 56319, Font: 5,
				Language: "DEU", Name: "Grey Harbor", Text: "ĀĀaĀ wide",
			}, expect[uo.UnicodeSpeechMessage](listener))
			assert.Equal(t, "¡Olé, señor!", expect[uo.UnicodeSpeechMessage](listener).Text)
		}
	}
	ada.use(bob.serial)
	assert.Equal(t, uo.Paperdoll{Serial: bob.serial, Title: "Grey Harbor"}, expect[uo.Paperdoll](ada))
	ada.use(ada.serial | 0x80000000)
	assert.EqualValues(t, uo.PaperdollFlagsCanLift, expect[uo.Paperdoll](ada).Flags)

	require.NoError(t, bob.conn.Close())
	assert.Equal(t, bob.serial, expect[uo.DeleteObject](ada).Serial)
	ada.expectNothing()
}

func TestWhatGoesOutOfSightComesBack(t *testing.T) {
	f := start(t)
	ada := f.enter(modern)
	bob := f.enter(modern, ada)
	bob.pickUp(bob.apple)
	bob.drop(bob.apple, theGround, point{startX, startY})
	expect[uo.ObjectInformation](ada)
	expect[uo.ObjectInformation](bob)
	for range sight {
		ada.play("MoveRequest-02")
		expect[uo.MoveConfirm](ada)
		assert.EqualValues(t, uo.DirectionNorth|uo.DirectionRunning, expect[uo.MobileMoving](bob).Direction)
	}
	ada.walk(uo.DirectionNorth)
	assert.Equal(t, bob.serial, expect[uo.DeleteObject](ada).Serial)
	assert.Equal(t, ada.serial, expect[uo.DeleteObject](bob).Serial)
	ada.walk(uo.DirectionSouth)
	ada.walk(uo.DirectionSouth)
	assert.EqualValues(t, startY-sight, expect[uo.MobileIncoming](bob).Y)
	assert.Equal(t, bob.serial, expect[uo.MobileIncoming](ada).Serial)
	assert.Equal(t, bob.apple, expect[uo.ObjectInformation](ada).Serial)
}

func TestTheMapEnds(t *testing.T) {
	c := start(t).enter(modern)
	c.write(bytes.Repeat(recorded.Bytes(t, "MoveRequest-02"), startY+1))
	for range startY {
		got, err := c.reader.Next()
		require.NoError(t, err)
		require.Equal(t, "MoveConfirm", got.Name)
	}
	assert.Equal(t, uo.MoveDeny{Sequence: 255, X: startX}, expect[uo.MoveDeny](c))
}

func TestStatusAndSkills(t *testing.T) {
	for version, level := range map[types.Version]uint8{
		modern: 6, types.Dotted(7, 0, 30, 0): 6, types.Dotted(7, 0, 29, 9): 5, types.Dotted(5, 0, 9, 1): 5,
		types.Dotted(4, 0, 11, 0): 4, types.Dotted(3, 0, 8, 9): 3, types.Dotted(2, 0, 3, 0): 1,
	} {
		c := start(t).enter(version)
		c.play("GetPlayerStatus-01", "GetPlayerStatus-03")
		status := expect[uo.PlayerStatus](c)
		assert.Equal(t, level, status.Level, version)
		assert.EqualValues(t, 50, status.Strength)
		assert.Len(t, expect[uo.SkillList](c).Skills, 58)
	}
	f := start(t)
	ada := f.enter(modern)
	bob := f.enter(old, ada)
	edit(ada, "GetPlayerStatus-01", func(p *uo.GetPlayerStatus) { p.Serial = bob.serial })
	assert.Equal(t, uo.PlayerStatus{Serial: bob.serial, Name: "Grey Harbor", Hits: 100, MaxHits: 100}, expect[uo.PlayerStatus](ada))
}

func TestAGumpAndItsAnswer(t *testing.T) {
	c := start(t).enter(modern)
	answer := func(button uint32) {
		edit(c, "GumpResponse-03", func(p *uo.GumpResponse) {
			p.Serial, p.GumpID, p.ButtonID, p.Entries[0].EntryID = c.serial, helpGump, button, questionBox
		})
	}
	answer(sendButton) // It is not open.
	c.play("HelpRequest-01")
	gump := expect[uo.CompressedGump](c)
	assert.Equal(t, [2]uint32{c.serial, helpGump}, [2]uint32{gump.Serial, gump.GumpID})
	assert.Contains(t, gump.Layout, "{ textentry 20 45 280 20 0 7 1 }")
	assert.Len(t, gump.Lines, 2)
	c.play("GumpResponse-01", "GumpResponse-05") // These answer other gumps.
	answer(sendButton)
	assert.Equal(t, "Nobody is here to answer: hello", expect[uo.UnicodeSpeechMessage](c).Text)
	answer(sendButton)

	c.play("HelpRequest-01")
	expect[uo.CompressedGump](c)
	answer(0) // The player closes it.
	answer(sendButton)
	c.expectNothing()

	c = start(t).enter(types.Dotted(4, 0, 11, 0))
	c.play("HelpRequest-01")
	assert.Equal(t, gump.Layout, expect[uo.GenericGump](c).Layout)
}
