package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func TestMain(m *testing.M) {
	cmdtest.Main(m, map[string]func(){"query": main, "tablegen": func() { os.Exit(builder().Main()) }})
}

// builder stands in for "tablegen build", which is another main package.
func builder() kit.Program {
	all := append(catalog.All(), script.Spec())
	build := func(c *cli.Context) error {
		spec, err := catalog.Find(c.Args().First())
		if c.Args().First() == script.Spec().Name {
			spec, err = script.Spec(), nil
		}
		if err != nil {
			return err
		}
		g, err := spec.Make(games.Args{Params: kit.GameParams(c, all)})
		if err != nil {
			return err
		}
		o := solve.Options{Workers: 1}
		if c.IsSet("values") {
			if o.Values, err = games.ParseValues(c.String("values")); err != nil {
				return err
			}
		}
		path := c.String("o")
		if path == "" {
			name, err := solve.FileName(g, o.Values)
			if err != nil {
				return err
			}
			path = filepath.Join(kit.Dir(c), name)
		}
		_, err = solve.Build(c.Context, g, path, o)
		return err
	}
	flags := append(kit.GameFlags(all), kit.DirFlag(), &cli.StringFlag{Name: "o"}, &cli.StringFlag{Name: "values"})
	return kit.Program{Root: &cli.Command{Name: "tablegen", Subcommands: []*cli.Command{{Name: "build", Flags: flags, Action: build}}}}
}

func TestScripts(t *testing.T) {
	cmdtest.RunScripts(t, testscript.Params{
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// paste runs the last line of standard error in a shell.
			"paste": func(ts *testscript.TestScript, _ bool, _ []string) {
				lines := strings.Split(strings.TrimSpace(ts.ReadFile("stderr")), "\n")
				ts.Check(ts.Exec("sh", "-c", lines[len(lines)-1]))
			},
			// unescape FILE turns escapes such as \x1b in a file into the bytes themselves.
			"unescape": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + strings.NewReplacer("\n", `\n`, `"`, `\"`).Replace(ts.ReadFile(args[0])) + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
			},
		},
	})
}

func TestEveryCommandHasAnExample(t *testing.T) {
	root := program().Root
	for _, cmd := range append(root.Subcommands, root) {
		if !strings.Contains(cmd.Description, "Example") || !strings.Contains(cmd.Description, "\n  query ") {
			t.Errorf("%s has no example", cmd.Name)
		}
	}
}

// A program that asks and waits gets each answer before it sends the next question.
func TestBatchAnswersInTurn(t *testing.T) {
	dir := t.TempDir()
	if code := builder().Run(context.Background(), []string{"build", "nim", "--max", "9", "--dir", dir}, nil, io.Discard, io.Discard); code != 0 {
		t.Fatalf("the build exits %d", code)
	}
	var out strings.Builder
	questions := &inTurn{t: t, lines: []string{"1,2\n", "3,3\n", "9\n"}, answers: &out}
	if code := program().Run(context.Background(), []string{"nim", "--batch", "--dir", dir}, questions, &out, io.Discard); code != 0 || questions.sent != 3 {
		t.Errorf("exit %d after %d questions", code, questions.sent)
	}
}

type inTurn struct {
	t       *testing.T
	lines   []string
	sent    int
	answers *strings.Builder
}

func (r *inTurn) Read(b []byte) (int, error) {
	if got := strings.Count(r.answers.String(), "\n"); got != r.sent {
		r.t.Errorf("waiting for input with %d of %d answers written", got, r.sent)
	}
	if r.sent == len(r.lines) {
		return 0, io.EOF
	}
	r.sent++
	return copy(b, r.lines[r.sent-1]), nil
}
