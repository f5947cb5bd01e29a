package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func testSearch(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serve(t, shop).URL)
	p.choose("#set", "uo")
	p.drop(saveFile(t, "packets.log", razorEntry("Client", []byte("\xbd\x00\x0c7.0.45.1\x00"))+razorLog(t, 1000)))
	p.retype("#go", "2005")
	p.press("Enter")
	p.awaitText(selectedLine+", #name", "2002 MegaCliloc")
	p.await(p.isInSight(selectedLine))
	p.awaitPart("#summary", "client 7.0.45.1, learnt")

	for filter, n := range map[string]int{"opcode:0x73": 200, "direction:to_client": 400, "pearl": 200, "y >= 1629": 200} {
		p.retype("#filter", filter)
		p.settle()
		p.awaitText("#log-title", fmt.Sprint(n, " of 1,001 packets"))
	}
	p.retype("#filter", "z ==")
	p.awaitPart("#advice.error", "want an integer")
	p.press("Escape")
	p.awaitText("#log-title, "+selectedLine, "1,001 packets 2002")

	p.write("hail")
	p.press("Enter")
	p.awaitText(selectedLine+", #name", "24 UnicodeSpeech")
	p.press("Enter")
	p.awaitText(selectedLine, "48")
	p.retype("#filter", "")
	p.awaitText("#log-title, "+selectedLine, "1,001 packets 48")
	p.mouse("#outcomes .left_over", 1)
	p.awaitText("#log-title, "+selectedLine, "1 of 1,001 packets 28")
	p.mouse("#outcomes .left_over", 1)
	p.awaitText("#log-title, "+selectedLine, "1,001 packets 28")

	p.retype("#struct", "DropItem")
	p.awaitText("#log-title, #outcomes", "200 packets 200 exact")
}

func testGuess(t *testing.T, b *browser) {
	t.Helper()
	const (
		word  = `<Struct Name="Word" ClientVersion="7"><Data ElementName="w" Type="u16"/></Struct>` + "\n"
		notes = `<Struct Name="Note" ClientVersion="1"><Data ElementName="n" Type="u8"/><Data ElementName="t" Type="text" Length="4"/></Struct>
			<Struct Name="Note" ClientVersion="5"><Data ElementName="t" Type="text" Prefix="u8"/></Struct>`
	)
	s := serve(t, word+notes)
	p := b.open(t, s.URL)
	p.paste("04 4e6f7465")
	p.awaitText("#name, #summary", "Note v5 fits exactly · best guess")
	p.mouse("#guess", 1)
	p.awaitText("#guesses :focus strong", "Note")

	s.save(strings.Replace(word, "Word", "Short", 1) + strings.Replace(notes, `Type="text" Prefix="u8"`, `Type="u8" Sise="5"`, 1))
	p.awaitText("#guesses strong", "Note Short Note")
	p.awaitText("#name, #outcome", "Note v5 + left over")
	p.awaitPart("#alerts", `packets.xml:3: unknown attribute "Sise"`)
	p.awaitPart("#alerts", "Note v1 now fits better")
	p.screenshot("slip")

	p.press("Home", "ArrowDown")
	p.awaitText("#guesses :focus strong, #name", "Short Short v7")
	p.press("Escape")
	p.await(`document.getElementById('guess-pane').hidden && document.activeElement.id === 'guess'`)
	p.press("Enter")
	p.mouse("#reset-guess", 1)
	p.awaitText("#name", "Note v1")

	s.save(word + strings.Replace(notes, `ClientVersion="1"`, `ClientVersion="2"`, 1))
	p.awaitPart("#alerts", "this packet was read as Note v1")
	p.retype("#struct", "Ntoe")
	p.awaitPart("#summary", `did you mean "Note"`)
}

func testReading(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, `<Struct Name="Tail" ClientVersion="1">
		  <Data ElementName="short" Type="u8"/>
		  <Data ElementName="long" Type="u32"/>
		</Struct>
		<Struct Name="Letter" ClientVersion="1">
		  <Data ElementName="recipient_name" Type="EQ2_16BitString"/>
		  <Data ElementName="rows" Type="array" ArraySize="60"><Data ElementName="b" Type="u8"/></Data>
		  <Data ElementName="tail" Substruct="Tail" Size="2"/>
		</Struct>`)
	p := b.open(t, s.URL)
	p.retype("#struct", "Letter")
	p.drop(saveFile(t, "letters.txt", strings.Repeat(fmt.Sprintf("packet:\n1200%x%s\n\n", "Mariah of Moonglow", strings.Repeat("00", 67)), 40)))
	p.awaitText("#source .marked .number, #path", "tail[1].long 3")
	p.await(p.isInSight("#source .marked"))

	p.mouse(`#bytes .hex [data-at="2"]`, 0)
	p.awaitText("#source .marked .number", "6")
	assert.Equal(t, true, p.eval(p.isInSight("#fields .failed")), "the pointer has scrolled Fields")

	p.mouse(`#bytes .hex [data-at="2"]`, 1)
	for _, width := range []int{1440, 1280, 1024} {
		p.resize(width, 700)
		p.await(p.isInSight("#fields-0 .value") + " && " + p.isInSight("#log-15"))
		assert.Equal(t, true, p.eval(`(e => e.scrollWidth <= e.clientWidth)(`+p.element("#fields-0 .value")+`)`), "the value is cut at %d", width)
		assert.Equal(t, true, p.eval(`document.documentElement.scrollHeight <= innerHeight`), "the page scrolls at %d", width)
		p.screenshot(fmt.Sprint("reading-", width))
	}
}
