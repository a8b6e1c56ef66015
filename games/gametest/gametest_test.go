package gametest_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// countdown is a heap from which one or two tokens are taken, with no index.
type countdown struct {
	kind  games.Kind
	start int
	// edit may spoil the moves of a heap.
	edit func(n int, moves []games.Move) []games.Move
}

func heap(n int) games.Position { return games.Position(strconv.Itoa(n)) }

func (c countdown) Rules() games.Rules    { return games.Rules{Game: "countdown", Kind: c.kind} }
func (c countdown) Start() games.Position { return heap(c.start) }

func (countdown) Parse(text string) (games.Position, error) {
	n, err := strconv.Atoi(text)
	return heap(n), err
}

func (c countdown) Moves(p games.Position) (moves []games.Move, err error) {
	n, err := strconv.Atoi(string(p))
	for left := n - 1; left >= max(n-2, 0); left-- {
		moves = append(moves, games.Move{To: heap(left)})
	}
	if c.edit != nil {
		moves = c.edit(n, moves)
	}
	return moves, err
}

// spoilt returns a countdown in which f has changed the first move of the heap 3.
func spoilt(kind games.Kind, f func(*games.Move)) countdown {
	return countdown{kind, 6, func(n int, moves []games.Move) []games.Move {
		if n == 3 {
			f(&moves[0])
		}
		return moves
	}}
}

type ending struct {
	countdown
	end int64
}

func (e ending) End(games.Position) (int64, error) { return e.end, nil }

type rooted struct{ countdown }

func (rooted) Roots() []games.Position { return []games.Position{"3"} }

type literal struct{ countdown }

func (literal) LiteralPositions() {}

type misparsed struct{ countdown }

func (misparsed) ParseMove(games.Position, string) (games.Move, error) {
	return games.Move{To: "0"}, nil
}

type tallied struct{ countdown }

func (tallied) Points(games.Position) [2]int64             { return [2]int64{} }
func (tallied) Score(_ games.Position, stored int64) int64 { return stored }

type misnamed struct{ countdown }

func (misnamed) Rules() games.Rules { return games.Rules{Game: "Count Down", Kind: games.Normal} }

func builtIn(t *testing.T, name, flags string) games.Indexed {
	spec, err := catalog.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return ruletest.Make(t, spec, flags)
}

// expect checks that each game is found at fault, in the given words.
func expect(t *testing.T, cases map[string]games.Game) {
	t.Helper()
	for want, g := range cases {
		if err := gametest.Check(g); !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), want) {
			t.Errorf("want a fault with %q, got: %v", want, err)
		}
	}
}

func TestSoundGamesPass(t *testing.T) {
	for _, kind := range []games.Kind{games.Normal, games.Misere, games.WinDrawLoss, games.Scoring} {
		if err := gametest.Check(countdown{kind: kind, start: 9}); err != nil {
			t.Error(err)
		}
	}
}

func TestBrokenRules(t *testing.T) {
	var calls atomic.Int64
	fromRoot := spoilt(games.Normal, func(m *games.Move) { m.To = "two" })
	fromRoot.start = 1
	expect(t, map[string]games.Game{
		"is empty":                     spoilt(games.Normal, func(m *games.Move) { m.To = "" }),
		"longer than MaxPositionBytes": spoilt(games.Normal, func(m *games.Move) { m.Name = strings.Repeat("x", games.MaxPositionBytes+1) }),
		"cannot be typed":              spoilt(games.Normal, func(m *games.Move) { m.Name = "take " }),
		"not a literal":                literal{spoilt(games.Normal, func(m *games.Move) { m.To = "1, 1" })},
		"does not give that move":      misparsed{countdown{kind: games.Normal, start: 2}},
		"only an Indexed game":         tallied{countdown{kind: games.Scoring}},
		"not a kind of game":           countdown{kind: "partisan"},
		"not a name in lower case":     misnamed{},
		`Parse spells it "2"`:          spoilt(games.Normal, func(m *games.Move) { m.To = "02" }),
		"Parse refuses":                rooted{fromRoot},
		`Moves("two") fails`:           rooted{fromRoot},
		`two moves named "1"`:          spoilt(games.Normal, func(m *games.Move) { m.Name = "1" }),
		`cycle: "5" -> "4" -> "3" -> `: spoilt(games.Normal, func(m *games.Move) { m.To = "5" }),
		"keeps the turn":               spoilt(games.Misere, func(m *games.Move) { m.Again = true }),
		"has points in a normal":       spoilt(games.Normal, func(m *games.Move) { m.Points = 1 }),
		"beyond MaxPoints":             spoilt(games.Scoring, func(m *games.Move) { m.Points, m.Conceded = games.MaxPoints, -1 }),
		"answers otherwise":            spoilt(games.Normal, func(m *games.Move) { m.Name = "move" + strconv.FormatInt(calls.Add(1), 10) }),
		`panic while checking "3": no`: spoilt(games.Normal, func(*games.Move) { panic("no") }),
		"out of range":                 ending{countdown{kind: games.WinDrawLoss, start: 2}, 2},
		"no move to the end":           countdown{kind: games.Poisoned, start: 3},
		"one end position": countdown{games.Poisoned, 2, func(n int, moves []games.Move) []games.Move {
			return moves[:len(moves)*(n/2)]
		}},
	})
}

func TestEveryKindOfFaultIsListedOnceOver(t *testing.T) {
	err := gametest.Check(countdown{games.Normal, 50, func(_ int, moves []games.Move) []games.Move {
		for i := range moves {
			moves[i].Name, moves[i].Again = "take", true
		}
		return moves
	}})
	if err == nil {
		t.Fatal("no fault found")
	}
	// Heaps 2 to 50 repeat a name, and all 99 moves keep the turn: 148 faults.
	text := err.Error()
	if strings.Count(text, "two moves") != 3 || strings.Count(text, "keeps the turn") != 3 || !strings.HasSuffix(text, "and 142 more of these kinds") {
		t.Error(text)
	}
}

func TestEndlessGameStopsAtTheBound(t *testing.T) {
	var largest atomic.Int64
	endless := countdown{games.Normal, 1, func(n int, _ []games.Move) []games.Move {
		if int64(n) > largest.Load() {
			largest.Store(int64(n))
		}
		return []games.Move{{To: heap(n + 1)}}
	}}
	if err := (gametest.Checker{MaxPositions: 100}).Check(endless); err != nil || largest.Load() != 100 {
		t.Errorf("reached %d, with %v", largest.Load(), err)
	}
}

type drawn struct {
	games.Game
	edit func(*games.Drawing)
}

func (d drawn) Draw(p games.Position) (games.Drawing, bool) {
	drawing, ok := d.Game.(games.Drawer).Draw(p)
	if len(drawing.Clicks) > 1 {
		d.edit(&drawing)
	}
	return drawing, ok
}

func TestBrokenDrawings(t *testing.T) {
	g := builtIn(t, "chomp", "rows=2 cols=2")
	expect(t, map[string]games.Game{
		"unknown style":        drawn{g, func(d *games.Drawing) { d.Style = "oils" }},
		"unknown state":        drawn{g, func(d *games.Drawing) { d.Cells[0].State = "" }},
		"which is no player":   drawn{g, func(d *games.Drawing) { d.Cells[0].Owner = 3 }},
		"no place of its own":  drawn{g, func(d *games.Drawing) { d.Cells[0] = d.Cells[1] }},
		"beyond the row":       drawn{g, func(d *games.Drawing) { d.Cells[0].Col = 9 }},
		"the unit square":      drawn{g, func(d *games.Drawing) { d.Style, d.Cells[0].X = games.StyleGraph, 2 }},
		"edge [0 9]":           drawn{g, func(d *games.Drawing) { d.Edges = [][2]int{{0, 9}} }},
		"not one of its moves": drawn{g, func(d *games.Drawing) { d.Clicks[0].Move = "r9c9" }},
		"picks 0 cells":        drawn{g, func(d *games.Drawing) { d.Clicks[0].Cells = nil }},
		"names a missing cell": drawn{g, func(d *games.Drawing) { d.Clicks[0].Changes = []int{-1} }},
	})
}

type uncovered struct{ games.Game }

func (uncovered) Cover(games.Position) games.Params { return nil }

// stubborn says that it is always player 1's turn.
type stubborn struct{ games.Game }

func (stubborn) ToMove(games.Position) games.Player { return 1 }

func (stubborn) WithToMove(p games.Position, _ games.Player) (games.Position, error) { return p, nil }

// mistallied adds to the points and the score that a Tallied game shows.
type mistallied struct {
	games.Indexed
	points, score int64
}

func (m mistallied) Points(p games.Position) [2]int64 {
	points := m.Indexed.(games.Tallied).Points(p)
	points[0] += m.points * points[0]
	return points
}

func (m mistallied) Score(p games.Position, stored int64) int64 {
	return m.Indexed.(games.Tallied).Score(p, stored) + m.score
}

func TestBrokenExtras(t *testing.T) {
	plain, graph := countdown{kind: games.WinDrawLoss, start: 4}, builtIn(t, "graph", "family=path:4")
	if err := gametest.Check(mistallied{Indexed: graph}); err != nil {
		t.Error(err)
	}
	expect(t, map[string]games.Game{
		"no table holds":         uncovered{plain},
		"but ToMove says 1":      stubborn{plain},
		"not that player's turn": stubborn{plain},
		"but Points goes":        mistallied{Indexed: graph, points: 1},
		"by its keys":            mistallied{Indexed: graph, score: 1},
	})
}

// misheaped spoils one method of a game on heaps.
type misheaped struct {
	games.Heaps
	method string
}

func (m misheaped) FirstMoves(p games.Position, limit int) []games.Move {
	moves := m.Heaps.FirstMoves(p, limit)
	if m.method == "FirstMoves" {
		slices.Reverse(moves)
	}
	return moves
}

func (m misheaped) MovesTo(p games.Position, target uint64, limit int, values games.Nimbers) ([]games.Move, error) {
	if m.method == "MovesTo" {
		target++
	}
	return m.Heaps.MovesTo(p, target, limit, values)
}

func (m misheaped) ParseMove(p games.Position, name string) (games.Move, error) {
	if m.method == "ParseMove" {
		return m.FirstMoves(p, 1)[0], nil
	}
	return m.Heaps.ParseMove(p, name)
}

func (m misheaped) ProofBound(p games.Period) (uint64, bool) {
	if m.method == "ProofBound" {
		return 100 - p.Preperiod, true
	}
	return m.Heaps.ProofBound(p)
}

func TestBrokenHeaps(t *testing.T) {
	kayles := builtIn(t, "kayles", "max=6").(games.Heaps)
	if err := gametest.Check(misheaped{Heaps: kayles}); err != nil {
		t.Error(err)
	}
	for _, method := range []string{"FirstMoves", "MovesTo", "ParseMove", "ProofBound"} {
		expect(t, map[string]games.Game{method: misheaped{kayles, method}})
	}
}
