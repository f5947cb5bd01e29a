package command

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLintOfFilesAsPeopleSaveThem(t *testing.T) {
	const folder = "../testdata/definitions"
	data, err := os.ReadFile(filepath.Join(folder, "cases.tsv"))
	require.NoError(t, err)
	cases := strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
	require.Len(t, cases, 43)
	for _, line := range cases {
		row := strings.Split(line, "\t")
		file, expectation := filepath.Join(folder, row[0]), row[1]
		r, strict := execute(t, "", "lint", file), execute(t, "", "lint", "--strict", file)
		assert.Empty(t, r.stderr, file)
		assert.Equal(t, expectation == "error", r.status == exitBadInput, file)
		assert.Equal(t, expectation == "same", strict.status == exitOK, file)
		if expectation == "same" {
			assert.Empty(t, r.stdout, file)
			continue
		}
		found := strings.Split(strings.ToLower(r.stdout), "\n")
		for word := range strings.FieldsSeq(strings.ToLower(row[2]) + " " + expectation) {
			found = slices.DeleteFunc(found, func(message string) bool {
				return !slices.ContainsFunc(strings.Split(word, "|"), func(w string) bool { return strings.Contains(message, w) })
			})
		}
		assert.NotEmpty(t, found, "%s: %s", line, r.stdout)
	}
}

func TestLintReportsEveryFile(t *testing.T) {
	broken := save(t, "a.xml", "<Struct Name=\"A\" ClientVersion=\"1\">\n<Data ElementName=\"a\" Type=\"in8\"/></Struct>")
	sloppy := save(t, "b.xml", "<Struct Name=\"B\" ClientVersion=\"1\">\n<Data ElementName=\"b\" Type=\"int8\" Sise=\"2\"/>\n<Data ElementName=\"c\" type=\"int8\"/></Struct>")
	r := execute(t, "", "lint", "--json", broken, "missing.xml", sloppy)
	assert.Equal(t, exitBadInput, r.status)
	var files []any
	for _, diagnostic := range objects(t, r.stdout) {
		files = append(files, diagnostic["file"])
	}
	assert.ElementsMatch(t, []any{broken, "missing.xml", sloppy}, files)
	assert.Regexp(t, `^\{"file":".*","line":\d,"severity":"\w+","kind":"[\w-]+","message":".*"\}\n`, r.stdout)

	assert.Equal(t, "warning", column(t, succeed(t, "", "lint --json", sloppy), "severity"))
	assert.Equal(t, "warning note", column(t, succeed(t, "", "lint --json --all", filepath.Dir(sloppy)), "severity"))
	assert.Regexp(t, `b\.xml:2: warning: .*"Size".* \[[\w-]+\]\n$`, succeed(t, "", "lint", sloppy))
}

func TestLintOfAnOverlay(t *testing.T) {
	overlay := save(t, "a.xml", `<Overlay><Struct Name="Pause" Opcode="0x33"><Data ElementName="on" Type="u16"/></Struct></Overlay>`)
	assert.Contains(t, execute(t, "", "lint", "--protocol", "uo", overlay).stdout, "a.xml:1: warning")
	assert.Empty(t, succeed(t, "", "lint --strict --protocol moongate"))
}
