package main

import (
	"errors"
	"time"

	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	mapWidth, mapHeight = 7168, 4096
	startX, startY      = 1496, 1628

	humanBody   = 0x190
	innocent    = 1    // a notoriety
	running     = 0x80 // in a direction
	hasKeywords = 0xC0 // in a message type

	statusRequest, skillsRequest = 4, 5
	skillsWithCaps               = 2
	skillCount                   = 58

	// A name must leave room for a NUL in its 30 bytes, or the client reads on into the next field.
	maxName   = 29
	maxSpeech = 256
	// speechPause keeps one player from filling the queues of all the others.
	speechPause = 20 * time.Millisecond
)

// steps holds the step of each direction, clockwise from north.
var steps = [8]struct{ x, y int }{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

func clip(text string, length int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), length)])
}

func (c *session) enter(name string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.serial++
	c.stage, c.name, c.players[c] = playing, clip(name, maxName), true
	c.player = uo.DrawPlayer{Serial: c.serial, Body: humanBody, X: startX, Y: startY}
	return errors.Join(
		serve.Send(c.conn, uo.ClientVersionRequest{}),
		serve.Compose(c.conn, func(p *uo.LoginConfirm) {
			p.Serial, p.Body, p.X, p.Y = c.serial, humanBody, startX, startY
			p.MapWidth, p.MapHeight = mapWidth, mapHeight
		}),
		serve.Send(c.conn, uo.SetMap{Subcommand: uo.SubSetMap}),
		serve.Send(c.conn, c.player),
		serve.Send(c.conn, uo.OverallLightLevel{}),
		serve.Send(c.conn, uo.LoginComplete{}),
	)
}

func (c *session) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.players, c)
}

// move turns the player, or takes a step if it already faces that way.
func (c *session) move(p *uo.MoveRequest) error {
	me, direction := &c.player, p.Direction&^running%8
	if direction == me.Direction {
		x, y := int(me.X)+steps[direction].x, int(me.Y)+steps[direction].y
		if x < 0 || x >= mapWidth || y < 0 || y >= mapHeight {
			return serve.Send(c.conn, uo.MoveDeny{Sequence: p.Sequence, X: me.X, Y: me.Y, Direction: me.Direction, Z: me.Z})
		}
		me.X, me.Y = uint16(x), uint16(y)
	}
	me.Direction = direction
	return serve.Send(c.conn, uo.MoveConfirm{Sequence: p.Sequence, Notoriety: innocent})
}

func (c *session) resync(*uo.ResyncRequest) error { return serve.Send(c.conn, c.player) }

func (c *session) speak(p *uo.UnicodeSpeech) error {
	message := uo.UnicodeSpeechMessage{
		Serial: c.player.Serial, Graphic: humanBody, Name: c.name, Text: clip(p.Text, maxSpeech),
		MessageType: p.MessageType &^ hasKeywords, Hue: p.Hue, Font: p.Font, Language: p.Language,
	}
	c.mu.Lock()
	for listener := range c.players {
		_ = serve.Send(listener.conn, message) // A listener that has fallen behind is dropped by its outbox.
	}
	c.mu.Unlock()
	time.Sleep(speechPause)
	return nil
}

// statusLevel returns how much of a status a client can read. Level 4 has the fields of Age of
// Shadows, which is the last expansion that this server announces.
func statusLevel(client types.Version) uint8 {
	if client >= types.Dotted(7, 0, 30, 0) {
		return 6
	}
	return 4
}

func (c *session) status(p *uo.GetPlayerStatus) error {
	switch p.RequestType {
	case statusRequest:
		return serve.Send(c.conn, uo.PlayerStatus{
			Serial: c.player.Serial, Name: c.name, Level: statusLevel(c.conn.Client()), Race: 1,
			Strength: 50, Hits: 50, MaxHits: 50,
			Dexterity: 20, Stamina: 20, MaxStamina: 20,
			Intelligence: 10, Mana: 10, MaxMana: 10,
			MaxWeight: 215, StatCap: 225, MaxFollowers: 5,
		})
	case skillsRequest:
		list := uo.SkillList{ListType: skillsWithCaps}
		for id := range uint16(skillCount) {
			list.Skills = append(list.Skills, uo.SkillListSkill{SkillID: id + 1, Value: 300, Base: 300, Cap: 1000})
		}
		return serve.Send(c.conn, list)
	}
	return nil
}
