package mmosg_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen/gentest"
	"git.sharkk.net/eq2go/packetstruct/mmosg"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol("mmosg")); err != nil {
		log.Fatal(err)
	}
	var move mmosg.Move
	codec, err := bind.New[mmosg.Move](sb, move.StructName(), types.Latest)
	if err != nil {
		log.Fatal(err)
	}
	message := []byte{mmosg.OpMove, 0, 0, 0, 7, 0x3f, 0xc0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0, 0}
	_, err = codec.Decode(message, &move)
	fmt.Printf("%+v %v\n", move, err)
	// Output: {ObjectID:7 X:1.5 Y:2 Angle:0} <nil>
}

func TestGeneratedFileIsCurrent(t *testing.T) { gentest.IsCurrent(t, "mmosg") }

// manifestWith returns the manifest of the protocol with one more message, unless fields is empty.
func manifestWith(t *testing.T, fields string) (string, error) {
	t.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(t, sb.Load(builder.Protocol("mmosg")))
	if fields != "" {
		xml := `<Protocol Name="MMOSG"><Struct Name="Added" Opcode="99">` + fields + `</Struct></Protocol>`
		require.NoError(t, sb.Load(builder.Reader("added.xml", strings.NewReader(xml))))
	}
	manifest, err := mmosg.Manifest(sb)
	return string(manifest), err
}

func TestManifestIsThatOfTheOriginalServer(t *testing.T) {
	want, err := os.ReadFile("../testdata/mmosg/manifest.json")
	require.NoError(t, err)
	got, err := manifestWith(t, "")
	require.NoError(t, err)
	assert.JSONEq(t, string(want), got)
}

func TestManifestFollowsTheXML(t *testing.T) {
	got, err := manifestWith(t, `<Data Include="Tick"/><Data ElementName="at" Type="f32" Size="2"/>`)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(got, `{"name":"Added","opcode":99,"args":["u32","u8","f32","f32"]}]`), "last in both directions")
}

func TestManifestRefusesWhatClientsCannotRead(t *testing.T) {
	for _, attributes := range []string{
		`Type="u64"`, `Type="u16" ByteOrder="little"`, `Type="u8" Bits="4"`, `Type="text" Prefix="u8"`, `Type="u8" If="remaining"`, `Type="pad" Length="1"`,
	} {
		_, err := manifestWith(t, `<Data ElementName="v" `+attributes+`/>`)
		assert.ErrorContains(t, err, "added.xml:1: the manifest cannot describe Added", attributes)
	}
	_, err := mmosg.Manifest(builder.NewStructBuilder())
	assert.ErrorContains(t, err, "no protocol")
}

func TestManifestOfNoDefinitions(t *testing.T) {
	_, err := mmosg.Manifest(nil)
	require.ErrorContains(t, err, "the builder is nil")
	_, err = mmosg.Manifest(new(builder.StructBuilder))
	assert.ErrorContains(t, err, "no protocol is loaded")
}
