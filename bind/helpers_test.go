package bind_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func source(xml string) builder.Source { return builder.Reader("test.xml", strings.NewReader(xml)) }

// version returns a version of the struct S.
func version(v, fields string) string {
	return `<Struct Name="S" ClientVersion="` + v + `">` + fields + `</Struct>`
}

func load(t *testing.T, xml string, opts ...builder.Option) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder(opts...)
	require.NoError(t, sb.Load(source(xml)))
	return sb
}

// codec adds assertions to a codec.
type codec[T any] struct {
	*bind.Codec[T]
	t *testing.T
}

// bound binds T to the struct S.
func bound[T any](t *testing.T, sb *builder.StructBuilder, client types.Version, opts ...bind.Option) codec[T] {
	t.Helper()
	c, err := bind.New[T](sb, "S", client, opts...)
	require.NoError(t, err)
	return codec[T]{c, t}
}

// of binds T to a struct with one version.
func of[T any](t *testing.T, fields string, opts ...bind.Option) codec[T] {
	t.Helper()
	return bound[T](t, load(t, version("1", fields)), 1, opts...)
}

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(t, err)
	return data
}

func (c codec[T]) encodes(v T, want string) {
	c.t.Helper()
	got, err := c.Append(nil, &v)
	require.NoError(c.t, err)
	assert.Equal(c.t, strings.ReplaceAll(want, " ", ""), hex.EncodeToString(got))
}

func (c codec[T]) decodeInto(v *T, text string) {
	c.t.Helper()
	data := unhex(c.t, text)
	n, err := c.Decode(data, v)
	require.NoError(c.t, err)
	assert.Len(c.t, data, n)
}

func (c codec[T]) decodes(text string, want T) {
	c.t.Helper()
	var got T
	c.decodeInto(&got, text)
	assert.Equal(c.t, want, got)
}

func (c codec[T]) both(v T, text string) {
	c.t.Helper()
	c.encodes(v, text)
	c.decodes(text, v)
}

// refuses checks that encoding fails at a field, and leaves the buffer as it was.
func (c codec[T]) refuses(v T, field string, kind error) {
	c.t.Helper()
	got, err := c.Append([]byte("kept"), &v)
	assert.Equal(c.t, "kept", string(got))
	assert.ErrorIs(c.t, err, kind)
	var at *packet.FieldError
	require.ErrorAs(c.t, err, &at)
	assert.Equal(c.t, field, at.Field)
}

// rejects checks that decoding fails at a field and an offset.
func (c codec[T]) rejects(text, field string, offset int, kind error) {
	c.t.Helper()
	_, err := c.Decode(unhex(c.t, text), new(T))
	assert.ErrorIs(c.t, err, kind)
	var at *packet.DecodeError
	require.ErrorAs(c.t, err, &at)
	assert.Equal(c.t, field, at.Field)
	assert.Equal(c.t, offset, at.Offset)
}

// one is a struct with a field v.
type one[T any] struct {
	V T `packet:"v"`
}

// row is the row of most arrays here, and rowXML its definition.
type row = one[uint8]

const rowXML = `<Data ElementName="v" Type="u8"/>`

func ptr[T any](v T) *T { return &v }
