package uo_test

import (
	"encoding/hex"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/command"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// packetType is a generated type. Its codec takes pointers to values of that type.
type packetType struct {
	reflect.Type
	name  string
	check func(*builder.StructBuilder) error
	codec func(*builder.StructBuilder, types.Version) (codec, error)
}

type codec struct {
	encode func(value any) ([]byte, error)
	decode func(data []byte, value any) (int, error)
}

func typeOf[T serve.Message]() packetType {
	name := (*new(T)).StructName()
	return packetType{
		Type: reflect.TypeFor[T](), name: name,
		check: func(sb *builder.StructBuilder) error { return bind.NewCodecs[T](sb, name).Check() },
		codec: func(sb *builder.StructBuilder, client types.Version) (codec, error) {
			c, err := bind.New[T](sb, name, client)
			return codec{
				encode: func(value any) ([]byte, error) { return c.Append(nil, value.(*T)) },
				decode: func(data []byte, value any) (int, error) { return c.Decode(data, value.(*T)) },
			}, err
		},
	}
}

func load(t *testing.T, sources ...builder.Source) *builder.StructBuilder {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(sources...))
	return sb
}

func TestEveryTypeBinds(t *testing.T) {
	for _, sb := range []*builder.StructBuilder{
		load(t, builder.Protocol("uo-full")),
		load(t, builder.Protocol("moongate-full")),
		load(t, builder.Protocol("uo-full"), builder.FS(metadata.FS, "moongate.xml")),
	} {
		var names []string
		for _, p := range generated {
			names = append(names, p.name)
			assert.NoError(t, p.check(sb))
		}
		assert.ElementsMatch(t, sb.StructNames(), names)
	}
}

// fill sets the Go fields whose tags are the keys of a vector's fields.
func fill(t *testing.T, v reflect.Value, data json.RawMessage) {
	t.Helper()
	switch {
	case v.Kind() == reflect.Struct:
		var fields map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(data, &fields))
		for i := range v.NumField() {
			if tag := v.Type().Field(i).Tag.Get("packet"); fields[tag] != nil {
				fill(t, v.Field(i), fields[tag])
				delete(fields, tag)
			}
		}
		require.Empty(t, fields, "%v lacks these", v.Type())
	case v.Type() == reflect.TypeFor[[]byte]():
		content, err := hex.DecodeString(strings.Trim(string(data), `"`))
		require.NoError(t, err)
		v.SetBytes(content)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		var rows []json.RawMessage
		require.NoError(t, json.Unmarshal(data, &rows))
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), len(rows), len(rows)))
		}
		for i, row := range rows {
			fill(t, v.Index(i), row)
		}
	default:
		require.NoError(t, json.Unmarshal(data, v.Addr().Interface()))
	}
}

// show prints a value, with no difference between nil and empty.
func show(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return strings.NewReplacer(":[]", ":null", `:""`, ":null").Replace(string(text))
}

func TestVectorsInGeneratedTypes(t *testing.T) {
	sb, vectors := load(t, builder.Protocol("uo-full")), reference.Frames(t, "uo/vectors", "uo/more-to-client", "uo/more-to-server")
	require.Len(t, vectors, 339+365)
	for _, v := range vectors {
		p := generated[slices.IndexFunc(generated, func(p packetType) bool { return p.name == v.Struct })]
		c, err := p.codec(sb, v.Client)
		require.NoError(t, err, v.ID)
		frame, err := hex.DecodeString(v.Hex)
		require.NoError(t, err)
		decoded := func(frame []byte) reflect.Value {
			value := reflect.New(p.Type)
			_, err := c.decode(frame, value.Interface())
			require.NoError(t, err, v.ID)
			return value
		}
		// A field that is not on the wire has its default, so the wanted value starts as the decoded one.
		want := decoded(frame)
		fill(t, want.Elem(), v.Fields)
		assert.Equal(t, show(t, want.Interface()), show(t, decoded(frame).Interface()), v.ID)

		given := reflect.New(p.Type)
		fill(t, given.Elem(), v.Fields)
		encoded, err := c.encode(given.Interface())
		require.NoError(t, err, v.ID)
		switch {
		case v.Roundtrip:
			assert.Equal(t, v.Hex, hex.EncodeToString(encoded), v.ID)
		case v.DecodeOnly:
			assert.Greater(t, len(encoded), len(frame), v.ID)
			assert.Equal(t, frame[3:], encoded[3:len(frame)], v.ID)
		default:
			assert.Equal(t, show(t, want.Interface()), show(t, decoded(encoded).Interface()), v.ID)
		}
	}
}

// run returns the lines that the command prints for uo-full.
func run(t *testing.T, input []string, args ...string) []string {
	t.Helper()
	var stdout, stderr strings.Builder
	status := command.Run(append(args, "--protocol", "uo-full"), strings.NewReader(strings.Join(input, "\n")), &stdout, &stderr)
	require.Zero(t, status, stderr.String())
	lines := strings.Split(strings.TrimSpace(stdout.String()), "\n")
	require.Len(t, lines, len(input))
	return lines
}

// The command finds each struct by its opcode. One run takes all the vectors of a direction and a client.
func TestVectorsThroughTheCommand(t *testing.T) {
	batches := map[string][]reference.Frame{}
	for _, v := range reference.Frames(t, "uo/more-to-client", "uo/more-to-server") {
		flags := " --direction " + v.Direction + " --client " + v.Client.String()
		batches[flags] = append(batches[flags], v)
	}
	for flags, vectors := range batches {
		var frames, records []string
		for _, v := range vectors {
			frames, records = append(frames, v.Hex), append(records, `{"struct":"`+v.Struct+`","fields":`+string(v.Fields)+"}")
		}
		decode := strings.Fields("decode --json" + flags)
		decoded, encoded := run(t, frames, decode...), run(t, records, strings.Fields("encode"+flags)...)
		again := run(t, encoded, decode...)
		for i, v := range vectors {
			isRecord(t, v, decoded[i])
			if v.Roundtrip {
				assert.Equal(t, v.Hex, encoded[i], v.ID)
			} else if !v.DecodeOnly {
				isRecord(t, v, again[i])
			}
		}
	}
}

func isRecord(t *testing.T, v reference.Frame, line string) {
	t.Helper()
	var record reference.Frame
	require.NoError(t, json.Unmarshal([]byte(line), &record))
	assert.Equal(t, v.Struct, record.Struct, v.ID)
	assert.JSONEq(t, string(v.Fields), string(record.Fields), v.ID)
}

func TestTheCommandHasTheCodecForACopyOfTheFiles(t *testing.T) {
	var output strings.Builder
	status := command.Run([]string{"lint", "--all", "--strict", "../metadata/uo", "../metadata/uo-full"}, nil, &output, &output)
	assert.Zero(t, status, output.String())
}
