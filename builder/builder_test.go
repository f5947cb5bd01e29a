package builder_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// versioned is a struct V whose one byte is its tag.
func versioned(version string, tag int) string {
	return fmt.Sprintf(`<Struct Name="V" ClientVersion="%s"><Data ElementName="tag%d" Type="u8" Default="%[2]d"/></Struct>`+"\n", version, tag)
}

func TestChoiceOfVersion(t *testing.T) {
	var sb builder.StructBuilder
	assert.Empty(t, sb.Diagnostics())
	require.NoError(t, sb.Load(text(versioned("20", 2)+versioned("10", 1)+versioned("7.0.9", 3)+versioned("20", 4))))
	for client, want := range map[types.Version]string{10: "01", 19: "01", 20: "02", 65535: "02", 65546: "01", types.Dotted(7, 0, 8, 9): "02", types.Latest: "03"} {
		assert.Equal(t, want, encode(t, &sb, "V", client, "{}"), client)
	}
	version, err := sb.GetVersion("V", 19)
	require.NoError(t, err)
	assert.EqualValues(t, 10, version)

	_, err = sb.GetStruct("V", 9)
	require.ErrorIs(t, err, builder.ErrNoDefinition)
	_, err = sb.GetVersion("v", 10)
	require.ErrorIs(t, err, builder.ErrUnknownStruct)
	assert.Contains(t, err.Error(), `did you mean "V"?`)

	assert.Equal(t, []builder.Definition{
		{Name: "V", Version: 10, File: "test.xml", Line: 2},
		{Name: "V", Version: 20, File: "test.xml", Line: 1},
		{Name: "V", Version: types.Dotted(7, 0, 9, 0), File: "test.xml", Line: 3},
	}, sb.Definitions())
}

func TestOptionsOutliveAReload(t *testing.T) {
	sb := builder.NewStructBuilder(builder.WithWideVersions(), builder.WithMode(packet.Strict), builder.WithLimits(types.Limits{Rows: 2}))
	require.NoError(t, sb.Reload(text(versioned("1", 1)+versioned("66000", 2)+body(count, array("a", `ArraySize="num"`, u8)))))
	assert.Empty(t, sb.Diagnostics())
	assert.Equal(t, "01", encode(t, sb, "V", 500, "{}"))
	assert.Equal(t, "02", encode(t, sb, "V", 66000, "{}"))

	ps, err := sb.GetStruct("V", 1)
	require.NoError(t, err)
	require.Error(t, ps.SetDataByName("tag2", 1), "strict mode refuses a name of another version")

	ps, err = sb.GetStruct("S", 1)
	require.NoError(t, err)
	require.ErrorIs(t, ps.LoadPacketData([]byte{3, 1, 2, 3}), builder.ErrLimit)
}

func TestSources(t *testing.T) {
	files := fstest.MapFS{
		"defs/a.xml":         {Data: []byte(body(field("p", `Substruct="Part"`)))},
		"defs/b.XML":         {Data: []byte(structOf("Part", field("x", `Type="u8" Default="7"`)))},
		"defs/.#a.xml":       {Data: []byte("an editor's lock")},
		"defs/notes.txt":     {Data: []byte("not XML")},
		"defs/old.xml/c.xml": {Data: []byte("in a folder of its own")},
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	sub, err := fs.Sub(files, "defs")
	require.NoError(t, err)
	for name, source := range map[string]builder.Source{
		"folder":    builder.File(filepath.Join(dir, "defs")),
		"FS folder": builder.FS(files, "defs"),
		"FS root":   builder.FS(sub),
		"FS files":  builder.FS(files, "defs/b.XML", "defs/a.xml"),
	} {
		sb := builder.NewStructBuilder()
		require.NoError(t, sb.Load(source), name)
		require.NoError(t, sb.Reload(source), name)
		assert.Empty(t, sb.Diagnostics(), name)
		assert.Equal(t, "07", encode(t, sb, "S", 1, "{}"), name)
	}
}

func TestUnreadableSources(t *testing.T) {
	sb, broken := builder.NewStructBuilder(), errors.New("disk failed")
	require.ErrorIs(t, sb.ProcessXMLFile("missing.xml"), fs.ErrNotExist)
	require.ErrorIs(t, sb.ProcessFS(fstest.MapFS{}, "missing.xml"), fs.ErrNotExist)
	err := sb.ProcessXML("pipe", iotest.ErrReader(broken))
	require.ErrorIs(t, err, broken)
	require.EqualError(t, err, "pipe: error: disk failed [unreadable]")
	require.ErrorContains(t, sb.ProcessXMLFile(t.TempDir()), "no .xml file")
	require.ErrorContains(t, sb.Load(builder.Protocol("mongate")), `did you mean "moongate"?`)
}

func TestLoadAndReloadAreAllOrNothing(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(text(versioned("1", 1)+body(u8, u8))))
	live, err := sb.GetStruct("V", 1)
	require.NoError(t, err)
	definitions, diagnostics := sb.Definitions(), sb.Diagnostics()
	require.Len(t, diagnostics, 1)

	for _, load := range []func(...builder.Source) error{sb.Load, sb.Reload} {
		require.Error(t, load(text(protocol()+"<Overlay>"+versioned("1", 2)+"</Overlay>"), text("<broken")))
		assert.Equal(t, definitions, sb.Definitions())
		assert.Equal(t, diagnostics, sb.Diagnostics())
	}
	require.NoError(t, sb.Load(builder.Protocol("mmosg")), "the failed loads left no protocol behind")

	require.NoError(t, sb.Reload(text(versioned("1", 3))))
	assert.Len(t, sb.Definitions(), 1)
	assert.Empty(t, sb.Diagnostics())
	assert.Equal(t, "03", encode(t, sb, "V", 1, "{}"))
	data, err := live.Serialize()
	require.NoError(t, err)
	assert.Equal(t, []byte{1}, data)
}

func TestReadersRunDuringLoads(t *testing.T) {
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(text(versioned("1", 1))))
	var readers sync.WaitGroup
	var done atomic.Bool
	for range 4 {
		readers.Go(func() {
			for !done.Load() {
				ps, err := sb.GetStruct("V", 1)
				if !assert.NoError(t, err) {
					return
				}
				data, err := ps.Serialize()
				assert.NoError(t, err)
				assert.Contains(t, []string{"\x01", "\x02"}, string(data))
				assert.Empty(t, sb.Diagnostics())
				assert.Contains(t, []int{1, 3}, len(sb.Definitions()), "a load shows whole or not at all")
			}
		})
	}
	for i := range 200 {
		assert.NoError(t, sb.Load(text(structOf("A")), text(structOf("B"))))
		assert.Error(t, sb.Reload(text(versioned("1", 9)), text("")))
		assert.NoError(t, sb.Reload(text(versioned("1", 1+i%2))))
	}
	done.Store(true)
	readers.Wait()
}

func TestDiagnosticAsJSON(t *testing.T) {
	data, err := json.Marshal(builder.Diagnostic{File: "a.xml", Line: 3, Severity: builder.SeverityWarning, Kind: "stray-text", Message: "m"})
	require.NoError(t, err)
	assert.JSONEq(t, `{"file":"a.xml","line":3,"severity":"warning","kind":"stray-text","message":"m"}`, string(data))
}
