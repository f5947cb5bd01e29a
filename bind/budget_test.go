package bind_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/heap"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestInflatedBytesDoNotRaiseTheBudgetOfAStruct(t *testing.T) {
	type slot struct {
		Stats [31]uint32 `packet:"stats"`
	}
	inZlib := func(xml string) string { return version("1", `<Data Type="zlib" Prefix="u32">`+xml+`</Data>`) }
	page := append([]byte{0xFF, 0xFF}, make([]byte, 0xFFFF)...)
	data, err := bound[one[[]byte]](t, load(t, inZlib(`<Data ElementName="v" Type="bytes"/>`)), 1).Append(nil, &one[[]byte]{bytes.Repeat(page, 4)})
	require.NoError(t, err)

	slots := array("v", `ArraySize="n"`, `<Data ElementName="used" Type="u8"/><Data ElementName="stats" Type="u32" Size="31" If="used"/>`)
	sb := load(t, inZlib(array("v", `Until="end"`, `<Data ElementName="n" Type="u16"/>`+slots)), builder.WithLimits(types.Limits{RowMemory: 1 << 20}))
	c := bound[one[[]one[[]slot]]](t, sb, 1)
	allocated := heap.Allocated(func() {
		_, err := c.Decode(data, new(one[[]one[[]slot]]))
		assert.ErrorIs(t, err, packet.ErrLimit)
	})
	assert.Less(t, allocated, int64(8<<20))
}

func TestTheGreatestLimitIsNoLimitForAStruct(t *testing.T) {
	for _, limits := range []types.Limits{{Rows: math.MaxInt}, {EmptyRows: math.MaxInt}, {Encoded: math.MaxInt}, {RowMemory: math.MaxInt}} {
		c := bound[one[[]row]](t, load(t, version("1", countXML+array("v", `ArraySize="n"`, rowXML)), builder.WithLimits(limits)), 1)
		v := one[[]row]{[]row{{7}}}
		data, err := c.Append([]byte{9}, &v)
		require.NoError(t, err)
		assert.Equal(t, []byte{9, 1, 7}, data)
		c.decodes("01 07", v)
	}
}
