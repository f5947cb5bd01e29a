// Package codecs finds the codec of any generated packet type, for the example servers.
package codecs

import (
	"sync"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Message is a generated packet type.
type Message interface{ StructName() string }

// Cache holds one bind.Codecs for each type that has been used.
type Cache struct {
	Builder *builder.StructBuilder
	byName  sync.Map
}

func codec[T Message](c *Cache, client types.Version) (*bind.Codec[T], error) {
	var zero T
	found, ok := c.byName.Load(zero.StructName())
	if !ok {
		found, _ = c.byName.LoadOrStore(zero.StructName(), bind.NewCodecs[T](c.Builder, zero.StructName()))
	}
	return found.(*bind.Codecs[T]).For(client)
}

// Encode returns the frame of a message.
func Encode[T Message](c *Cache, client types.Version, message T) ([]byte, error) {
	codec, err := codec[T](c, client)
	if err != nil {
		return nil, err
	}
	return codec.Append(nil, &message)
}

// Decode returns the message in a frame.
func Decode[T Message](c *Cache, client types.Version, frame []byte) (message T, err error) {
	codec, err := codec[T](c, client)
	if err == nil {
		_, err = codec.Decode(frame, &message)
	}
	return message, err
}
