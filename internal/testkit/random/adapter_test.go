package random_test

import (
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
)

// codec stands for a bind.Codec, which cannot take a type that is made at run time.
// This is the only file of the package that uses more than the public API.
type codec struct {
	encode func(v reflect.Value) ([]byte, error)
	decode func(data []byte, v reflect.Value) (int, error)
}

func newCodec(sb *builder.StructBuilder, t reflect.Type) (codec, error) {
	variant, err := private.Of(sb).Current().Find(random.Name, 1)
	if err != nil {
		return codec{}, err
	}
	bound, _, err := gobind.New(t, variant, gobind.Options{})
	return codec{
		encode: func(v reflect.Value) ([]byte, error) { return bound.Append(nil, v.Addr().UnsafePointer()) },
		decode: func(data []byte, v reflect.Value) (int, error) {
			return bound.Decode(data, v.Addr().UnsafePointer(), false)
		},
	}, err
}
