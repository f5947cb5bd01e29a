package uo_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen/gentest"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol("uo-full")); err != nil {
		log.Fatal(err)
	}
	open := uo.NewDrawContainer()
	open.Serial, open.GumpID = 0x40000001, 0x3C

	codecs := bind.NewCodecs[uo.DrawContainer](sb, open.StructName())
	for _, client := range []types.Version{types.Dotted(5, 0, 9, 1), types.Dotted(7, 0, 15, 1)} {
		codec, err := codecs.For(client)
		if err != nil {
			log.Fatal(err)
		}
		frame, err := codec.Append(nil, &open)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("% x %v\n", frame, frame[0] == uo.OpDrawContainer)
	}
	// Output:
	// 24 40 00 00 01 00 3c true
	// 24 40 00 00 01 00 3c 00 7d true
}

func TestGeneratedFileIsCurrent(t *testing.T) { gentest.IsCurrent(t, "uo-full") }

func TestAFieldOfLaterClientsFollowsTheOverlay(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("moongate")))
	codec, err := bind.New[uo.DropItem](sb, "DropItem", types.Latest)
	require.NoError(t, err)
	frame, err := codec.Append(nil, &uo.DropItem{GridIndex: 9})
	require.NoError(t, err)
	assert.Equal(t, append([]byte{uo.OpDropItem}, make([]byte, 13)...), frame)
}
