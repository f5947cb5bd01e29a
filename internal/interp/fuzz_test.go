package interp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// fuzzed returns the layouts that need no reference data, and seeds f with one
// input for each.
func fuzzed(f *testing.F, input func(*sample) []byte) []*packet.PacketStruct {
	f.Helper()
	all, random := slices.Concat(blanks(f, "features"), blanks(f, "uo"), blanks(f, "mmosg")), rand.New(rand.NewPCG(1, 2))
	for i, blank := range all {
		f.Add(uint16(i), input(newSample(f, random, blank)))
	}
	return all
}

// mirrors reports whether reading a layout mirrors writing it. The emulator's format
// does not if something looks at a later field, or a short form can be the marker.
func mirrors(l *layout.Layout) bool {
	return !slices.ContainsFunc(l.Fields, func(f *layout.Field) bool {
		ambiguous := f.Def.Threshold > 0 && !f.Def.Unambiguous &&
			(uint32(f.Def.Marker) < f.Def.Threshold || (f.Type.IsSigned() || f.Def.Type2.IsSigned()) && 256-uint32(f.Def.Marker) < f.Def.Threshold ||
				(f.Type.IsSigned() || f.Def.Type2.IsSigned()) && f.Def.Threshold > 128)
		return f.Early || ambiguous || f.Rows != nil && f.Rows.Array != f
	})
}

// checkDecode loads any bytes. If they are a packet, then writing it, reading it again
// and passing it through JSON must all keep it as it is. It reports whether they were.
func checkDecode(t *testing.T, blank *packet.PacketStruct, data []byte, label string) bool {
	t.Helper()
	p := blank.Clone()
	err := p.LoadPacketData(data)
	require.Equal(t, len(data), p.Consumed()+p.LeftOver())
	text, jsonErr := p.MarshalJSON()
	label = fmt.Sprintf("%s: %x: %s", label, data, text)
	require.NoError(t, jsonErr, label)
	if err != nil {
		var fault *packet.DecodeError
		require.ErrorAs(t, err, &fault)
		require.LessOrEqual(t, fault.Offset, len(data))
		return false
	}

	encoded, err := p.Serialize()
	if !mirrors(inner(p).Layout()) {
		return false
	}
	if err != nil {
		// Reading accepts text that fills its field, where writing needs room for a NUL.
		require.ErrorIs(t, err, packet.ErrRange, label)
		return false
	}
	again, viaJSON := blank.Clone(), blank.Clone()
	require.NoError(t, again.LoadPacketData(encoded), label)
	require.Zero(t, again.LeftOver(), label)
	require.NoError(t, viaJSON.UnmarshalJSON(text), label)
	for _, other := range []*packet.PacketStruct{again, viaJSON} {
		out, err := other.Serialize()
		require.NoError(t, err, label)
		require.Equal(t, encoded, out, label)
	}
	return true
}

func FuzzDecode(f *testing.F) {
	all := fuzzed(f, func(s *sample) []byte { return s.data })
	f.Fuzz(func(t *testing.T, which uint16, data []byte) {
		blank := all[int(which)%len(all)]
		checkDecode(t, blank, data, blank.Name())
	})
}

func FuzzJSON(f *testing.F) {
	all := fuzzed(f, func(s *sample) []byte {
		p := s.blank.Clone()
		require.NoError(f, p.LoadPacketData(s.data))
		text, err := p.MarshalJSON()
		require.NoError(f, err)
		return text
	})
	f.Fuzz(func(t *testing.T, which uint16, text []byte) {
		blank := all[int(which)%len(all)]
		p, again := blank.Clone(), blank.Clone()
		if err := p.UnmarshalJSON(text); err != nil {
			var fault *packet.FieldError
			require.ErrorAs(t, err, &fault)
			return
		}
		encoded, err := p.Serialize()
		if err != nil {
			return
		}
		printed, err := p.MarshalJSON()
		require.NoError(t, err)
		require.NoError(t, again.UnmarshalJSON(printed), "%s %s", p.Name(), printed)
		out, err := again.Serialize()
		require.NoError(t, err)
		require.Equal(t, encoded, out, "%s %s", p.Name(), printed)
	})
}
