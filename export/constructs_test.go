package export_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/export"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// counted is a codec that writes a length of one byte in front of the content.
type counted struct{}

func (counted) Append(dst, content []byte) ([]byte, error) {
	return append(append(dst, byte(len(content))), content...), nil
}

func (counted) Consume(src []byte, _ int) ([]byte, int, error) {
	if len(src) == 0 || int(src[0]) >= len(src) {
		return nil, 0, io.ErrUnexpectedEOF
	}
	return src[1:][:src[0]], 1 + int(src[0]), nil
}

// inverted is a codec that writes the complement of one byte.
type inverted struct{}

func (inverted) Append(dst []byte, v uint64) ([]byte, error) { return append(dst, ^byte(v)), nil }

func (inverted) Consume(src []byte) (uint64, int, error) {
	if len(src) == 0 {
		return 0, 0, io.ErrUnexpectedEOF
	}
	return uint64(^src[0]), 1, nil
}

func newBuilder() *builder.StructBuilder {
	return builder.NewStructBuilder(builder.WithBytesCodec("counted", counted{}), builder.WithIntegerCodec("inverted", inverted{}), builder.WithEncoding("sjis", japanese.ShiftJIS))
}

func loadXML(t *testing.T, xml string) *builder.StructBuilder {
	t.Helper()
	sb := newBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(xml)))
	return sb
}

// requireAllExport exports every struct for every client that has a layout of its own.
func requireAllExport(t *testing.T, sb *builder.StructBuilder, inputs int) {
	t.Helper()
	random := rand.New(rand.NewPCG(7, 8))
	require.NotEmpty(t, sb.StructNames())
	for _, name := range sb.StructNames() {
		for _, v := range sb.Variants(name) {
			ps, err := sb.GetStruct(name, v.From)
			require.NoError(t, err)
			requireSameBytes(t, ps, random, inputs)
		}
	}
}

func TestWholeProtocols(t *testing.T) {
	for _, path := range []string{"internal/tool/gen/testdata/constructs.xml", "examples/minecraft/protocol.xml", "examples/wow/login.xml", "examples/wow/world.xml"} {
		t.Run(path, func(t *testing.T) {
			sb := newBuilder()
			require.NoError(t, sb.Load(builder.File(filepath.Join(reference.Root(), path))))
			requireAllExport(t, sb, 3)
		})
	}
}

func TestFramingAndWhatStandsOutsideAStruct(t *testing.T) {
	for name, xml := range map[string]string{
		"headers": `<Protocol Name="p" ByteOrder="big" BitOrder="low" Encoding="sjis" States="a, b, c"><Enum Name="E"><Value Name="x" Is="1"/></Enum>
			<Header Direction="to_server"><Opcode Type="u16" ByteOrder="little"/></Header>
			<Header Direction="to_client"><Data Type="u8" Value="1"/><Length Type="u16" Counts="body" Exact="true"/><Data ElementName="n" Type="u16" Enum="E"/>
				<Data ElementName="tag" Type="text" Length="2"/><Opcode Type="u8"/></Header>
			<Struct Name="A" Opcode="9, 1-3, 0xFFFF, 0" Direction="to_server" State="c, a"><Data ElementName="a" Type="u8" Bits="3"/><Data ElementName="s" Type="text"/></Struct>
			<Struct Name="B" Opcode="1, 2" Direction="to_client" Dispatch="false"><Data ElementName="a" Type="u8" Enum="E"/></Struct>
			<Struct Name="C" OpensUnless="0x100" Direction="to_server" State="b"><Data ElementName="a" Type="u16"/></Struct></Protocol>`,
		"subcommands": `<Protocol Name="p" Opcode="u8" Length="u16">
			<Struct Name="A" Opcode="1, 7" Length="variable" ByteOrder="big"><Data ElementName="a" Type="u16"/><Data Type="pad" Length="2"/><Data ElementName="b" Type="u8" Subcommand="3"/></Struct>
			<Struct Name="B" Opcode="2"><Data ElementName="a" Type="u8" Value="3"/><Data Type="varint" Value="3" Subcommand="3"/></Struct></Protocol>`,
		"wide versions": `<Protocol Name="p" Versions="wide"><Struct Name="A" ClientVersion="70000"/><Struct Name="B"><Data ElementName="a" Type="u8" If="client > 70000"/></Struct></Protocol>`,
		"parts by client": `<Struct Name="P" ClientVersion="1"><Data ElementName="a" Type="u8"/></Struct><Struct Name="P" ClientVersion="5"><Data ElementName="a" Type="u16"/></Struct>
			<Struct Name="A" ClientVersion="1"><Data Include="P" ByClient="true"/><Data ElementName="p" Substruct="P" ByClient="true" If="a and a != 2" Presence="u16" ByteOrder="big"/>
			<Data ElementName="gone" Substruct="Missing" Presence="bool"/></Struct>`,
		"a replaced enumeration": `<Enum Name="E"><Value Name="x" Is="1"/></Enum><Struct Name="P" ClientVersion="1"><Data ElementName="a" Type="u8" Enum="E"/></Struct>
			<Overlay><Enum Name="E"><Value Name="x" Is="2"/></Enum><Struct Name="A" ClientVersion="1"><Data Include="P"/><Data ElementName="b" Type="u8" Enum="E" Default="x"/>
			<Data ElementName="c" Type="u8" If="a == 'x' or b == 'x'"/></Struct></Overlay>`,
	} {
		t.Run(name, func(t *testing.T) { requireAllExport(t, loadXML(t, xml), 20) })
	}
}

type setting = func(*packet.DataStruct)

// with returns a call of a setter.
func with[T any](set func(*packet.DataStruct, T), value T) setting {
	return func(d *packet.DataStruct) { set(d, value) }
}

type ds = packet.DataStruct

func choice(on string, cases ...packet.Case) *ds {
	d := packet.NewDataStruct()
	d.SetSwitch(on, cases...)
	return d
}

func TestCodeSaysWhatXMLSays(t *testing.T) {
	const u8, u16, text, array = types.DataStructInt8, types.DataStructInt16, types.DataStructText, types.DataStructArray
	n, prefix := field("n", u8), with((*ds).SetPrefix, u8)
	list := with((*ds).SetArrayElement, field("", u8))
	holds := func(fields ...*ds) setting { return with((*ds).SetArrayTemplate, build(t, "P", fields...)) }
	big, utf8 := with((*ds).SetByteOrder, buffer.BigEndian), with((*ds).SetTextFormat, buffer.Text{Encoding: buffer.UTF8})
	way := with((*ds).SetEnum, &describe.Enum{Name: "Way", IsFlags: true, Values: []describe.EnumValue{{Name: "north", Mask: 3}, {Name: "run", Value: 0x80}}})
	const parts = `<Flags Name="Way"><Value Name="north" Is="0" Mask="3"/><Value Name="run" Is="0x80"/></Flags><Struct Name="P" ClientVersion="0"><Data ElementName="n" Type="u8"/></Struct>`
	const xmlN, xmlList = `<Data ElementName="n" Type="u8"/>`, `<Data Type="u8"/></Data>`

	for xml, fields := range map[string][]*ds{
		`<Data ElementName="s" Type="text" Prefix="i16" ByteOrder="big" Terminated="optional" Tolerant="true"/>`: {
			field("s", text, with((*ds).SetPrefix, types.DataStructSInt16), big, utf8, with((*ds).SetOptionalTerminator, true), with((*ds).SetTolerant, true)),
		},
		xmlN + `<Data ElementName="s" Type="text" Length="n - 1" Encoding="sjis"/>`: {
			n, field("s", text, utf8, with((*ds).SetLengthVariable, "n - 1"), func(d *ds) { d.SetEncoding("sjis", japanese.ShiftJIS) }),
		},
		`<Data Type="group" Length="3">` + xmlN + `</Data>`: {field("", types.DataStructGroup, holds(n), with((*ds).SetTextFormat, buffer.Text{Length: 3}))},
		`<Data Type="zlib" Prefix="u8" Empty="prefix"/>`:    {field("", types.DataStructZlib, prefix, with((*ds).SetEmptyPrefix, true))},

		`<Data ElementName="a" Type="array" Prefix="u8">` + xmlList:                {field("a", array, prefix, list)},
		`<Data ElementName="a" Type="array" ArraySize="2">` + xmlList:              {field("a", array, with((*ds).SetArraySize, 2), list)},
		xmlN + `<Data ElementName="a" Type="array" ArraySize="ones(n)">` + xmlList: {n, field("a", array, with((*ds).SetArraySizeVariable, "ones(n)"), list)},
		`<Data ElementName="a" Type="array" Until="2" Tolerant="true">` + xmlList:  {field("a", array, with((*ds).SetArrayUntil, "2"), list, with((*ds).SetTolerant, true))},
		`<Data ElementName="a" Type="array" Until="last"><Data Type="bool" Announces="a"/>` + xmlN + `</Data>`: {
			field("a", array, with((*ds).SetArrayUntil, "last"), holds(field("", types.DataStructBool, with((*ds).SetAnnounces, "a")), n)),
		},

		`<Data ElementName="p" Substruct="P" Presence="u16" ByteOrder="big"/>`: {field("p", types.DataStructSubstruct, with((*ds).SetPresence, u16), big, holds(n))},
		`<Data Type="u8" Marker="1" Announces="n"/><Data ElementName="m" Type="i8" Marker="-2"/>` + xmlN: {
			field("", u8, with[any]((*ds).SetMarker, 1), with((*ds).SetAnnounces, "n")), field("m", types.DataStructSInt8, with[any]((*ds).SetMarker, -2)), n,
		},
		`<Data ElementName="a" Type="u16" Bits="9" BitOrder="low"/><Data Type="varint" Value="0"/>`: {
			field("a", u16, with((*ds).SetBits, 9), with((*ds).SetLowBitFirst, true)),
			field("", types.DataStructVarint, with[any]((*ds).SetDefaultValue, 0), with((*ds).SetConstant, true)),
		},
		`<Data ElementName="a" Type="u8" Codec="inverted"/><Data ElementName="b" Type="bytes" Codec="counted"/>`: {
			field("a", u8, func(d *ds) { d.SetIntegerCodec("inverted", inverted{}) }), field("b", types.DataStructBytes, func(d *ds) { d.SetBytesCodec("counted", counted{}) }),
		},
		xmlN + `<Switch On="n has 3"><Case Is="0, 1"><Data ElementName="v" Type="u8" Enum="Way"/></Case><Case Is="2"><Data ElementName="v" Type="u16" Enum="Way"/></Case><Default/></Switch>`: {
			n, choice("n has 3", packet.Case{Is: "0, 1", Fields: build(t, "", field("v", u8, way))}, packet.Case{Is: "2", Fields: build(t, "", field("v", u16, way))}, packet.Case{}),
		},
		xmlN + `<Switch On="n"><Case Is="1"/></Switch>`: {n, choice("n", packet.Case{Is: "1"})},
	} {
		loaded, err := loadXML(t, parts+`<Struct Name="S" ClientVersion="0">`+xml+`</Struct>`).GetStruct("S", 0)
		require.NoError(t, err)
		want, err := export.XML(loaded)
		require.NoError(t, err, xml)
		for _, ps := range []*packet.PacketStruct{build(t, "S", fields...), build(t, "S", loaded.GetDataStructs()...)} {
			got, err := export.XML(ps)
			require.NoError(t, err, xml)
			assert.Equal(t, string(want), string(got))
			assert.False(t, bytes.Contains(got, []byte("Way_2")), "equal enumerations are one")
			requireSameBytes(t, ps, rand.New(rand.NewPCG(9, 10)), 30)
		}
	}
}

func TestSettingsThatCannotWorkAreRefused(t *testing.T) {
	const u8, text, array = types.DataStructInt8, types.DataStructText, types.DataStructArray
	enum := func(values ...describe.EnumValue) setting {
		return with((*ds).SetEnum, &describe.Enum{Name: "E", Values: values})
	}
	named, list := choice("n", packet.Case{Is: "1"}), with((*ds).SetArrayElement, field("", u8))
	named.SetName("s")
	for want, d := range map[string]*ds{
		"a prefix needs text":           field("f", u8, with((*ds).SetPrefix, u8)),
		"its prefix is text":            field("f", text, with((*ds).SetPrefix, text)),
		"its presence is text":          field("f", u8, with((*ds).SetPresence, text)),
		"an array takes only one":       field("f", array, list, with((*ds).SetPrefix, u8), with((*ds).SetArraySize, 1)),
		"array size -1 is out of range": field("f", array, list, with((*ds).SetArraySize, -1)),
		`Until="never" is neither`:      field("f", array, list, with((*ds).SetArrayUntil, "never")),
		"needs one unconditional bool":  field("f", array, list, with((*ds).SetArrayUntil, "last")),
		"its element is nil":            field("f", array, with((*ds).SetArrayElement, nil)),
		"its element: it holds no":      field("f", array, with((*ds).SetArrayElement, field("", types.DataStructAlign))),
		`its length "n * 2" is not`:     field("f", text, with((*ds).SetLengthVariable, "n * 2")),
		"a length variable needs":       field("f", u8, with((*ds).SetLengthVariable, "n")),
		"both a Length and a Prefix":    field("f", text, with((*ds).SetLengthVariable, "n"), with((*ds).SetPrefix, u8)),
		"cannot be a field of 9 Bits":   field("f", u8, with((*ds).SetBits, 9)),
		"257 bits is out of range":      field("f", u8, with((*ds).SetBits, 257)),
		"needs a default value":         field("f", u8, with((*ds).SetConstant, true)),
		"its marker is a float64":       field("f", u8, with[any]((*ds).SetMarker, 1.5)),
		"can have a Marker":             field("f", text, with[any]((*ds).SetMarker, 1)),
		"can announce an element":       field("f", text, with((*ds).SetAnnounces, "a")),
		"needs an integer, and a name":  field("f", text, enum()),
		`already has the name "a"`:      field("f", u8, enum(describe.EnumValue{Name: "a"}, describe.EnumValue{Name: "b"})),
		"not for an integer":            field("f", u8, func(d *ds) { d.SetBytesCodec("c", counted{}) }),
		"its codec has no name":         field("f", u8, func(d *ds) { d.SetIntegerCodec("", inverted{}) }),
		"its encoding is nil":           field("f", text, func(d *ds) { d.SetEncoding("e", nil) }),
		"an optional terminator needs":  field("f", u8, with((*ds).SetOptionalTerminator, true)),
		"an empty prefix needs":         field("f", types.DataStructZlib, with((*ds).SetEmptyPrefix, true)),
		"it has no Case":                choice("n"),
		`"1" is listed twice`:           choice("n", packet.Case{Is: "1"}, packet.Case{Is: "1"}),
		"the Default must come last":    choice("n", packet.Case{}, packet.Case{Is: "1"}),
		"want the name of a field":      choice("n > 1", packet.Case{Is: "1"}),
		"a switch takes no name":        named,
	} {
		err := packet.NewPacketStruct().AddDataStruct(d)
		assert.ErrorIs(t, err, packet.ErrDefinition, want)
		assert.ErrorContains(t, err, want)
	}
}
