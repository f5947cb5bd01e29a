package main

import (
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const accountID = 7

// login answers the first packet of a connection. A real server would check the password.
func (c *connection) login(first []byte) error {
	version, request, err := c.config.ProbeVersion(wire.LoginRequest, first)
	if err != nil {
		return err
	}
	c.version = version
	c.sender, err = c.config.NewSender(version)
	if err != nil {
		return err
	}
	name, _ := request.GetStringByName("username")

	structs, err := c.structs("LS_LoginReplyMsg", "CharSelectProfile")
	if err != nil {
		return err
	}
	reply, character := structs[0], structs[1]
	_ = character.SetDataByName("name", name) // The first error of a setter comes back from the sender.
	_ = character.SetDataByName("level", 10)

	_ = reply.SetDataByName("account_id", accountID)
	if err := c.send(c.sender.AppendPacket(c.buf, reply)); err != nil {
		return err
	}
	account := wire.Account{ID: accountID, MaxCharacters: 12}
	return c.send(c.sender.AppendCharacterList(c.buf, account, []eq2.Packet{character}))
}

// skinColor reads the request for a new character. Every client sends its colours as three floats,
// but only the definitions up to 561 say so.
func (c *connection) skinColor(body []byte) (types.Color, error) {
	request, err := c.config.Builder.GetStruct("CreateCharacter", c.version)
	if err != nil {
		return types.Color{}, err
	}
	request.SetFloatColors(c.version > 561)
	if err := request.LoadPacketData(body); err != nil {
		return types.Color{}, err
	}
	if c.version > 561 {
		return request.GetColorByName("skin_color")
	}
	var rgb [3]uint8
	for i := range rgb {
		x, _ := request.GetFloat32ByName("skin_color", i)
		rgb[i] = uint8(255 * min(max(x, 0), 1))
	}
	return types.Color{Red: rgb[0], Green: rgb[1], Blue: rgb[2]}, nil
}
