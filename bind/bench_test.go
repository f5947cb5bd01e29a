package bind_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
)

// BenchmarkExclusion compares a codec that excludes a field with one whose definition lacks it.
func BenchmarkExclusion(b *testing.B) {
	type row struct {
		ID    uint32 `packet:"id"`
		Name  string `packet:"name"`
		Price uint64 `packet:"price"`
	}
	for _, c := range []struct {
		name, extra string
		options     []bind.Option
	}{
		{name: "without"},
		{"excluded", `<Data ElementName="item" Type="item"/>`, []bind.Option{bind.WithExcluded("item")}},
	} {
		sb := builder.NewStructBuilder()
		require.NoError(b, sb.Load(source(version("1", `<Data ElementName="n" Type="u8"/>`+array("v", `ArraySize="n"`,
			`<Data ElementName="id" Type="u32"/><Data ElementName="name" Type="EQ2_8Bit_String"/>`+c.extra+`<Data ElementName="price" Type="u64"/>`)))))
		codec, err := bind.New[one[[]row]](sb, "S", 1, c.options...)
		require.NoError(b, err)
		v := one[[]row]{make([]row, 100)}
		for i := range v.V {
			v.V[i] = row{uint32(i), "a rusty sword", 250}
		}
		data, err := codec.Append(nil, &v)
		require.NoError(b, err)
		b.Run(c.name+"/encode", func(b *testing.B) {
			for b.Loop() {
				_, err = codec.Append(data[:0], &v)
			}
			require.NoError(b, err)
		})
		b.Run(c.name+"/decode", func(b *testing.B) {
			for b.Loop() {
				_, err = codec.Decode(data, &v)
			}
			require.NoError(b, err)
		})
	}
}
