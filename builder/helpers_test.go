package builder_test

import (
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func text(xml string) builder.Source { return builder.Reader("test.xml", strings.NewReader(xml)) }

// diagnose loads into sb and returns the diagnostics, whether or not the load fails.
func diagnose(sb *builder.StructBuilder, sources ...builder.Source) ([]builder.Diagnostic, error) {
	err := sb.Load(sources...)
	if failed := (*builder.LoadError)(nil); errors.As(err, &failed) {
		return failed.Diagnostics, err
	}
	return sb.Diagnostics(), err
}

func withoutNotes(list []builder.Diagnostic) []builder.Diagnostic {
	return slices.DeleteFunc(list, func(d builder.Diagnostic) bool { return d.Severity == builder.SeverityNote })
}

// encode returns the hex of a struct with the values of a JSON object.
func encode(t *testing.T, sb *builder.StructBuilder, name string, version types.Version, fields string) string {
	t.Helper()
	ps, err := sb.GetStruct(name, version)
	require.NoError(t, err)
	require.NoError(t, ps.UnmarshalJSON([]byte(fields)))
	data, err := ps.Serialize()
	require.NoError(t, err)
	return hex.EncodeToString(data)
}

// realSet returns the files of the emulator's "world" or "login" set.
func realSet(tb testing.TB, set string) (sources []builder.Source) {
	tb.Helper()
	for _, path := range reference.Definitions(tb, set) {
		sources = append(sources, builder.File(path))
	}
	return sources
}
