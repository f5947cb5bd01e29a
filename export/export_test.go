package export_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/export"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func field(name string, t types.DataType, settings ...func(*packet.DataStruct)) *packet.DataStruct {
	d := packet.NewDataStruct()
	d.SetName(name)
	d.SetDataType(t)
	for _, apply := range settings {
		apply(d)
	}
	return d
}

func build(t *testing.T, name string, fields ...*packet.DataStruct) *packet.PacketStruct {
	t.Helper()
	ps := packet.NewPacketStruct()
	ps.SetName(name)
	for _, d := range fields {
		require.NoError(t, ps.AddDataStruct(d))
	}
	return ps
}

// requireSameBytes exports ps, loads the result, and has both read and write the same inputs.
func requireSameBytes(t *testing.T, ps *packet.PacketStruct, random *rand.Rand, inputs int) {
	t.Helper()
	text, err := export.XML(ps)
	require.NoError(t, err)
	sb := newBuilder()
	require.NoError(t, sb.ProcessXML("exported.xml", bytes.NewReader(text)))
	loaded, err := sb.GetStruct(ps.Name(), ps.ClientVersion())
	require.NoError(t, err)
	require.Equal(t, ps.GetVersion(), loaded.GetVersion())

	state := func(p *packet.PacketStruct) string {
		data, err := p.Serialize()
		fields, jsonErr := p.MarshalJSON()
		return fmt.Sprintf("%x %v %s %v", data, err, fields, jsonErr)
	}
	require.Equal(t, state(ps), state(loaded), "%s", text)
	fresh, _ := ps.Serialize()
	for range inputs {
		input := append(bytes.Clone(fresh), make([]byte, 200)...)
		for range len(input) / 6 {
			input[random.IntN(len(input))] = pick[byte](random, 1, 1, 2, 3, 'a', 0x7F, 0xFE, 0xFF)
		}
		require.Equal(t, fmt.Sprint(ps.LoadPacketData(input)), fmt.Sprint(loaded.LoadPacketData(input)), "%s", text)
		require.Equal(t, state(ps), state(loaded), "%x\n%s", input, text)
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomStruct builds a definition that XML can express.
func randomStruct(t *testing.T, r *rand.Rand, depth int) *packet.PacketStruct {
	t.Helper()
	fields := []*packet.DataStruct{field("n", types.DataStructInt8)}
	for i := range r.IntN(7) {
		d := field(pick(r, "a", "b c", `<é&">`, "and")+fmt.Sprint(i), types.DataStructInt8)
		d.SetByteOrder(pick(r, buffer.LittleEndian, buffer.BigEndian))
		if r.IntN(4) == 0 {
			d.SetCondition(pick(r, "n", "n < 2", "not n or n in 2, 3", "n has 1 and not flag(x)", "a0 == 'it''s'", "remaining >= 2", "client below 5"))
		}
		switch kind := r.IntN(8); {
		case kind == 0:
			d.SetDataType(pick(r, types.DataStructFloat, types.DataStructDouble))
			d.SetDefaultValue(pick[any](r, 0.1, float32(0.1), 7, math.Inf(-1), math.Copysign(0, -1), math.NaN(), 1e30, 1<<24+1))
			d.SetType2(pick(r, types.DataStructNone, types.DataStructSInt16))
		case kind == 1:
			d.SetDataType(types.DataStructInt32)
			d.SetOversized(pick(r, 1, 2, 255, 256, 32767, 65535, 65536))
			d.SetDefaultValue(pick(r, 0, 255, 300, 65535, 70000))
		case kind == 2:
			d.SetDataType(pick(r, types.DataStructInt16, types.DataStructSInt16))
			d.SetOversized(2 + r.IntN(126))
			d.SetOversizedByte(pick[byte](r, 0, 1, 0x7F, 0xFF))
		case kind == 3:
			d.SetDataType(pick(r, types.DataStructText, types.DataStructText, types.DataStructBytes, types.DataStructString16))
			form := pick(r, buffer.Text{Length: 4}, buffer.Text{Prefix: 1}, buffer.Text{Prefix: 2}, buffer.Text{})
			form.Encoding, form.Order = buffer.Encoding(r.IntN(7)), buffer.ByteOrder(r.IntN(2))
			form.Terminated, form.CountsUnits = r.IntN(2) == 0, r.IntN(2) == 0
			d.SetTextFormat(form)
		case kind == 4 && depth > 0:
			d.SetDataType(pick(r, types.DataStructArray, types.DataStructArray, types.DataStructGroup, types.DataStructZlib))
			d.SetArraySizeVariable("n")
			d.SetTextFormat(buffer.Text{Prefix: pick[uint8](r, 0, 2), Order: buffer.ByteOrder(r.IntN(2))})
			d.SetArrayTemplate(randomStruct(t, r, depth-1))
		case kind == 5 && depth > 0:
			d.SetDataType(types.DataStructSubstruct)
			d.SetSize(1 + r.IntN(2))
			d.SetArrayTemplate(randomStruct(t, r, depth-1))
		default:
			d.SetDataType(types.DataStructInt8 + types.DataType(r.IntN(int(types.DataStructString32))))
			d.SetSize(1 + r.IntN(3))
			if d.GetDataType().IsNumber() {
				d.SetDefaultValue(r.IntN(2))
			}
		}
		fields = append(fields, d)
	}
	return build(t, pick(r, "", "Part", "Random"), fields...)
}

func TestRandomDefinitionsLoadBackToTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		ps := randomStruct(t, random, 3)
		ps.SetName("Random")
		requireSameBytes(t, ps, random, 5)
	}
}

func TestLoadedDefinitionsWithAnAddedField(t *testing.T) {
	for _, name := range []string{"uo-full", "moongate", "mmosg", "login", "world"} {
		t.Run(name, func(t *testing.T) {
			sb := builder.NewStructBuilder()
			if name != "login" && name != "world" {
				require.NoError(t, sb.Load(builder.Protocol(name)))
			} else {
				for _, path := range reference.Definitions(t, name) {
					require.NoError(t, sb.ProcessXMLFile(path))
				}
			}
			random, all := rand.New(rand.NewPCG(3, 4)), sb.Definitions()
			for i := 0; i < len(all); i += 1 + len(all)/200 {
				ps, err := sb.GetStruct(all[i].Name, all[i].Version)
				require.NoError(t, err)
				require.NoError(t, ps.AddDataStruct(field("added", types.DataStructInt16, func(d *packet.DataStruct) { d.SetDefaultValue(258) })))
				requireSameBytes(t, ps, random, 1)
			}
		})
	}
}

func TestAStructThatWrapsItsOlderSelf(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.ProcessXML("a.xml", strings.NewReader(`
		<Struct Name="A" ClientVersion="1" ByteOrder="big"><Data ElementName="x" Type="u16" Default="1"/></Struct>
		<Struct Name="A" ClientVersion="9"><Data Include="A"/><Data ElementName="gone" Substruct="Missing"/></Struct>`)))
	ps, err := sb.GetStruct("A", 9)
	require.NoError(t, err)
	requireSameBytes(t, ps, rand.New(rand.NewPCG(5, 6)), 3)
}

func TestWhatXMLCannotSayIsAnError(t *testing.T) {
	for want, d := range map[string]*packet.DataStruct{
		"Size repeats a field":                field("f", types.DataStructText, func(d *packet.DataStruct) { d.SetSize(2) }),
		`field " f" would not load`:           field(" f", types.DataStructInt8),
		`field "f\x01" would not load`:        field("f\x01", types.DataStructInt8),
		`field "nan" would not load`:          field("nan", types.DataStructDouble, func(d *packet.DataStruct) { d.SetDefaultValue(math.Float64frombits(0x7FF8000000000123)) }),
		"spelling writes 65535 the same way":  field("f", types.DataStructInt32, func(d *packet.DataStruct) { d.SetOversized(65536); d.SetOversizedByte(1) }),
		"spelling writes 0 the same way":      field("f", types.DataStructInt16, func(d *packet.DataStruct) { d.SetOversized(1); d.SetOversizedByte(0) }),
		"Size 2, threshold 1000 and marker 0": field("f", types.DataStructInt32, func(d *packet.DataStruct) { d.SetOversized(1000); d.SetSize(2) }),
	} {
		text, err := export.XML(build(t, "S", d))
		assert.ErrorIs(t, err, export.ErrNoSpelling, want)
		assert.ErrorContains(t, err, want)
		assert.Nil(t, text)
	}
	for want, name := range map[string]string{"SetName": "", "its name": " S"} {
		_, err := export.XML(build(t, name, field("f", types.DataStructInt8)))
		assert.ErrorIs(t, err, export.ErrNoSpelling)
		assert.ErrorContains(t, err, want)
	}
}

func TestARefusedFieldIsNotLeftOutSilently(t *testing.T) {
	ps := build(t, "S")
	require.Error(t, ps.AddDataStruct(field("", types.DataStructInt8)))
	_, err := export.XML(ps)
	assert.ErrorIs(t, err, packet.ErrDefinition)
	_, err = export.XML(nil)
	assert.Error(t, err)
}

func TestNilAndZeroPackets(t *testing.T) {
	_, err := export.XML(nil)
	require.ErrorContains(t, err, "the packet is nil")
	_, err = export.XML(new(packet.PacketStruct))
	assert.ErrorIs(t, err, export.ErrNoSpelling)
}
