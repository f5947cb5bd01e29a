package main

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

// The help gump has a text box, and a button that sends it. Its layout refers to the lines by number.
const (
	helpGump, sendButton, questionBox = 1, 1, 7
	helpLayout                        = "{ page 0 }{ resizepic 0 0 9200 320 130 }{ text 20 15 0 0 }" +
		"{ textentry 20 45 280 20 0 7 1 }{ button 20 85 4005 4007 1 0 1 }"
)

func (c *session) openHelp(*uo.HelpRequest) {
	c.helpIsOpen = true
	const prompt = "What would you like to ask the staff?"
	if c.conn.Client() < types.Dotted(5, 0, 0, 0) {
		lines := []uo.GenericGumpLine{{Text: prompt}, {}}
		send(c, uo.GenericGump{Serial: c.serial, GumpID: helpGump, X: 50, Y: 50, Layout: helpLayout, Lines: lines})
		return
	}
	lines := []uo.CompressedGumpLine{{Text: prompt}, {}}
	send(c, uo.CompressedGump{Serial: c.serial, GumpID: helpGump, X: 50, Y: 50, Layout: helpLayout, Lines: lines})
}

// answerHelp takes one answer for each time that the gump was opened, because a client can forge any.
func (c *session) answerHelp(p *uo.GumpResponse) {
	if !c.helpIsOpen || p.GumpID != helpGump || p.Serial != c.serial {
		return
	}
	c.helpIsOpen = false
	i := slices.IndexFunc(p.Entries, func(entry uo.GumpResponseEntry) bool { return entry.EntryID == questionBox })
	if p.ButtonID == sendButton && i >= 0 {
		c.tell("Nobody is here to answer: " + clip(p.Entries[i].Text, maxSpeech))
	}
}
