package world_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/examples/wow"
	"git.sharkk.net/eq2go/packetstruct/examples/wow/world"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func Example() {
	sb, err := wow.Load("world")
	mux := serve.NewMux[any](sb, types.ToServer)
	err = errors.Join(err, serve.Handle(mux, func(_ any, p *world.CastSpell) error {
		fmt.Printf("spell %d at %#x\n", p.Spell, p.Unit)
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	socket := hex.NewDecoder(strings.NewReader("000e2e010000850000000200436f1cf1"))
	fmt.Println(mux.NewConn(socket, io.Discard, wow.Build, nil).Serve())
	// Output:
	// spell 133 at 0xf1000000001c6f
	// <nil>
}
