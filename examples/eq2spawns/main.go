// Eq2spawns plays an EverQuest II server and two clients of different versions. Each client logs
// in and gets its character list, and then sees two spawns come, move and go. The payloads have
// the game's real format, around small definitions that have the emulator's struct names.
//
//	go run ./examples/eq2spawns
package main

import (
	"embed"
	"errors"
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

//go:embed world.xml opcodes.sql
var files embed.FS

func loadConfig() (config wire.Config, err error) {
	config.Builder = builder.NewStructBuilder()
	err = config.Builder.ProcessFS(files, "world.xml")
	if err == nil {
		config.Opcodes, err = eq2.LoadOpcodeTableFS(files, "opcodes.sql")
	}
	return config, err
}

// connection is what the server keeps for one client.
type connection struct {
	config  wire.Config
	version types.Version
	sender  *wire.Sender
	// write stands for the transport. It must not keep the payload.
	write func(opcode uint16, payload []byte) error
	buf   []byte
}

// send takes the results of a call of the sender, and keeps the buffer for the next.
func (c *connection) send(opcode uint16, payload []byte, err error) error {
	if err != nil {
		return err
	}
	c.buf = payload[:0]
	return c.write(opcode, payload)
}

// structs returns a new instance of each struct, for the client.
func (c *connection) structs(names ...string) (all []*packet.PacketStruct, err error) {
	for _, name := range names {
		ps, err := c.config.Builder.GetStruct(name, c.version)
		if err != nil {
			return nil, err
		}
		all = append(all, ps)
	}
	return all, nil
}

func main() {
	config, err := loadConfig()
	if err == nil {
		err = errors.Join(play(config, 373), play(config, 1193))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func play(config wire.Config, version types.Version) error {
	fmt.Println("client", version)
	player, request, err := newClient(config, version)
	if err != nil {
		return err
	}
	c := &connection{config: config, write: player.receive}
	if err := c.login(request); err != nil {
		return err
	}
	skin, err := c.skinColor(newCharacter)
	if err != nil {
		return err
	}
	fmt.Printf("  a new character has the skin %v\n", skin)

	wolf, crab := &spawn{name: "a wolf", level: 12, x: 10.5, z: 20}, &spawn{name: "a crab", level: 3, x: -3, z: 7}
	zone := &view{connection: c}
	if err := errors.Join(zone.add(2, wolf), zone.add(300, crab)); err != nil {
		return err
	}
	for _, step := range []func(){
		func() { wolf.x, wolf.speed = 11, 1.5 },
		func() {}, // Nothing changes, so nothing is sent.
		func() { wolf.level, crab.z = 13, 8 },
	} {
		step()
		if err := zone.tick(1000); err != nil {
			return err
		}
	}
	return zone.remove(300)
}
