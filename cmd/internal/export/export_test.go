package export

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func request(t *testing.T, game string, flags ...string) Request {
	t.Helper()
	return Request{Table: tabletest.Build(t, cmdtest.Game(t, game, flags...), solve.Options{Workers: 1}), Progress: func(string, int, int) {}}
}

func write(t *testing.T, r Request, name string) (string, Size) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	f, _ := FormatOf(path)
	size, err := f.Write(t.Context(), r, path)
	check(t, err)
	return path, size
}

// wantAnswers runs queries that each give one value.
func wantAnswers(t *testing.T, path string, answers map[string]string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	check(t, err)
	defer db.Close()
	for query, want := range answers {
		var got string
		if err := db.QueryRow(query).Scan(&got); err != nil || got != want {
			t.Errorf("%s\ngives %q, %v; want %q", query, got, err, want)
		}
	}
}

// Tic-tac-toe has 5,478 positions, of which 958 are ends.
func TestTicTacToe(t *testing.T) {
	r := request(t, "tictactoe")
	path, _ := write(t, r, "all.sqlite")
	wantAnswers(t, path, map[string]string{
		"SELECT count(*) FROM positions": "5478",
		"SELECT count(*) FROM positions WHERE id NOT IN (SELECT position_id FROM moves)":                            "958",
		"SELECT result || to_move || typeof(grundy) FROM positions WHERE id = 1":                                    "draw1null",
		"SELECT count(*) FROM moves JOIN positions p ON p.id = position_id WHERE best AND moves.result != p.result": "0",
		"SELECT count(*) FROM pragma_foreign_key_check":                                                             "0",
	})

	r.Strategy = 2
	path, _ = write(t, r, "second.sqlite")
	const moves = "(SELECT count(*) FROM moves WHERE position_id = id)"
	wantAnswers(t, path, map[string]string{
		"SELECT max(" + moves + ") FROM positions WHERE to_move = 2":                                                                           "1",
		"SELECT count(*) FROM positions WHERE to_move = 1 AND result = 'win'":                                                                  "0",
		"SELECT count(*) FROM positions WHERE to_move = 1 AND " + moves + " NOT IN (0, length(position) - length(replace(position, '.', '')))": "0",
	})

	r.Strategy = 0
	if _, size := write(t, r, "all.html"); size.Bytes >= 1e6 {
		t.Errorf("the page has %d bytes", size.Bytes)
	}
}

// Connect Four 4x4 has 161,029 positions (Tromp).
func TestConnectFourIsASmallPage(t *testing.T) {
	if os.Getenv("MEXBASE_LONG") == "" {
		t.Skip("set MEXBASE_LONG=1")
	}
	if _, size := write(t, request(t, "connect4", "rows=4", "cols=4"), "all.html"); size.Positions != 161029 || size.Bytes >= 5e6 {
		t.Errorf("the page has %+v", size)
	}
}

// The first player loses Nim at 1,2,3, but the second may throw that away, so the game can end at either turn.
func TestAStrategyTellsTheTurnsApart(t *testing.T) {
	r := request(t, "nim", "max=3")
	r.Start = "1,2,3"
	path, _ := write(t, r, "all.sqlite")
	wantAnswers(t, path, map[string]string{"SELECT count(*) - count(DISTINCT position) FROM positions": "0"})
	r.Strategy = 1
	path, _ = write(t, r, "first.sqlite")
	wantAnswers(t, path, map[string]string{
		"SELECT count(*) FROM positions WHERE position = '0'":                                                                      "2",
		"SELECT count(*) FROM moves, positions a, positions b WHERE a.id = position_id AND b.id = to_id AND a.to_move = b.to_move": "0",
	})
}

func TestExplicitReadsTheGraphBack(t *testing.T) {
	names := filepath.Join(t.TempDir(), "names.csv")
	check(t, os.WriteFile(names, []byte(`from,to,move
"say ""hi""",<b>&amp;</b>,"""];x->y;//"
<b>&amp;</b>,\N\l,node
\N\l,é },-1
`), 0o600))
	for _, r := range []Request{
		request(t, "chomp", "rows=2", "cols=3"), request(t, "wythoff", "max=3"), request(t, "divisors", "n=8"), request(t, "explicit", "file="+names),
	} {
		path, size := write(t, r, "game.dot")
		flags := []string{"file=" + path}
		if r.Table.Info().Kind == games.Poisoned {
			flags = append(flags, "misere=true")
		}
		back := request(t, "explicit", flags...).Table
		if got, want := back.Info(), r.Table.Info(); got.Start != want.Start || got.Positions != uint64(size.Positions) {
			t.Errorf("%s comes back with %d positions from %s", want.Game, got.Positions, got.Start)
		}
		for v, err := range back.List(tablebase.ListOptions{}) {
			check(t, err)
			if got, want := summary(t, back, v.Position), summary(t, r.Table, v.Position); got != want {
				t.Errorf("%s comes back as %s, not %s", v.Position, got, want)
			}
		}
		if _, err := exec.LookPath("dot"); err == nil {
			svg, err := exec.Command("dot", "-Tsvg", path).CombinedOutput()
			if err != nil || strings.Contains(string(svg), "Warning") || r.Table.Info().Game == "explicit" &&
				(!strings.Contains(string(svg), `>\N\l</text>`) || !strings.Contains(string(svg), ">&lt;b&gt;&amp;amp;&lt;/b&gt;</text>")) {
				t.Errorf("Graphviz gives %v: %s", err, svg)
			}
		}
	}
}

func summary(t *testing.T, table *tablebase.Table, p games.Position) string {
	a, err := table.Lookup(tablebase.Query{Position: string(p)})
	check(t, err)
	moves := map[string]string{}
	for _, m := range a.Moves {
		moves[m.Name] = fmt.Sprint(m.To, m.Result, m.Margin)
	}
	return fmt.Sprint(a.Result, moves)
}

func TestAFailureLeavesTheOldFile(t *testing.T) {
	for _, f := range Formats() {
		dir := t.TempDir()
		path := filepath.Join(dir, "old"+f.Extension)
		check(t, os.WriteFile(path, []byte("old"), 0o600))
		r := request(t, "chomp", "rows=2", "cols=3") // 10 positions and 30 moves
		for _, limits := range [][2]int{{9, 30}, {10, 29}} {
			small := f
			small.Positions, small.Moves = limits[0], limits[1]
			if _, err := small.Write(t.Context(), r, path); err == nil || !strings.Contains(err.Error(), "--strategy") {
				t.Errorf("%s within %v gives %v", f.Extension, limits, err)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		r.Progress = func(phase string, done, _ int) {
			if phase == "writing" && done == 5 {
				cancel()
			}
		}
		if _, err := f.Write(ctx, r, path); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, when interrupted, gives %v", f.Extension, err)
		}
		cancel()
		left, _ := os.ReadDir(dir)
		if text, _ := os.ReadFile(path); string(text) != "old" || len(left) != 1 {
			t.Errorf("%s leaves %v, with %.20q", f.Extension, left, text)
		}
	}
}

// Play reaches billions of positions from a heap of 200 in Kayles.
func TestARefusalDoesNotWaitForTheLimit(t *testing.T) {
	r, found := request(t, "kayles", "max=200", "misere=true"), 0
	r.Progress = func(_ string, done, _ int) { found = done }
	f, _ := FormatOf(".html")
	if _, err := f.Write(t.Context(), r, filepath.Join(t.TempDir(), "kayles.html")); err == nil || !strings.Contains(err.Error(), "--strategy") || found > f.Positions/10 {
		t.Errorf("after %d positions: %v", found, err)
	}
}

// From a and b, Wythoff's game has a + b + min(a, b) moves.
func TestAWalkMayFillItsLimit(t *testing.T) {
	const most = 75
	f := Format{Positions: (most + 1) * (most + 1)}
	for a := range most + 1 {
		for b := range most + 1 {
			f.Moves += a + b + min(a, b)
		}
	}
	r := request(t, "wythoff", fmt.Sprint("max=", most))
	r.Start = fmt.Sprintf("%d,%[1]d", most)
	if g, err := walk(t.Context(), f, r); err != nil || g.moves != f.Moves {
		t.Errorf("%d moves do not fit: %v", f.Moves, err)
	}
}
