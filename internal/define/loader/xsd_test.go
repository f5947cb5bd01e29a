package loader

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
)

const xsdPath = "../../../packetstruct.xsd"

func readXSD(t *testing.T) *etree.Element {
	t.Helper()
	doc := etree.NewDocument()
	require.NoError(t, doc.ReadFromFile(xsdPath))
	return doc.Root()
}

// valuesAt returns one attribute of each element that a path finds.
func valuesAt(from *etree.Element, path, attribute string) (values []string) {
	for _, e := range from.FindElements(path) {
		values = append(values, e.SelectAttrValue(attribute, ""))
	}
	return values
}

func TestXSDHasTheLoadersElementsAndAttributes(t *testing.T) {
	xsd := readXSD(t)
	assert.ElementsMatch(t, slices.Collect(eFile.childNames), valuesAt(xsd, "element", "name"))
	assert.ElementsMatch(t, annotations, valuesAt(xsd, "attributeGroup/attribute", "name"))
	names := []string{eComment.String()}
	for e := eEmulator; e < eComment; e++ {
		names = append(names, e.String())
		declared := xsd.FindElement("complexType[@name='" + e.String() + "']")
		require.NotNil(t, declared, e)
		assert.ElementsMatch(t, slices.Collect(e.childNames), valuesAt(declared, "choice/element", "name"), e)
		assert.ElementsMatch(t, slices.Collect(e.attributes().Names), valuesAt(declared, "attribute", "name"), e)
		assert.Equal(t, []string{"annotations"}, valuesAt(declared, "attributeGroup", "ref"), e)
	}
	assert.ElementsMatch(t, names, valuesAt(xsd, "complexType", "name"))
}

func TestXSDHasTheLoadersEnumerations(t *testing.T) {
	xsd := readXSD(t)
	known := map[string][]string{
		"type":         typeNames.Names(),
		"byteOrder":    attr.ByteOrders.Names(),
		"encoding":     attr.Encodings.Names(),
		"integerType":  attr.Integers.Names(),
		"bool":         construct.PresenceTypes.Names()[:1],
		"bitOrder":     attr.BitOrders.Names(),
		"terminated":   construct.Endings.Names(),
		"empty":        construct.EmptyForms.Names(),
		"lengthCounts": construct.LengthRoles.Names(),
		"versions":     versionWidths.Names(),
		"counts":       attr.CountUnits.Names(),
		"truth":        attr.Truths.Names(),
		"direction":    directions.Names(),
		"variable":     {"variable"},
		"end":          {"end", "last"},
		"flush":        {"flush"},
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(known)), valuesAt(xsd, "simpleType/restriction[enumeration]/..", "name"))
	for name, want := range known {
		assert.ElementsMatch(t, want, valuesAt(xsd, "simpleType[@name='"+name+"']/restriction/enumeration", "value"), name)
	}
}

func validate(t *testing.T, files ...string) (string, error) {
	t.Helper()
	if _, err := exec.LookPath("xmllint"); err != nil {
		t.Skip("SKIPPED: xmllint is not installed; Debian has it in libxml2-utils")
	}
	out, err := exec.CommandContext(t.Context(), "xmllint", append([]string{"--noout", "--schema", xsdPath}, files...)...).CombinedOutput()
	return string(out), err
}

func TestShippedFilesValidate(t *testing.T) {
	files := []string{"../../../testdata/definitions/clean.xml", "../../../testdata/definitions/api-dialect.xml", "../../../testdata/definitions/annotations.xml"}
	for _, pattern := range []string{"../../../metadata/*.xml", "../../../metadata/*/*.xml", "../../../examples/*/*.xml"} {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, found)
		files = append(files, found...)
	}
	out, err := validate(t, files...)
	require.NoError(t, err, out)
}

func TestXSDAndLoaderJudgeAlike(t *testing.T) {
	data := func(attrs string) string { return inStruct(`<Data ElementName="a" ` + attrs + `/>`) }
	protocol := func(content string) string {
		return `<Protocol Name="p" Opcode="u8" Length="u16">` + content + `</Protocol>`
	}
	samples := map[string]bool{
		`<EQ2Emulator xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="packetstruct.xsd">` +
			data(`Type="u8"`) + `<Comment Text="any">thing</Comment></EQ2Emulator>`: true,
		data(`Type="u8" Size="0xFFFF"`):                              true,
		data(`Type="u8" Size=" 010 "`):                               true,
		data(`Type="f32" Default="-1.5e3"`):                          true,
		data(`Type="bool" Value="true" Bits="1"`):                    true,
		data(`Type="text" Prefix="u8" Counts="units"`):               true,
		protocol(`<Frame Opcode="1" Length="variable"/>`):            true,
		protocol(`<Struct Name="S" ClientVersion="5.0.2b"/>`):        true,
		data(`Type="itn32"`):                                         false,
		data(`Type="u8" Sise="2"`):                                   false,
		data(`Type="u8" Size="0"`):                                   false,
		data(`Type="u8" Size="65536"`):                               false,
		data(`Type="u8" Size="0x10000"`):                             false,
		data(`Type="u8" Size="1O"`):                                  false,
		data(`Type="u64" Bits="65"`):                                 false,
		data(`Type="u8" Default="1x"`):                               false,
		data(`Type="u16" OversizedValue="256"`):                      false,
		data(`Type="u16" ByteOrder="network"`):                       false,
		data(`Type="text" Encoding="8859"`):                          false,
		data(`Type="text" Prefix="f32"`):                             false,
		data(`Type="text" Prefix="u8" Counts="words"`):               false,
		data(`Type="text" Terminated="yes"`):                         false,
		data(`Type="array" Until="never"`):                           false,
		inStruct(`<Dta/>`):                                           false,
		inStruct(`-`):                                                false,
		`<Struct ClientVersion="1"/>`:                                false,
		`<Struct Name="S" ClientVersion="v1"/>`:                      false,
		protocol(`<Struct Name="S" Opcode="1" Direction="up"/>`):     false,
		protocol(`<Struct Name="S" Opcode="1" Length="4"/>`):         false,
		protocol(`<Frame Opcode="1"/>`):                              false,
		protocol(`<Huffman><Code Symbol="256" Bits="0"/></Huffman>`): false,
		protocol(`<Huffman><Code Symbol="0" Bits="2"/></Huffman>`):   false,
	}
	path := filepath.Join(t.TempDir(), "sample.xml")
	for text, sound := range samples {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		out, err := validate(t, path)
		assert.Equal(t, sound, err == nil, "%s\n%s", text, out)
		assert.Equal(t, sound, !strings.Contains(out, "validity error"), "%s\n%s", text, out)
		_, result := load(text)
		assert.Equal(t, sound, len(complaints(result)) == 0, "%s\n%v", text, result.Diagnostics)
	}
}
