package fix_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/fix"
)

func load(source builder.Source) (*builder.StructBuilder, error) {
	sb := builder.NewStructBuilder()
	return sb, sb.Load(source)
}

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.xml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o640))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// requireMends also checks that a second run finds nothing, and leaves the file alone.
func requireMends(t *testing.T, before, after string) {
	t.Helper()
	path := save(t, before)
	changes, err := fix.Files([]string{path}, load)
	require.NoError(t, err)
	require.Equal(t, after, read(t, path))
	require.Equal(t, before != after, len(changes) == 1)

	first, err := os.Stat(path)
	require.NoError(t, err)
	changes, err = fix.Files([]string{path}, load)
	require.NoError(t, err)
	require.Empty(t, changes)
	second, err := os.Stat(path)
	require.NoError(t, err)
	require.True(t, os.SameFile(first, second))
}

func inStruct(data string) string { return `<Struct Name="S" ClientVersion="1">` + data + `</Struct>` }

var marked = regexp.MustCompile(`\[([^|[]*)\|([^|\]]*)\]`)

func TestOnlyTheSlipsChange(t *testing.T) {
	// [before|after] marks a mend.
	for name, text := range map[string]string{
		"case":               `<Data [elementname|ElementName]="a" [TYPE|Type]="INT8" [size|Size]="2" />`,
		"padding":            `<Data ElementName=" a " Type="u8 " Size="[ 02	|02]" Default='[1 |1]'/>`,
		"both":               `<Data ElementName="a" Type="u8" [size|Size] = "[ 2|2]"/>`,
		"line break":         "<Data ElementName='a'\n Type='u8' Size='[\r\n2|2]'/>\n<Data ElementName='b' [type|Type]='u8'/>",
		"loose markup":       `<data [elementName|ElementName]=a Type="u8"[size|Size]=2/><!-- a -- b -->`,
		"no-break space":     "<Data ElementName='a' Type='u8'\u00a0[size|Size]\u00a0='[\u00a02|2]'/>",
		"look-alikes":        `<!-- <Data size=" 2"/> --><?x <a size="1"> ?><Data Comment=' size=" 2" >' ElementName="a" Type="u8" [size|Size]="2"/>`,
		"ignored elements":   `<Comment size=" 1"><Data size=" 2"/><![CDATA[<a size="1">]]></Comment><Data ElementName="a" Type="u8" [size|Size]="[ 2|2]"/>`,
		"repeated attribute": `<Data ElementName="a" Type="u8" size="[2 |2]" Size=" 3"/><Data ElementName="b" Type="u8" Size="2" size="3"/>`,
		"names keep spaces":  `<Data ElementName="a" Type="u8" IfVariableSet=" b, c "/><Data ElementName="r" Type="array" ArraySize=" a"/>`,
		"reference":          `<Data ElementName="a" Type="u8" Size="&#32;2"/>`,
		"unknown attribute":  `<Data ElementName="a" Type="u8" sise=" 2"/>`,
	} {
		t.Run(name, func(t *testing.T) {
			requireMends(t, inStruct(marked.ReplaceAllString(text, "$1")), inStruct(marked.ReplaceAllString(text, "$2")))
		})
	}
}

func TestEncodingsAndLineEndsStay(t *testing.T) {
	const text = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- café € -->\r<Struct %s='é' ClientVersion='%s'>\r\n</Struct>\n\n\x1a"
	for name, encode := range map[string]func(string) (string, error){
		"UTF-8":        unicode.UTF8.NewEncoder().String,
		"UTF-8 BOM":    unicode.UTF8BOM.NewEncoder().String,
		"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
		"Windows-1252": charmap.Windows1252.NewEncoder().String,
	} {
		t.Run(name, func(t *testing.T) {
			before, err := encode(fmt.Sprintf(text, "name", "1 "))
			require.NoError(t, err)
			after, err := encode(fmt.Sprintf(text, "Name", "1"))
			require.NoError(t, err)
			requireMends(t, before, after)
		})
	}
}

func TestMoreSlipsThanTheLoaderReports(t *testing.T) {
	requireMends(t, inStruct(strings.Repeat(`<Data elementname="a" type="u8" size=" 1"/>`, 3000)),
		inStruct(strings.Repeat(`<Data ElementName="a" Type="u8" Size="1"/>`, 3000)))
}

func TestFaultyFilesAreLeftAlone(t *testing.T) {
	sound, faulty := inStruct(`<Data ElementName="a" type="u8"/>`), inStruct(`<Data ElementName="a" type="u9"/>`)
	paths := []string{save(t, sound), save(t, faulty)}
	_, err := fix.Files(paths, load)
	assert.ErrorAs(t, err, new(*builder.LoadError))
	assert.Equal(t, sound, read(t, paths[0]))
	assert.Equal(t, faulty, read(t, paths[1]))

	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sound + "<!-- # -->")
	require.NoError(t, err)
	wide = strings.Replace(wide, "#\x00", "\x00\xd8", 1) // half a surrogate pair
	path := save(t, wide)
	_, err = fix.Files([]string{path}, load)
	assert.ErrorContains(t, err, "its encoding is broken")
	assert.Equal(t, wide, read(t, path))
}

func TestAFileSavedMeanwhileIsKept(t *testing.T) {
	path := save(t, inStruct(`<Data ElementName="a" type="u8"/>`))
	_, err := fix.Files([]string{path}, func(source builder.Source) (*builder.StructBuilder, error) {
		defer func() { require.NoError(t, os.WriteFile(path, []byte("newer"), 0o600)) }()
		return load(source)
	})
	assert.ErrorContains(t, err, "changed while")
	assert.Equal(t, "newer", read(t, path))
}

func TestLinksAndModesStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("SKIPPED: Windows has no file modes, and links need a privilege")
	}
	target, folder := save(t, inStruct(`<Data ElementName="a" type="u8"/>`)), t.TempDir()
	require.NoError(t, os.Chmod(target, 0o654))
	link := filepath.Join(folder, "link.xml")
	require.NoError(t, os.Symlink(target, link))

	changes, err := fix.Files([]string{folder, target}, load)
	require.NoError(t, err)
	assert.Equal(t, []fix.Change{{File: link, Mends: 1}}, changes)
	assert.Contains(t, read(t, target), ` Type=`)
	to, err := os.Readlink(link)
	require.NoError(t, err)
	assert.Equal(t, target, to)
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o654), info.Mode())
	entries, err := os.ReadDir(filepath.Dir(target))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}
