package main

import (
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const skillCount = uo.SkillThrowing + 1

// statusLevel returns the highest level of PlayerStatus that a client can read. A higher one can end it.
func statusLevel(client types.Version) uint8 {
	switch {
	case client >= types.Dotted(7, 0, 30, 0):
		return 6
	case client >= types.Dotted(5, 0, 0, 0):
		return 5
	case client >= types.Dotted(4, 0, 0, 0):
		return 4
	case client >= types.Dotted(3, 0, 8, 9): // 3.0.8j
		return 3
	}
	return 1
}

// playerOf returns the player with a serial, if it is in sight.
func (c *session) playerOf(serial uint32) *session {
	for p := range c.players {
		if p.serial == serial && c.sees(p.at) {
			return p
		}
	}
	return nil
}

func (c *session) status(p *uo.GetPlayerStatus) {
	switch other := c.playerOf(p.Serial); {
	case p.RequestType == uo.StatusRequestSkills:
		list := uo.SkillList{ListType: uo.SkillListTypeAllWithCaps}
		for id := range uint16(skillCount) {
			list.Skills = append(list.Skills, uo.SkillListSkill{SkillID: id + 1, Value: 300, Base: 300, Cap: 1000})
		}
		send(c, list)
	case p.RequestType != uo.StatusRequestStatus:
	case other != nil && other != c:
		send(c, uo.PlayerStatus{Serial: other.serial, Name: other.name, Hits: 100, MaxHits: 100}) // Level 0 is a health bar.
	default:
		send(c, uo.PlayerStatus{
			Serial: c.serial, Name: c.name, Level: statusLevel(c.conn.Client()), Race: uo.RaceHuman,
			Strength: 50, Hits: 50, MaxHits: 50,
			Dexterity: 20, Stamina: 20, MaxStamina: 20,
			Intelligence: 10, Mana: 10, MaxMana: 10,
			MaxWeight: 215, StatCap: 225, MaxFollowers: 5,
		})
	}
}
