package builder_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/parser"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// numbered joins n pieces, each with its number in place of #.
func numbered(n int, piece string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(piece, "#", fmt.Sprint(i)))
	}
	return b.String()
}

// wide is a struct W of 60,000 fields in three lines.
var wide = structOf("P", u8) + structOf("W", field("p", `Substruct="P" Size="60000"`))

func TestRefusalsForSize(t *testing.T) {
	chain := structOf("N", u8)
	for i := range 17 {
		chain += fmt.Sprintf(`<Struct Name="N" ClientVersion="%d">%s</Struct>`, i+2, field("n", `Substruct="N"`))
	}
	for name, xml := range map[string]string{
		"fields of a struct": body(strings.Repeat(u8, 65537)),
		"fields of the set":  wide + numbered(70, structOf("S#", `<Data Include="W"/>`)),
		"nested substructs":  chain,
		"empty substructs":   structOf("A") + structOf("B", field("a", `Substruct="A" Size="65535"`)) + body(field("b", `Substruct="B" Size="65535"`)),
		"piled-up names":     faulty(`Type="EQ2_8BitString" Size="65535"`),
		"versions":           numbered(16385, `<Struct Name="S" ClientVersion="#"/>`),
		"version tests":      body(numbered(257, field("a#", `Type="u8" If="client >= #"`))),
		"rows of an opcode":  protocol(numbered(257, `<Frame Opcode="1" Length="1" ClientVersion="#"/>`)),
		"value":              body(field(strings.Repeat("n", 4097), `Type="u8"`)),
		"list":               faulty(`Type="u8" IfVariableSet="` + strings.Repeat("a,", 128) + `a"`),
		"depth":              strings.Repeat("<Comment>", 33),
		"file":               strings.Repeat(" ", parser.MaxFileSize+1),
	} {
		sb := builder.NewStructBuilder()
		err := sb.Load(text(xml))
		require.ErrorIs(t, err, builder.ErrLimit, name)
		assert.Contains(t, err.Error(), "limit of", name)
		assert.Empty(t, sb.Definitions(), name)
	}
}

func TestDiagnosticsAreBounded(t *testing.T) {
	for severity, piece := range map[builder.Severity]string{
		builder.SeverityError:   `<Data ElementName="a#" Type="nonsense"/>`,
		builder.SeverityWarning: `<Data ElementName="a#" Substruct="Missing#"/>`,
		builder.SeverityNote:    `<Data ElementName="a#" type="u8"/>`,
	} {
		found, _ := diagnose(builder.NewStructBuilder(), text(body(numbered(11000, piece))))
		require.Len(t, found, 10001, severity)
		assert.Equal(t, "too-many", found[10000].Kind)
		assert.Equal(t, severity, found[10000].Severity)
	}
}

// BenchmarkHostileFile loads files that are as large as is allowed. B/op bounds the memory.
func BenchmarkHostileFile(b *testing.B) {
	fill := func(piece string) string {
		return numbered((parser.MaxFileSize-1000)/len(strings.ReplaceAll(piece, "#", "1234567")), piece)
	}
	for name, xml := range map[string]func() string{
		"one struct": func() string { return body(fill(`<Data Type=align/>`)) },
		"fields":     func() string { return fill(structOf("S#", strings.Repeat(`<Data Type=zlib/>`, 60000))) },
		"structs":    func() string { return fill(`<Struct Name=S# ClientVersion=1/>`) },
		"unknown":    func() string { return body(fill(`<a/>-`)) },
		"attributes": func() string { return "<Struct" + fill(` a=1`) + "/>" },
		"tests": func() string {
			return body(fill(field("a", `Type="u8" If="a in `+strings.Repeat("1,", 120)+`1"`)))[:parser.MaxFileSize/2]
		},
		"frames": func() string {
			return `<Protocol Name=p Opcode=u32>` + fill(`<Frame Opcode=# Length=4/>`) + `</Protocol>`
		},
		"typos": func() string { return fill(structOf("Struct#", field("a", `Substruct="Strcut#"`))) },
	} {
		b.Run(name, func(b *testing.B) {
			data := xml()
			b.ReportAllocs()
			for b.Loop() {
				require.ErrorIs(b, builder.NewStructBuilder().Load(text(data)), builder.ErrLimit)
			}
		})
	}
}

// BenchmarkLoadWorld loads the emulator's world set, once and as ten copies under other names.
func BenchmarkLoadWorld(b *testing.B) {
	b.Run("x1", func(b *testing.B) { benchmarkLoad(b, realSet(b, "world")) })
	b.Run("x10", func(b *testing.B) {
		var sources []builder.Source
		for i := range 10 {
			rename := strings.NewReplacer(` Name="`, fmt.Sprintf(` Name="%d`, i), `truct="`, fmt.Sprintf(`truct="%d`, i))
			for _, path := range reference.Definitions(b, "world") {
				data, err := os.ReadFile(path)
				require.NoError(b, err)
				copied := filepath.Join(b.TempDir(), filepath.Base(path))
				require.NoError(b, os.WriteFile(copied, []byte(rename.Replace(string(data))), 0o600))
				sources = append(sources, builder.File(copied))
			}
		}
		benchmarkLoad(b, sources)
	})
}

func benchmarkLoad(b *testing.B, sources []builder.Source) {
	b.Helper()
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	var sb *builder.StructBuilder
	before := live()
	b.ReportAllocs()
	for b.Loop() {
		sb = builder.NewStructBuilder()
		require.NoError(b, sb.Load(sources...))
	}
	b.ReportMetric(live()-before, "MiB-kept")
	runtime.KeepAlive(sb)
}

// FuzzLoad checks that any text either is refused with a located error and no effect,
// or gives definitions that can all be linted, compiled, described and written.
func FuzzLoad(f *testing.F) {
	files, err := filepath.Glob(filepath.Join(casesDir, "*.xml"))
	require.NoError(f, err)
	for _, file := range append(files, "../metadata/uo/interface.xml", "../internal/tool/gen/testdata/constructs.xml", "../examples/wow/login.xml") {
		data, err := os.ReadFile(file)
		require.NoError(f, err)
		f.Add(string(data))
	}
	for _, fault := range faults {
		f.Add(strings.ReplaceAll(fault.xml, "»", ""))
	}
	f.Fuzz(func(t *testing.T, xml string) {
		sb := builder.NewStructBuilder(builder.WithLimits(types.Limits{Encoded: 1 << 16}))
		require.NoError(t, sb.Load(text(protocol())))
		found, err := diagnose(sb, text(xml))
		for _, d := range found {
			require.Positive(t, d.Line, d)
			require.NotContains(t, d.String(), "\n")
		}
		if err != nil {
			require.NotEmpty(t, err.Error())
			require.Empty(t, sb.Definitions())
		}
		for _, d := range sb.Definitions() {
			ps, err := sb.GetStruct(d.Name, d.Version)
			require.NoError(t, err)
			require.NotNil(t, ps.Layout())
			if data, err := ps.Serialize(); err == nil {
				_ = ps.LoadPacketData(data) // A definition with a warning need not read back.
			}
		}
	})
}
