package kit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/urfave/cli/v2"
	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

var testSpecs = []games.Spec{
	{Flags: []games.Flag{{Name: "n"}, games.MisereFlag()}},
	{Flags: []games.Flag{{Name: "n"}, {Name: "param", Type: games.ListFlag}}},
}

// testProgram's actions print what they were given, and count themselves.
func testProgram(actions *int) Program {
	echo := func(c *cli.Context) error {
		*actions++
		switch c.Args().First() {
		case "panic":
			panic("boom")
		case "cancel":
			return fmt.Errorf("stopped: %w", context.Canceled)
		case "eof":
			return fmt.Errorf("\x1b[2J: %w", io.EOF)
		case "rules":
			return BadInput(games.ErrRules)
		}
		fmt.Fprintf(c.App.Writer, "%s %q %d %s %v", c.App.Name, c.Args().Slice(), c.Int("limit"), Dir(c), GameParams(c, testSpecs))
		return nil
	}
	return Program{
		Root: &cli.Command{
			Name: "q", Action: echo,
			Flags: append(GameFlags(testSpecs), DirFlag(), &cli.IntFlag{Name: "limit", Aliases: []string{"l"}, Usage: "show `N` moves"}),
			Subcommands: []*cli.Command{
				{Name: "info", Action: echo, Flags: []cli.Flag{DirFlag(), &cli.DurationFlag{Name: "wait"}}, Description: "Example: q info"},
			},
		},
		Code: func(err error) int {
			if errors.Is(err, io.EOF) {
				return ExitDamaged
			}
			return 0
		},
		Complete: func(at Cursor) []string { return at.Tables() },
	}
}

func run(args ...string) (code int, stdout, stderr string, actions int) {
	var out, errs bytes.Buffer
	code = testProgram(&actions).Run(context.Background(), args, nil, &out, &errs)
	return code, out.String(), errs.String(), actions
}

func TestCommandLines(t *testing.T) {
	t.Setenv("TABLEBASE_DIR", "")
	for line, want := range map[string]string{
		"nim 3 --limit 010 4":             `q ["nim" "3" "4"] 10 data []`,
		"-l=2 nim --dir d":                `q ["nim"] 2 d []`,
		"nim -3 - --/-- -.5":              `q ["nim" "-3" "-" "--/--" "-.5"] 0 data []`,
		"x -x--o---- --o/X--":             `q ["x" "-x--o----" "--o/X--"] 0 data []`,
		"nim -- --limit --help --":        `q ["nim" "--limit" "--help" "--"] 0 data []`,
		"-- info":                         `q ["info"] 0 data []`,
		"h":                               `q ["h"] 0 data []`,
		"nim --misere 3 --n -4":           `q ["nim" "3"] 0 data [{n -4} {misere true}]`,
		"x --misere=false":                `q ["x"] 0 data [{misere false}]`,
		"x --param a=1,2 --param=b=3":     `q ["x"] 0 data [{param a=1,2} {param b=3}]`,
		"--dir d INFO t --dir d":          `q info ["t"] 0 d []`,
		"--dir info nim":                  `q ["nim"] 0 info []`,
		"nim info":                        `q ["nim" "info"] 0 data []`,
		"x -- --generate-bash-completion": `q ["x" "--generate-bash-completion"] 0 data []`,
		"info t --help":                   "Example: q info",
		"help info":                       "Example: q info",
		"nim --nonsense -h":               "-l, --limit N  show N moves\n",
		"--version":                       "q " + release,
	} {
		if code, out, errs, _ := run(strings.Fields(line)...); code != 0 || !strings.Contains(out, want) || errs != "" {
			t.Errorf("%s: exit %d, %q, %q; want %q", line, code, out, errs, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for line, want := range map[string]struct {
		code int
		text string
	}{
		"":                            {2, "Commands:"},
		"nim --limt 3":                {2, "unknown flag --limt (did you mean --limit?); see q --help"},
		"info --wait 3":               {2, "such as 30s"},
		"nim --limit":                 {2, "--limit needs a value"},
		"nim --dir --misere":          {2, "--dir needs a value"},
		"nim --limit 0x10":            {2, "whole number"},
		"nim --limit -1":              {2, "not negative"},
		"nim -l 99999999999999999999": {2, "too large"},
		"nim --misere=perhaps":        {2, "true or false"},
		"nim --n 1 --n 2":             {2, "given twice"},
		"help nothing":                {2, "the commands are info, completion, help"},
		"completion fish":             {2, "bash or zsh"},
		"panic":                       {1, "internal error: boom"},
		"rules":                       {1, "fault in the rules"},
		"eof":                         {4, `q: \x1b[2J: EOF`},
		"cancel":                      {130, "stopped"},
	} {
		if code, out, errs, _ := run(strings.Fields(line)...); code != want.code || out != "" || !strings.Contains(errs, want.text) {
			t.Errorf("%s: exit %d, %q, %q; want %v", line, code, out, errs, want)
		}
	}
}

func TestLostOutputFails(t *testing.T) {
	_, closed := io.Pipe()
	closed.Close()
	if code := testProgram(new(int)).Run(t.Context(), []string{"nim"}, nil, closed, io.Discard); code != ExitFailed {
		t.Errorf("exit %d", code)
	}
}

func TestCompletion(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"index.tb", "nim.tb", "nim.tb.partial"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("TABLEBASE_DIR", dir)
	for line, want := range map[string]string{
		"in":                      "index info",
		"info ":                   "index nim",
		"info --":                 "--dir --help --wait",
		"nim --mi":                "--misere",
		"--dir elsewhere in":      "info",
		"--dir = elsewhere info ": "",
		"completion ":             "bash zsh",
		"help i":                  "info",
	} {
		code, out, _, actions := run(append([]string{completeWord}, strings.Split(line, " ")...)...)
		if got := strings.Join(strings.Fields(out), " "); got != want || code != 0 || actions > 0 {
			t.Errorf("%q: exit %d, %d actions, %q; want %q", line, code, actions, got, want)
		}
	}
}

func FuzzCommandLine(f *testing.F) {
	f.Add("nim --limit 3 -- -x")
	f.Add("--dir=a info --wait 3s --param")
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Split(line, " ")
		if _, _, errs, _ := run(args...); strings.Contains(errs, "internal error") && !slices.Contains(args, "panic") {
			t.Fatal(errs)
		}
		if code, _, errs, actions := run(append([]string{completeWord}, args...)...); code != 0 || actions > 0 {
			t.Fatalf("completion: exit %d, %d actions, %s", code, actions, errs)
		}
	})
}

func TestSafe(t *testing.T) {
	if got, want := Safe("é\x1b[0m\n\u202e\u009b\xff"), `é\x1b[0m\n\u202e\u009b\xff`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := SafeLines("a\n\tb\r"), "a\n\tb\\r"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "s")
		if strings.ContainsFunc(Safe(s)+Quote(s), unicode.IsControl) {
			t.Fatalf("%q and %q", Safe(s), Quote(s))
		}
	})
}

func TestBashReadsQuotedWordsBack(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("needs bash")
	}
	words := []string{"", "3,4", "a b", "it's", "*5", "$HOME", "`x`", "~", "#", "{a,b}", "a\nb'\\", "\x1b1", "é", "\xff", "=x", "!!"}
	out, err := exec.Command(bash, "-c", `printf '%s\0' `+Command(words...)).Output()
	if want := strings.Join(words, "\x00") + "\x00"; err != nil || string(out) != want {
		t.Errorf("got %q (%v), want %q", out, err, want)
	}
}

func TestBuildCommand(t *testing.T) {
	flags := games.Params{{Name: "misere", Value: "true"}, {Name: "symmetry", Value: "false"}, {Name: "rows", Value: "3"}, {Name: "start", Value: "(1, 2)"}}
	if got, want := BuildCommand("g", flags), "tablegen build g --misere --symmetry=false --rows 3 --start '(1, 2)'"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
