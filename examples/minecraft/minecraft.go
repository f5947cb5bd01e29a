// Package minecraft describes a part of the protocol of Minecraft Java Edition 1.16.5. The layouts
// are in protocol.xml, and packets.go is generated from it. The rest is what XML cannot say:
// a codec for NBT, and filters for compression.
//
// The folder tool holds the packetstruct command with those added, and server a small server.
package minecraft

import (
	"embed"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

//go:generate go run ../../cmd/packetstruct gen -d protocol.xml -o packets.go

// Version is the number of the protocol.
const Version = 754

//go:embed protocol.xml
var definitions embed.FS

// WithNBT registers the codec that protocol.xml needs.
func WithNBT() builder.Option { return builder.WithBytesCodec("nbt", NBT{}) }

// Load returns a builder that holds the protocol.
func Load() (*builder.StructBuilder, error) {
	sb := builder.NewStructBuilder(WithNBT())
	return sb, sb.Load(builder.FS(definitions, "protocol.xml"))
}
