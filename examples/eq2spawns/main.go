// Eq2spawns runs the hot path of an EverQuest II server. It sends spawn updates to two
// clients of different versions as packed XOR deltas in command envelopes, and takes
// them apart again as the clients would.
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
	"git.sharkk.net/eq2go/packetstruct/types"
)

//go:embed world.xml opcodes.sql
var files embed.FS

// world holds the definitions and opcodes that the server and the clients share.
type world struct {
	sb      *builder.StructBuilder
	opcodes *eq2.OpcodeTable
}

type spawn struct {
	index   uint16
	x, y    float32
	heading int16
	health  uint8
}

func loadWorld() (w world, err error) {
	w.sb = builder.NewStructBuilder()
	err = w.sb.ProcessFS(files, "world.xml")
	if err == nil {
		w.opcodes, err = eq2.LoadOpcodeTableFS(files, "opcodes.sql")
	}
	return w, err
}

func main() {
	w, err := loadWorld()
	if err == nil {
		err = errors.Join(play(w, 373), play(w, 1193))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func play(w world, client types.Version) error {
	fmt.Println("client", client)
	s, err := newSender(w, client)
	if err != nil {
		return err
	}
	r := &receiver{world: w, client: client, deltas: map[uint16]*eq2.Delta{}}
	deliver := func(opcode uint16, payload []byte, err error) error {
		if err != nil {
			return err
		}
		seen, err := r.receive(opcode, payload)
		fmt.Printf("  %2d bytes: %s\n", len(payload), seen)
		return err
	}

	for _, update := range []spawn{
		{index: 1, x: 10.5, y: 20.25, heading: 90, health: 100},
		{index: 300, x: -3, y: 7, heading: -45, health: 60},
		{index: 1, x: 11, y: 20.25, heading: 90, health: 100},
		{index: 1, x: 11, y: 20.25, heading: 90, health: 93},
	} {
		if err := deliver(s.spawnUpdate(update)); err != nil {
			return err
		}
	}
	err = deliver(s.loot(25, 7001, "rusty sword"))
	if errors.Is(err, eq2.ErrNoOpcode) {
		fmt.Println("  not sent:", err)
		return nil
	}
	return err
}
