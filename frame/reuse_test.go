package frame_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/heap"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func inProtocol(structs string) builder.Source {
	return xml(`<Protocol Name="p" Opcode="u8" Length="u16">` + structs + `</Protocol>`)
}

func TestEachFrameStartsClean(t *testing.T) {
	const body = `<Data ElementName="a" Type="u8"/><Data ElementName="rare" Type="u8" If="flag(rare)"/>
		<Data ElementName="tint" Type="color"/><Data ElementName="b" Type="u16" Type2="u8"/>`
	_, registry := load(t, inProtocol(`<Struct Name="ByFields" Opcode="1">`+body+`</Struct><Struct Name="ByHeader" Opcode="2" Length="variable">`+body+`</Struct>`))
	for name, spoil := range map[string]func(*packet.PacketStruct){
		"failed setter": func(p *packet.PacketStruct) { _ = p.SetDataByName("a", 256) },
		"exclusion":     func(p *packet.PacketStruct) { _ = p.Exclude("a") },
		"flag":          func(p *packet.PacketStruct) { p.AddFlag("rare") },
		"float colours": func(p *packet.PacketStruct) { p.SetFloatColors(true) },
		"other type":    func(p *packet.PacketStruct) { _ = p.SetAddTypePacketByName("b", types.DataStructInt8) },
		"mode":          func(p *packet.PacketStruct) { p.SetMode(packet.Lenient) },
		"added field": func(p *packet.PacketStruct) {
			extra := packet.NewDataStruct()
			extra.SetName("extra")
			extra.SetDataType(types.DataStructInt8)
			_ = p.AddDataStruct(extra)
		},
	} {
		for _, digits := range []string{"01 05 010203 0600", "02 0900 05 010203 0600"} {
			t.Run(name+" "+digits[:2], func(t *testing.T) {
				data := unhex(t, digits)
				r := midstream(bytes.NewReader(bytes.Repeat(data, 2)), registry)
				f, err := r.Next()
				require.NoError(t, err)
				spoil(f.Packet)

				f, err = r.Next()
				require.NoError(t, err)
				assert.Equal(t, data, f.Bytes)
				again, err := f.Packet.Serialize()
				require.NoError(t, err)
				assert.Equal(t, data, again)
				assert.ErrorIs(t, f.Packet.SetDataByName("nothing", 1), packet.ErrUnknownField)
			})
		}
	}
}

func TestWhatAReaderKeepsIsBoundedAsAWhole(t *testing.T) {
	const opcodes, rowMemory = 16, 12 << 20
	for name, c := range map[string]struct {
		length string
		body   []byte
	}{
		"by the header": {`Length="variable"`, []byte{6, 0, 0, 0xFF, 0xFF}},
		"by the fields": {"", []byte{0, 0xFF, 0xFF}},
	} {
		t.Run(name, func(t *testing.T) {
			var structs strings.Builder
			var stream []byte
			for opcode := range byte(opcodes) {
				fmt.Fprintf(&structs, `<Struct Name="S%[1]d" Opcode="%[1]d" %[2]s><Data ElementName="used" Type="u8"/><Data ElementName="n" Type="u16"/>
					<Data ElementName="rows" Type="array" ArraySize="n"><Data ElementName="stats" Type="u32" Size="31" If="used"/></Data></Struct>`, opcode, c.length)
				stream = append(append(stream, opcode), c.body...)
			}
			sb := builder.NewStructBuilder(builder.WithLimits(types.Limits{RowMemory: rowMemory}))
			require.NoError(t, sb.Load(inProtocol(structs.String())))
			r := midstream(bytes.NewReader(stream), frame.NewRegistry(sb))
			kept := heap.Kept(r, func() {
				for range opcodes {
					_, err := r.Next()
					require.NoError(t, err)
				}
			})
			assert.Less(t, kept, int64(4*rowMemory))
		})
	}
}

// stalling times out before each read.
type stalling struct {
	io.Reader
	ready bool
}

func (s *stalling) Read(p []byte) (int, error) {
	s.ready = !s.ready
	if s.ready {
		return 0, os.ErrDeadlineExceeded
	}
	return s.Reader.Read(p)
}

// trickle is a frame that only its fields measure, and that arrives one byte at a time.
type trickle struct {
	name, fields string
	body         func(size int) []byte
	stalls       bool
}

func trickles() (all []trickle) {
	for _, c := range []trickle{
		{
			name:   "rows",
			fields: `<Data ElementName="rows" Type="array" Until="0"><Data ElementName="id" Type="u8"/><Data ElementName="t" Type="text" Prefix="u8"/></Data>`,
			body:   func(size int) []byte { return append(bytes.Repeat([]byte{1, 2, 'h', 'i'}, size/4), 0) },
		},
		{
			name:   "text",
			fields: `<Data ElementName="a" Type="text" Terminated="true"/><Data ElementName="b" Type="text" Terminated="true"/>`,
			body:   func(size int) []byte { return bytes.Repeat(append(bytes.Repeat([]byte{'a'}, size/2), 0), 2) },
		},
	} {
		all = append(all, c, trickle{c.name + " with timeouts", c.fields, c.body, true})
	}
	return all
}

// reading returns a function that reads the frame, with a body of about size bytes.
func (c trickle) reading(tb testing.TB, size int) func() {
	tb.Helper()
	_, registry := load(tb, inProtocol(`<Struct Name="S" Opcode="1">`+c.fields+`</Struct>`))
	data := slices.Concat([]byte{1}, c.body(size))
	return func() {
		source := iotest.OneByteReader(bytes.NewReader(data))
		if c.stalls {
			source = &stalling{Reader: source}
		}
		r := midstream(source, registry)
		f, err := r.Next()
		for errors.Is(err, os.ErrDeadlineExceeded) {
			f, err = r.Next()
		}
		require.NoError(tb, err)
		require.Equal(tb, data, f.Bytes)
	}
}

// A reader that starts again for each byte copies the text that it has each time.
func TestTrickledFrameAllocatesInProportion(t *testing.T) {
	for _, c := range trickles() {
		small, large := heap.Allocated(c.reading(t, 1<<10)), heap.Allocated(c.reading(t, 4<<10))
		assert.Less(t, large, 6*small, c.name)
	}
}

// BenchmarkTrickledFrame shows the same speed for both sizes if the time is linear.
func BenchmarkTrickledFrame(b *testing.B) {
	for _, c := range trickles() {
		for _, size := range []int{2 << 10, 16 << 10} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				read := c.reading(b, size)
				b.SetBytes(int64(size))
				for b.Loop() {
					read()
				}
			})
		}
	}
}
