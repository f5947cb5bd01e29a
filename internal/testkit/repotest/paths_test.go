package repotest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// machinePath matches an absolute path that exists on one machine only.
var machinePath = regexp.MustCompile(`(?:^|[\s"'=(:` + "`" + `])(?:/(?:home|root|work|tmp|mnt|Users)/\w|[A-Z]:\\+Users\\)`)

func TestNoFileHoldsAMachinePath(t *testing.T) {
	for _, name := range Files(t, "") {
		text := Read(t, name)
		if strings.Contains(text, "\x00") {
			continue // Not text, such as a program that was built here.
		}
		for i, line := range strings.Split(text, "\n") {
			if strings.ContainsAny(line, `/\`) && machinePath.MatchString(line) {
				t.Errorf("%s:%d: %.200s", name, i+1, line)
			}
		}
	}
}

func TestMachinePath(t *testing.T) {
	assert.Regexp(t, machinePath, `cd "/`+`home/ada/src"`)
	assert.NotRegexp(t, machinePath, "../home/page /dev/null /usr/bin/env")
}
