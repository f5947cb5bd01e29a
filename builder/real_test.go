package builder_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func TestRealFilesGiveExactlyTheKnownFaults(t *testing.T) {
	notes := map[string]bool{"attribute-case": true, "padded-number": true, "unknown-attribute": true, "optional-has-no-effect": true}
	want, got := map[string]builder.Severity{}, map[string]builder.Severity{}
	for _, row := range tsvRows(t, reference.Path(t, "eq2/known-definition-faults.tsv")) {
		switch kind, key := row[0], fmt.Sprintf("%s:%s %s", row[1], row[2], row[0]); {
		case kind == "unknown-opcode-type": // Only the server's list of opcodes shows it.
		case notes[kind]:
			want[key] = builder.SeverityNote
		default:
			want[key] = builder.SeverityWarning
		}
	}
	for _, set := range []string{"world", "login"} {
		found, err := diagnose(builder.NewStructBuilder(), realSet(t, set)...)
		require.NoError(t, err)
		inSet := map[string]bool{}
		for _, d := range found {
			key := fmt.Sprintf("%s:%d %s", filepath.Base(d.File), d.Line, d.Kind)
			assert.False(t, inSet[key], "reported twice: %v", d)
			got[key], inSet[key] = d.Severity, true
		}
	}
	assert.Equal(t, want, got)
}

func TestRealFolderResolvesSubstructsAsTheServersDo(t *testing.T) {
	// links maps the place of each Substruct element to that of its struct.
	links := func(sources ...builder.Source) map[string]string {
		sb := builder.NewStructBuilder()
		require.NoError(t, sb.Load(sources...))
		found := map[string]string{}
		var walk func(file string, fields []schema.Field)
		walk = func(file string, fields []schema.Field) {
			for _, f := range fields {
				walk(file, f.Fields)
				if f.Struct != nil {
					found[fmt.Sprint(file, f.Line)] = fmt.Sprint(f.Struct.File, f.Struct.Line)
				}
			}
		}
		for _, s := range private.Of(sb).Current().Structs {
			walk(s.File, s.Fields)
		}
		return found
	}
	folder := links(builder.File(reference.Path(t, "eq2/definitions")))
	assert.Greater(t, len(folder), 2000)
	assert.Subset(t, folder, links(realSet(t, "world")...))
	assert.Subset(t, folder, links(realSet(t, "login")...))
}
