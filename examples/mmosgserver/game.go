package main

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
	"git.sharkk.net/eq2go/packetstruct/mmosg"
	"git.sharkk.net/eq2go/packetstruct/serve"
)

const (
	worldSize      = 3000
	objectSize     = 50
	systemPriority = 6
	block, castle  = 'B', 'c'

	// The game is always in its strategy phase, whose clock starts again when it runs out.
	ticksPerSecond, strategyTicks, strategyMode = 30, 1800, 1

	// A newcomer is sent all banners and objects at once, so they must fit its outbox.
	maxBanners    = outbox.Size / 2
	maxObjects    = outbox.Size / 4
	maxBannerText = 256
	maxOwned      = 32
)

type game struct {
	mu      sync.Mutex
	clients map[*client]bool // those that have connected
	// banners holds each banner's text by its number. Clients keep a banner for as long as they
	// are connected, so none is dropped or reused before the last of them has left.
	banners []string
	objects []mmosg.New
	lastID  uint32
}

type client struct {
	*game
	conn     *serve.Conn
	banner   uint32
	isPlayer bool
	owned    int
}

func (g *game) reset() {
	g.clients, g.banners, g.lastID = map[*client]bool{}, []string{mmosg.SystemBanner: "None"}, 1
	g.objects = []mmosg.New{{ObjectID: 1, ObjectType: block, X: 100, Y: 100, Width: 40, Height: 20, Banner: mmosg.SystemBanner}}
}

// keepTime sends the ticks until ctx ends. Without them, the browser client shows "WAITING".
func (g *game) keepTime(ctx context.Context) {
	ticker := time.NewTicker(time.Second / ticksPerSecond)
	defer ticker.Stop()
	for passed := uint32(0); ; passed++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		g.mu.Lock()
		broadcast(g, mmosg.Tick{Counter: strategyTicks - passed%strategyTicks, Mode: strategyMode})
		g.mu.Unlock()
	}
}

// connect admits everybody. A real server checks the password here.
func (c *client) connect(m *mmosg.Connect) error {
	if c.isPlayer {
		return errors.New("a second Connect")
	} else if len(c.banners) == maxBanners {
		return errors.New("no banner is left")
	}
	for slices.Contains(c.banners, m.BannerText) {
		m.BannerText += ".copy"
	}
	if len(m.BannerText) > maxBannerText {
		return errors.New("the banner's text is too long")
	}
	c.banner, c.banners = uint32(len(c.banners)), append(c.banners, m.BannerText)
	c.clients[c] = true

	c.isPlayer = m.Mode != "spectator"
	if c.isPlayer {
		send(c, mmosg.Welcome{})
	} else {
		send(c, mmosg.YouAreSpectating{})
	}
	for _, object := range c.objects {
		send(c, object)
	}
	for banner, text := range c.banners {
		send(c, mmosg.BannerAdd{Banner: uint32(banner), BannerText: text})
	}
	send(c, mmosg.Metadata{WorldSize: worldSize, Banner: c.banner})
	broadcast(c.game, mmosg.BannerAdd{Banner: c.banner, BannerText: m.BannerText})
	return nil
}

func (c *client) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.clients[c] {
		return
	}
	delete(c.clients, c)
	if len(c.clients) == 0 {
		c.reset()
		return
	}
	c.objects = slices.DeleteFunc(c.objects, func(object mmosg.New) bool {
		if object.Banner == c.banner {
			broadcast(c.game, mmosg.Delete{ObjectID: object.ObjectID})
		}
		return object.Banner == c.banner
	})
	broadcast(c.game, mmosg.ChatToClient{Message: c.banners[c.banner] + " has left", SenderBanner: mmosg.SystemBanner, Priority: systemPriority})
}

// inWorld reports whether a position lies in the world. It is false for NaN.
func inWorld(x, y float32) bool { return x >= 0 && x <= worldSize && y >= 0 && y <= worldSize }

func (c *client) place(m *mmosg.Place) error {
	if !inWorld(m.X, m.Y) || c.owned == maxOwned || len(c.objects) == maxObjects {
		return nil
	}
	c.owned++
	c.lastID++
	object := mmosg.New{
		ObjectID: c.lastID, Editable: m.ObjectType != castle,
		X: m.X, Y: m.Y, Width: objectSize, Height: objectSize, Angle: 0, ObjectType: m.ObjectType, Banner: c.banner,
	}
	c.objects = append(c.objects, object)
	send(c, mmosg.Add{ObjectID: object.ObjectID})
	broadcast(c.game, object)
	return nil
}

func (c *client) move(m *mmosg.Move) error {
	i := slices.IndexFunc(c.objects, func(o mmosg.New) bool { return o.ObjectID == m.ObjectID && o.Banner == c.banner && o.Editable })
	angle := math.Mod(float64(m.Angle), 2*math.Pi)
	if i < 0 || !inWorld(m.X, m.Y) || math.IsNaN(angle) {
		return nil
	}
	o := &c.objects[i]
	o.X, o.Y, o.Angle = m.X, m.Y, float32(angle)
	broadcast(c.game, mmosg.MoveObjectFull{ObjectID: o.ObjectID, X: o.X, Y: o.Y, Angle: o.Angle, Width: o.Width, Height: o.Height})
	return nil
}

// chat sends a message to every client, because this server has no teams.
func (c *client) chat(m *mmosg.ChatToServer) error {
	if c.conn.LeftOver() > 0 {
		return nil // The browser client has miscounted the text, and only its start has been read.
	}
	broadcast(c.game, mmosg.ChatToClient{Message: m.Message, SenderBanner: c.banner})
	return nil
}
