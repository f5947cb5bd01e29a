package main

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	// theGround is the container of a DropItem that is in none.
	theGround = 0xFFFFFFFF
	// A newcomer can be sent every player and all the ground at once, so those must fit its outbox.
	maxOnGround = 256
	maxCarried  = 125
)

// pickUp puts an item on the cursor. The item remembers its place, in case it has to go back.
// Containers stay where they are, so none can end up inside itself.
func (c *session) pickUp(p *uo.PickUp) {
	switch it := c.atHand(p.Serial); {
	case c.held != nil:
		c.refuse(uo.PickUpRejectionAlreadyHolding)
	case it == nil:
		c.refuse(uo.PickUpRejectionTooFar)
	case it.isContainer || it.isGround() && len(c.carried) >= maxCarried:
		c.refuse(uo.PickUpRejectionCannotLift)
	default:
		c.held = it
		c.remove(it)
	}
}

func (c *session) drop(p *uo.DropItem) {
	switch at, container := (point{p.X, p.Y}), find(c.carried, p.ContainerSerial); {
	case c.held == nil || c.held.serial != p.Serial:
		c.refuse(uo.PickUpRejectionSilent)
	case p.ContainerSerial == theGround && at.isOnMap() && c.at.isWithin(reach, at):
		c.put(place{at: at})
	case container == nil || !container.isContainer:
		c.refuse(uo.PickUpRejectionSilent)
	case at == nowhere: // It was dropped on the closed container.
		c.put(place{container: container, at: point{50, 100}})
	default:
		c.put(place{container: container, at: at})
	}
}

// wear puts a book into the player's hand. Nothing else can be worn.
func (c *session) wear(p *uo.DropWear) {
	handIsFull := slices.ContainsFunc(c.carried, func(it *item) bool { return it.layer == uo.LayerOneHanded })
	if c.held == nil || c.held.serial != p.Serial || c.held.book == nil || p.MobileSerial != c.serial || handIsFull {
		c.refuse(uo.PickUpRejectionSilent)
		return
	}
	c.put(place{layer: uo.LayerOneHanded})
}

// refuse makes the client let go of what it drags.
func (c *session) refuse(reason uint8) {
	send(c, uo.PickUpRejected{Reason: reason})
	c.putBack()
}

func (c *session) putBack() {
	if c.held != nil {
		c.put(c.held.place)
	}
}

// put moves the item on the cursor to a place. If the ground is full, its oldest item decays.
func (c *session) put(to place) {
	it := c.held
	it.place, c.held = to, nil
	if to.isGround() {
		c.ground = append(c.ground, it)
	} else {
		c.carried = append(c.carried, it)
	}
	for _, witness := range c.witnesses(to) {
		switch {
		case to.isGround():
			witness.showOnGround(it)
		case to.container == nil:
			send(witness, uo.WornItem{Serial: it.serial, Graphic: it.graphic, Layer: to.layer, MobileSerial: c.serial})
		default:
			send(witness, uo.AddItemToContainer{Serial: it.serial, Graphic: it.graphic, Amount: 1, X: to.at.x, Y: to.at.y, ContainerSerial: to.container.serial})
		}
	}
	if len(c.ground) > maxOnGround {
		c.remove(c.ground[0])
	}
}

// remove takes an item from the ground or from the player.
func (c *session) remove(it *item) {
	isIt := func(other *item) bool { return other == it }
	c.ground, c.carried = slices.DeleteFunc(c.ground, isIt), slices.DeleteFunc(c.carried, isIt)
	for _, witness := range c.witnesses(it.place) {
		send(witness, uo.DeleteObject{Serial: it.serial})
	}
}

// witnesses returns those who see a place, which is on the ground or with this player.
func (c *session) witnesses(p place) (all []*session) {
	if p.container != nil {
		return []*session{c}
	}
	if !p.isGround() {
		p.at = c.at
	}
	if c.sees(p.at) {
		all = append(all, c)
	}
	for other := range c.others {
		if other.sees(p.at) {
			all = append(all, other)
		}
	}
	return all
}
