package doctest

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/repotest"
)

var (
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// links returns the relative targets in some lines of prose.
func links(lines []string) []string {
	var targets []string
	for _, line := range lines {
		for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
			if !strings.Contains(m[1], "://") {
				targets = append(targets, m[1])
			}
		}
	}
	return targets
}

func anchors(p page) []string {
	var names []string
	for _, line := range p.prose {
		if m := heading.FindStringSubmatch(line); m != nil {
			names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
		}
	}
	return names
}

func TestLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		for _, target := range links(p.prose) {
			file, anchor, _ := strings.Cut(target, "#")
			name := p.name
			if file != "" {
				name = path.Join(path.Dir(p.name), file)
			}
			if _, err := os.Stat(filepath.Join(reference.Root(), name)); err != nil || !filepath.IsLocal(name) {
				t.Errorf("%s: %s is not in the checkout", p.name, target)
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, name)), anchor) {
				t.Errorf("%s: %s names no heading", p.name, target)
			}
		}
	})
}

func TestReadmeListsEveryPage(t *testing.T) {
	rows := slices.DeleteFunc(readPage(t, "README.md").prose, func(line string) bool { return !strings.HasPrefix(line, "|") })
	for _, name := range repotest.Files(t, ".md") {
		if path.Dir(name) == "docs" {
			assert.Contains(t, links(rows), name)
		}
	}
}
