package wow_test

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/examples/wow"
)

func ExamplePackedGUID() {
	wire, err := wow.PackedGUID{}.Append(nil, 0xF1000000001C6F)
	fmt.Printf("% x %v\n", wire, err)
	// Output: 43 6f 1c f1 <nil>
}
