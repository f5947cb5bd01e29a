package types_test

import (
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/types"
)

func ExampleParseVersion() {
	client, err := types.ParseVersion("7.0.15.1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(client, client >= types.Dotted(7, 0, 9, 0))
	// Output: 7.0.15.1 true
}
