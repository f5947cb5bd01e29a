package interp_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
)

// edgyVarints holds varints at the ends of each width, longer than they need be, and too long.
var edgyVarints = []string{
	"\x00", "\x03", "\x7f", "\x80\x01", "\x80\x00", "\xff\xff\xff\xff\x07", "\x80\x80\x80\x80\x08", "\xff\xff\xff\xff\x0f",
	"\x80\x80\x80\x80\x10", "\xff\xff\xff\xff\x1f", "\xff\xff\xff\xff\x7f", "\x80\x80\x80\x80\x80\x00",
	"\xff\xff\xff\xff\xff\xff\xff\xff\x7f", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02",
}

func TestListsOfVarintsAgreeWithTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for wire, lists := range map[string][]any{
		"varint": {[]int32{}, []int64{}}, "uvarint": {[]uint32{}, []int64{}}, "zigzag": {[]int32{}}, "varlong": {[]int64{}}, "uvarlong": {[]uint64{}},
	} {
		sb := builder.NewStructBuilder()
		xml := `<Struct Name="T" ClientVersion="1"><Data ElementName="r" Type="array" Prefix="varint"><Data Type="` + wire + `"/></Data></Struct>`
		require.NoError(t, sb.ProcessXML("t.xml", strings.NewReader(xml)))
		variant, err := private.Of(sb).Current().Find("T", 1)
		require.NoError(t, err)
		for _, list := range lists {
			typ := reflect.StructOf([]reflect.StructField{{Name: "R", Type: reflect.TypeOf(list), Tag: `packet:"r"`}})
			fast, _, err := gobind.New(typ, variant, gobind.Options{})
			require.NoError(t, err)
			general, _, err := gobind.New(typ, variant, gobind.Options{Stepwise: true})
			require.NoError(t, err)
			used := reflect.New(typ)
			for range 500 {
				data := []byte{3}
				if random.IntN(5) == 0 {
					data = []byte(edgyVarints[5+random.IntN(5)])
				}
				for range 2 + random.IntN(3) {
					data = append(data, edgyVarints[random.IntN(len(edgyVarints))]...)
				}
				label, fresh := fmt.Sprintf("%s in %T: %x", wire, list, data), reflect.New(typ)
				wantN, wantErr := general.Decode(data, fresh.UnsafePointer(), false)
				n, err := fast.Decode(data, used.UnsafePointer(), false)
				require.Equal(t, wantErr, err, label)
				if err != nil {
					continue
				}
				require.Equal(t, wantN, n, label)
				require.Equal(t, flatten(nil, fresh), flatten(nil, used), label)
				if first := used.Elem().Field(0).Index(0); first.Kind() == reflect.Int64 {
					first.SetInt(first.Int() << random.IntN(2)) // It may then not fit the wire.
				}
				want, wantErr := general.Append(nil, used.UnsafePointer())
				got, err := fast.Append(make([]byte, 0, random.IntN(40)), used.UnsafePointer())
				require.Equal(t, wantErr, err, label)
				require.Equal(t, string(want), string(got), label)
			}
		}
	}
}
