package main

import (
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// newCharacter is the body of a CreateCharacter: the floats 1, 0 and 1.
var newCharacter = []byte{0, 0, 0x80, 0x3f, 0, 0, 0, 0, 0, 0, 0x80, 0x3f}

// client is the other end. It prints what it is sent.
type client struct{ *wire.Receiver }

// newClient also returns the body of the client's login request.
func newClient(config wire.Config, version types.Version) (client, []byte, error) {
	receiver, err := config.NewReceiver(version)
	if err != nil {
		return client{}, nil, err
	}
	request, err := config.Builder.GetStruct(wire.LoginRequest, version)
	if err != nil {
		return client{}, nil, err
	}
	_ = request.SetDataByName("username", "Ada")
	_ = request.SetDataByName("version", version)
	body, err := request.Serialize()
	return client{receiver}, body, err
}

func (c client) receive(opcode uint16, payload []byte) error {
	got, err := c.Receive(types.ToClient, opcode, payload)
	if err != nil {
		return err
	}
	var seen []string
	for _, part := range got.Parts {
		if part.Struct == "" {
			seen = append(seen, got.Names[0])
			continue
		}
		values, err := c.Load(part)
		if err != nil {
			return err
		}
		if got.Kind == wire.GhostUpdate {
			seen = append(seen, fmt.Sprint("spawn ", part.SpawnIndex))
		}
		for _, name := range []string{"index", "spawn_index", "name", "pos_x", "pos_z", "pos_x_velocity", "level"} {
			if h, err := values.Handle(name); err == nil && values.Has(name) {
				text, _ := values.GetJSON(h)
				seen = append(seen, name+"="+string(text))
			}
		}
	}
	fmt.Printf("  %2d bytes, %v: %s\n", len(payload), got.Kind, strings.Join(seen, " "))
	return nil
}
