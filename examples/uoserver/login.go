package main

import (
	"encoding/binary"
	"errors"
	"io"
	"net"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

const (
	characterSlots = 5
	// The features of a client with the expansions up to Age of Shadows.
	features      = 0x801F
	characterMenu = 0x28
)

func (c *session) bareSeed(p *uo.BareSeed) error {
	if p.Seed == 0 {
		return errors.New("the seed is zero")
	}
	return nil
}

func (c *session) loginSeed(p *uo.LoginSeed) error {
	c.conn.SetClient(types.Dotted(p.Major, p.Minor, p.Revision, p.Patch))
	return nil
}

func (c *session) clientVersion(p *uo.ClientVersion) error {
	client, err := types.ParseVersion(p.Version)
	if err == nil {
		c.conn.SetClient(client)
	}
	return c.conn.Reject(err)
}

// endpoint returns the address at which the client has reached this server.
func (c *session) endpoint() (address uint32, port uint16) {
	local := c.socket.LocalAddr().(*net.TCPAddr)
	return binary.BigEndian.Uint32(local.IP.To4()), uint16(local.Port)
}

// accountLogin lets everybody in. A real server checks the password here.
func (c *session) accountLogin(*uo.AccountLogin) error {
	c.stage = choosingServer
	address, _ := c.endpoint()
	return serve.Compose(c.conn, func(list *uo.ServerList) {
		list.Servers = []uo.ServerListServer{{Name: "packetstruct", Address: address}}
	})
}

func (c *session) serverSelect(*uo.ServerSelect) error {
	id, err := c.issueTicket(c.conn.Client())
	if err != nil {
		return err
	}
	address, port := c.endpoint()
	if err := serve.Send(c.conn, uo.ServerRedirect{Address: address, Port: port, AuthID: id}); err != nil {
		return err
	}
	return io.EOF // The login connection is done.
}

func (c *session) gameLogin(p *uo.GameLogin) error {
	client, ok := c.redeemTicket(p.AuthID)
	if !ok {
		return errors.New("the auth id is unknown or used")
	}
	c.stage = choosingCharacter
	c.conn.SetClient(client)
	if err := c.conn.WithWriter((*frame.Writer).StartHuffman); err != nil {
		return err
	}
	if err := serve.Send(c.conn, uo.SupportFeatures{Flags: features}); err != nil {
		return err
	}
	return serve.Compose(c.conn, func(list *uo.CharacterList) {
		list.Characters = make([]uo.CharacterListCharacter, characterSlots)
		list.Characters[0].Name = p.Account
		list.Cities = []uo.CharacterListCity{{Name: "Britain", Building: "The town square", X: startX, Y: startY}}
		list.Flags = characterMenu
	})
}
