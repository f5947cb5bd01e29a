package doctest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/repotest"
)

func TestSnippets(t *testing.T) {
	var sources []string
	for _, name := range repotest.Files(t, ".go") {
		sources = append(sources, squeeze(repotest.Read(t, name)))
	}
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		for i, b := range p.blocks {
			runLater := slices.ContainsFunc(p.blocks[i+1:], func(b block) bool { return b.lang == "console" })
			if b.file == "" || !runLater {
				assert.NoError(t, checkSnippet(b, sources), b.where)
			}
		}
	})
}

func checkSnippet(b block, sources []string) error {
	switch b.lang {
	case "go":
		excerpt := squeeze(b.text())
		if !slices.ContainsFunc(sources, func(s string) bool { return strings.Contains(s, excerpt) }) {
			return errors.New("no Go file holds these lines")
		}
	case "xml":
		sb := builder.NewStructBuilder()
		if err := sb.ProcessXML("block", strings.NewReader(b.text())); err != nil {
			return err
		}
		for _, d := range sb.Diagnostics() {
			if d.Severity != builder.SeverityNote {
				return errors.New(d.String())
			}
		}
	case "console", "sh", "text":
	default:
		return fmt.Errorf("nothing checks a block of %s", b.lang)
	}
	return nil
}

// squeeze drops blank lines, indentation and alignment, and leaves a line break at both ends.
func squeeze(text string) string {
	var out strings.Builder
	out.WriteByte('\n')
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			out.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return out.String()
}

func TestCheckSnippet(t *testing.T) {
	sources := []string{squeeze("func f() {\n\ta := 1\n\n\tb := 2\n\tc := 3\n}")}
	for _, c := range []struct {
		lang, text string
		sound      bool
	}{
		{"go", "a := 1\nb := 2", true},
		{"go", "a := 1\nc := 3", false},
		{"go", ":= 1", false},
		{"xml", `<Struct Name="A" ClientVersion="1"/>`, true},
		{"xml", `<Struct Name="A" ClientVersion="1" Colour="red"/>`, false},
		{"xml", `<Struct Name="A"`, false},
		{"bash", "true", false},
	} {
		err := checkSnippet(block{lang: c.lang, lines: []string{c.text}}, sources)
		assert.Equal(t, c.sound, err == nil, "%s: %v", c.text, err)
	}
}
