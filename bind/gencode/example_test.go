package gencode_test

import (
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

// A program binds a generated type as it does any other, and the codec finds the code.
func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol("uo")); err != nil {
		log.Fatal(err)
	}
	codec, err := bind.New[uo.PingMessage](sb, "PingMessage", types.Latest)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(codec.RunsGeneratedCode())
	// Output: true true
}
