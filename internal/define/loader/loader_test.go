package loader

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func fileOf(name, text string) File {
	return File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
}

func loadInto(base *catalog.Set, texts ...string) (*catalog.Set, Result) {
	var files []File
	for i, text := range texts {
		files = append(files, fileOf(fmt.Sprintf("%d.xml", i), text))
	}
	draft := base.Edit()
	result := Load(draft, files)
	return draft.Finish(), result
}

func load(texts ...string) (*catalog.Set, Result) { return loadInto(new(catalog.Set), texts...) }

func complaints(r Result) []schema.Diagnostic {
	return slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d schema.Diagnostic) bool { return d.Severity == schema.Note })
}

func mustLoad(t *testing.T, texts ...string) *catalog.Set {
	t.Helper()
	set, result := load(texts...)
	require.Empty(t, complaints(result))
	return set
}

func inStruct(content string) string {
	return `<Struct Name="S" ClientVersion="1">` + content + `</Struct>`
}

func newest(set *catalog.Set, name string) *schema.Struct {
	return set.Family(name).Find(types.Latest).Struct
}

func TestFieldAttributes(t *testing.T) {
	value := func(v number.Value) *number.Value { return &v }
	for attrs, want := range map[string]schema.Field{
		`Type="U16"`:                 {Type: types.DataStructInt16},
		`Type="int8_t" Size="010"`:   {Type: types.DataStructInt8, Size: 10},
		`Type="EQ2_Colour"`:          {Type: types.DataStructColor},
		`Type="eq2_16"`:              {Type: types.DataStructString16, Text: buffer.Text{Prefix: 2}},
		`Type="item" Size="1"`:       {Type: types.DataStructItem},
		`Type="i64" Bits="40"`:       {Type: types.DataStructSInt64, Bits: 40},
		`Type="i8" Default="-3"`:     {Type: types.DataStructSInt8, Default: value(number.Int(-3))},
		`Type="f64" Default="-0"`:    {Type: types.DataStructDouble, Default: value(number.Double(math.Copysign(0, -1)))},
		`Type="f32" Default="0.5"`:   {Type: types.DataStructFloat, Default: value(number.Double(0.5))},
		`Type="bool" Value="True"`:   {Type: types.DataStructBool, Default: value(number.Uint(1)), Constant: true},
		`Type="float" Type2="int16"`: {Type: types.DataStructFloat, Type2: types.DataStructInt16},
		`Type="bytes" Length="3"`:    {Type: types.DataStructBytes, Text: buffer.Text{Length: 3}},

		`Type="int16" Size="2" DefaultByteValue="7"`:               {Type: types.DataStructInt16, Size: 2, Fill: 7},
		`Type="int32" Size="300" OversizedByte="0xFE"`:             {Type: types.DataStructInt32, Threshold: 300, Marker: 0xFE, Unambiguous: true},
		`Type="int16" Size="3" OversizedValue="9"`:                 {Type: types.DataStructInt16, Size: 3, Threshold: 9},
		`Type="u16" Size="3" OversizedValue="0" OversizedByte="9"`: {Type: types.DataStructInt16, Size: 3, Marker: 9},
		`Type="u8" IfVariableSet=" a, b " IfFlagSet="f" IfSet=""`:  {Type: types.DataStructInt8, Classic: &schema.Classic{Set: "a, b", FlagSet: "f"}},
		`Type="u8" IfVariableSet=""`:                               {Type: types.DataStructInt8},
		`Type="array" ArraySizeVariable="n" MaxArraySize="9"`:      {Type: types.DataStructArray, Rows: &schema.Rows{Count: "n", Max: 9}},
		`Type="array" ArraySize="n" MaxArraySize="999"`:            {Type: types.DataStructArray, Rows: &schema.Rows{Kind: schema.PlainCount, Count: "n", Max: 999}},
		`Type="array" ArraySize="0x10"`:                            {Type: types.DataStructArray, Rows: &schema.Rows{Kind: schema.FixedCount, Fixed: 16}},
		`Type="array" Until="END"`:                                 {Type: types.DataStructArray, Rows: &schema.Rows{Kind: schema.UntilEnd}},

		`Type="text" Encoding="UTF16LE" Prefix="u32" Counts="units" Terminated="true" ByteOrder="big"`: {
			Type: types.DataStructText, Order: buffer.BigEndian,
			Text: buffer.Text{Prefix: 4, Order: buffer.BigEndian, Encoding: buffer.UTF16LE, CountsUnits: true, Terminated: true},
		},
	} {
		want.Name, want.Line, want.Size = "a", 1, max(want.Size, 1)
		if want.Marker == 0 {
			want.Marker = 255
		}
		set := mustLoad(t, inStruct(`<Data ElementName="a" `+attrs+`/>`))
		assert.Equal(t, []schema.Field{want}, newest(set, "S").Fields, attrs)
	}
}

func TestPlainConditionsAreJoined(t *testing.T) {
	set := mustLoad(t, inStruct(`<Data Type="group" IfNotEquals="e" IfEquals="d=3" IfNotSet="c" IfSet="a, b" If="client below 9"/>`))
	assert.Equal(t, "client < 9 and (a or b) and not c and d == 3 and e != 1", newest(set, "S").Fields[0].If.String())
}

func TestByteOrderAndEncodingAreInherited(t *testing.T) {
	const text = `<Data ElementName="t" Type="text" Prefix="u16"/>`
	set := mustLoad(t, `<Protocol Name="p" ByteOrder="big" Encoding="latin1" Opcode="u8">
		<Struct Name="Inside">`+text+`<Data Type="group" ByteOrder="little">`+text+`</Data></Struct>
		<Struct Name="Own" ByteOrder="little">`+text+`</Struct>
		</Protocol>`,
		`<Struct Name="Joins" Opcode="1">`+text+`</Struct><Struct Name="Apart" ClientVersion="1">`+text+`</Struct>`)
	form := func(order buffer.ByteOrder, e buffer.Encoding) buffer.Text {
		return buffer.Text{Prefix: 2, Order: order, Encoding: e}
	}
	assert.Equal(t, form(buffer.BigEndian, buffer.Latin1), newest(set, "Inside").Fields[0].Text)
	assert.Equal(t, form(buffer.LittleEndian, buffer.Latin1), newest(set, "Inside").Fields[1].Fields[0].Text)
	assert.Equal(t, form(buffer.LittleEndian, buffer.Latin1), newest(set, "Own").Fields[0].Text)
	assert.Equal(t, form(buffer.BigEndian, buffer.Latin1), newest(set, "Joins").Fields[0].Text)
	assert.Equal(t, form(buffer.LittleEndian, buffer.UTF8), newest(set, "Apart").Fields[0].Text)
}

func TestFraming(t *testing.T) {
	set := mustLoad(t, `<Protocol Name="p" Opcode="u16" Length="u32">
		<Struct Name="Seed" OpensUnless="0xEF" Direction="to_server"/>
		<Struct Name="Fixed" Opcode="0x1234" Dispatch="false"/>
		<Struct Name="Sub" Opcode="2" Subcommand="6" Length="variable"><Data ElementName="sub" Type="u8"/></Struct>
		</Protocol>`)
	parts := []schema.Field{{Role: schema.Opcode, Type: types.DataStructInt16, Size: 1}, {Role: schema.FrameBytes, Type: types.DataStructInt32, Size: 1}}
	assert.Equal(t, schema.Framing{Direction: types.ToServer, Opens: true, OpensUnless: 0xEF}, newest(set, "Seed").Framing)
	assert.Equal(t, schema.Framing{Header: schema.Header{Parts: parts[:1]}, Opcodes: []uint32{0x1234}, ByNameOnly: true}, newest(set, "Fixed").Framing)
	sub := newest(set, "Sub")
	assert.Equal(t, schema.Framing{
		Header: schema.Header{Parts: parts, PerStruct: true}, Opcodes: []uint32{2},
		Subcommand: 6, HasSubcommand: true, SubcommandForm: buffer.Integer{Type: types.DataStructInt8},
	}, sub.Framing)
	assert.True(t, sub.Fields[0].Constant)
	assert.Equal(t, number.Uint(6), *sub.Fields[0].Default)
}

func TestSubstructIsChosenByTheEnclosingVersion(t *testing.T) {
	set := mustLoad(t, `<Struct Name="P" ClientVersion="1"/><Struct Name="P" ClientVersion="5"/><Struct Name="P" ClientVersion="9"/>
		<Struct Name="S" ClientVersion="8"><Data ElementName="p" Type="nonsense" Substruct="P"/></Struct>`)
	assert.EqualValues(t, 5, newest(set, "S").Fields[0].Struct.Version)
}

func TestOverlayReplacesAndLeavesItsBaseAlone(t *testing.T) {
	base := mustLoad(t, `<Protocol Name="p" Opcode="u8">
		<Frame Opcode="1" Length="3" ClientVersion="5"/><Frame Opcode="1" Length="2"/><Frame Opcode="2" Length="1"/>
		<Struct Name="A" Opcode="1"><Data ElementName="old" Type="u8"/></Struct>
		<Struct Name="A" Opcode="1" ClientVersion="5"><Data ElementName="old" Type="u16"/></Struct>
		</Protocol>`)
	set, result := loadInto(base, `<Overlay>
		<Frame Opcode="1" Length="4"/><Frame Opcode="1" Length="1" ClientVersion="7"/>
		<Struct Name="A" Opcode="1"><Data Include="A"/><Data ElementName="new" Type="u16"/></Struct>
		<Struct Name="A" Opcode="1" ClientVersion="7"/>
		<Struct Name="B" Opcode="2"/>
		</Overlay>`)
	require.Empty(t, result.Diagnostics)

	lengths := func(set *catalog.Set, opcode uint32) (rows [][2]int) {
		for _, row := range set.Protocol.Lengths[opcode] {
			rows = append(rows, [2]int{int(row.From), row.Length})
		}
		return rows
	}
	assert.Equal(t, [][2]int{{0, 4}, {7, 1}}, lengths(set, 1))
	assert.Equal(t, [][2]int{{0, 1}}, lengths(set, 2))
	assert.Equal(t, [][2]int{{0, 2}, {5, 3}}, lengths(base, 1))

	versions := set.Family("A").Structs
	require.Len(t, versions, 2)
	assert.Same(t, base.Family("A").Structs[0], versions[0].Fields[0].Struct)
	assert.EqualValues(t, 7, versions[1].Version)
	assert.Len(t, set.Structs, 3)
}

func TestOrder(t *testing.T) {
	const (
		part    = `<Struct Name="Part"/>`
		user    = `<Struct Name="User"><Data Substruct="Part"/></Struct>`
		middle  = `<Struct Name="Middle"><Data Include="User"/></Struct>`
		overlay = `<Overlay>` + part + `</Overlay>`
	)
	for want, texts := range map[string][]string{
		"012":  {part, `<Struct Name="Other"/>`, user},
		"210":  {middle, user, part},
		"120":  {overlay, part, user},
		"10":   {user + part, part},
		"01":   {user + part, user + part},
		"201":  {`<Struct Name="A" Opcode="1"/>`, `<Protocol Name="p"/>`, `<Protocol Name="p" Opcode="u8"/>`},
		"0123": {`<broken`, user, `<Struct Name="Part"><Data Include="User"/></Struct>`, middle},
	} {
		var files []File
		for i, text := range texts {
			files = append(files, fileOf(fmt.Sprint(i), text))
		}
		var got strings.Builder
		for _, file := range Order(files) {
			got.WriteString(file.Name)
		}
		assert.Equal(t, want, got.String(), texts)
	}
}
