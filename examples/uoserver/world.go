package main

import "git.sharkk.net/eq2go/packetstruct/uo"

const (
	mapWidth, mapHeight = 7168, 4096
	startX, startY      = 1496, 1628
	// sight is how many tiles a player can see. A client forgets what is further away.
	sight = 18

	humanBody = 0x190
	// A name must leave room for a NUL in its 30 bytes, or the client reads on into the next field.
	maxName = 29
)

// point is a place on the map or in a container.
type point struct{ x, y uint16 }

// nowhere is out of sight of the whole map.
var nowhere = point{0xFFFF, 0xFFFF}

func (p point) isOnMap() bool { return p.x < mapWidth && p.y < mapHeight }

func (p point) isWithin(tiles uint16, of point) bool {
	return max(p.x, of.x)-min(p.x, of.x) <= tiles && max(p.y, of.y)-min(p.y, of.y) <= tiles
}

// step returns the next tile in a direction. West of 0 is 0xFFFF, which is off the map.
func (p point) step(direction uint8) point {
	steps := [8]struct{ x, y int }{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
	return point{p.x + uint16(steps[direction].x), p.y + uint16(steps[direction].y)}
}

// player is the character of a session.
type player struct {
	serial uint32
	name   string
	at     point
	facing uint8
	// carried holds all that it wears, and all that is in its backpack at any depth.
	carried    []*item
	held       *item // on the cursor
	helpIsOpen bool
}

func (p *player) sees(place point) bool { return p.at.isWithin(sight, place) }

func (c *session) enter(name string) {
	c.mobilesMade++
	c.stage, c.players[c] = playing, true
	c.player = player{serial: c.mobilesMade, name: clip(name, maxName), at: point{startX, startY}, carried: c.newKit()}
	send(c, uo.ClientVersionRequest{})
	compose(c, func(p *uo.LoginConfirm) {
		p.Serial, p.Body, p.X, p.Y = c.serial, humanBody, c.at.x, c.at.y
		p.MapWidth, p.MapHeight = mapWidth, mapHeight
	})
	compose(c, func(p *uo.SetMap) { p.MapID = uo.MapFelucca })
	c.resync(nil)
	send(c, uo.OverallLightLevel{})
	send(c, uo.LoginComplete{})
	c.showPlayer(c)
	c.movedFrom(nowhere, false)
}

// leave takes the player out of the world, with all that it carries.
func (c *session) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.players[c] {
		return
	}
	c.putBack()
	delete(c.players, c)
	for other := range c.others {
		if other.sees(c.at) {
			send(other, uo.DeleteObject{Serial: c.serial})
		}
	}
}

// move turns the player, or takes a step if it already faces that way.
func (c *session) move(p *uo.MoveRequest) {
	from, to, direction := c.at, c.at, p.Direction%8
	if direction == c.facing {
		to = from.step(direction)
	}
	if !to.isOnMap() {
		send(c, uo.MoveDeny{Sequence: p.Sequence, X: from.x, Y: from.y, Direction: c.facing})
		return
	}
	c.at, c.facing = to, direction
	send(c, uo.MoveConfirm{Sequence: p.Sequence, Notoriety: uo.NotorietyInnocent})
	c.movedFrom(from, p.Direction&uo.DirectionRunning != 0)
}

// movedFrom tells others of the player's move, and the player of all that it brings into sight.
func (c *session) movedFrom(from point, isRunning bool) {
	moving := uo.MobileMoving{Serial: c.serial, Body: humanBody, X: c.at.x, Y: c.at.y, Direction: c.facing, Notoriety: uo.NotorietyInnocent}
	if isRunning {
		moving.Direction |= uo.DirectionRunning
	}
	for other := range c.others {
		switch saw, sees := other.sees(from), other.sees(c.at); {
		case saw && sees:
			send(other, moving)
		case sees:
			other.showPlayer(c)
			c.showPlayer(other)
		case saw:
			send(other, uo.DeleteObject{Serial: c.serial})
			send(c, uo.DeleteObject{Serial: other.serial})
		}
	}
	for _, it := range c.ground {
		if c.sees(it.at) && !from.isWithin(sight, it.at) {
			c.showOnGround(it)
		}
	}
}

// showPlayer shows the client a player, with what that wears.
func (c *session) showPlayer(p *session) {
	mobile := uo.MobileIncoming{Serial: p.serial, Body: humanBody, X: p.at.x, Y: p.at.y, Direction: p.facing, Notoriety: uo.NotorietyInnocent}
	for _, it := range p.carried {
		if it.layer != uo.LayerNone {
			mobile.Items = append(mobile.Items, uo.MobileIncomingItem{Serial: it.serial, Graphic: it.graphic, Layer: it.layer})
		}
	}
	send(c, mobile)
}

func (c *session) resync(*uo.ResyncRequest) {
	send(c, uo.DrawPlayer{Serial: c.serial, Body: humanBody, X: c.at.x, Y: c.at.y, Direction: c.facing})
}
