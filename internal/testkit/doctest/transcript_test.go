package doctest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// step is one command of a block, with the output that the page shows.
type step struct {
	command string
	want    []string
}

var hereDocument = regexp.MustCompile(`(?:^|[^<])<<-? ?['"]?(\w+)`)

// steps splits a console or sh block. A command goes on after a backslash or a
// pipe, and to the end of a here-document.
func steps(b block) ([]step, error) {
	var all []step
	for i := 0; i < len(b.lines); i++ {
		command, isCommand := strings.CutPrefix(b.lines[i], "$ ")
		if b.lang == "sh" {
			command, _, _ = strings.Cut(" "+b.lines[i], " #")
			command = strings.TrimSpace(command)
			if command == "" {
				continue
			}
		} else if !isCommand {
			if len(all) == 0 {
				return nil, fmt.Errorf("%s: output comes before any command", b.where)
			}
			all[len(all)-1].want = append(all[len(all)-1].want, command)
			continue
		}
		for i+1 < len(b.lines) && unfinished(command) {
			i++
			command += "\n" + b.lines[i]
		}
		all = append(all, step{command: command})
	}
	return all, nil
}

func unfinished(command string) bool {
	if m := hereDocument.FindStringSubmatch(command); m != nil {
		return !strings.HasSuffix(command, "\n"+m[1])
	}
	return strings.HasSuffix(command, `\`) || strings.HasSuffix(command, "|")
}

// shows reports whether got is the output that a page shows, but for spaces at
// the ends of lines and blank lines at the end.
func shows(want []string, got string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(strings.Join(want, "\n"), "\n")) {
		line = strings.TrimRight(line, " \n")
		if line == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line) + ` *\n`)
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\n*\z`).MatchString(got + "\n")
}

func TestSteps(t *testing.T) {
	got, err := steps(block{lang: "console", lines: []string{`$ a \`, "  b", "out", "$ cat <<'END'", "$ x", "END", "$ c <<< d", "e"}})
	require.NoError(t, err)
	assert.Equal(t, []step{{"a \\\n  b", []string{"out"}}, {"cat <<'END'\n$ x\nEND", nil}, {"c <<< d", []string{"e"}}}, got)

	got, err = steps(block{lang: "sh", lines: []string{"# why", "a b  # how", "", "c"}})
	require.NoError(t, err)
	assert.Equal(t, []step{{command: "a b"}, {command: "c"}}, got)

	_, err = steps(block{lang: "console", lines: []string{"a"}})
	assert.Error(t, err)
}

func TestShows(t *testing.T) {
	assert.True(t, shows(nil, ""))
	assert.True(t, shows([]string{"a", "...", "d"}, "a \nb\nc\nd\n"))
	assert.True(t, shows([]string{"a", "...", ""}, "a"))
	assert.False(t, shows(nil, "a\n"))
	assert.False(t, shows([]string{"a"}, "a\nb\n"))
	assert.False(t, shows([]string{"a.", "..."}, "ab\n"))
	assert.False(t, shows([]string{"...", "b"}, "ab\n"))
}
