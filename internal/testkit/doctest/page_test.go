package doctest

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/repotest"
)

type page struct {
	name   string
	prose  []string // The lines outside blocks.
	blocks []block
}

type block struct {
	where string // The page and line of its fence.
	lang  string
	file  string // Its name in the scratch folder, if any.
	lines []string
}

func (b block) text() string { return strings.Join(b.lines, "\n") + "\n" }

var fence = regexp.MustCompile("^( *)```(\\w*)(?: file=(\\S+))?(.*)$")

func parsePage(name, text string) (page, error) {
	p := page{name: name}
	var open *block
	var indent string
	for i, line := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		m := fence.FindStringSubmatch(line)
		switch {
		case open != nil && line == indent+"```":
			p.blocks = append(p.blocks, *open)
			open = nil
		case open != nil:
			open.lines = append(open.lines, strings.TrimPrefix(line, indent))
		case m == nil:
			p.prose = append(p.prose, line)
		case m[2] == "" || m[4] != "":
			return p, fmt.Errorf("%s:%d: a fence takes a language, and at most file=NAME", name, i+1)
		default:
			open, indent = &block{where: fmt.Sprintf("%s:%d", name, i+1), lang: m[2], file: m[3]}, m[1]
		}
	}
	if open != nil {
		return p, fmt.Errorf("%s: the block never ends", open.where)
	}
	return p, nil
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	p, err := parsePage(name, repotest.Read(t, name))
	require.NoError(t, err)
	return p
}

// eachPage runs check on the README and on every page in docs.
func eachPage(t *testing.T, check func(*testing.T, page)) {
	t.Helper()
	for _, name := range repotest.Files(t, ".md") {
		if name == "README.md" || path.Dir(name) == "docs" {
			t.Run(path.Base(name), func(t *testing.T) { check(t, readPage(t, name)) })
		}
	}
}

func TestParsePage(t *testing.T) {
	p, err := parsePage("p.md", "one\n  ```xml file=a.xml\n  <A>\n    <B/>\n  ```\ntwo")
	require.NoError(t, err)
	assert.Equal(t, []string{"one", "two"}, p.prose)
	assert.Equal(t, []block{{where: "p.md:2", lang: "xml", file: "a.xml", lines: []string{"<A>", "  <B/>"}}}, p.blocks)

	for _, text := range []string{"```\nx\n```", "```go skip\nx\n```", "```go\nx"} {
		_, err := parsePage("p.md", text)
		assert.ErrorContains(t, err, "p.md:1", text)
	}
}
