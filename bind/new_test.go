package bind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func TestNewReportsAllMismatchesAtOnce(t *testing.T) {
	type value struct {
		Narrow uint8 `packet:"id"`
		Typo   uint8 `packet:"levell"`
		Level  uint8 `packet:"level"`
		Twice  uint8 `packet:"level"`
		Option uint8 `packet:"other,since=3"`
		hidden uint8 `packet:"other"`
		Rows   []struct {
			V string `packet:"v"`
		} `packet:"rows"`
	}
	_ = value{}.hidden
	sb := load(t, version("1", `<Data ElementName="id" Type="u32"/><Data ElementName="level" Type="u8"/><Data ElementName="other" Type="u8"/>`+
		array("rows", `ArraySize="level"`, rowXML)))
	_, err := bind.New[value](sb, "S", 1, bind.WithExcluded("nothing", "rows[1].v"))

	want := []struct {
		field, says string
		kind        error
	}{
		{"id", "value.Narrow", packet.ErrType},
		{"levell", `"level"`, packet.ErrUnknownField},
		{"level", "value.Level is bound to the same field", packet.ErrType},
		{"other", "since=3", packet.ErrMalformed},
		{"other", "not exported", packet.ErrType},
		{"rows[].v", "value.Rows[].V", packet.ErrType},
		{"nothing", "unknown field", packet.ErrUnknownField},
		{"rows[1].v", "rows[].v", packet.ErrIndex},
	}
	var joined interface{ Unwrap() []error }
	require.ErrorAs(t, err, &joined)
	require.Len(t, joined.Unwrap(), len(want), "%v", err)
	for i, err := range joined.Unwrap() {
		var at *packet.FieldError
		require.ErrorAs(t, err, &at)
		assert.Equal(t, want[i].field, at.Field)
		assert.ErrorIs(t, err, want[i].kind)
		assert.ErrorContains(t, err, want[i].says)
	}
}

func mismatch[T any](t *testing.T, fields, want string) {
	t.Helper()
	_, err := bind.New[T](load(t, `<Struct Name="P" ClientVersion="1">`+rowXML+`</Struct>`+version("1", fields)), "S", 1)
	assert.ErrorIs(t, err, packet.ErrType)
	assert.ErrorContains(t, err, want)
}

func TestTypesThatDoNotFit(t *testing.T) {
	v := func(attributes string) string { return `<Data ElementName="v" ` + attributes + `/>` }
	mismatch[one[uint16]](t, v(`Type="u32"`), "an integer of at least 32 bits")
	mismatch[one[float64]](t, v(`Type="u8"`), "an integer")
	mismatch[one[uintptr]](t, v(`Type="u8"`), "an integer")
	mismatch[one[any]](t, v(`Type="u8"`), "an integer")
	mismatch[one[**uint8]](t, v(`Type="u8" If="remaining"`), "an integer")
	mismatch[one[uint32]](t, v(`Type="f32"`), "a float")
	mismatch[one[float32]](t, v(`Type="f64"`), "a float of at least 64 bits")
	mismatch[one[[]byte]](t, v(`Type="text"`), "a string")
	mismatch[one[string]](t, v(`Type="item"`), "[]byte")
	mismatch[one[[3]uint8]](t, v(`Type="color" Size="3"`), "types.Color")
	mismatch[one[types.Color]](t, v(`Type="equipment"`), "types.Equipment")
	mismatch[one[[2]uint8]](t, v(`Type="u8" Size="3"`), "an array of at least 3")
	mismatch[one[[]uint8]](t, v(`Type="u8" Size="3"`), "an array of at least 3")
	mismatch[one[uint8]](t, v(`Type="u8" If="remaining"`), "a pointer")
	mismatch[one[[]row]](t, v(`Substruct="P"`), "a struct")
	mismatch[one[row]](t, v(`Substruct="P" Size="2"`), "an array of at least 2")
	mismatch[one[[]uint8]](t, array("v", `Until="end"`, rowXML), "a slice of structs")
	mismatch[one[[]*row]](t, array("v", `Until="end"`, rowXML), "a slice of structs")
	mismatch[one[[2]row]](t, countXML+array("v", `ArraySize="n"`, rowXML), "a slice of structs")
	mismatch[one[[1]row]](t, array("v", `ArraySize="2"`, rowXML), "an array of at least 2")
	mismatch[struct{ V uint8 }](t, rowXML, "none of its fields")
	mismatch[struct{ *row }](t, rowXML, "not a pointer")
	mismatch[*row](t, rowXML, "only a struct")
}

func TestNewNeedsADefinition(t *testing.T) {
	sb := load(t, version("5", rowXML))
	_, err := bind.New[row](sb, "T", 5)
	assert.ErrorIs(t, err, builder.ErrUnknownStruct)
	_, err = bind.New[row](sb, "S", 4)
	assert.ErrorIs(t, err, builder.ErrNoDefinition)
	assert.ErrorIs(t, bind.NewCodecs[row](sb, "T").Check(), builder.ErrUnknownStruct)
}

func TestANilValueIsAnError(t *testing.T) {
	c := of[row](t, rowXML)
	_, err := c.Append(nil, nil)
	assert.Error(t, err)
	_, err = c.Decode([]byte{1}, nil)
	assert.Error(t, err)
	_, err = c.DecodeZeroCopy([]byte{1}, nil)
	assert.Error(t, err)
}

var changingXML = version("1", `<Data ElementName="skin" Type="f32"/><Data ElementName="slots" Type="u8" Size="2"/>`) +
	version("10", `<Data ElementName="skin" Type="color"/><Data ElementName="slots" Type="u16"/><Data ElementName="title" Type="EQ2_8BitString"/>`) +
	version("20", `<Data ElementName="skin" Type="f32"/>`)

type changing struct {
	Skin      float32     `packet:"skin,below=10,from=20"`
	SkinColor types.Color `packet:"skin,from=10,below=20"`
	Slots     [2]uint16   `packet:"slots"`
	Title     string      `packet:"title"`
}

func TestOneTypeServesEveryVersion(t *testing.T) {
	sb, full := load(t, changingXML), changing{1.5, types.Color{Blue: 3}, [2]uint16{1, 2}, "a"}
	for _, tt := range []struct {
		client, chosen types.Version
		hex            string
		read           changing
		skipped        []string
	}{
		{9, 1, "0000c03f 0102", changing{Skin: 1.5, Slots: full.Slots}, []string{"title"}},
		{10, 10, "000003 0100 0161", changing{SkinColor: full.SkinColor, Slots: [2]uint16{1}, Title: "a"}, nil},
		{65536 + 21, 20, "0000c03f", changing{Skin: 1.5}, []string{"slots", "title"}},
	} {
		c, used := bound[changing](t, sb, tt.client), full
		c.encodes(full, tt.hex)
		c.decodeInto(&used, tt.hex)
		assert.Equal(t, tt.read, used)
		assert.Equal(t, tt.chosen, c.Version())
		assert.Equal(t, tt.skipped, c.Skipped())
	}
}

func TestStrictModeRefusesWhatOnlyOtherVersionsHave(t *testing.T) {
	sb := load(t, changingXML, builder.WithMode(packet.Strict))
	_, err := bind.New[changing](sb, "S", 1)
	assert.ErrorIs(t, err, packet.ErrNotInVersion)

	type ranged struct {
		Title string `packet:"title,from=10,below=20"`
	}
	assert.NoError(t, bind.NewCodecs[ranged](sb, "S").Check())
}

func TestCheckFindsTheMismatchOfAnyVersion(t *testing.T) {
	type value struct {
		Skin float32 `packet:"skin"`
	}
	sb := load(t, changingXML)
	assert.NoError(t, bind.NewCodecs[changing](sb, "S").Check())
	assert.ErrorContains(t, bind.NewCodecs[value](sb, "S").Check(), "S v10: skin")
}
