package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/uo"
)

var nearby = point{startX + 1, startY + 2}

func TestAnItemChangesHands(t *testing.T) {
	for _, protocol := range []string{"uo-full", "moongate-full", "uo", "moongate"} {
		f := startProtocol(t, protocol)
		ada := f.enter(modern)
		bob := f.enter(old, ada)
		ada.pickUp(ada.apple)
		ada.drop(ada.apple, theGround, nearby)
		shown := expect[uo.ObjectInformation](ada)
		assert.Equal(t, uo.ObjectInformation{
			Command: 1, Serial: ada.apple, Graphic: appleGraphic, Amount: 1, Amount2: 1, X: nearby.x, Y: nearby.y, Flags: uo.ObjectFlagsMovable,
		}, shown)
		assert.Equal(t, uo.WorldItem{Serial: ada.apple, Graphic: appleGraphic, X: nearby.x, Y: nearby.y, Flags: &shown.Flags}, expect[uo.WorldItem](bob))

		bob.pickUp(ada.apple)
		assert.Equal(t, ada.apple, expect[uo.DeleteObject](ada).Serial)
		bob.drop(ada.apple, bob.pouch, point{60, 80})
		assert.Equal(t, uo.AddItemToContainer{
			Serial: ada.apple, Graphic: appleGraphic, Amount: 1, X: 60, Y: 80, ContainerSerial: bob.pouch,
		}, expect[uo.AddItemToContainer](bob))
		assert.Equal(t, []uint32{ada.apple}, bob.open(bob.pouch))
		assert.NotContains(t, ada.open(ada.backpack), ada.apple)
	}
}

func TestARefusedItemGoesBack(t *testing.T) {
	f := start(t)
	ada := f.enter(modern)
	bob := f.enter(modern, ada)
	for serial, reason := range map[uint32]uint8{922435: uo.PickUpRejectionTooFar, bob.apple: uo.PickUpRejectionTooFar, ada.pouch: uo.PickUpRejectionCannotLift} {
		ada.askFor(serial)
		assert.Equal(t, reason, expect[uo.PickUpRejected](ada).Reason)
	}
	ada.play("DropItem-03", "DropWear-01") // Nothing is held.
	expect[uo.PickUpRejected](ada)
	expect[uo.PickUpRejected](ada)
	for _, mistake := range []func(){
		func() { ada.askFor(ada.journal) },
		func() { ada.drop(ada.journal, theGround, nearby) },
		func() { ada.drop(ada.apple, theGround, point{startX + reach + 1, startY}) },
		func() { ada.drop(ada.apple, bob.backpack, nearby) },
		func() { ada.drop(ada.apple, ada.journal, nearby) },
		func() { ada.wear(ada.apple) },
	} {
		ada.pickUp(ada.apple)
		mistake()
		expect[uo.PickUpRejected](ada)
		assert.Equal(t, ada.backpack, expect[uo.AddItemToContainer](ada).ContainerSerial)
	}
	assert.Len(t, ada.open(ada.backpack), 4)
	bob.expectNothing()

	ada.pickUp(ada.apple)
	ada.drop(ada.apple, theGround, nearby)
	expect[uo.ObjectInformation](ada)
	ada.pickUp(ada.apple)
	require.NoError(t, ada.conn.Close())
	expect[uo.ObjectInformation](bob)
	expect[uo.DeleteObject](bob)
	assert.Equal(t, ada.apple, expect[uo.ObjectInformation](bob).Serial, "a player that leaves lets go")
	assert.Equal(t, ada.serial, expect[uo.DeleteObject](bob).Serial)
}

func TestTheOldestItemOnAFullGroundDecays(t *testing.T) {
	c := start(t, func(s *server) {
		s.ground = []*item{{serial: 0x50000000, place: place{at: point{startX + sight + 1, startY}}}}
		for range maxOnGround - 1 {
			s.ground = append(s.ground, &item{})
		}
	}).enter(modern)
	c.walk(uo.DirectionEast)
	c.walk(uo.DirectionEast)
	oldest := expect[uo.ObjectInformation](c).Serial
	c.pickUp(c.apple)
	c.drop(c.apple, theGround, nearby)
	expect[uo.ObjectInformation](c)
	assert.Equal(t, oldest, expect[uo.DeleteObject](c).Serial)
}

func (c client) wear(serial uint32) {
	edit(c, "DropWear-01", func(p *uo.DropWear) { p.Serial, p.MobileSerial = serial, c.serial })
}

// read opens a book, and returns its header and its first and last page.
func (c client) read(serial uint32) (header uo.BookHeader, first, last []uo.BookPagesPageLine) {
	c.Helper()
	c.use(serial)
	header = expect[uo.BookHeader](c)
	pages := expect[uo.BookPages](c).Pages
	require.Len(c, pages, int(header.PageCount))
	return header, pages[0].Lines, pages[len(pages)-1].Lines
}

func TestABookIsWrittenAndRead(t *testing.T) {
	c := start(t).enter(modern)
	header, first, _ := c.read(c.journal)
	assert.Equal(t, uo.BookHeader{Serial: c.journal, Flag: 1, Writable: 1, PageCount: 16, Title: "A journal"}, header)
	assert.Empty(t, first)

	c.playFor(c.journal, "BookHeader-02")
	c.playFor(c.journal, "BookPages-03") // It saves page 16.
	c.playFor(c.journal, "BookPages-02") // It asks for a page that the book lacks.
	c.playFor(c.journal, "BookPages-05") // It saves page 1, and asks for page 3.
	assert.EqualValues(t, 3, expect[uo.BookPages](c).Pages[0].PageNumber)
	for _, lines := range [][]uo.BookPagesPageLine{make([]uo.BookPagesPageLine, maxLines+1), {{Text: strings.Repeat("a", maxLine+1)}}} {
		edit(c, "BookPages-03", func(p *uo.BookPages) { p.Serial, p.Pages[0].Lines = c.journal, lines })
	}
	edit(c, "BookHeader-01", func(p *uo.BookHeader) { p.Serial, p.Title = c.journal, strings.Repeat("a", maxTitle+1) })
	header, first, last := c.read(c.journal)
	assert.Equal(t, [2]string{"ĀĀaĀ wide", "héllo 😀 wörld"}, [2]string{header.Title, header.Author})
	assert.Equal(t, []uo.BookPagesPageLine{{Text: "miller7"}, {Text: "Grey Harbor"}}, first)
	assert.Equal(t, []uo.BookPagesPageLine{{Text: "Oak Hollow"}, {Text: "miller7"}}, last)

	edit(c, "BookPages-01", func(p *uo.BookPages) { p.Serial, p.Pages[0].PageNumber = c.journal, 16 })
	assert.Equal(t, []uo.BookPagesPage{{PageNumber: 16, LineCount: 2, Lines: last}}, expect[uo.BookPages](c).Pages)

	edit(c, "BookHeader-01", func(p *uo.BookHeader) { p.Serial, p.Title = c.journal, "Caf\xe9" })
	header, _, _ = c.read(c.journal)
	assert.Equal(t, "Caf\xe9", header.Title, "the bytes of an old client are kept")
}

func TestOnlyAWritableBookThatIsCarriedIsSaved(t *testing.T) {
	f := start(t)
	ada := f.enter(modern)
	bob := f.enter(modern, ada)
	// write tries to put a text on the cover and the last page.
	write := func(c client, serial uint32, text string) {
		edit(c, "BookHeader-01", func(p *uo.BookHeader) { p.Serial, p.Title = serial, text })
		edit(c, "BookPages-03", func(p *uo.BookPages) { p.Serial, p.Pages[0].Lines[0].Text = serial, text })
		c.expectNothing()
	}
	holds := func(text string, writable uint8) {
		t.Helper()
		header, _, last := ada.read(ada.journal)
		assert.Equal(t, writable, header.Writable)
		assert.Equal(t, text, header.Title)
		assert.Equal(t, text, last[0].Text)
	}

	write(ada, ada.guide, "read-only")
	write(ada, ada.apple, "no book")
	header, first, last := ada.read(ada.guide)
	assert.Equal(t, uo.BookHeader{Serial: ada.guide, Flag: 1, PageCount: 16, Title: "A guide", Author: "The shard"}, header)
	assert.Equal(t, "Welcome to Britain.", first[0].Text)
	assert.Empty(t, last)

	ada.pickUp(ada.journal)
	ada.drop(ada.journal, ada.pouch, nowhere)
	expect[uo.AddItemToContainer](ada)
	write(ada, ada.journal, "in a pouch")
	bob.use(ada.journal)
	write(bob, ada.journal, "another's")
	holds("in a pouch", 1)

	ada.pickUp(ada.journal)
	write(ada, ada.journal, "on the cursor")
	ada.drop(ada.journal, theGround, nearby)
	expect[uo.ObjectInformation](ada)
	write(ada, ada.journal, "on the ground")
	holds("in a pouch", 0)

	ada.pickUp(ada.journal)
	ada.wear(ada.journal)
	expect[uo.ObjectInformation](bob)
	expect[uo.DeleteObject](bob)
	for _, c := range []client{ada, bob} {
		assert.Equal(t, uo.WornItem{Serial: ada.journal, Graphic: bookGraphic, Layer: uo.LayerOneHanded, MobileSerial: ada.serial}, expect[uo.WornItem](c))
	}
	write(ada, ada.journal, "in the hand")
	holds("in the hand", 1)
}
