package bind_test

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// field binds a struct whose one field has these attributes.
func field[T any](t *testing.T, attributes string, opts ...bind.Option) codec[one[T]] {
	t.Helper()
	return of[one[T]](t, `<Data ElementName="v" `+attributes+`/>`, opts...)
}

func roundTrip[T any](t *testing.T, attributes string, v T, want string, opts ...bind.Option) {
	t.Helper()
	field[T](t, attributes, opts...).both(one[T]{v}, want)
}

func TestEveryType(t *testing.T) {
	type serial uint32
	type name string
	red := types.Color{Red: 255}
	roundTrip(t, `Type="u8"`, uint8(200), "c8")
	roundTrip(t, `Type="i16"`, int16(-2), "feff")
	roundTrip(t, `Type="u32" ByteOrder="big"`, serial(0x01020304), "01020304")
	roundTrip(t, `Type="u64"`, uint64(math.MaxUint64-1), "feffffffffffffff")
	roundTrip(t, `Type="bool"`, true, "01")
	roundTrip(t, `Type="u16"`, true, "0100")
	roundTrip(t, `Type="f32"`, float32(1.5), "0000c03f")
	roundTrip(t, `Type="f64" ByteOrder="big"`, -2.0, "c000000000000000")
	roundTrip(t, `Type="i16" Bits="12"`, int16(-2), "ffe0")
	roundTrip(t, `Type="EQ2_8BitString"`, name("Oak"), "03 4f616b")
	roundTrip(t, `Type="text" Encoding="utf-16be" Terminated="true"`, "é", "00e9 0000")
	roundTrip(t, `Type="char" Size="4"`, "Oak", "4f616b00")
	roundTrip(t, `Type="char" Size="3"`, [3]byte{1, 0, 2}, "010002")
	roundTrip(t, `Type="bytes" Prefix="u8"`, []byte{7, 8}, "02 0708")
	roundTrip(t, `Type="color"`, red, "ff0000")
	roundTrip(t, `Type="color"`, red, "0000803f 00000000 00000000", bind.WithFloatColors())
	roundTrip(t, `Type="equipment" ByteOrder="big"`, types.Equipment{Model: 0x0102, Highlight: red}, "0102 000000 ff0000")
	roundTrip(t, `Type="u16" Size="2"`, [2]uint16{1, 2}, "0100 0200")
	roundTrip(t, `Type="EQ2_8BitString" Size="2"`, [2]string{"a", "b"}, "0161 0162")
	roundTrip(t, `Type="int16" Size="255" OversizedByte="0xFF"`, uint16(254), "fe")
	roundTrip(t, `Type="int16" Size="255" OversizedByte="0xFF"`, uint16(255), "ff ff00")
}

func TestWiderFieldsHoldOnlyWhatFits(t *testing.T) {
	roundTrip(t, `Type="u8"`, 255, "ff")
	roundTrip(t, `Type="i8"`, int64(-128), "80")
	roundTrip(t, `Type="f32"`, 1.5, "0000c03f")
	roundTrip(t, `Type="u8" Size="2"`, [3]uint32{1, 2}, "0102")

	field[int](t, `Type="u8"`).refuses(one[int]{256}, "v", packet.ErrRange)
	field[int](t, `Type="u8"`).refuses(one[int]{-2}, "v", packet.ErrRange)
	field[uint8](t, `Type="i8"`).refuses(one[uint8]{128}, "v", packet.ErrRange)
	field[uint8](t, `Type="u8" Bits="3"`).refuses(one[uint8]{8}, "v", packet.ErrRange)
	field[float64](t, `Type="f32"`).refuses(one[float64]{1e300}, "v", packet.ErrRange)
	field[[2]uint32](t, `Type="u8" Size="2"`).refuses(one[[2]uint32]{[2]uint32{1, 256}}, "v", packet.ErrRange)
	field[string](t, `Type="char" Size="2"`).refuses(one[string]{"Oak"}, "v", packet.ErrRange)
	field[string](t, `Type="EQ2_8BitString"`).refuses(one[string]{strings.Repeat("a", 256)}, "v", packet.ErrRange)

	field[int8](t, `Type="u8"`).rejects("80", "v", 0, packet.ErrRange)
	field[uint32](t, `Type="i8"`).rejects("fe", "v", 0, packet.ErrRange)
	field[bool](t, `Type="u8"`).rejects("02", "v", 0, packet.ErrRange)
}

func TestAWireBoolIsTrueOnlyForOne(t *testing.T) {
	field[bool](t, `Type="bool"`).decodes("02", one[bool]{false})
}

func TestOmittedFieldsKeepTheirDefaults(t *testing.T) {
	c := of[row](t, `<Data ElementName="a" Type="u16" Default="7"/><Data ElementName="b" Type="EQ2_8BitString"/>`+rowXML)
	c.encodes(row{9}, "0700 00 09")
	c.decodes("ffff 0161 09", row{9})
	field[uint8](t, `Type="u8" Default="7"`).encodes(row{}, "00")
}

func TestConstants(t *testing.T) {
	c := field[uint8](t, `Type="u8" Value="7"`)
	c.both(row{7}, "07")
	c.encodes(row{}, "07")
	c.refuses(row{8}, "v", packet.ErrRange)
	c.rejects("08", "v", 0, packet.ErrRange)

	omitted := of[struct{}](t, `<Data ElementName="v" Type="u8" Value="7"/>`)
	omitted.both(struct{}{}, "07")
	omitted.rejects("08", "v", 0, packet.ErrRange)
}

func TestSubstructsEmbeddingAndRepeatedNames(t *testing.T) {
	type header struct {
		First uint8 `packet:"id#1"`
	}
	type value struct {
		header
		Last    uint8  `packet:"id"`
		At      row    `packet:"at"`
		Ends    [2]row `packet:"ends"`
		Odd     uint8  `packet:"'a,b'"`
		Ignored string `packet:"-"`
		Local   string
	}
	c := bound[value](t, load(t, `<Struct Name="P" ClientVersion="1">`+rowXML+`</Struct>`+version("1", `
		<Data ElementName="id" Type="u8"/><Data ElementName="id" Type="u8"/>
		<Data ElementName="at" Substruct="P"/><Data ElementName="ends" Substruct="P" Size="2"/><Data ElementName="a,b" Type="u8"/>`)), 1)
	v := value{header{1}, 2, row{3}, [2]row{{4}, {5}}, 6, "mine", "too"}
	c.encodes(v, "010203040506")
	got := value{Ignored: "mine", Local: "too"}
	c.decodeInto(&got, "010203040506")
	assert.Equal(t, v, got)
	c.rejects("01020304", "ends[1].v", 4, io.ErrUnexpectedEOF)
}

func TestConditions(t *testing.T) {
	type value struct {
		Kind  int8   `packet:"kind"`
		Name  string `packet:"name"`
		Level uint8  `packet:"level"`
	}
	const fields = `<Data ElementName="kind" Type="i8"/>
		<Data ElementName="name" Type="EQ2_8BitString" IfVariableSet="kind"/>
		<Data ElementName="level" Type="u8" Default="5" If="kind == 2"/>`
	c := of[value](t, fields)
	c.both(value{2, "a", 9}, "02 0161 09")
	c.encodes(value{-1, "a", 9}, "ff") // For IfVariableSet, -1 is not set.

	used := value{2, "stale", 9}
	c.decodeInto(&used, "00")
	assert.Equal(t, value{Level: 5}, used, "absent fields have their initial values")

	type withoutKind struct {
		Level uint8 `packet:"level"`
	}
	of[withoutKind](t, fields).decodes("02 0161 09", withoutKind{9})
	of[withoutKind](t, fields).encodes(withoutKind{9}, "00")
}

func TestAlternativesShareOneGoField(t *testing.T) {
	type value struct {
		Wide bool   `packet:"wide"`
		V    uint32 `packet:"v"`
	}
	c := of[value](t, `<Data ElementName="wide" Type="bool"/>
		<Data ElementName="v" Type="u8" IfNotSet="wide"/><Data ElementName="v" Type="u32" IfSet="wide"/>`)
	c.both(value{false, 255}, "00 ff")
	c.both(value{true, 256}, "01 00010000")
	c.refuses(value{false, 256}, "v", packet.ErrRange)
}

func TestType2FollowsItsSelector(t *testing.T) {
	type stat struct {
		Type  uint16  `packet:"stat_type"`
		Value float64 `packet:"value"`
	}
	c := of[one[[]stat]](t, `<Data ElementName="n" Type="int8"/><Data ElementName="v" Type="Array" ArraySizeVariable="n">
		<Data ElementName="stat_type" Type="int16"/><Data ElementName="value" Type="float" Type2="sint32"/></Data>`)
	c.both(one[[]stat]{[]stat{{6, 1.5}, {1, -16777217}}}, "02 0600 0000c03f 0100 fffffffe")
	c.refuses(one[[]stat]{[]stat{{1, 1.5}}}, "v[0].value", packet.ErrRange)
}

func TestOptionalFieldsArePointers(t *testing.T) {
	type value struct {
		A    *uint8  `packet:"a"`
		B    *string `packet:"b"`
		Rest []byte  `packet:"rest"`
	}
	c := of[value](t, `<Data ElementName="a" Type="u8" If="remaining"/>
		<Data ElementName="b" Type="EQ2_8BitString" If="remaining"/><Data ElementName="rest" Type="bytes" If="remaining"/>`)
	c.both(value{}, "")
	c.both(value{A: ptr[uint8](0)}, "00")
	c.both(value{ptr[uint8](1), ptr(""), []byte{9}}, "01 00 09")
	_, err := c.Append(nil, &value{B: ptr("x")})
	assert.ErrorContains(t, err, "a: ", "b would be read as a")

	a := ptr[uint8](1)
	used := value{a, ptr("stale"), []byte{9}}
	c.decodeInto(&used, "02")
	assert.Same(t, a, used.A)
	assert.Equal(t, value{ptr[uint8](2), nil, []byte{}}, used)
}

func TestFlags(t *testing.T) {
	field[uint8](t, `Type="u8" IfFlagSet="loot"`).encodes(row{7}, "")
	field[uint8](t, `Type="u8" IfFlagSet="loot"`, bind.WithFlags("other"), bind.WithFlags("loot"), bind.Option{}).both(row{7}, "07")
	field[uint8](t, `Type="u8" IfFlagNotSet="loot"`, bind.WithFlags("loot")).encodes(row{7}, "")
}

func TestItemsAreWrittenAndReadOnlyWhenExcluded(t *testing.T) {
	type loot struct {
		ID   uint8  `packet:"id"`
		Item []byte `packet:"item"`
	}
	const fields = `<Data ElementName="n" Type="u8"/><Data ElementName="v" Type="array" ArraySize="n">
		<Data ElementName="id" Type="u8"/><Data ElementName="item" Type="item"/></Data>`
	v := one[[]loot]{[]loot{{1, []byte{0xAA}}, {2, []byte{0xBB}}}}
	c := of[one[[]loot]](t, fields)
	c.encodes(v, "02 01aa 02bb")
	c.rejects("02 01aa 02bb", "v[0].item", 2, packet.ErrUnreadable)
	for _, name := range []string{"item", "v[].item"} {
		c = of[one[[]loot]](t, fields, bind.WithExcluded(name))
		c.encodes(v, "02 01 02")
		c.decodes("02 01 02", one[[]loot]{[]loot{{ID: 1}, {ID: 2}}})
	}
}

func TestFramesAreWhole(t *testing.T) {
	c := bound[one[string]](t, load(t, `<Protocol Name="p" ByteOrder="big" Opcode="u8" Length="u16">
		<Struct Name="S" Opcode="0x10" Length="variable"><Data ElementName="v" Type="text"/></Struct></Protocol>`), 0)
	c.both(one[string]{"hi"}, "10 0005 6869")

	got, err := c.Append([]byte{0xEE}, &one[string]{"hi"})
	assert.NoError(t, err)
	assert.Equal(t, unhex(t, "ee 10 0005 6869"), got)

	var v one[string]
	n, err := c.Decode(unhex(t, "10 0004 68 ffff"), &v)
	assert.NoError(t, err)
	assert.Equal(t, 4, n, "bytes left over are no error")
	assert.Equal(t, "h", v.V)
}

func TestNilPointerStandsForTheDefault(t *testing.T) {
	type steered struct {
		N *uint16 `packet:"n"`
		V uint8   `packet:"v"`
	}
	const v = `<Data ElementName="v" Type="u8" If="n == 5"/>`
	of[steered](t, `<Data ElementName="n" Type="u8" Default="5"/>`+v).encodes(steered{V: 7}, "05 07")
	of[steered](t, `<Data ElementName="n" Type="u8" Default="5" If="flag(f)"/>`+v).both(steered{V: 7}, "07")
}
