package inspect_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// This file does to a tab what a person does: it types key by key, points, clicks and drops.

// middleOf waits until an element is in sight, and returns where.
func (p *tab) middleOf(selector string) (x, y any) {
	p.t.Helper()
	p.await(p.isInSight(selector))
	at := p.eval(`(r => [r.x + r.width/2, r.y + r.height/2])(` + p.element(selector) + `.getBoundingClientRect())`).([]any)
	return at[0], at[1]
}

// mouse moves to the middle of an element once the page is at rest, and clicks so many times.
func (p *tab) mouse(selector string, clicks int) {
	p.t.Helper()
	p.settle()
	x, y := p.middleOf(selector)
	p.send("Input.dispatchMouseEvent", object{"type": "mouseMoved", "x": x, "y": y})
	for n := 1; n <= clicks; n++ {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			p.send("Input.dispatchMouseEvent", object{"type": kind, "x": x, "y": y, "button": "left", "clickCount": n})
		}
	}
}

var keyCodes = map[string]int{
	"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
}

func (p *tab) strike(key object) {
	p.t.Helper()
	for _, kind := range []string{"keyDown", "keyUp"} {
		key["type"] = kind
		p.send("Input.dispatchKeyEvent", key)
	}
}

// press presses keys by their names.
func (p *tab) press(keys ...string) {
	p.t.Helper()
	for _, name := range keys {
		key := object{"key": name, "windowsVirtualKeyCode": keyCodes[name]}
		if name == "Enter" {
			key["text"] = "\r"
		}
		p.strike(key)
	}
}

// control presses a letter with Ctrl, and names the command for systems on which that is another key.
func (p *tab) control(letter, command string) {
	p.t.Helper()
	p.strike(object{"key": letter, "modifiers": 2, "commands": []string{command}})
}

func (p *tab) write(text string) {
	p.t.Helper()
	for _, r := range text {
		p.strike(object{"key": string(r), "text": string(r)})
	}
}

// retype clicks a box, and types over all that it holds.
func (p *tab) retype(selector, text string) {
	p.t.Helper()
	p.mouse(selector, 1)
	p.control("a", "selectAll")
	p.press("Backspace")
	p.write(text)
}

// choose steps through a drop-down list with the arrow keys, up to a value.
func (p *tab) choose(selector, value string) {
	p.t.Helper()
	steps := p.eval(`(e => (e.focus(), [...e.options].findIndex(o => o.value === ` + toJSON(p.t, value) + `) - e.selectedIndex))(` + p.element(selector) + `)`).(float64)
	for ; steps > 0; steps-- {
		p.press("ArrowDown")
	}
	for ; steps < 0; steps++ {
		p.press("ArrowUp")
	}
	p.awaitValue(selector, value)
}

// edit double-clicks a field, types a value and presses Enter. It waits until the value is taken.
func (p *tab) edit(selector, value string) {
	p.t.Helper()
	p.mouse(selector, 2)
	p.write(value)
	p.confirm()
}

func (p *tab) confirm() {
	p.t.Helper()
	p.press("Enter")
	p.await(`document.activeElement.id === 'fields'`)
}

func (p *tab) paste(text string) {
	p.t.Helper()
	p.eval(`{ const clipboardData = new DataTransfer(); clipboardData.setData('text', ` + toJSON(p.t, text) + `);
		document.body.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true})) }`)
}

// drop drags a file or a folder from the disk onto the page.
func (p *tab) drop(path string) {
	p.t.Helper()
	data := object{"items": []object{}, "files": []string{path}, "dragOperationsMask": 1}
	for _, kind := range []string{"dragEnter", "dragOver", "drop"} {
		p.send("Input.dispatchDragEvent", object{"type": kind, "x": 600, "y": 400, "data": data})
	}
}

func saveFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
