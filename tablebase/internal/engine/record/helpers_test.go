package record

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

// A funcGame is a game made of a function.
type funcGame struct {
	kind  games.Kind
	start games.Position
	moves func(games.Position) ([]games.Move, error)
}

func (g funcGame) Rules() games.Rules                           { return games.Rules{Game: "test", Kind: g.kind} }
func (g funcGame) Start() games.Position                        { return g.start }
func (funcGame) Parse(text string) (games.Position, error)      { return games.Position(text), nil }
func (g funcGame) Moves(p games.Position) ([]games.Move, error) { return g.moves(p) }

type moveTable = map[games.Position][]games.Move

func tableGame(kind games.Kind, start games.Position, moves moveTable) funcGame {
	return funcGame{kind, start, func(p games.Position) ([]games.Move, error) { return moves[p], nil }}
}

// numberGame is an impartial game on whole numbers.
func numberGame(start int, options func(n int) []int) funcGame {
	return funcGame{games.Normal, number(start), func(p games.Position) (moves []games.Move, err error) {
		n, err := strconv.Atoi(string(p))
		for _, to := range options(n) {
			moves = append(moves, games.Move{To: number(to)})
		}
		return moves, err
	}}
}

func number(n int) games.Position { return games.Position(strconv.Itoa(n)) }

// endedGame adds end values and roots.
type endedGame struct {
	funcGame
	ends  map[games.Position]int64
	roots []games.Position
}

func (g endedGame) End(p games.Position) (int64, error) { return g.ends[p], nil }
func (g endedGame) Roots() []games.Position             { return g.roots }

// wideGame has (n+1)^2 positions, with names, points and extra turns.
func wideGame(n int) funcGame {
	at := func(a, b int) games.Position { return number(a*1000 + b) }
	return funcGame{games.Scoring, at(n, n), func(p games.Position) (moves []games.Move, err error) {
		code, err := strconv.Atoi(string(p))
		a, b := code/1000, code%1000
		for k := 1; k <= 3; k++ {
			if k <= a {
				moves = append(moves, games.Move{Name: "a" + strconv.Itoa(k), To: at(a-k, b), Points: int64(a % 7), Again: k == 3})
			}
			if k <= b {
				moves = append(moves, games.Move{To: at(a, b-k), Conceded: int64(k - 1)})
			}
		}
		return moves, err
	}}
}

func newArena(t testing.TB, budget int64) *memory.Arena {
	arena := memory.NewArena(filepath.Join(t.TempDir(), "scratch"), budget)
	t.Cleanup(func() { _ = arena.Close() })
	return arena
}

func tryExplore(t testing.TB, g games.Game, c Config) (*Graph, error) {
	if c.Arena == nil {
		c.Arena = newArena(t, 1<<30)
	}
	return Explore(context.Background(), g, c)
}

func explore(t testing.TB, g games.Game, c Config) *Graph {
	t.Helper()
	graph, err := tryExplore(t, g, c)
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

var errDamaged = errors.New("damaged")

// blobs is a Source in memory.
type blobs map[byte][][]byte

func (b blobs) Blob(series byte, n uint64) ([]byte, error) {
	if n >= uint64(len(b[series])) {
		return nil, b.Damaged("blob %c%d is missing", series, n)
	}
	return b[series][n], nil
}

func (blobs) Damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...))
}

func blobsOf(t testing.TB, g *Graph) blobs {
	t.Helper()
	b := blobs{}
	if err := g.Blobs(func(series byte, data []byte) error { b[series] = append(b[series], data); return nil }); err != nil {
		t.Fatal(err)
	}
	return b
}

// stored records g and opens the result.
func stored(t testing.TB, g games.Game) *recorded.Game {
	t.Helper()
	graph := explore(t, g, Config{Workers: 2})
	game, err := recorded.Open(g.Rules(), g.Start(), graph.Shape().Size, blobsOf(t, graph))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// A memoryLog is a Log that can be cut short, or made to fail.
type memoryLog struct {
	batches  [][]byte
	onAppend func() error
}

func (l *memoryLog) Replay(yield func([]byte) error) error {
	for _, batch := range l.batches {
		if err := yield(batch); err != nil {
			return err
		}
	}
	return nil
}

func (l *memoryLog) Append(batch []byte) error {
	if l.onAppend != nil {
		if err := l.onAppend(); err != nil {
			return err
		}
	}
	l.batches = append(l.batches, slices.Clone(batch))
	return nil
}
