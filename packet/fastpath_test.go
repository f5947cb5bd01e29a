package packet_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// useByName sets a field with the call that suits its depth, and gets it by its flattened name. It
// returns all the results. An index that spells out element 0 means the same, but takes no fast path.
func useByName(ps *packet.PacketStruct, f *layout.Field, outer, row int, value any, index ...int) string {
	var err error
	flat := f.Name
	switch g := f.Member.Group; {
	case f.Body.Depth == 1:
		err, flat = ps.SetArrayDataByName(f.Name, value, row, index...), fmt.Sprintf("%s_%d", f.Name, row)
	case f.Body.Depth > 1:
		err, flat = ps.SetSubArrayDataByName(f.Name, value, outer, row, index...), fmt.Sprintf("%s%d_%d", f.Name, outer, row)
	case g.Member != nil && len(index) == 0:
		err = ps.SetSubstructDataByName(g.Member.Def.Name, f.Def.Name, value, g.Rep+row/2)
	case g.Member != nil:
		err = ps.SetDataByName(layout.SubstructName(g.Member.Def.Name, f.Def.Name, g.Rep+row/2, false), value, 0)
	default:
		err = ps.SetDataByName(f.Name, value, index...)
	}
	ps.ClearErr()
	n, numberErr := ps.GetInt64ByName(flat, index...)
	x, floatErr := ps.GetFloat32ByName(flat, index...)
	s, textErr := ps.GetStringByName(flat, index...)
	return fmt.Sprint(err != nil, n, brief(numberErr), x, brief(floatErr), s, brief(textErr))
}

// brief leaves out the suggestion for an unknown name, which is slow to find.
func brief(err error) error {
	if errors.Is(err, packet.ErrUnknownField) {
		return packet.ErrUnknownField
	}
	return err
}

func compareFastPaths(t *testing.T, sb *builder.StructBuilder, name string, client types.Version) {
	t.Helper()
	fast, general, r := get(t, sb, name, client), get(t, sb, name, client), rand.New(rand.NewPCG(2, uint64(client)))
	all := private.Of(fast).Layout().Fields
	for range min(3*len(all), 150) {
		f, outer, row := all[r.IntN(len(all))], r.IntN(2), r.IntN(3)
		if f.Member == nil {
			continue
		}
		value := []any{2, 3, -100, uint16(300), float32(1.5), true, "ab", "a"}[r.IntN(8)]
		if len(f.Counts) > 0 {
			value = 3
		}
		require.Equal(t, useByName(general, f, outer, row, value, 0), useByName(fast, f, outer, row, value), "%s: %s = %v", name, f.Path(nil), value)
	}
	want, wantErr := general.Serialize()
	got, err := fast.Serialize()
	require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), name)
	require.Equal(t, want, got, name)
}

func TestFastPathsOfNamesAgreeOnRandomDefinitions(t *testing.T) {
	for seed := range uint64(100) {
		compareFastPaths(t, define(t, random.New(seed).XML(), random.Options()...), random.Name, 1)
		sb := builder.NewStructBuilder(random.Options()...)
		if sb.ProcessXML("tangled.xml", strings.NewReader(random.Tangled(seed).XML())) == nil {
			compareFastPaths(t, sb, random.Name, 1)
		}
	}
}

func TestFastPathsOfNamesAgreeOnRealDefinitions(t *testing.T) {
	sb, step := builder.NewStructBuilder(), 17
	for _, path := range reference.Definitions(t, "world") {
		require.NoError(t, sb.ProcessXMLFile(path))
	}
	if testing.Short() {
		step *= 5
	}
	for some := range slices.Chunk(sb.Definitions(), step) {
		compareFastPaths(t, sb, some[0].Name, some[0].Version)
	}
}

func TestNumberedNamesThatAreUnlikeOrUnevenlySpaced(t *testing.T) {
	ps := short(t, `<a_0:u8/><b_0:u8/><a_1:u8/><b_1:u16/><a_2:u8/><b_2:u8/><a_3:u8/><gap:u8/><a_4:u8/><a_01:u8/><c_1:u8/><c_0:u8/>`)
	require.NoError(t, ps.LoadPacketData([]byte{1, 2, 3, 4, 0, 5, 6, 7, 8, 9, 10, 11, 12}))
	for i, name := range strings.Fields("a_0 b_0 a_1 b_1 a_2 b_2 a_3 gap a_4 a_01 c_1 c_0") {
		require.Equal(t, uint16(i+1), must(ps.GetUint16ByName(name)), name)
	}
	_, err := ps.GetUint8ByName("a_5")
	require.ErrorIs(t, err, packet.ErrUnknownField)
}
