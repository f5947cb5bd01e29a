// Package wow describes a part of the two protocols of World of Warcraft 1.12. The layouts are in
// login.xml and world.xml, and the packages login and world are generated from them. A builder
// holds one protocol, so each file needs a builder of its own.
//
// The folder tool holds the packetstruct command with the codec for packed GUIDs added.
package wow

import (
	"embed"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

//go:generate go run ../../cmd/packetstruct gen -d login.xml --package login -o login/packets.go
//go:generate go run ../../cmd/packetstruct gen -d world.xml --package world -o world/packets.go

// Build is the client's version.
const Build = 5875

//go:embed login.xml world.xml
var definitions embed.FS

// WithPackedGUID registers the codec that world.xml needs.
func WithPackedGUID() builder.Option { return builder.WithIntegerCodec("packed_guid", PackedGUID{}) }

// Load returns a builder that holds the protocol of one connection, which is "login" or "world".
func Load(connection string) (*builder.StructBuilder, error) {
	sb := builder.NewStructBuilder(WithPackedGUID())
	return sb, sb.Load(builder.FS(definitions, connection+".xml"))
}
