package main

import (
	"cmp"
	"crypto/md5"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"time"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
)

const (
	compressionThreshold = 256
	maxName              = 16
	maxChatBytes         = 256 * utf8.UTFMax
	// A player waits for a pause after each burst of lines, so that the others can keep up.
	chatBurst, chatPause = 64, 10 * time.Millisecond
)

// session is one connection. The state of the protocol decides which of its handlers can be called.
type session struct {
	*server
	socket  net.Conn
	conn    *serve.Conn
	version int32
	name    string // empty until the player has logged in
	uuid    []byte
	lines   int
}

func (c *session) renewDeadline() error { return c.socket.SetReadDeadline(time.Now().Add(c.patience)) }

// other takes the frames that have no handler. A player sends many, but before that there are none.
func (c *session) other(f *frame.Frame) error {
	if c.name == "" {
		return c.conn.Reject(fmt.Errorf("opcode 0x%02X comes before the login", f.Opcode))
	}
	return nil
}

func (c *session) handshake(p *minecraft.Handshake) error {
	c.version = p.ProtocolVersion
	switch p.NextState {
	case minecraft.NextStateStatus:
		return c.conn.SetState("status")
	case minecraft.NextStateLogin:
		return c.conn.SetState("login")
	}
	return c.conn.Reject(fmt.Errorf("next_state is %d", p.NextState))
}

func (c *session) status(*minecraft.StatusRequest) error {
	const format = `{"version":{"name":"1.16.5","protocol":%d},"players":{"max":%d,"online":%d},"description":%s}`
	status := fmt.Sprintf(format, minecraft.Version, maxConnections, c.online(), component("A packetstruct example"))
	return serve.Send(c.conn, minecraft.StatusResponse{JSON: status})
}

func (c *session) ping(p *minecraft.StatusPing) error {
	return sendLast(c, minecraft.StatusPong{Payload: p.Payload})
}

func (c *session) login(p *minecraft.LoginStart) error {
	switch {
	case c.version != minecraft.Version:
		return sendLast(c, minecraft.LoginDisconnect{Reason: component("This server needs Minecraft 1.16.5.")})
	case p.Name == "" || utf8.RuneCountInString(p.Name) > maxName:
		return sendLast(c, minecraft.LoginDisconnect{Reason: component("A name has 1 to 16 characters.")})
	}
	c.name, c.uuid = p.Name, offlineUUID(p.Name)
	const world = "minecraft:overworld"
	emptyCompound := []byte{10, 0, 0, 0}
	// No broadcast can come between these packets, and none after them is missed.
	c.mu.Lock()
	defer c.mu.Unlock()
	c.players[c] = true
	// The calls are made in this order. Once a write has failed, so do all later ones.
	return cmp.Or(
		serve.Send(c.conn, minecraft.SetCompression{Threshold: compressionThreshold}),
		c.startCompression(),
		serve.Send(c.conn, minecraft.LoginSuccess{UUID: c.uuid, Name: c.name}),
		c.conn.SetState("play"),
		serve.Send(c.conn, minecraft.JoinGame{
			EntityID: c.lastEntity.Add(1), GameMode: minecraft.GameModeSpectator, PreviousGameMode: minecraft.GameModeNone,
			WorldNames: []string{world}, WorldName: world, DimensionCodec: emptyCompound, Dimension: emptyCompound,
			MaxPlayers: maxConnections, ViewDistance: 2,
		}),
		serve.Send(c.conn, minecraft.SpawnPosition{Location: minecraft.Position{Y: 64}}),
		serve.Send(c.conn, minecraft.PlayerTeleport{X: 0.5, Y: 64, Z: 0.5, TeleportID: 1}),
		c.renewDeadline(),
	)
}

func (c *session) startCompression() error {
	c.conn.Reader().AddFilter(minecraft.Decompress(maxFrame))
	return c.conn.WithWriter(func(w *frame.Writer) error {
		w.AddFilter(minecraft.Compress(compressionThreshold))
		return nil
	})
}

func (c *session) keepAliveReply(*minecraft.KeepAliveReply) error { return c.renewDeadline() }

func (c *session) chat(p *minecraft.ChatRequest) error {
	if len(p.Message) > maxChatBytes {
		return sendLast(c, minecraft.PlayDisconnect{Reason: component("That line is too long.")})
	}
	broadcast(c.server, minecraft.ChatMessage{Message: component("<" + c.name + "> " + p.Message), Sender: c.uuid})
	c.lines++
	if c.lines%chatBurst == 0 {
		time.Sleep(chatPause)
	}
	return nil
}

// sendLast sends a packet and ends the connection.
func sendLast[T serve.Message](c *session, message T) error {
	return cmp.Or(serve.Send(c.conn, message), io.EOF)
}

// component returns the chat component that shows some text as it is.
func component(text string) string {
	data, _ := json.Marshal(map[string]string{"text": text}) // Strings cannot fail.
	return string(data)
}

// offlineUUID returns the UUID of version 3 that every offline server gives a name.
func offlineUUID(name string) []byte {
	sum := md5.Sum([]byte("OfflinePlayer:" + name))
	sum[6] = sum[6]&0x0F | 0x30
	sum[8] = sum[8]&0x3F | 0x80
	return sum[:]
}
