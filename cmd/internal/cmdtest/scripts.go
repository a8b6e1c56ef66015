package cmdtest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Main is a TestMain in which scripts can run the given programs.
func Main(m *testing.M, programs map[string]func()) {
	// The race detector would otherwise hold each process for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, programs)
}

// RunScripts runs the scripts in testdata. Beside what p gives them, they have
// the command exits, and the project's data folder as $DATA.
func RunScripts(t *testing.T, p testscript.Params) {
	setup := p.Setup
	p.Dir, p.Cmds["exits"] = "testdata", exits
	p.Setup = func(env *testscript.Env) error {
		env.Setenv("GORACE", os.Getenv("GORACE"))
		data, err := filepath.Abs("../../data")
		env.Setenv("DATA", data)
		if err != nil || setup == nil {
			return err
		}
		return setup(env)
	}
	testscript.Run(t, p)
}

// exits CODE COMMAND... is exec with a required exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}
