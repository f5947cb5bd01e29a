package inspect_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds a wait. It is no measure of speed.
const patience = time.Minute

type object = map[string]any

// browser is headless Chromium, driven by the DevTools protocol over a pipe.
type browser struct {
	requests io.Writer
	replies  *os.File
	reader   *bufio.Reader
	lastID   int
}

// startBrowser skips the test where there is no browser.
func startBrowser(t *testing.T) *browser {
	t.Helper()
	path := os.Getenv("PACKETSTRUCT_BROWSER")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); path == "" && err == nil {
			path = found
		}
	}
	if path == "" || runtime.GOOS == "windows" {
		t.Skip("SKIPPED: the page needs Chromium, on PATH or in PACKETSTRUCT_BROWSER, and a system other than Windows")
	}
	profile, err := os.MkdirTemp("", "chromium")
	require.NoError(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // It does not start as root otherwise.
	}
	itsInput, requests, err := os.Pipe()
	require.NoError(t, err)
	replies, itsOutput, err := os.Pipe()
	require.NoError(t, err)
	cmd := exec.Command(path, append(args, "about:blank")...)
	cmd.ExtraFiles = []*os.File{itsInput, itsOutput}
	require.NoError(t, cmd.Start())
	itsInput.Close()
	itsOutput.Close()
	t.Cleanup(func() {
		requests.Close() // This ends it.
		replies.Close()
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		os.RemoveAll(profile)
	})
	return &browser{requests: requests, replies: replies, reader: bufio.NewReader(replies)}
}

// tab is one open page. Any error on its console fails the test.
type tab struct {
	*browser
	t       *testing.T
	session string
}

// open opens a site as for the first time. An earlier test may have had its port.
func (b *browser) open(t *testing.T, url string) *tab {
	t.Helper()
	p := b.newTab(t)
	p.send("Storage.clearDataForOrigin", object{"origin": url, "storageTypes": "local_storage,indexeddb"})
	return p.visit(url)
}

func (b *browser) newTab(t *testing.T) *tab {
	t.Helper()
	p := &tab{browser: b, t: t}
	target := p.send("Target.createTarget", object{"url": "about:blank"})["targetId"]
	t.Cleanup(func() {
		p.session = ""
		p.send("Target.closeTarget", object{"targetId": target})
	})
	p.session = p.send("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"].(string)
	p.send("Runtime.enable", nil)
	p.send("Log.enable", nil)
	p.send("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	p.resize(1440, 800)
	return p
}

// visit loads the page, or loads it again.
func (p *tab) visit(url string) *tab {
	p.t.Helper()
	p.eval(`window.isOld = true`)
	p.send("Page.navigate", object{"url": url})
	p.await(`!window.isOld && document.querySelector('main[aria-busy=false]')`)
	return p
}

// settle waits until the page shows the result of all that has been done.
func (p *tab) settle() {
	p.t.Helper()
	p.await(`document.querySelector('main[aria-busy=false]')`)
}

func (p *tab) resize(width, height int) {
	p.send("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (p *tab) send(method string, params object) object {
	p.t.Helper()
	p.lastID++
	request := object{"id": p.lastID, "method": method}
	if params != nil {
		request["params"] = params
	}
	if p.session != "" {
		request["sessionId"] = p.session
	}
	_, err := io.WriteString(p.requests, toJSON(p.t, request)+"\x00")
	require.NoError(p.t, err)
	require.NoError(p.t, p.replies.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := p.reader.ReadBytes(0)
		require.NoError(p.t, err, method)
		var reply struct {
			ID                    int
			Method                string
			Result, Error, Params object
		}
		require.NoError(p.t, json.Unmarshal(text[:len(text)-1], &reply))
		// A refusal by the API is logged too, and the tests look at how the page takes it.
		entry, _ := reply.Params["entry"].(object)
		if reply.Method == "Runtime.exceptionThrown" || entry["level"] == "error" && !strings.Contains(fmt.Sprint(entry["url"]), "/api/") {
			p.t.Errorf("on the console: %s", text)
		}
		if reply.ID == p.lastID {
			require.Nil(p.t, reply.Error, method)
			return reply.Result
		}
	}
}

// eval returns the value of a JavaScript expression.
func (p *tab) eval(expression string) any {
	p.t.Helper()
	result := p.send("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	require.Nil(p.t, result["exceptionDetails"], expression)
	return result["result"].(object)["value"]
}

func (p *tab) await(condition string) {
	p.t.Helper()
	for end := time.Now().Add(patience); p.eval("Boolean("+condition+")") != true; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			require.FailNow(p.t, "never true: "+condition, "the page says:\n%s", p.eval(`document.body.innerText.replace(/\s+/g, " ")`))
		}
	}
}

// textOf is an expression for the texts of all that a selector matches, with spaces between.
func (p *tab) textOf(selector string) string {
	return `[...document.querySelectorAll(` + toJSON(p.t, selector) + `)].map(e => e.textContent).join(' ')`
}

func (p *tab) awaitText(selector, want string) {
	p.t.Helper()
	p.await(p.textOf(selector) + " === " + toJSON(p.t, want))
}

// awaitValue waits for the content of a box or the choice of a list.
func (p *tab) awaitValue(selector, want string) {
	p.t.Helper()
	p.await(p.element(selector) + ".value === " + toJSON(p.t, want))
}

func (p *tab) element(selector string) string {
	return "document.querySelector(" + toJSON(p.t, selector) + ")"
}

// isInSight is an expression for whether the middle of an element is what the user sees there.
func (p *tab) isInSight(selector string) string {
	return `(e => { const r = e?.getBoundingClientRect(); return r && e.checkVisibility({opacityProperty: true}) &&
		e.contains(document.elementFromPoint(r.x + r.width/2, r.y + r.height/2)) })(` + p.element(selector) + `)`
}

func (p *tab) awaitPart(selector, part string) {
	p.t.Helper()
	p.await(p.textOf(selector) + ".includes(" + toJSON(p.t, part) + ")")
}

// screenshot saves a picture in the folder that PACKETSTRUCT_SCREENSHOTS names, if any.
func (p *tab) screenshot(name string) {
	p.t.Helper()
	folder := os.Getenv("PACKETSTRUCT_SCREENSHOTS")
	if folder == "" {
		return
	}
	var picture []byte
	require.NoError(p.t, json.Unmarshal([]byte(toJSON(p.t, p.send("Page.captureScreenshot", nil)["data"])), &picture))
	require.NoError(p.t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
}
