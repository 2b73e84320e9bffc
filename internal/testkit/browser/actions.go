package browser

import (
	"encoding/json"
	"strconv"

	"github.com/stretchr/testify/require"
)

// Open loads a page afresh, and waits for it.
func (tab *Tab) Open(address string) {
	tab.t.Helper()
	for _, next := range []string{"about:blank", address} {
		tab.pageLoaded = false
		tab.Do("Page.navigate", Params{"url": next})
		for !tab.pageLoaded {
			tab.receive()
		}
	}
	tab.Settle()
}

// Settle waits until what has changed is drawn.
func (tab *Tab) Settle() {
	tab.t.Helper()
	Value[bool](tab, "new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))")
}

// Value returns that of an expression of JavaScript.
func Value[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	answer := Call[struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}](tab, "Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true})
	require.Empty(tab.t, string(answer.ExceptionDetails), expression)
	return answer.Result.Value
}

// Texts returns those of the elements that match a selector and are not hidden.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Value[[]string](tab, "[...document.querySelectorAll("+strconv.Quote(selector)+
		")].filter(e => e.checkVisibility()).map(e => e.textContent)")
}

// Click does so with the mouse, in the middle of an element.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	element := "document.querySelector(" + strconv.Quote(selector) + ")"
	Value[bool](tab, element+".scrollIntoView({block: 'center'}), true")
	tab.Settle()
	box := Value[struct{ X, Y, Width, Height float64 }](tab, element+".getBoundingClientRect().toJSON()")
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		tab.Do("Input.dispatchMouseEvent", Params{
			"type": event, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1,
		})
	}
	tab.Settle()
}

// keyCodes are for the keys on which the browser itself acts.
var keyCodes = map[string]int{"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "ArrowUp": 38, "ArrowDown": 40}

// Press takes characters, and names such as ArrowDown.
func (tab *Tab) Press(keys ...string) {
	tab.t.Helper()
	for _, key := range keys {
		text := map[string]string{"Enter": "\r"}[key]
		if len(key) == 1 {
			text = key
		}
		for _, event := range []string{"keyDown", "keyUp"} {
			tab.Do("Input.dispatchKeyEvent",
				Params{"type": event, "key": key, "text": text, "windowsVirtualKeyCode": keyCodes[key]})
		}
		tab.Settle()
	}
}

// Emulate sets the size of the window, and the colour scheme: light or dark.
func (tab *Tab) Emulate(width, height int, scheme string) {
	tab.t.Helper()
	tab.Do("Emulation.setDeviceMetricsOverride",
		Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
	tab.Do("Emulation.setEmulatedMedia", Params{"features": []Params{{"name": "prefers-color-scheme", "value": scheme}}})
}
