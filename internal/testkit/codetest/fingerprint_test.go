package codetest_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
)

var (
	attribute   = regexp.MustCompile(` \w+="[^"]*"`)
	fingerprint = regexp.MustCompile(`Fingerprint: \w+`)
)

// codeOf returns "" for a definition that does not load or bind.
func codeOf(xml string) string {
	sb := builder.NewStructBuilder(random.Options()...)
	if sb.ProcessXML("random.xml", strings.NewReader(xml)) != nil {
		return ""
	}
	source, _ := gen.GenerateCode(sb, gen.Options{Package: "packets", Structs: []string{random.Name}})
	return string(source)
}

// Old code is run whenever the fingerprint is the same, so it must then be what would be written now.
func TestAnEditThatChangesTheCodeChangesTheFingerprint(t *testing.T) {
	t.Parallel()
	changed := 0
	for seed := *first; seed < *first+*definitions; seed++ {
		xml := random.New(seed).XML()
		before := codeOf(xml)
		require.NotEmpty(t, before, "seed %d", seed)
		for _, at := range attribute.FindAllStringIndex(xml, 25) {
			old := xml[at[0]:at[1]]
			for _, edit := range []string{"", strings.NewReplacer("1", "2", "2", "3", "8", "16", "big", "little", "==", "!=").Replace(old)} {
				if edit == old {
					continue
				}
				if after := codeOf(xml[:at[0]] + edit + xml[at[1]:]); after != "" && after != before {
					changed++
					assert.NotEqual(t, fingerprint.FindAllString(before, -1), fingerprint.FindAllString(after, -1), "seed %d: %s became %q", seed, old, edit)
				}
			}
		}
	}
	assert.Greater(t, changed, int(*definitions))
}
