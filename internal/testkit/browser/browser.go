// Package browser drives a headless Chromium for tests, by the DevTools protocol over a pair of pipes.
package browser

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience keeps a browser that hangs from holding up the whole run.
const patience = 2 * time.Minute

// Params are those of a command of the protocol.
type Params map[string]any

// Tab is the only one of its browser.
type Tab struct {
	// Requests has the address of all that pages have asked for, and Complaints their exceptions and what the browser has
	// logged about them, such as a breach of their Content-Security-Policy.
	Requests, Complaints []string

	t          testing.TB
	to, from   *os.File
	messages   *bufio.Reader
	session    string
	lastID     int
	pageLoaded bool
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

// Start skips the test without chromium on PATH. The browser ends with the test.
func Start(t testing.TB) *Tab {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs chromium, and pipes that it can inherit")
	}
	command := exec.Command(program,
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox")
	}
	itsInput, to, err := os.Pipe()
	require.NoError(t, err)
	from, itsOutput, err := os.Pipe()
	require.NoError(t, err)
	command.ExtraFiles = []*os.File{itsInput, itsOutput}
	require.NoError(t, command.Start())
	itsInput.Close()
	itsOutput.Close()
	t.Cleanup(func() {
		// It ends by itself when its input does.
		to.Close()
		defer from.Close()
		defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
		_ = command.Wait()
	})

	tab := &Tab{t: t, to: to, from: from, messages: bufio.NewReader(from)}
	target := Call[struct{ TargetID string }](tab, "Target.createTarget", Params{"url": "about:blank"})
	attach := Params{"targetId": target.TargetID, "flatten": true}
	tab.session = Call[struct{ SessionID string }](tab, "Target.attachToTarget", attach).SessionID
	for _, domain := range []string{"Page", "Runtime", "Network", "Log"} {
		tab.Do(domain+".enable", nil)
	}
	return tab
}

// Call sends a command, and returns its result.
func Call[T any](tab *Tab, method string, params Params) (result T) {
	tab.t.Helper()
	tab.lastID++
	text, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
	}{tab.lastID, tab.session, method, params})
	require.NoError(tab.t, err)
	_, err = tab.to.Write(append(text, 0))
	require.NoError(tab.t, err)
	for {
		if answer := tab.receive(); answer.ID == tab.lastID {
			require.Empty(tab.t, string(answer.Error), method)
			require.NoError(tab.t, json.Unmarshal(answer.Result, &result))
			return result
		}
	}
}

// Do sends a command whose result does not matter.
func (tab *Tab) Do(method string, params Params) {
	tab.t.Helper()
	Call[struct{}](tab, method, params)
}

func (tab *Tab) receive() (received message) {
	require.NoError(tab.t, tab.from.SetReadDeadline(time.Now().Add(patience)))
	text, err := tab.messages.ReadBytes(0)
	require.NoError(tab.t, err, "the browser does not answer")
	require.NoError(tab.t, json.Unmarshal(text[:len(text)-1], &received))
	switch received.Method {
	case "Page.loadEventFired":
		tab.pageLoaded = true
	case "Runtime.exceptionThrown", "Log.entryAdded":
		tab.Complaints = append(tab.Complaints, string(received.Params))
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		require.NoError(tab.t, json.Unmarshal(received.Params, &sent))
		tab.Requests = append(tab.Requests, sent.Request.URL)
	}
	return received
}
