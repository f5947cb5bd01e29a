package codetest_test

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/codetest"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/scratch"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The compiler takes most of the time of these tests, so by default they take samples.
var (
	first       = flag.Uint64("first", 0, "the seed of the first random definition")
	definitions = flag.Uint64("definitions", 30, "how many random definitions to try")
	every       = flag.Int("every", 40, "try one in so many of the emulator's structs")
)

// unoptimized makes the generated packages quicker to compile.
const unoptimized = "-gcflags=" + scratch.ModulePath + "/...=-N -l -dwarf=false"

// program collects packages of generated code, and compares them all in one run.
type program struct {
	*scratch.Module
	t              *testing.T
	imports, lists strings.Builder
	jobs           []codetest.Job
}

func newProgram(t *testing.T) *program {
	t.Helper()
	t.Parallel()
	return &program{Module: scratch.NewModule(t), t: t}
}

// add adds a package whose types are declared in source.
func (p *program) add(job codetest.Job, importPath string, source []byte) {
	fmt.Fprintf(&p.imports, "import p%d %q\n", len(p.jobs), importPath)
	p.lists.WriteString("{\n")
	for _, name := range scratch.TypeNames(source) {
		fmt.Fprintf(&p.lists, "new(p%d.%s),\n", len(p.jobs), name)
	}
	p.lists.WriteString("},\n")
	p.jobs = append(p.jobs, job)
}

// generate adds packages for one in so many of the job's structs. Like the stock command, it lacks the games' codecs.
func (p *program) generate(job codetest.Job, every int) {
	sb := builder.NewStructBuilder(random.Options()...)
	for _, file := range job.Files {
		require.NoError(p.t, sb.Load(builder.File(file)), job.Title)
	}
	var sample []string
	for names := range slices.Chunk(sb.StructNames(), every) {
		sample = append(sample, names[0])
	}
	// The compiler needs less memory for several small packages.
	for names := range slices.Chunk(sample, 24) {
		source, err := gen.Generate(sb, gen.Options{Package: "packets", Code: true, Structs: names})
		require.NoError(p.t, err, job.Title)
		folder := fmt.Sprint("p", len(p.jobs))
		p.Write(folder+"/packets.go", string(source))
		own := job
		own.Packets = map[string][][]byte{}
		for _, name := range names {
			own.Packets[name] = job.Packets[name]
		}
		p.add(own, scratch.ModulePath+"/"+folder, source)
	}
}

// run wants no difference, and that the code is what did at least a share of the work.
func (p *program) run(share float64) {
	p.Write("main.go", fmt.Sprintf(`package main
import "%s/internal/testkit/codetest"
import "%[1]s/examples/minecraft"
import "%[1]s/examples/wow"
import "%[1]s/internal/testkit/random"
%s
func main() { codetest.Main([][]codetest.Type{%s}, append(random.Options(), minecraft.WithNBT(), wow.WithPackedGUID())...) }
`, scratch.Project, &p.imports, &p.lists))
	p.Go(nil, "vet", unoptimized, "./...")
	jobs, err := json.Marshal(p.jobs)
	require.NoError(p.t, err)
	var report codetest.Report
	require.NoError(p.t, json.Unmarshal([]byte(p.Go(jobs, "run", unoptimized, ".")), &report))
	if n := len(report.Differences); n > 0 {
		p.t.Errorf("%d differences, the first of which are:\n%s", n, strings.Join(report.Differences[:min(n, 5)], "\n\n"))
	}
	for direction, tally := range map[string]codetest.Tally{"writing": report.Writing, "reading": report.Reading} {
		p.t.Logf("%s: %+v", direction, tally)
		assert.GreaterOrEqual(p.t, float64(tally.Coded), share*float64(tally.Layouts), direction)
		assert.GreaterOrEqual(p.t, float64(tally.Done), share*float64(tally.Sound), direction)
		assert.Greater(p.t, tally.Sound, tally.Coded, direction)
		assert.Positive(p.t, tally.Refused, direction)
	}
}

func own(names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(reference.Root(), name))
	}
	return paths
}

// vectors returns the packets of some files of vectors.
func vectors(t *testing.T, paths ...string) map[string][][]byte {
	t.Helper()
	packets := map[string][][]byte{}
	for _, path := range paths {
		for _, vector := range reference.Lines[struct{ Struct, Hex string }](t, path) {
			data, err := hex.DecodeString(vector.Hex)
			require.NoError(t, err)
			packets[vector.Struct] = append(packets[vector.Struct], data)
		}
	}
	require.NotEmpty(t, packets)
	return packets
}

// recorded returns the packets that the vectors of the emulator's definitions load.
func recorded(t *testing.T) map[string][][]byte {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(reference.Path(t, "eq2/vectors"), "corpus-*.jsonl.gz"))
	require.NoError(t, err)
	packets := map[string][][]byte{}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		require.NoError(t, err)
		lines, err := gzip.NewReader(bytes.NewReader(file))
		require.NoError(t, err)
		file, err = io.ReadAll(lines)
		require.NoError(t, err)
		for line := range bytes.Lines(file) {
			if loads := between(line, `["load","`); loads != "" {
				data, err := hex.DecodeString(loads)
				require.NoError(t, err)
				name := between(line, `"struct":"`)
				packets[name] = append(packets[name], data)
			}
		}
	}
	require.NotEmpty(t, packets)
	return packets
}

// between returns what lies between a text and the next quote. Parsing all the JSON would take seconds.
func between(line []byte, text string) string {
	_, rest, _ := bytes.Cut(line, []byte(text))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

func TestTheShippedCodeAgreesWithTheInterpreter(t *testing.T) {
	p := newProgram(t)
	for folder, protocol := range map[string]string{"uo": "uo-full", "mmosg": "mmosg"} {
		job := codetest.Job{Title: protocol, Rounds: 30}
		for _, file := range metadata.Files(protocol) {
			job.Files = append(job.Files, own("metadata/"+file)...)
		}
		files, err := filepath.Glob(own("testdata/" + folder + "/[mv]*.jsonl")[0])
		require.NoError(t, err)
		job.Packets = vectors(t, files...)
		source, err := os.ReadFile(own(folder + "/packets.go")[0])
		require.NoError(t, err)
		p.add(job, scratch.Project+"/"+folder, source)
	}
	p.run(0.9)
}

const unusualXML = `<Struct Name="LongSentinel" ClientVersion="1"><Data ElementName="ids" Type="array" Until="0"><Data Type="varint"/></Data></Struct>
<Struct Name="Large" ClientVersion="1"><Data ElementName="full" Type="u8"/><Data ElementName="data" Type="u8" Size="1000" If="full"/></Struct>
<Struct Name="LargeOptions" ClientVersion="1">
  <Data ElementName="rows" Type="array" Until="end"><Data ElementName="large" Substruct="Large" Presence="bool"/></Data>
</Struct>`

func TestCodeAgreesOnEveryConstruct(t *testing.T) {
	p := newProgram(t)
	for _, file := range own("internal/testkit/codetest/testdata/cases.xml", "internal/tool/gen/testdata/odd.xml", "internal/tool/gen/testdata/constructs.xml", "test-harness/features/Features.xml", "internal/testkit/agreement/testdata/plain.xml") {
		p.generate(codetest.Job{Title: filepath.Base(file), Files: []string{file}, Rounds: 100}, 1)
	}
	p.generate(codetest.Job{
		Title: "unusual input", Files: []string{p.Write("unusual.xml", unusualXML)}, Rounds: 4, Limits: types.Limits{RowMemory: 1 << 12},
		Packets: map[string][][]byte{"LongSentinel": {{5, 0x80, 0, 0}}, "LargeOptions": {bytes.Repeat([]byte{1, 0}, 20)}},
	}, 1)
	p.run(0.8)
}

func TestCodeAgreesOnTheExampleGames(t *testing.T) {
	p := newProgram(t)
	for _, file := range []string{"minecraft/protocol.xml", "wow/login.xml", "wow/world.xml"} {
		packets := vectors(t, reference.Path(t, filepath.Dir(file)+"/vectors.jsonl"))
		p.generate(codetest.Job{Title: file, Files: own("examples/" + file), Packets: packets, Rounds: 30}, 1)
	}
	p.run(0.9)
}

func TestCodeAgreesOnTheEmulatorsDefinitions(t *testing.T) {
	p := newProgram(t)
	packets := recorded(t)
	for _, set := range []string{"login", "world"} {
		p.generate(codetest.Job{Title: set, Files: reference.Definitions(t, set), Packets: packets, Rounds: 8}, *every)
	}
	p.run(0.9)
}

func TestCodeAgreesOnRandomDefinitions(t *testing.T) {
	p := newProgram(t)
	for seed := *first; seed < *first+*definitions; seed++ {
		d, r := random.New(seed), rand.New(rand.NewPCG(seed, 0))
		job := codetest.Job{Title: fmt.Sprint("seed ", seed), Rounds: 30, Packets: map[string][][]byte{}}
		job.Files = []string{p.Write(fmt.Sprint(seed, ".xml"), d.XML())}
		job.Limits = types.Limits{Rows: 2 + int(seed%50), EmptyRows: 20, Inflated: 1 << 10}
		for range 10 {
			job.Packets[random.Name] = append(job.Packets[random.Name], d.Sample(r).Bytes)
		}
		p.generate(job, 1)
	}
	p.run(0.8)
}

// Their conditions and counts find later fields, other rows or nothing, as those of hand-edited files can.
func TestCodeAgreesOnTangledDefinitions(t *testing.T) {
	p := newProgram(t)
	for seed := *first; seed < *first+*definitions/2; seed++ {
		if xml := random.Tangled(seed).XML(); codeOf(xml) != "" {
			p.generate(codetest.Job{Title: fmt.Sprint("seed ", seed), Files: []string{p.Write(fmt.Sprint(seed, ".xml"), xml)}, Rounds: 30}, 1)
		}
	}
	p.run(0.7)
}
