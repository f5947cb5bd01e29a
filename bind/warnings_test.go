package bind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/packet"
)

// warns checks that a value has exactly one warning.
func (c codec[T]) warns(v T, field string, kind error) {
	c.t.Helper()
	warnings := c.Warnings(&v)
	require.Len(c.t, warnings, 1)
	assert.Equal(c.t, field, warnings[0].Field)
	assert.ErrorIs(c.t, warnings[0], kind)
}

func TestValueThatIsLeftOutGivesAWarning(t *testing.T) {
	const numberXML = leadXML + `<Data ElementName="v" Type="u8" Default="2" If="a"/>`
	number := of[tailed[uint32]](t, numberXML)
	number.warns(tailed[uint32]{V: 9}, "v", packet.ErrLeftOut)
	number.encodes(tailed[uint32]{V: 9}, "00")
	for _, quiet := range []*tailed[uint32]{{A: 1, V: 9}, {V: 2}, {}, nil} {
		assert.Empty(t, number.Warnings(quiet), "%v", quiet)
	}

	text := of[tailed[string]](t, leadXML+`<Data ElementName="v" Type="text" Prefix="u8" If="a"/>`)
	text.warns(tailed[string]{V: "x"}, "v", packet.ErrLeftOut)
	assert.Empty(t, text.Warnings(&tailed[string]{}))

	rows := of[one[[]tailed[uint8]]](t, `<Data ElementName="v" Type="array" Until="end">`+numberXML+`</Data>`)
	rows.warns(one[[]tailed[uint8]]{V: []tailed[uint8]{{1, 7}, {0, 8}}}, "v[1].v", packet.ErrLeftOut)
}

func TestRowsAboveMaxArraySizeGiveAWarning(t *testing.T) {
	for _, count := range []string{"ArraySizeVariable", "ArraySize"} {
		t.Run(count, func(t *testing.T) {
			c := of[one[[]row]](t, leadXML+`<Data ElementName="v" Type="array" `+count+`="a" MaxArraySize="2">`+rowXML+`</Data>`)
			assert.Empty(t, c.Warnings(&one[[]row]{V: make([]row, 2)}))

			five := one[[]row]{V: make([]row, 5)}
			c.warns(five, "v", packet.ErrLimit)
			c.encodes(five, "05 0000000000")
			c.rejects("05 0000000000", "v", 1, packet.ErrLimit)
		})
	}
}
