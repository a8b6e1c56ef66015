package goban

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func TestKeepsTheContract(t *testing.T) {
	for flags, limit := range map[string]int{
		"rows=1 cols=1": 300, "rows=1 cols=2 komi=1": 300, "rows=5 cols=1": 300, "rows=2 cols=3 komi=-2": 300,
		"rows=3 cols=3": 200, "rows=4 cols=4 komi=7": 160, "rows=3 cols=6": 100,
	} {
		if err := (gametest.Checker{MaxPositions: limit}).Check(ruletest.Make(t, Spec(), flags)); err != nil {
			t.Errorf("%s: %v", flags, err)
		}
	}
}

// chain returns the points joined to one by its own mark, and the other marks that they touch.
func chain(b ruletest.Rows, r, c int) (points [][2]int, touched string) {
	points = [][2]int{{r, c}}
	for i := 0; i < len(points); i++ {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			next := [2]int{points[i][0] + step[0], points[i][1] + step[1]}
			if mark := b.At(next[0], next[1]); mark != b.At(r, c) {
				touched += string(mark)
			} else if !slices.Contains(points, next) {
				points = append(points, next)
			}
		}
	}
	return points, touched
}

// plainPlace puts down a stone by the rules as they are worded, and returns the stones that it takes.
func plainPlace(b ruletest.Rows, r, c int, mark byte) (after ruletest.Rows, taken [][2]int, legal bool) {
	placed := b.Set(r, c, mark)
	after = placed
	for i, row := range placed {
		for j, other := range []byte(row) {
			if _, touched := chain(placed, i, j); other != '.' && other != mark && !strings.Contains(touched, ".") {
				after, taken = after.Set(i, j, '.'), append(taken, [2]int{i, j})
			}
		}
	}
	_, touched := chain(after, r, c)
	return after, taken, b.At(r, c) == '.' && strings.Contains(touched, ".")
}

func TestMovesFollowThePlainRules(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=2 cols=4")
	point := func(r, c int) string { return fmt.Sprintf("%c%d", 'A'+c, 2-r) }
	legal, kos := 0, map[games.Position]bool{}
	for text := range ruletest.Boards(2, 4, ".xo") {
		p, err := g.Parse(text + ":o")
		if err != nil {
			continue
		}
		legal++
		b, _ := ruletest.Split(p)
		var want []games.Move
		for at := range 8 {
			after, taken, ok := plainPlace(b, at/4, at%4, 'o')
			if !ok {
				continue
			}
			to := after.Join(":x")
			if stones, touched := chain(after, at/4, at%4); len(taken) == 1 && len(stones) == 1 && strings.Count(touched, ".") == 1 {
				to += games.Position(",ko=" + point(taken[0][0], taken[0][1]))
				kos[to] = true
			}
			want = append(want, games.Move{Name: point(at/4, at%4), To: to})
		}
		want = append(want, games.Move{Name: "pass", To: b.Join(":x,pass")})
		if got, _ := g.Moves(p); !slices.Equal(got, want) {
			t.Fatalf("%s has the moves %v, want %v", p, got, want)
		}
	}
	// From testdata/go_boards.tsv.
	if legal != 4125 || len(kos) != 116 {
		t.Errorf("there are %d legal arrangements and %d kos, want 4125 and 116", legal, len(kos))
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=3 cols=3")
	ruletest.Reads(t, g, map[string]games.Position{
		"3x3":                   ".../.../...:x",
		"2x2:2":                 "../..:o",
		"B+W / --- / ...":       "x.o/.../...:x",
		"X.O/.../... : O, Pass": "x.o/.../...:o,pass",
		".ox/ox./...,KO=a3":     ".ox/ox./...:x,ko=A3",
		"x./..:o,over":          "x./..:o,over",
	})
	ruletest.Refuses(t, g, map[string]string{
		"xo./o../...":         "chain at A3 has no liberty",
		"x?./.../...":         "a point is x",
		"3x3,ko=B2":           "B2 is no ko for x",
		".ox/ox./...:o,ko=A3": "A3 is no ko for o",
		".ox/ox./...,ko=B3":   "B3 is no ko",
		"3x3,ko=D1":           "to C3",
		"3x3,pass,pass":       "after the comma",
		"3x3,":                "after the comma",
		"19x19":               "the limit is 64",
	})
}

func TestIllegalMovesGetTheirReason(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=3 cols=3").(games.MoveParser)
	for _, c := range [][3]string{
		{".ox/ox./...:x,ko=A3", "a3", "take back the ko"},
		{".o./o../...:x", "A3", "suicide"},
		{".o./o../...:x", "B3", "there is a stone"},
		{".o./o../...:x", "I1", "from A1"},
		{".o./o../...:x,over", "pass", "over"},
	} {
		if _, err := g.ParseMove(games.Position(c[0]), c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s in %s: %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func TestFlags(t *testing.T) {
	for flags, want := range map[string]string{
		"rows=5 cols=5":          "the limit is 21",
		"rows=3 cols=3 komi=6.5": "endless play scores 0; give 6",
		"rows=3 cols=3 komi=NaN": "not a whole number",
		"rows=3 cols=3 komi=101": "from -100 to 100",
	} {
		if _, err := Spec().Make(ruletest.Args(flags)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", flags, err, want)
		}
	}
	if with, without := ruletest.Make(t, Spec(), "rows=2 cols=2 komi=0.0"), ruletest.Make(t, Spec(), "rows=2 cols=2"); !with.Rules().Equal(without.Rules()) {
		t.Errorf("komi 0 has the rules %v, and no komi %v", with.Rules(), without.Rules())
	}
}
