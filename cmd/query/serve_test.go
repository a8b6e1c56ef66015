//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
	"testing"
)

// The server is a real process, on the PATH that TestMain sets up.
func TestServeAnswersAsTheCommandsDoAndStops(t *testing.T) {
	t.Setenv("TABLEBASE_DIR", t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server := exec.CommandContext(t.Context(), "query", "serve", "--addr", "127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	must(err)
	must(server.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(err)
	address := strings.TrimSpace(line)
	must(exec.Command("tablegen", "build", "divisors", "--n", "10").Run())

	for route, args := range map[string][]string{
		"/api/tables":                           {"info", "--json"},
		"/api/lookup?table=divisors&after=7+10": {"divisors", "--after", "7 10", "--json"},
	} {
		var served, printed any
		response, err := http.Get(address + route)
		must(err)
		must(json.NewDecoder(response.Body).Decode(&served))
		must(response.Body.Close())
		out, err := exec.Command("query", args...).Output()
		must(err)
		must(json.Unmarshal(out, &printed))
		if !reflect.DeepEqual(served, printed) {
			t.Errorf("%s gave %v, but the command %v", route, served, printed)
		}
	}

	second := exec.CommandContext(t.Context(), "query", "serve", "--addr", strings.TrimPrefix(address, "http://"))
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "choose another address") {
		t.Errorf("on a port in use: exit %d, %s", second.ProcessState.ExitCode(), out)
	}

	must(server.Process.Signal(syscall.SIGTERM))
	must(server.Wait())
}
