package login_test

import (
	"encoding/hex"
	"log"
	"os"

	"git.sharkk.net/eq2go/packetstruct/examples/wow"
	"git.sharkk.net/eq2go/packetstruct/examples/wow/login"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// A refusal ends after its result.
func Example() {
	sb, err := wow.Load("login")
	if err != nil {
		log.Fatal(err)
	}
	conn := serve.NewMux[any](sb, types.ToServer).NewConn(nil, hex.NewEncoder(os.Stdout), wow.Build, nil)
	if err := serve.Send(conn, login.LogonChallengeReply{Result: login.LogonResultUnknownAccount}); err != nil {
		log.Fatal(err)
	}
	// Output: 000004
}
