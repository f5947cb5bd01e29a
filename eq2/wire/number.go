package wire

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// small is the form of spawn indexes and section lengths: one byte below 255, and otherwise 0xFF and two bytes.
var small = buffer.Oversized{Width: 2, Threshold: 255, Marker: 0xff}

// maxSmall is the greatest small number that a reader can tell from the long form of [AppendOverload].
const maxSmall = math.MaxUint16 - 1

// AppendOverload is the C++'s DoOverLoad. It appends n as one byte below 255, as 0xFF and two
// bytes below 65,535, and otherwise as 0xFF twice and four bytes. A reader cannot tell that last
// form from the second, so a [Sender] never writes it.
func AppendOverload(dst []byte, n uint32) []byte {
	if n > maxSmall {
		return binary.LittleEndian.AppendUint32(append(dst, 0xff, 0xff), n)
	}
	return small.Append(dst, int64(n))
}

// TransformFromFloat returns x as a fixed-point number with the given bits of fraction, cut toward
// zero. As in the C++ on x86, a result past 16 bits wraps, and one past 32 bits is zero.
// Velocities and destinations have 5 such bits.
func TransformFromFloat(x float32, bits int) int16 {
	scaled := math.Ldexp(float64(x), bits)
	if math.IsNaN(scaled) || math.Abs(scaled) > math.MaxInt32 {
		return 0
	}
	return int16(int32(scaled))
}

// TransformToFloat undoes [TransformFromFloat].
func TransformToFloat(n int16, bits int) float32 { return float32(math.Ldexp(float64(n), -bits)) }

var itemPacketTypes = []since[uint16]{
	{547, 0x1cfe}, {860, 0x20fe}, {893, 0x22fe}, {927, 0x23fe}, {1008, 0x2cfe}, {1027, 0x31fe},
	{1096, 0x35fe}, {1188, 0x3dfe}, {1190, 0x3efe}, {1193, 0x3ffe}, {1195, 0x40fe}, {1199, 0x44fe},
	{57048, 0x48fe}, {57107, 0x4cfe}, {60024, 0x51fe}, {63119, 0x56fe}, {64707, 0x5cfe},
}

// ItemPacketType is the C++'s GetItemPacketType, which gives the fields packettype and end_tag2.
// For an item, pass the version of its definition. For mail, and for spells from client 562,
// pass the version of the client.
func ItemPacketType(version types.Version) uint16 { return lookUp(itemPacketTypes, version) }

// take returns the n bytes of data that start at an offset.
func take(data []byte, at, n int) ([]byte, error) {
	if have := max(len(data)-at, 0); at > len(data) || n > have {
		return nil, fmt.Errorf("%w: need %d bytes, have %d", io.ErrUnexpectedEOF, n, have)
	}
	return data[at : at+n : at+n], nil
}

// unsigned returns the little-endian number that data holds.
func unsigned(data []byte) (n uint64) {
	for i, b := range data {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// findField returns the first field with a name that stands in no array, or nil.
func findField(fields []*describe.Field, name string) *describe.Field {
	for _, f := range fields {
		switch {
		case f.Type == types.DataStructSubstruct:
			if found := findField(f.Fields, name); found != nil {
				return found
			}
		case f.Name == name:
			return f
		}
	}
	return nil
}

// numberIn reads a number that stands at a fixed place of a body, without decoding the rest.
func numberIn(body []byte, l *describe.Layout, name string) (uint64, error) {
	f := findField(l.Fields, name)
	if f == nil || f.BitOffset == describe.Unknown || f.BitSize == describe.Unknown {
		return 0, fmt.Errorf("%s:%d: the definition has no field %s of fixed place and size", l.File, l.Line, name)
	}
	data, err := take(body, int(f.BitOffset/8), int(f.BitSize/8))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return unsigned(data), nil
}
