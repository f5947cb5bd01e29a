package inspect_test

import (
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const selectedLine = "#log [aria-selected=true] .place"

var longAgo = time.Unix(1e9, 0)

func testRestart(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, shop)
	p := b.open(t, s.URL)
	p.choose("#set", "uo")
	p.retype("#client", "7.0.15")
	file := saveFile(t, "packets.log", razorLog(t, 500))
	p.drop(file)
	p.retype("#filter", "drop")
	p.awaitText("#log-title", "100 of 500 packets")
	p.mouse("#log-3", 1)
	p.awaitText("#name", "DropItem")
	p.edit("#fields-2", "9")
	isAsItWas := func(p *tab) {
		t.Helper()
		p.awaitText("#input-name, #log-title, "+selectedLine+", #fields .changed .value, #path", "packets.log 100 of 500 packets 76 9 x")
		assert.Equal(t, "uo 7.0.15 drop", p.eval(`['set', 'client', 'filter'].map(id => document.getElementById(id).value).join(' ')`))
	}
	isAsItWas(p)
	isAsItWas(p.visit(s.URL))

	// The server comes back with its sets in another order, and the file is gone.
	s.stop()
	p.awaitPart("#notices", "not running")
	require.NoError(t, os.Remove(file))
	slices.Reverse(s.config.Sets[1:])
	s.restart()
	p.awaitText("#notices, #set option", "structs mmosg uo ")
	p.settle()
	isAsItWas(p)

	s.restart()
	second := b.newTab(t).visit(s.URL)
	isAsItWas(second)
	second.choose("#set", "structs")
	second.awaitValue("#client", "")
	second.choose("#set", "uo")
	isAsItWas(second)
	second.paste("7301")
	second.awaitText("#name", "PingMessage")
	isAsItWas(p.visit(s.URL))
}

func testCommandLine(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, shop)
	give := func(name, content string) {
		var err error
		s.config.InputName, s.config.Input = saveFile(t, name, content), []byte(content)
		s.config.InputFile, err = os.Stat(s.config.InputName)
		require.NoError(t, err)
		s.restart()
	}
	give("first.txt", "010000000000000000\n")
	p := b.open(t, s.URL)
	p.awaitText("#fields .value", "1 0")
	require.NoError(t, os.WriteFile(s.config.InputName, []byte("00"), 0o600))
	p.awaitPart("#notices", "first.txt has changed on disk")

	give("second.txt", "020000000000000000\n")
	p.awaitPart("#notices", "second.txt, which is not the input on show")
	p.settle()
	p.awaitText("#fields .value", "1 0")
	b.newTab(t).visit(s.URL).awaitText("#fields .value", "2 0")
	p.mouse("#notice-given button", 1)
	p.awaitText("#fields .value", "2 0")

	s.config.Sets = s.config.Sets[1:]
	s.restart()
	p.awaitPart("#notices", "no longer has the definitions structs")
	p.awaitValue("#set", "uo")
}

func testFiles(t *testing.T, b *browser) {
	t.Helper()
	s := serve(t, shop)
	p := b.open(t, s.URL)
	p.mouse("#text", 1)
	first := saveFile(t, "first.log", razorLog(t, 3))
	p.drop(first)
	p.awaitPart("#notices", "--protocol uo")
	p.mouse("#notice-protocol button", 1)
	const shown, asItWas = "#input-name, #log-title, #name", "first.log 3 packets PingMessage"
	p.awaitText("#notices, "+shown, " "+asItWas)

	p.mouse("#input-name", 1)
	p.write("x")
	p.press("Backspace")
	huge := saveFile(t, "huge.log", "")
	require.NoError(t, os.Truncate(huge, 65<<20))
	for path, want := range map[string]string{
		saveFile(t, "shot.png", "\x89PNG\r\n\x1a\n\x00\x00"): "shot.png is a picture",
		saveFile(t, "empty.log", ""):                         "empty.log is empty",
		t.TempDir():                                          "is a folder",
		huge:                                                 "huge.log is too large",
	} {
		p.drop(path)
		p.awaitPart("#notices", want)
		p.awaitText(shown, asItWas)
	}
	require.NoError(t, os.Truncate(first, 10))
	require.NoError(t, os.Chtimes(first, longAgo, longAgo))
	p.awaitPart("#notices", "first.log has changed on disk")
	p.screenshot("notices")

	s.gate.Lock()
	release := sync.OnceFunc(s.gate.Unlock)
	defer release()
	p.drop(saveFile(t, "second.log", razorLog(t, 4)))
	p.awaitText("#input-name", "second.log")
	assert.Empty(t, p.eval(p.textOf("#name, #log .row, #bytes .row")))
	p.await(p.isInSight("#progress-bar"))
	p.awaitPart("#progress", "Reading second.log")
	p.screenshot("progress")
	release()
	p.awaitText(shown, "second.log 4 packets PingMessage")

	s.gate.Lock()
	releaseAgain := sync.OnceFunc(s.gate.Unlock)
	defer releaseAgain()
	p.choose("#set", "mmosg")
	p.await(p.isInSight("#progress-bar"))
	assert.Equal(t, false, p.eval("Boolean("+p.isInSight("#log-0")+" || "+p.isInSight("#fields-0")+")"))
	p.choose("#set", "uo")
	releaseAgain()

	p.paste("7301")
	p.mouse("#earlier", 1)
	p.awaitText(shown, "second.log 4 packets PingMessage")
	p.mouse("#close-input", 1)
	p.awaitPart("#summary", "Paste hex")
}

func testMessages(t *testing.T, b *browser) {
	t.Helper()
	p := b.open(t, serve(t, shop).URL)
	p.choose("#set", "mmosg")
	p.mouse("#text", 1)
	for _, line := range []string{"0b01", "03 00000005 00", "00"} {
		p.write(line)
		p.press("Enter")
	}
	p.awaitText("#log .size", "2 6 1")
	p.choose("#direction", "to_server")
	p.awaitText("#log .sign, #log .label", "✓ ReadyState + Cost ✓ Ping")
}
