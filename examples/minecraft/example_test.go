package minecraft_test

import (
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
)

func Example() {
	sb, err := minecraft.Load()
	if err != nil {
		log.Fatal(err)
	}
	codec, err := bind.New[minecraft.DestroyEntities](sb, "DestroyEntities", minecraft.Version)
	if err != nil {
		log.Fatal(err)
	}
	wire, err := codec.Append(nil, &minecraft.DestroyEntities{EntityIDs: []int32{7, 300}})
	fmt.Printf("% x %v\n", wire, err)
	// Output: 05 36 02 07 ac 02 <nil>
}
