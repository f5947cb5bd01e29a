package main

import (
	"crypto/subtle"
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
	features       = uo.FeatureSecondAge | uo.FeatureRenaissance | uo.FeatureThirdDawn | uo.FeatureBlackthornsRevenge |
		uo.FeatureAgeOfShadows | uo.FeatureLiveAccount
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
	if err != nil {
		return c.conn.Reject(err)
	}
	c.mu.Lock() // Other sessions ask for the version when they show this player something.
	defer c.mu.Unlock()
	c.conn.SetClient(client)
	return nil
}

// endpoint returns the address at which the client has reached this server.
func (c *session) endpoint() (address uint32, port uint16) {
	local := c.socket.LocalAddr().(*net.TCPAddr)
	return binary.BigEndian.Uint32(local.IP.To4()), uint16(local.Port)
}

// accountLogin checks the one password of the shard. A real server looks the account up here.
func (c *session) accountLogin(p *uo.AccountLogin) error {
	if c.password != "" && subtle.ConstantTimeCompare([]byte(p.Password), []byte(c.password)) != 1 {
		send(c, uo.LoginRejected{Reason: uo.LoginRejectionWrongPassword})
		return errors.New("the password is wrong")
	}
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
		list.Flags = uo.ShardFlagsContextMenus | uo.ShardFlagsAgeOfShadows
	})
}
