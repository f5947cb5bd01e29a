package serve_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file runs the game of docs/new-protocol.md.

const harborXML = `<Protocol Name="harbor" ByteOrder="big" States="login, play">
  <Header><Length Type="u16" Exact="true"/><Opcode Type="u8"/></Header>
  <Struct Name="Hello" Opcode="1" Direction="to_server" State="login">
    <Data ElementName="version" Type="u16"/>
    <Data ElementName="name" Type="text" Prefix="u8"/>
  </Struct>
  <Struct Name="Welcome" Opcode="1" Direction="to_client" State="login"><Data ElementName="player" Type="u32"/></Struct>
  <Struct Name="Sail" Opcode="1" Direction="to_server" State="play">
    <Data ElementName="ports" Type="array" Prefix="u8"><Data Type="varint"/></Data>
  </Struct>
</Protocol>`

type (
	Hello struct {
		Version uint16 `packet:"version"`
		Name    string `packet:"name"`
	}
	Welcome struct {
		Player uint32 `packet:"player"`
	}
	Sail struct {
		Ports []int32 `packet:"ports"`
	}
)

func (Hello) StructName() string   { return "Hello" }
func (Welcome) StructName() string { return "Welcome" }
func (Sail) StructName() string    { return "Sail" }

type player struct {
	conn *serve.Conn
	name string
}

func (p *player) hello(h *Hello) error {
	p.name = h.Name
	if err := serve.Send(p.conn, Welcome{Player: 12345}); err != nil {
		return err
	}
	return p.conn.SetState("play")
}

func (p *player) sail(s *Sail) error {
	fmt.Println(p.name, "sails to", s.Ports)
	return nil
}

func Example_states() {
	definitions := builder.Reader("harbor.xml", strings.NewReader(harborXML))
	socket := printer{strings.NewReader("\x00\x07\x01\x00\x02\x03Ada" + "\x00\x05\x01\x02\xac\x02\x05")}

	sb := builder.NewStructBuilder()
	mux := serve.NewMux[*player](sb, types.ToServer)
	err := errors.Join(
		sb.Load(definitions),
		serve.Handle(mux, (*player).hello),
		serve.Handle(mux, (*player).sail),
	)
	if err != nil {
		log.Fatal(err)
	}

	p := new(player)
	p.conn = mux.NewConn(socket, socket, 0, p)
	if err := p.conn.Serve(); err != nil {
		log.Print(err)
	}
	// Output:
	// sent 00 05 01 00 00 30 39
	// Ada sails to [300 5]
}
