package frame_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// fuzzedHeaders holds headers of every shape. The first is the only one without a length.
var fuzzedHeaders = []string{
	`<Opcode Type="varint"/>`,
	`<Length Type="varint" Exact="true"/><Opcode Type="varint"/>`,
	`<Length Type="u16" ByteOrder="big"/><Opcode Type="u32"/>`,
	`<Opcode Type="u8"/><Length Type="i8" Counts="frame"/><Data Type="pad" Length="1"/>`,
	`<Data Type="u8" Value="0xAA"/><Length Type="u24" Counts="body"/><Data ElementName="sequence" Type="u8"/><Opcode Type="i8"/>`,
	`<Data ElementName="sequence" Type="zigzag"/><Opcode Type="uvarint"/><Length Type="uvarlong"/>`,
	`<Length Type="u64" Counts="body"/><Opcode Type="u16"/>`,
}

const fuzzedStructs = `
  <Struct Name="Seed" OpensUnless="1"><Data ElementName="seed" Type="bytes" Length="12"/></Struct>
  <Struct Name="Next" Opcode="1"/>
  <Struct Name="Cipher" Opcode="2"><Data ElementName="key" Type="u8"/></Struct>
  <Struct Name="Blocks" Opcode="3"/>
  <Struct Name="Hello" Opcode="4" State="a"><Data ElementName="name" Type="text" Prefix="varint"/></Struct>
  <Struct Name="Move" Opcode="4-6" State="b"><Data ElementName="steps" Type="array" Prefix="varint"><Data Type="zigzag"/></Data></Struct>
  <Struct Name="Build" Opcode="7" State="b"><Data ElementName="who" Type="u16"/><Data ElementName="what" Type="u8" Subcommand="2"/></Struct>`

// rolling returns a cipher that has a state. It undoes itself.
func rolling(key byte) frame.ReadFilter {
	return func(dst, src []byte) ([]byte, int, error) {
		for _, b := range src {
			dst = append(dst, b^key)
			key += 3
		}
		return dst, len(src), nil
	}
}

// unblock takes one block behind a byte that gives its size. A block may be empty, and the greatest size is a fault.
func unblock(dst, src []byte) ([]byte, int, error) {
	size := int(src[0])
	if size == 0xFF {
		return dst, 0, packet.ErrMalformed
	}
	if len(src) <= size {
		return dst, 0, nil
	}
	return append(dst, src[1:1+size]...), 1 + size, nil
}

// follower changes the state and the filters of both ends of a connection as its packets say.
type follower struct {
	reader  *frame.Reader
	writer  *frame.Writer
	changes int
	filters int
}

func (c *follower) follow(tb testing.TB, name string, last byte) {
	tb.Helper()
	switch {
	case name == "Next":
		c.changes++
		state := []string{"a", "b"}[c.changes%2]
		require.NoError(tb, errors.Join(c.reader.SetState(state), c.writer.SetState(state)))
	case c.filters == 4:
	case name == "Cipher":
		c.filters++
		cipher := rolling(last)
		c.reader.AddFilter(rolling(last))
		c.writer.AddFilter(func(dst, f []byte) ([]byte, error) {
			dst, _, err := cipher(dst, f)
			return dst, err
		})
	case name == "Blocks":
		c.filters++
		c.reader.AddFilter(unblock)
		c.writer.AddFilter(func(dst, f []byte) ([]byte, error) {
			for block := range slices.Chunk(f, 5) {
				dst = append(append(dst, byte(len(block))), block...)
			}
			return dst, nil
		})
	}
}

// relay reads a stream to its end, and writes each frame again. It returns the frames, all that
// happened, and what it wrote.
func relay(tb testing.TB, registry *frame.Registry, source io.Reader) (frames, events []string, written []byte) {
	tb.Helper()
	var out bytes.Buffer
	c := follower{reader: frame.NewReader(source, registry, types.ToServer, 1), writer: frame.NewWriter(&out, registry, types.ToServer, 1)}
	for {
		f, err := c.reader.Next()
		if err != nil {
			events = append(events, fmt.Sprint(cause(err), errors.Is(err, frame.ErrDisconnect), errors.Is(err, io.EOF)))
			if errors.Is(err, frame.ErrViolation) {
				continue
			}
			return frames, events, out.Bytes()
		}
		frames = append(frames, fmt.Sprintf("%s:%x", f.Name, f.Bytes))
		events = append(events, frames[len(frames)-1])
		require.NoError(tb, c.writer.WriteFrame(f.Bytes))
		c.follow(tb, f.Name, f.Bytes[len(f.Bytes)-1])
	}
}

// sampleConnection returns a stream that changes its state and adds both filters.
func sampleConnection(tb testing.TB, sb *builder.StructBuilder, registry *frame.Registry) []byte {
	tb.Helper()
	var out bytes.Buffer
	c := follower{reader: frame.NewReader(nil, registry, types.ToServer, 1), writer: frame.NewWriter(&out, registry, types.ToServer, 1)}
	for _, name := range strings.Fields("Seed Hello Next Move Build Blocks Move Cipher Next Hello") {
		p, err := sb.GetStruct(name, 1)
		require.NoError(tb, err)
		data, err := p.Serialize()
		require.NoError(tb, err)
		require.NoError(tb, c.writer.WritePacket(p))
		c.follow(tb, name, data[len(data)-1])
	}
	return out.Bytes()
}

// FuzzConnection checks headers, states and filters. However a stream is split, the same things
// happen. Its frames can be written again, and then read back the same.
func FuzzConnection(f *testing.F) {
	var registries []*frame.Registry
	for i, parts := range fuzzedHeaders {
		sb, registry := load(f, xml(`<Protocol Name="p" States="a, b"><Header>`+parts+`</Header>`+fuzzedStructs+`</Protocol>`))
		registries = append(registries, registry)
		sample := sampleConnection(f, sb, registry)
		frames, _, _ := relay(f, registry, bytes.NewReader(sample))
		require.Len(f, frames, 10, parts)
		f.Add(sample, uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, header uint8) {
		registry := registries[int(header)%len(registries)]
		frames, events, written := relay(t, registry, bytes.NewReader(data))
		for how, source := range splits(data) {
			_, again, _ := relay(t, registry, source)
			require.Equal(t, events, again, how)
		}
		// If the first bytes were dropped, a later frame may be taken for the opening.
		if len(frames) > 0 && frames[0] == events[0] {
			again, _, _ := relay(t, registry, bytes.NewReader(written))
			require.Equal(t, frames, again)
		}
	})
}
