package catalog_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const versions = `<Struct Name="T" ClientVersion="20" OpcodeName="first"/>
<Struct Name="T" ClientVersion="20" OpcodeName="second"/>
<Struct Name="T" ClientVersion="65566" OpcodeName="wide"/>
<Struct Name="T" ClientVersion="10" OpcodeName="old"><Data ElementName="v" Type="u8" If="client > 14 and client below 99"/></Struct>`

func load(t *testing.T, opts ...builder.Option) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder(opts...)
	require.NoError(t, sb.ProcessXML("t.xml", strings.NewReader(versions)))
	return sb
}

func TestChoiceOfVariant(t *testing.T) {
	wrapping, wide := private.Of(load(t)).Current(), private.Of(load(t, builder.WithWideVersions())).Current()
	for _, tc := range []struct {
		set          *catalog.Set
		client, from types.Version
		opcode       string
	}{
		{wrapping, 14, 10, "old"}, {wrapping, 19, 15, "old"}, {wrapping, 29, 20, "first"}, {wrapping, 30, 30, "wide"}, {wrapping, 65536 + 10, 10, "old"},
		{wrapping, types.Dotted(1, 0, 0, 0), 30, "wide"}, {wide, 65536 + 10, 20, "first"}, {wide, types.Latest, 65566, "wide"},
	} {
		v, err := tc.set.Find("T", tc.client)
		require.NoError(t, err)
		assert.Equal(t, []any{tc.from, tc.opcode}, []any{v.From, v.Struct.OpcodeName}, tc.client)
		assert.Same(t, v.Template(), v.Template(), "it is compiled once")
	}
	_, err := wrapping.Find("T", 9)
	assert.ErrorIs(t, err, catalog.ErrNoDefinition)
	_, err = wrapping.Find("t", 10)
	assert.ErrorIs(t, err, catalog.ErrUnknownStruct)
}

func TestASetNeverChanges(t *testing.T) {
	sb := load(t)
	store := private.Of(sb)
	before, refusal := store.Current(), errors.New("refused")
	require.ErrorIs(t, store.Update(false, func(d *catalog.Draft) error {
		d.Remove("T")
		return refusal
	}), refusal)
	assert.Same(t, before, store.Current())

	require.NoError(t, sb.ProcessXML("more.xml", strings.NewReader(`<Struct Name="T" ClientVersion="1"/><Struct Name="A" ClientVersion="1"/>`)))
	assert.Equal(t, []string{"A", "T"}, slices.Collect(store.Current().Names()))
	assert.Len(t, store.Current().Family("T").Structs, 4)
	assert.Equal(t, []string{"T"}, slices.Collect(before.Names()))
	assert.Len(t, before.Family("T").Structs, 3)
}
