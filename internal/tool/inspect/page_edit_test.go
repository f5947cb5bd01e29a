package inspect_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const inn = `<Struct Name="Inn" ClientVersion="1">
  <Data ElementName="level" Type="u8"/>
  <Data ElementName="name" Type="EQ2_8BitString"/>
  <Data ElementName="dice" Type="u8" Size="2"/>
  <Data ElementName="tint" Type="color"/>
  <Data ElementName="count" Type="u16"/>
  <Data ElementName="rooms" Type="array" ArraySize="count"><Data ElementName="beds" Type="u8"/></Data>
</Struct>`

const values = "#fields .row:nth-child(-n+5) .value"

func testOnlyConfirmedEdits(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serve(t, inn).URL)
	p.paste("05 03496e6e 0102 aabbcc 6400" + strings.Repeat("01", 100))
	const before = `5 "Inn" 1, 2 #aabbcc 100`
	p.awaitText(values, before)

	// The start of a refused value is one that fits.
	p.mouse("#fields-0", 2)
	p.write("30")
	p.awaitText("#bytes .hex .changed", "1e")
	p.write("0")
	p.press("Enter")
	p.awaitPart("#detail.error", "out of range")
	p.await(`!document.getElementById('value').readOnly`)
	p.awaitText(values, before)

	p.mouse("#fields-4", 2)
	p.write("70")
	p.awaitPart("#detail", "Enter drops 30 rows")
	p.awaitText("#size", "112 bytes")
	p.screenshot("count")
	p.write("000")
	p.press("Enter")
	p.awaitPart("#detail.error", "out of range")
	p.await(`!document.getElementById('value').readOnly`)
	p.press("Escape")

	// Clicking another field takes back a value that fits.
	p.mouse("#fields-0", 2)
	p.write("9")
	p.awaitText("#bytes .hex .changed", "09")
	p.mouse("#fields-1", 1)
	p.awaitText(values+", #path", before+" name")
	assert.Equal(t, true, p.eval(`document.getElementById('revert').hidden`))

	p.press("Enter", "End")
	p.awaitValue("#value", "Inn")
	p.write("s")
	p.confirm()
	p.press("ArrowDown", "Enter")
	p.awaitValue("#value", "1, 2")
	p.write("3, 4")
	p.confirm()
	p.press("ArrowDown", "Enter")
	p.awaitValue("#value", "#aabbcc")
	p.write("#010203")
	p.confirm()
	p.edit("#fields-4", "70")
	p.awaitText("#size, "+values, `83 bytes 5 "Inns" 3, 4 #010203 70`)
}

func testEditsStay(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, inn)
	p := b.open(t, s.URL)
	const grey = " 00 00 00 3f 00 00 00 3f 00 00 00 3f " // Encoding would round it.
	p.mouse("#floatColors", 1)
	p.paste("05 00 01 02" + grey + "00 00")
	p.awaitText("#outcome", "✓ exact")
	p.edit("#fields-0", "6")
	p.edit("#fields-1", "A")
	p.awaitText(allBytes, "06 01 41 01 02"+grey+"00 00")

	p.retype("#client", "3")
	p.choose("#direction", "to_client")
	p.retype("#flags", "rare")
	p.settle()
	p.awaitText("#revert, "+allBytes, "Undo (2 edits) 06 01 41 01 02"+grey+"00 00")
	p.mouse("#revert", 1)
	p.awaitText(allBytes, "06 00 01 02"+grey+"00 00")

	// The XML gains a field in front of the one whose box has the focus.
	p.mouse("#fields-0", 2)
	p.write("1")
	s.save(strings.NewReplacer(`"level" Type="u8"/>`, `"first" Type="u8"/><Data ElementName="level" Type="u8"/>`,
		`<Data ElementName="name" Type="EQ2_8BitString"/>`, "").Replace(inn))
	p.awaitPart("#fields .label", "first level")
	p.write("2")
	p.confirm()
	p.awaitText(allBytes, "06 0c 01 02"+grey+"00 00")
	p.control("z", "undo")
	p.awaitText(allBytes, "06 00 01 02"+grey+"00 00")
	assert.Equal(t, "fields", p.eval("document.activeElement.id"), "the browser must not undo the typing as well")

	// The field that is being edited goes away.
	p.mouse("#fields-1", 2)
	s.save(inn)
	p.awaitPart("#fields .label", "level name")
	s.save(strings.Replace(inn, `"level"`, `"rank"`, 1))
	p.awaitPart("#fields .label", "rank name")
	p.write("7")
	p.press("Enter")
	p.settle()
	p.awaitText(allBytes, "06 00 01 02"+grey+"00 00")
}
