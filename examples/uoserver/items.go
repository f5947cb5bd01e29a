package main

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	firstItemSerial = 0x40000000
	// reach is how many tiles away a player can handle an item.
	reach = 2

	backpackGraphic, pouchGraphic, appleGraphic, bookGraphic = 0x0E75, 0x0E79, 0x09D0, 0x0FF1
	containerGump                                            = 0x3C
)

type item struct {
	serial      uint32
	graphic     uint16
	isContainer bool
	book        *book
	place
}

// place is where an item is: in a container, on a layer of its bearer, or else on the ground.
type place struct {
	container *item
	layer     uint8
	at        point
}

func (p place) isGround() bool { return p.container == nil && p.layer == uo.LayerNone }

// newKit returns what a new player carries.
func (s *server) newKit() []*item {
	backpack := &item{graphic: backpackGraphic, isContainer: true, place: place{layer: uo.LayerBackpack}}
	kit := []*item{
		backpack,
		{graphic: appleGraphic, place: place{container: backpack, at: point{50, 70}}},
		{graphic: pouchGraphic, isContainer: true, place: place{container: backpack, at: point{75, 70}}},
		{graphic: bookGraphic, book: &book{title: "A journal", isWritable: true}, place: place{container: backpack, at: point{100, 70}}},
		{graphic: bookGraphic, book: guide, place: place{container: backpack, at: point{125, 70}}},
	}
	for _, it := range kit {
		s.itemsMade++
		it.serial = firstItemSerial + s.itemsMade
	}
	return kit
}

// find returns the item with a serial, or nil.
func find(items []*item, serial uint32) *item {
	i := slices.IndexFunc(items, func(it *item) bool { return it.serial == serial })
	if i < 0 {
		return nil
	}
	return items[i]
}

// atHand returns an item that the player carries or can reach, or nil.
func (c *session) atHand(serial uint32) *item {
	if it := find(c.ground, serial); it != nil && c.at.isWithin(reach, it.at) {
		return it
	}
	return find(c.carried, serial)
}

// use opens a paperdoll, a container or a book.
func (c *session) use(p *uo.DoubleClick) {
	const paperdollBit = 0x80000000
	switch mobile, it := c.playerOf(p.Serial&^paperdollBit), c.atHand(p.Serial); {
	case mobile == c:
		send(c, uo.Paperdoll{Serial: c.serial, Title: c.name, Flags: uo.PaperdollFlagsCanLift})
	case mobile != nil:
		send(c, uo.Paperdoll{Serial: mobile.serial, Title: mobile.name})
	case it == nil:
	case it.isContainer:
		c.openContainer(it)
	case it.book != nil:
		c.openBook(it)
	}
}

func (c *session) openContainer(container *item) {
	var contents uo.ContainerContents
	for _, it := range c.carried {
		if it.container == container {
			contents.Items = append(contents.Items, uo.ContainerContentsItem{
				Serial: it.serial, Graphic: it.graphic, Amount: 1, X: it.at.x, Y: it.at.y, ContainerSerial: container.serial,
			})
		}
	}
	compose(c, func(p *uo.DrawContainer) { p.Serial, p.GumpID = container.serial, containerGump })
	send(c, contents)
}

// showOnGround shows the client an item, with the packet that its version knows.
func (c *session) showOnGround(it *item) {
	if c.conn.Client() < types.Dotted(7, 0, 0, 0) {
		flags := uint8(uo.ObjectFlagsMovable)
		send(c, uo.WorldItem{Serial: it.serial, Graphic: it.graphic, X: it.at.x, Y: it.at.y, Flags: &flags})
		return
	}
	compose(c, func(p *uo.ObjectInformation) {
		p.Serial, p.Graphic, p.X, p.Y = it.serial, it.graphic, it.at.x, it.at.y
		p.Amount, p.Amount2, p.Flags = 1, 1, uo.ObjectFlagsMovable
	})
}
