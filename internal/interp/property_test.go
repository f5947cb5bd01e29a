package interp_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

func TestEveryDefinitionWithstandsDamagedPackets(t *testing.T) {
	for _, set := range []string{"features", "uo", "moongate", "mmosg", "login", "world"} {
		t.Run(set, func(t *testing.T) {
			all, random := blanks(t, set), rand.New(rand.NewPCG(1, 2))
			rounds, step := sampling(4, 1), 1
			if len(all) > 1000 {
				rounds, step = 1, sampling(1, 60)
			}
			var c checker
			for i := 0; i < len(all); i += step {
				c.used = all[i].Clone()
				for round := range rounds {
					// One definition in four also has its colours as floats.
					all[i].SetFloatColors((i+round)%4 == 0)
					c.used.SetFloatColors((i+round)%4 == 0)
					c.sample = newSample(t, random, all[i])
					c.truncate(t)
					c.raise(t)
					c.reuse(t)
				}
			}
			require.Positive(t, c.refusedCuts)
			require.Positive(t, c.raised)
			t.Logf("%d layouts, %d prefixes refused, %d counts and lengths raised", len(all), c.refusedCuts, c.raised)
		})
	}
}

// checker damages samples, and feeds them all to one instance.
type checker struct {
	*sample
	used                *packet.PacketStruct
	refusedCuts, raised int
}

// load returns nil or an error that says where in data the fault is.
func (c *checker) load(t *testing.T, p *packet.PacketStruct, data []byte) *packet.DecodeError {
	t.Helper()
	var fault *packet.DecodeError
	err := p.LoadPacketData(data)
	if err != nil && (!errors.As(err, &fault) || fault.Struct != p.Name() || fault.Field == "" || fault.Offset < 0 || fault.Offset > len(data)) {
		t.Fatalf("%v: %x gives an error with no place: %v", c.sample, data, err)
	}
	return fault
}

func (c *checker) truncate(t *testing.T) {
	t.Helper()
	header, required := c.blank.Layout().Framing, 0
	headerSize := header.OpcodeWidth + header.LengthWidth
	for _, span := range c.spans {
		if isRequired(span) {
			required = span.Offset + len(span.Bytes)
		}
	}
	next := 0
	for cut := range len(c.data) {
		for next < len(c.spans)-1 && c.spans[next].Offset+len(c.spans[next].Bytes) <= cut {
			next++
		}
		data, span := c.data[:cut:cut], c.spans[next]
		if header.LengthWidth > 0 && cut >= headerSize {
			if fault := c.load(t, c.used, data); fault == nil || fault.Field != "(length)" {
				t.Fatalf("%v: a frame cut to %d bytes gives %v", c.sample, cut, fault)
			}
			// A sender can make the header agree with the cut.
			data = slices.Clone(data)
			header.Order.PutUint(data[header.OpcodeWidth:headerSize], uint64(cut))
		}
		switch fault := c.load(t, c.used, data); {
		case fault == nil && cut < required:
			t.Fatalf("%v: %x is accepted, though it cuts %s", c.sample, data, span.Path)
		case fault == nil:
		case header.OpcodeWidth == 0 && (fault.Field != span.Path || fault.Offset != span.Offset || !errors.Is(fault, io.ErrUnexpectedEOF)):
			t.Fatalf("%v: a cut at %d is in %s at %d, but gives: %v", c.sample, cut, span.Path, span.Offset, fault)
		default:
			c.refusedCuts++
		}
	}
}

// counter returns the width of the count or length that a span starts with, and the
// least number of bytes that each unit of it then needs.
func counter(span interp.Span) (width int, unit uint64) {
	switch f := span.Field; {
	case span.Inflated || f == nil:
	case f.Def.Text.Prefix > 0:
		return int(f.Def.Text.Prefix), 1
	case len(f.Counts) > 0 && f.KeepsType == nil && !construct.Alone(f.Def).Size().Varies && f.Elements == 1 && f.Def.Bits == 0:
		i := slices.IndexFunc(f.Counts, func(array *layout.Field) bool {
			return len(array.Guards) == 0 && array.ID > f.ID && array.Body == f.Body && slices.ContainsFunc(array.Rows.Fields, func(f *layout.Field) bool {
				return len(f.Guards) == 0 && construct.Alone(f.Def).Size().LeastBits() >= 8
			})
		})
		if i >= 0 && !slices.ContainsFunc(f.Counts[i].Rows.Fields, func(f *layout.Field) bool { return f.Elements > 1 }) {
			unit = 1
		}
		return len(span.Bytes), unit
	}
	return 0, 0
}

func (c *checker) raise(t *testing.T) {
	t.Helper()
	var inputs [][]byte
	for _, span := range c.spans {
		width, unit := counter(span)
		if width == 0 {
			continue
		}
		order, most := span.Field.Def.Order, ^uint64(0)>>(64-8*width)
		for _, n := range []uint64{order.Uint(span.Bytes[:width]) + 1, min(most, 65535), most, most/2 + 1} {
			data := slices.Clone(c.data)
			order.PutUint(data[span.Offset:][:width], n)
			if c.load(t, c.used, data) == nil && uint64(uint32(n))*unit > uint64(len(data)) {
				t.Fatalf("%v: %s raised to %d is accepted", c.sample, span.Path, n)
			}
			c.raised++
			if n == min(most, 65535) && width > 1 && len(span.Field.Counts) > 0 || len(inputs) == 0 {
				inputs = append(inputs, data)
			}
		}
	}
	for _, data := range inputs {
		fresh := c.blank.Clone()
		// Growing by doubling can take a few times what is kept.
		if size := allocated(func() { _ = fresh.LoadPacketData(data) }); size > 4*(tight.RowMemory+tight.Inflated+128*len(data)) {
			t.Fatalf("%v: %d bytes of input took %d of memory", c.sample, len(data), size)
		}
	}
}

// reuse checks that all that has happened to an instance leaves no trace.
func (c *checker) reuse(t *testing.T) {
	t.Helper()
	same := func(a, b *packet.PacketStruct) {
		for _, form := range []func(*packet.PacketStruct) ([]byte, error){(*packet.PacketStruct).MarshalJSON, (*packet.PacketStruct).Serialize} {
			x, errX := form(a)
			y, errY := form(b)
			if !bytes.Equal(x, y) || (errX == nil) != (errY == nil) {
				t.Fatalf("%v: a reused instance gives %q, %v, and a fresh one %q, %v", c.sample, x, errX, y, errY)
			}
		}
	}
	fresh, input := c.blank.Clone(), slices.Clone(c.data)
	require.NoError(t, c.used.LoadPacketData(input))
	require.NoError(t, fresh.LoadPacketData(c.data))
	clear(input)
	same(c.used, fresh)

	half := c.data[:len(c.data)/2]
	fresh = c.blank.Clone()
	require.Equal(t, c.load(t, fresh, half), c.load(t, c.used, half))
	same(c.used, fresh)

	fresh, reset := c.blank.Clone(), c.used.Clone()
	fresh.Reset()
	reset.Reset()
	same(reset, fresh)
}
