package random_test

import (
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// codec stands for a bind.Codec, which cannot take a type that is made at run time.
// This is the only file of the package that uses more than the public API.
type codec struct {
	encode func(v reflect.Value) ([]byte, error)
	decode func(data []byte, v reflect.Value) (int, error)
}

// writeStepwise encodes a copy of an instance with the fast paths off.
func writeStepwise(p *packet.PacketStruct) ([]byte, error) {
	p = p.Clone()
	private.Of(p).Extras().Stepwise = true
	return p.Serialize()
}

// wasCutShort reports whether the packet that was last read ended before a tolerant field of its root.
func wasCutShort(p *packet.PacketStruct) bool {
	in := private.Of(p)
	return slices.ContainsFunc(in.Layout().Root.Fields, func(f *layout.Field) bool { return in.WasMissing(f, nil) })
}

// measure finds the length of a packet whose bytes arrive one by one. It gives false if only
// the end of the input can tell.
func measure(p *packet.PacketStruct, data []byte) (interp.Decoded, bool) {
	t := private.Of(p).Template()
	if t.Decoder().RowSize(t.Layout.Root).NeedsEnd {
		return interp.Decoded{}, false
	}
	var m interp.Measurer
	m.Start(t.Decoder())
	for n := 0; ; n++ {
		if result := m.Measure(data[:n:n]); result.Err != nil || result.Consumed <= n || n == len(data) {
			return result, true
		}
	}
}

func newCodec(sb *builder.StructBuilder, t reflect.Type, stepwise bool) (codec, error) {
	variant, err := private.Of(sb).Current().Find(random.Name, 1)
	if err != nil {
		return codec{}, err
	}
	bound, _, err := gobind.New(t, variant, gobind.Options{Stepwise: stepwise})
	return codec{
		encode: func(v reflect.Value) ([]byte, error) {
			// The fast paths run only where there is room, so it should end within some packets.
			return bound.Append(make([]byte, 0, 24), v.Addr().UnsafePointer())
		},
		decode: func(data []byte, v reflect.Value) (int, error) {
			return bound.Decode(data, v.Addr().UnsafePointer(), false)
		},
	}, err
}
