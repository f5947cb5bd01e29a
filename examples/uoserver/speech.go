package main

import "git.sharkk.net/eq2go/packetstruct/uo"

const maxSpeech = 256

// clip returns the first characters of a text.
func clip(text string, length int) string {
	for i := range text {
		if length == 0 {
			return text[:i]
		}
		length--
	}
	return text
}

// speak passes a line on to every player, however far away.
func (c *session) speak(p *uo.UnicodeSpeech) {
	message := uo.UnicodeSpeechMessage{
		Serial: c.serial, Graphic: humanBody, Name: c.name, Text: clip(p.Text, maxSpeech),
		MessageType: p.MessageType &^ uo.MessageTypeKeywords, Hue: p.Hue, Font: p.Font, Language: p.Language,
	}
	send(c, message)
	for other := range c.others {
		send(other, message)
	}
}

func (c *session) speakASCII(p *uo.ASCIISpeechRequest) {
	c.speak(&uo.UnicodeSpeech{MessageType: p.MessageType, Hue: p.Hue, Font: p.Font, Text: p.Text})
}

// tell shows the player a message of the system.
func (c *session) tell(text string) {
	send(c, uo.UnicodeSpeechMessage{Serial: 0xFFFFFFFF, Graphic: 0xFFFF, MessageType: uo.MessageTypeSystem, Font: 3, Name: "System", Text: text})
}
