package mmosg

// SystemBanner owns all that no player owns, and chat from it is a message of the system. Its
// text differs from server to server, so test for the number.
const SystemBanner = 0

// Banners is a client's table of the banners that a server has announced. No message removes a
// banner, so keep one table for the whole connection. The zero value is empty and ready for
// use. It must not be used by two goroutines at once.
type Banners struct {
	texts map[uint32]string
	teams map[uint32]uint32
}

// Add records a banner. A server may announce one more than once.
func (b *Banners) Add(m BannerAdd) {
	if b.texts == nil {
		b.texts = map[uint32]string{}
	}
	b.texts[m.Banner] = m.BannerText
}

// AddToTeam records that a player's banner belongs to a team.
func (b *Banners) AddToTeam(m BannerAddToTeam) {
	if b.teams == nil {
		b.teams = map[uint32]uint32{}
	}
	b.teams[m.Banner] = m.TeamBanner
}

// Text returns the text of a banner, if that has been announced. The objects of a game arrive
// before their banners do, so look the text up when it is shown.
func (b *Banners) Text(banner uint32) (text string, ok bool) {
	text, ok = b.texts[banner]
	return text, ok
}

// Team returns the banner of the team that a banner belongs to, if it has one.
func (b *Banners) Team(banner uint32) (team uint32, ok bool) {
	team, ok = b.teams[banner]
	return team, ok
}
