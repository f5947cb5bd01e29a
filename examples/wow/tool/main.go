// Tool is the packetstruct command with the codec for packed GUIDs.
//
//	go run ./examples/wow/tool decode -d examples/wow/world.xml --direction to_client 0600ec01efbeadde
package main

import (
	"git.sharkk.net/eq2go/packetstruct/command"
	"git.sharkk.net/eq2go/packetstruct/examples/wow"
)

var withCodec = command.WithBuilderOptions(wow.WithPackedGUID())

func main() { command.Main(withCodec) }
