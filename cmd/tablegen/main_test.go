package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func TestMain(m *testing.M) {
	cmdtest.Main(m, map[string]func(){"tablegen": main})
}

func TestScripts(t *testing.T) {
	cmdtest.RunScripts(t, testscript.Params{
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(http.FileServer(http.Dir(env.WorkDir)))
			env.Defer(server.Close)
			env.Setenv("URL", server.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// digest VARIABLE keeps the digest that the last command printed as JSON.
			"digest": func(ts *testscript.TestScript, _ bool, args []string) {
				var built builtJSON
				ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &built))
				if len(built.Digest) < 64 {
					ts.Fatalf("no digest")
				}
				ts.Setenv(args[0], built.Digest)
			},
			// sha256 VARIABLE FILE keeps a file's hash.
			"sha256": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], fmt.Sprintf("%x", sha256.Sum256([]byte(ts.ReadFile(args[1])))))
			},
			// halve FILE cuts a file short.
			"halve": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))/2)))
			},
			// holds FOLDER [NAME...] checks all the names in a folder.
			"holds": func(ts *testscript.TestScript, _ bool, args []string) {
				if got, want := folderNames(ts.MkAbs(args[0])), strings.Join(args[1:], " "); got != want {
					ts.Fatalf("%s holds %q, want %q", args[0], got, want)
				}
			},
		},
	})
}

func folderNames(dir string) string {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return strings.Join(names, " ")
}

func TestEveryCommandHasAnExampleAndDistinctFlags(t *testing.T) {
	for _, cmd := range program().Root.Subcommands {
		if !strings.Contains(cmd.Description, "Example") || !strings.Contains(cmd.Description, "\n  tablegen "+cmd.Name) {
			t.Errorf("%s has no example", cmd.Name)
		}
		seen := map[string]bool{}
		for _, flag := range cmd.Flags {
			for _, name := range flag.Names() {
				if seen[name] {
					t.Errorf("%s has two flags --%s", cmd.Name, name)
				}
				seen[name] = true
			}
		}
	}
}

func TestOvernightPlanIsSound(t *testing.T) {
	text, err := os.ReadFile("../../data/overnight.toml")
	if err != nil {
		t.Fatal(err)
	}
	builds, faults := planSchema().Parse(string(text), ".")
	if err := plan.Report("overnight.toml", faults); err != nil || len(builds) < 80 {
		t.Fatalf("%d builds: %v", len(builds), err)
	}
	for _, b := range builds {
		if _, err := b.Spec.Make(games.Args{Params: b.Params}); err != nil {
			t.Errorf("line %d: %v", b.Line, err)
		}
	}
}

func TestRefusalNamesASizeThatFits(t *testing.T) {
	spec, _ := findGame("chomp")
	r := request{Build: plan.Build{Spec: spec, Params: games.Params{games.IntParam("rows", 30), games.IntParam("cols", 30)}}, library: []string{t.TempDir()}}
	j, err := r.prepare(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	noDeadline := time.Now().Add(time.Hour)
	_, advice, _ := strings.Cut(j.advise(solve.ErrNoSpace, noDeadline).Error(), "\n")
	var rows, cols int
	// 10x10 needs a few megabytes, and 25x25 has 10^14 positions.
	_, err = fmt.Sscanf(advice, "the largest size that would fit is: tablegen build chomp --rows %d --cols %d", &rows, &cols)
	if err != nil || min(rows, cols) < 10 || max(rows, cols) > 25 {
		t.Errorf("the advice is %q", advice)
	}
}

func TestShrink(t *testing.T) {
	area := func(limit int64) func(games.Params) bool {
		return func(ps games.Params) bool { return ps.Int("rows")*ps.Int("cols") <= limit }
	}
	grid := func(ps games.Params) bool {
		var rows, cols int
		_, err := fmt.Sscanf(ps.Get("family"), "grid:%dx%d", &rows, &cols)
		return err == nil && rows*cols <= 35
	}
	for _, c := range []struct {
		asked, want string
		fits        func(games.Params) bool
	}{
		{"chomp rows 30 cols 30", "--rows 11 --cols 10", area(119)},
		{"chomp rows 10 cols 100", "--rows 2 --cols 29", area(59)},
		{"mnk rows 8 cols 8 k 4", "--rows 5 --cols 5 --k 4", area(25)},
		{"graph family grid:10x12", "--family grid:5x7", grid},
		{"nim max 1000000000000000000", "--max 123000000", func(ps games.Params) bool { return ps.Int("max") <= 123456789 }},
		{"chomp rows 3 cols 3", "", area(0)},
		{"chomp rows 3 cols 3", "", area(9)},
		{"graph file grid:10x12", "", area(9)},
	} {
		words := strings.Fields(c.asked)
		spec, err := findGame(words[0])
		if err != nil {
			t.Fatal(err)
		}
		var params games.Params
		for i := 1; i < len(words); i += 2 {
			params = append(params, games.Param{Name: words[i], Value: words[i+1]})
		}
		got, ok := shrink(spec, params, c.fits)
		if line := kit.BuildCommand(spec.Name, got); ok != (c.want != "") || ok && line != "tablegen build "+spec.Name+" "+c.want {
			t.Errorf("%s shrinks to %q (%v), want %q", c.asked, line, ok, c.want)
		}
	}
}

func TestRoughly(t *testing.T) {
	for seconds, want := range map[float64]string{
		0.2: "under a second", 600: "roughly 10 min", 3 * 86400: "roughly 3 days", 1e10: "roughly 317 years", 1e30: "over a thousand years",
	} {
		if got := roughly(seconds); got != want {
			t.Errorf("%g seconds are %q, want %q", seconds, got, want)
		}
	}
}

func TestAPlanThatFitsOnlyTableByTableSaysSo(t *testing.T) {
	sum := planCost{claimed: map[string]int64{}}
	// The third needs 30+30 of the 40 that two leave. The fourth is elsewhere.
	for _, path := range []string{"a/1.tb", "a/2.tb", "a/3.tb", "b/4.tb"} {
		sum.add(path, solve.Cost{FileBytes: 30, ScratchBytes: 30, FreeBytes: 100})
	}
	var text strings.Builder
	if sum.print(&text); !strings.Contains(text.String(), "1 would be refused") {
		t.Error(text.String())
	}
}
