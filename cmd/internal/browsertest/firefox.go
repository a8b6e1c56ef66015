//go:build browser

package browsertest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

// firefox speaks WebDriver BiDi, which Firefox has built in.
type firefox struct {
	conn    net.Conn
	context string
	sent    int
	fault   func(string)
}

// An object is a part of a command.
type object = map[string]any

// preferences keep Firefox off the network, and to one process for pages.
const preferences = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("fission.autostart", false);
user_pref("dom.w3c_touch_events.enabled", 1);
`

// firefoxKeys are WebDriver's codes.
var firefoxKeys = map[string]string{
	Left: "\ue012", Up: "\ue013", Right: "\ue014", Down: "\ue015", Enter: "\ue006", Escape: "\ue00c", Next: "\ue004",
}

// Firefox runs $MEXBASE_FIREFOX, or else firefox-esr or firefox. With none it skips the test.
func Firefox(t *testing.T) *Browser {
	esr, _ := exec.LookPath("firefox-esr")
	plain, _ := exec.LookPath("firefox")
	path := cmp.Or(os.Getenv("MEXBASE_FIREFOX"), esr, plain)
	if path == "" {
		t.Skip("there is no Firefox on PATH")
	}
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o644))
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	output, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	kill := func() { _ = cmd.Process.Kill() } // It may have ended already.
	t.Cleanup(func() {
		defer time.AfterFunc(patience/6, kill).Stop()
		_ = cmd.Wait()
	})
	starting := time.AfterFunc(2*patience, kill)
	address := listeningAddress(output)
	starting.Stop()
	go io.Copy(io.Discard, output) //nolint:errcheck // only keeps the pipe from filling
	if address == "" {
		t.Fatal("Firefox ended without saying where it listens")
	}

	b := &Browser{}
	f := &firefox{fault: b.fault}
	f.conn, _, _, err = ws.Dial(t.Context(), address+"/session")
	check(t, err)
	t.Cleanup(func() {
		_ = f.call("browser.close", object{}, nil) // It may close before it answers.
		f.conn.Close()
	})
	check(t, f.call("session.new", object{"capabilities": object{}}, nil))
	check(t, f.call("session.subscribe", object{"events": []string{"log.entryAdded", "browsingContext.userPromptOpened"}}, nil))
	var tab struct{ Context string }
	check(t, f.call("browsingContext.create", object{"type": "tab"}, &tab))
	f.context, b.driver = tab.Context, f
	return b
}

func listeningAddress(output io.Reader) string {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			return address
		}
	}
	return ""
}

// call sends a command and waits for its result. Events that come first are faults.
func (f *firefox) call(method string, params object, result any) error {
	f.sent++
	request, err := json.Marshal(object{"id": f.sent, "method": method, "params": params})
	if err = cmp.Or(err, f.conn.SetDeadline(time.Now().Add(patience)), wsutil.WriteClientText(f.conn, request)); err != nil {
		return err
	}
	for {
		data, err := wsutil.ReadServerText(f.conn)
		if err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
		var reply struct {
			Type, Message string
			Result        json.RawMessage
			Params        struct{ Level string }
		}
		switch err := json.Unmarshal(data, &reply); {
		case err != nil:
			return err
		case reply.Type == "error":
			return fmt.Errorf("%s: %s", method, reply.Message)
		case reply.Type == "success" && result == nil:
			return nil
		case reply.Type == "success":
			return json.Unmarshal(reply.Result, result)
		case reply.Params.Level != "warn":
			f.fault(string(data))
		}
	}
}

func (f *firefox) navigate(address string) error {
	return f.call("browsingContext.navigate", object{"context": f.context, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(expression string) (string, error) {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.context}, "awaitPromise": false}, &reply)
	if reply.ExceptionDetails.Text != "" {
		err = fmt.Errorf("%s: %s", expression, reply.ExceptionDetails.Text)
	}
	return reply.Result.Value, err
}

func (f *firefox) perform(source object, actions ...object) error {
	source["actions"] = actions
	return f.call("input.performActions", object{"context": f.context, "actions": []object{source}}, nil)
}

func (f *firefox) point(at click) error {
	kind := map[bool]string{false: "mouse", true: "touch"}[at.touch]
	return f.perform(object{"type": "pointer", "id": kind, "parameters": object{"pointerType": kind}},
		object{"type": "pointerMove", "x": at.x, "y": at.y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) press(key string) error {
	key = cmp.Or(firefoxKeys[key], key)
	return f.perform(object{"type": "key", "id": "keys"}, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
}

func (f *firefox) resize(width, height int) error {
	return f.call("browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": width, "height": height}}, nil)
}
