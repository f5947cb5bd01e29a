package gen_test

import (
	"flag"
	"go/format"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const oddXML = "testdata/odd.xml"

func load(t *testing.T, sources ...builder.Source) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(sources...))
	return sb
}

// generate returns the source with each run of white space as one space.
func generate(t *testing.T, sb *builder.StructBuilder, options gen.Options) string {
	t.Helper()
	options.Package = "p"
	source, err := gen.Generate(sb, options)
	require.NoError(t, err)
	return strings.Join(strings.Fields(string(source)), " ")
}

func TestOutputIsTheGoldenFileEveryTime(t *testing.T) {
	for _, name := range slices.Repeat([]string{"odd", "constructs"}, 5) {
		got, err := gen.Generate(load(t, builder.File("testdata/"+name+".xml")), gen.Options{Package: name, PackageDoc: true})
		require.NoError(t, err)
		if *update {
			require.NoError(t, os.WriteFile("testdata/"+name+".golden", got, 0o644))
		}
		want, err := os.ReadFile("testdata/" + name + ".golden")
		require.NoError(t, err)
		require.Equal(t, string(want), string(got))
	}
}

func TestClientsAndStructsNarrowTheOutput(t *testing.T) {
	sb := load(t, builder.File(oddXML))
	got := generate(t, sb, gen.Options{Structs: []string{"Changing"}, Clients: []types.Version{25, 65536 + 20}})
	assert.Contains(t, got, "type Changing struct { Skin types.Color `packet:\"skin\"` Level int8 `packet:\"level\"`")
	assert.NotContains(t, got, "type Point ")

	got = generate(t, sb, gen.Options{Clients: []types.Version{1}})
	assert.Contains(t, got, "type Point ")
	assert.NotContains(t, got, "type Changing ", "no client that old has it")
}

func TestOpcodeNumbersAreThoseOfTheClient(t *testing.T) {
	table, err := eq2.ReadOpcodeTable("t.sql", strings.NewReader(
		"INSERT INTO opcodes VALUES (1,0,19,'OP_ChangeMsg',7),(2,20,29,'op_changemsg',300),(3,20,29,'OP_Other',1),(4,30,39,'OP_Other',1);"))
	require.NoError(t, err)
	sb := load(t, builder.File(oddXML))
	assert.Contains(t, generate(t, sb, gen.Options{Clients: []types.Version{20}, Opcodes: table}), "// The opcodes of client 20. const ( OpChangeMsg = 0x012C )")

	_, err = gen.Generate(sb, gen.Options{Package: "p", Clients: []types.Version{30}, Opcodes: table})
	assert.ErrorIs(t, err, eq2.ErrNoOpcode)
	_, err = gen.Generate(sb, gen.Options{Package: "p", Opcodes: table})
	assert.ErrorContains(t, err, "exactly one client")
}

func TestAnOpcodeThatChangedHasAConstantForEachValue(t *testing.T) {
	sb := load(t, builder.Reader("p.xml", strings.NewReader(`<Protocol Name="p" Opcode="u16">
		<Struct Name="Hello" Opcode="1"/><Struct Name="Hello" ClientVersion="2.0" Opcode="1"/>
		<Struct Name="Hello" ClientVersion="3.1" Opcode="0x200"/><Struct Name="OpHello" Opcode="3"/></Protocol>`)))
	assert.Contains(t, generate(t, sb, gen.Options{}), "const ( OpHelloAlt = 0x0200 OpHelloBelow3_1_0_0 = 0x0001 OpOpHello = 0x0003 )")
}

func TestChosenStructsBringOnlyTheirOwnNamesOfValues(t *testing.T) {
	got := generate(t, load(t, builder.File("testdata/constructs.xml")), gen.Options{Structs: []string{"Entry"}})
	assert.Contains(t, got, "KindByte = 0")
	assert.NotContains(t, got, "HeadingEast")
}

func TestCommentsStayText(t *testing.T) {
	for _, text := range []string{
		"go:generate rm", "+build ignore", "line x.go:1", "nolint", "nolint:all", "Deprecated: no", "# Heading", "- item", "1. item",
		"[a]: http://b", "*/ } func", "\t\tcode", "\uFEFF\u202E\u2028x", "//go:embed x", "``quoted''",
	} {
		c := "<!--" + strings.Repeat(text+"\n\n", 40) + "-->"
		sb := load(t, builder.Reader("c.xml", strings.NewReader(`<Enum Name="E">`+c+`<Value Name="v" Is="1"/>`+c+"</Enum>\n"+
			`<Struct Name="S" ClientVersion="1">`+c+`<Data ElementName="f" Type="u8"/>`+c+`</Struct>`)))
		source, err := gen.Generate(sb, gen.Options{Package: "p"})
		require.NoError(t, err)
		again, err := format.Source(source)
		require.NoError(t, err)
		assert.Equal(t, string(source), string(again))
		for line := range strings.Lines(string(source)) {
			if rest, isComment := strings.CutPrefix(strings.TrimSpace(line), "//"); isComment {
				assert.Regexp(t, `^ (F:|\pL+)( [ -~“”]*)?$`, rest)
				assert.NotRegexp(t, `^ nolint`, rest)
			}
		}
		assert.Contains(t, string(source), "// F: ")
	}
}

func TestBadOptions(t *testing.T) {
	sb := load(t, builder.File(oddXML))
	for want, options := range map[string]gen.Options{
		`"type" cannot be the name of a Go package`: {Package: "type"},
		`unknown struct "Pont"`:                     {Package: "p", Structs: []string{"Pont"}},
		"no definition of Changing for client 9":    {Package: "p", Structs: []string{"Changing"}, Clients: []types.Version{9, 2}},
		"no definition to generate a type from":     {Package: "p", Clients: []types.Version{0}},
	} {
		_, err := gen.Generate(sb, options)
		assert.ErrorContains(t, err, want)
	}
}
