package inspect_test

import (
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	allBytes    = "#bytes .hex span"
	markedBytes = "#bytes .hex .marked"
	markedField = "#fields .marked .label"
)

func TestPage(t *testing.T) {
	b := startBrowser(t)
	tests := []struct {
		name string
		run  func(*testing.T, *browser)
	}{
		{"walk-through", testWalkthrough}, {"restart", testRestart},
		{"keyboard", testKeyboard}, {"text is text", testTextIsText}, {"faulty at the start", testFaultyStart},
		{"large packet", testLargePacket}, {"long log", testLongLog},
		{"only confirmed edits", testOnlyConfirmedEdits}, {"edits stay", testEditsStay},
		{"command line", testCommandLine}, {"files", testFiles}, {"messages", testMessages}, {"guess", testGuess},
		{"search", testSearch}, {"reading", testReading}, {"names of values", testNamesOfValues}, {"states", testStates},
	}
	if testing.Short() {
		tests = tests[:2]
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { test.run(t, b) })
	}
}

// testWalkthrough follows the manual's page, with the files that it shows.
func testWalkthrough(t *testing.T, b *browser) {
	t.Helper()
	manual, err := os.ReadFile(filepath.Join(reference.Root(), "docs", "walkthrough.md"))
	require.NoError(t, err)
	files := regexp.MustCompile("(?s)```\\w+ file=\\S+\n(.*?)```").FindAllStringSubmatch(strings.ReplaceAll(string(manual), "\r", ""), -1)
	require.Len(t, files, 4)
	old, dump, slipped, mended := files[0][1], files[1][1], files[2][1], files[3][1]

	s := serve(t, old)
	p := b.open(t, s.URL)
	p.screenshot("empty")
	p.paste(dump)
	p.awaitText("#name, #outcome", "Whisper v1 ✗ failed")
	p.awaitText("#fields .failed .label", "text")
	p.awaitText("#bytes .hex .failed", "e8 03 05 00 48 65 6c 6c 6f 01")
	p.mouse(`#bytes .hex [data-at="5"]`, 0)
	p.awaitText(markedField, "sender")
	p.awaitText("#source .marked .number", "3")
	p.mouse("#fields-0", 0)
	p.awaitText(markedBytes, "39 30 00 00")

	s.save(slipped)
	p.awaitPart("#faults .message", `unknown Type "int61"`)
	assert.Contains(t, p.eval(`document.querySelector('#faults .message').previousSibling.textContent`), `4  <Data ElementName="channel"`)
	p.awaitText("#name", "Whisper v1")
	p.screenshot("fault")

	s.save(mended)
	p.awaitText("#outcome", "✓ exact")
	p.awaitText("#fields .value", `12345 "Ada" 1000 "Hello" 1`)
	p.await(`document.getElementById('faults').hidden`)
	p.retype("#client", "1")
	p.awaitText("#outcome", "✗ failed")
	p.retype("#client", "")
	p.awaitText("#outcome", "✓ exact")

	p.mouse("#fields-3", 2)
	p.write("Hi")
	p.awaitText("#bytes .hex .changed", "02 00 48 69")
	p.awaitText(allBytes, "39 30 00 00 03 41 64 61 e8 03 02 00 48 69 01")
	p.screenshot("edited")
	p.press("Enter")
	p.await(p.isInSight("#revert"))
	p.send("Browser.grantPermissions", object{"origin": s.URL, "permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}})
	p.mouse("#copy", 1)
	p.awaitText("#copy", "✓ Copied")
	assert.Equal(t, "3930000003416461e8030200486901", p.eval(`navigator.clipboard.readText()`))
	p.mouse("#revert", 1)
	p.awaitPart("#fields .value", `"Hello"`)
}

func testKeyboard(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serve(t, shop).URL)
	p.mouse("#text", 1)
	p.write("ffffffffffffffff 02 0100 0200 99")
	p.awaitText("#outcome, #bytes .hex .left", "+ left over 99")
	p.press("Tab", "Tab", "Tab", "Home", "ArrowRight")
	p.awaitText(markedField, "id")
	p.press("Tab", "ArrowDown", "ArrowDown")
	p.awaitText(markedField+", "+markedBytes, "01 00 wares[0]")
	p.press("ArrowLeft")
	p.awaitText("#fields .label", "id count wares[0] wares[1] price left over")

	p.press("Home", "Enter")
	assert.Equal(t, "18446744073709551615", p.eval(`document.activeElement.value`))
	p.write("18446744073709551614")
	p.awaitText(markedBytes, "fe ff ff ff ff ff ff ff")
	p.write("0")
	p.awaitPart("#detail.error", "out of range")
	p.press("Escape")
	p.awaitText(markedBytes, "ff ff ff ff ff ff ff ff")
	assert.Equal(t, "fields", p.eval(`document.activeElement.id`))
}

func testTextIsText(t *testing.T, b *browser) {
	t.Helper()
	const markup = `<img src=x onerror=document.title=1>`
	escaped := strings.ReplaceAll(markup, "<", "&lt;")
	p := b.open(t, serve(t, `<Struct Name="`+escaped+`" ClientVersion="1"><Data ElementName="`+escaped+`" Type="text"/></Struct>`).URL)
	p.paste(hex.EncodeToString([]byte(markup)))
	p.awaitText("#name, #fields .label, #fields .value", markup+` v1 `+markup+` "`+markup+`"`)
	p.mouse("#guess", 1)
	p.awaitText("#guesses strong", markup)
	assert.EqualValues(t, 0, p.eval(`document.querySelectorAll('main img').length`))
	assert.Equal(t, "packetstruct", p.eval(`document.title`))
}

func testFaultyStart(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, "<Struct Name='Shop'")
	p := b.open(t, s.URL)
	p.awaitPart("#faults", "[syntax]")
	p.paste("0100000000000000 00")
	p.awaitText("#outcome, #size", "? no struct 9 bytes")
	s.save(strings.Replace(shop, `Type="u64"`, `Type="u64" Sise="1"`, 1))
	p.awaitText("#name, #outcome, #warnings", "Shop v1 ✓ exact 1 warning")
	p.awaitPart("#source .message", `unknown attribute "Sise"`)
	p.awaitText("#fields .warning", "⚠")
	p.screenshot("warning")
	p.paste("not a dump")
	p.awaitPart("#summary", "no hex dump")
}

// requireFewElements shows that the page draws only what is in sight.
func requireFewElements(p *tab) {
	p.t.Helper()
	require.Less(p.t, p.eval(`document.querySelectorAll('main *').length`), 4000.0)
}

func testLargePacket(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serve(t, big).URL)
	p.drop(saveFile(t, "big.txt", strings.Repeat("07", 16<<10-1)+"2a\n"))
	p.awaitText("#outcome, #size", "✓ exact 16,384 bytes")
	p.mouse("#fields-1", 1)
	p.press("End")
	p.awaitText(markedBytes+", #path", "2a rows[16383].b")
	p.press("Enter")
	p.write("0x2b")
	p.awaitText("#bytes .hex .changed", "2b")
	requireFewElements(p)
}

// razorLog returns a log of n packets. The one at index 5 has a byte too many.
func razorLog(tb testing.TB, n int) string {
	tb.Helper()
	sb := builder.NewStructBuilder()
	require.NoError(tb, sb.Load(builder.Protocol("uo")))
	var entries []string
	for _, sample := range [][3]string{
		{"Client", "PingMessage", `{}`},
		{"Client", "DropItem", `{"serial":1073746500,"x":1495,"y":1629,"z":10}`},
		{"Server", "MegaCliloc", `{"serial":1073746500,"hash":88213407,"properties":[{"cliloc":1050039,"arguments":"12\tblack pearl"},
			{"cliloc":1072789,"arguments":"2"},{"cliloc":1050043,"arguments":"Mariah of Moonglow"},{"cliloc":1060639,"arguments":"48\t50"}]}`},
		{"Server", "MobileIncoming", `{"serial":4660,"body":400,"x":1496,"y":1628,"items":[{"serial":1073746501,"graphic":7939,"layer":22}]}`},
		{"Client", "UnicodeSpeech", `{"hue":690,"font":3,"language":"ENU","text":"Hail"}`},
	} {
		ps, err := sb.GetStruct(sample[1], types.Latest)
		require.NoError(tb, err)
		require.NoError(tb, ps.UnmarshalJSON([]byte(sample[2])))
		data, err := ps.Serialize()
		require.NoError(tb, err)
		entries = append(entries, razorEntry(sample[0], data))
	}
	var log strings.Builder
	for i := range n {
		if i == 5 {
			log.WriteString(razorEntry("Client", []byte{0x73, 1, 2}))
		} else {
			log.WriteString(entries[i%len(entries)])
		}
	}
	return log.String()
}

func razorEntry(from string, data []byte) string {
	to := map[string]string{"Client": "Server", "Server": "Client"}[from]
	entry := fmt.Sprintf("03:04:05.0600: %s -> %s 0x%02X (Length: %d)\n", from, to, data[0], len(data))
	for at := 0; at < len(data); at += 16 {
		entry += fmt.Sprintf("%04X   % X\n", at, data[at:min(at+16, len(data))])
	}
	return entry + "\n"
}

func testLongLog(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serve(t, shop).URL)
	p.choose("#set", "uo")
	p.drop(saveFile(t, "packets.log", razorLog(t, 10_000)))
	p.awaitText("#log-title, #outcomes button", "10,000 packets 9,999 exact 1 left over")
	p.mouse("#log-2", 1)
	p.awaitText("#name", "MegaCliloc")
	p.retype("#filter", "serial == 0x40001244")
	p.awaitText("#log-title", "4,000 of 10,000 packets")
	p.mouse("#fields-8", 1)
	p.awaitText("#path", "properties[0].arguments")
	p.screenshot("inspect")
	p.retype("#filter", "")
	p.awaitText("#log-title", "10,000 packets")
	p.send("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": "dark"}}})
	assert.Equal(t, "rgb(15, 18, 23)", p.eval(`getComputedStyle(document.body).backgroundColor`))

	p.mouse("#log-0", 1)
	p.press("End")
	p.awaitText("#name, #log-9999 .label", "UnicodeSpeech UnicodeSpeech")
	requireFewElements(p)
	p.mouse("#outcomes .left_over", 1)
	p.awaitText("#log .label, #name, #bytes .hex .left", "PingMessage PingMessage 02")
	p.mouse("#guess", 1)
	p.awaitPart("#guesses", "1 byte left over")
	p.screenshot("dark")
	for _, width := range []int{1280, 1024, 800} {
		p.resize(width, 700)
		p.screenshot(fmt.Sprint("dark-", width))
	}
}
