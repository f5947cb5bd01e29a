// Tool is the packetstruct command with the NBT codec. It also follows a Minecraft connection
// through its states and its compression.
//
//	go run ./examples/minecraft/tool decode -d examples/minecraft/protocol.xml session.pcap
package main

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/command"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var options = []command.Option{command.WithBuilderOptions(minecraft.WithNBT()), command.WithHook(follow)}

func main() { command.Main(options...) }

// follow acts on the packets that change how the later ones of a connection are read.
func follow(c *command.Connection) command.Hook {
	isCompressed := false
	return func(_ types.Direction, p *packet.PacketStruct) error {
		switch p.Name() {
		case "Handshake":
			switch next, _ := p.GetInt32ByName("next_state"); next {
			case minecraft.NextStateStatus:
				return c.SetState("status")
			case minecraft.NextStateLogin:
				return c.SetState("login")
			default:
				return fmt.Errorf("the Handshake asks for the unknown state %d", next)
			}
		case "SetCompression":
			threshold, _ := p.GetInt32ByName("threshold")
			if threshold >= 0 && !isCompressed {
				isCompressed = true
				c.AddFilter(types.Both, minecraft.Decompress(minecraft.MaxLength))
			}
		case "EncryptionResponse":
			return errors.New("all that follows an EncryptionResponse is encrypted")
		case "LoginSuccess":
			return c.SetState("play")
		}
		return nil
	}
}
