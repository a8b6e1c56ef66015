package record

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

func wantFault(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want a fault in the rules with %q", err, want)
	}
}

func TestSameBlobsForAnyWorkersAndMemory(t *testing.T) {
	// Long names make parcels overflow, which takes the other way into the graph.
	bulky := funcGame{games.Normal, "0", func(p games.Position) (moves []games.Move, _ error) {
		for i := range 40 * recorded.Bit(len(p) < 4) {
			moves = append(moves, games.Move{To: p + games.Position(fmt.Sprint(i%10, strings.Repeat("x", int(i/10*recorded.Bit(len(p) == 3))*1000))), Name: fmt.Sprint(i)})
		}
		return moves, nil
	}}
	for _, g := range []games.Game{wideGame(70), bulky} {
		want := blobsOf(t, explore(t, g, Config{Workers: 1}))
		for _, c := range []Config{{Workers: 2}, {Workers: 7}, {Workers: 3, Arena: newArena(t, 0)}} {
			if got := blobsOf(t, explore(t, g, c)); !reflect.DeepEqual(got, want) {
				t.Errorf("the blobs differ with %d workers", c.Workers)
			}
		}
	}
}

func TestWorkersRunTogether(t *testing.T) {
	const workers = 4
	var arrived sync.WaitGroup
	arrived.Add(workers)
	g := numberGame(0, func(n int) []int {
		if n == 0 {
			return []int{1, 2, 3, 4}
		}
		arrived.Done()
		arrived.Wait() // hangs unless each of the four has a worker
		return nil
	})
	if size := explore(t, g, Config{Workers: workers}).Shape().Size; size != 5 {
		t.Errorf("%d positions, want 5", size)
	}
}

func TestDeepChain(t *testing.T) {
	depth := 1_000_000
	if testing.Short() {
		depth = 50_000
	}
	// Every position is a root, so that the search for distances goes as deep as the chain.
	for _, rooted := range []bool{false, true} {
		if rooted {
			depth /= 10
		}
		g := endedGame{funcGame: numberGame(depth, func(n int) []int { return []int{n - 1}[:min(n, 1)] })}
		for n := depth; rooted && n > 0; n-- {
			g.roots = append(g.roots, number(depth-n))
		}
		graph := explore(t, g, Config{Workers: 2})
		top := games.Key{Lo: uint64(depth)}
		if graph.Shape().Size != top.Lo+1 || graph.Layer(top) != top.Lo || graph.Position(top) != number(depth) {
			t.Errorf("%d positions; the last is %s at distance %d", graph.Shape().Size, graph.Position(top), graph.Layer(top))
		}
	}
}

func TestCycles(t *testing.T) {
	cases := map[string]struct {
		options func(n int) []int
		want    string
	}{
		"a pass":     {func(n int) []int { return []int{min(n+1, 3)} }, ": 3 -> 3;"},
		"to and fro": {func(n int) []int { return []int{1 - n} }, ": 0 -> 1 -> 0;"},
		"the shortest is shown": {func(n int) []int {
			return [][]int{{1}, {2, 4}, {3}, {4}, {1}}[n]
		}, ": 1 -> 4 -> 1;"},
		"a long one is cut": {func(n int) []int { return []int{(n + 1) % 5000} }, "23 -> 24 -> (4951 more) -> 4976 -> "},
		"in a game that grows for ever": {func(n int) []int {
			if n == 700 {
				return []int{174}
			}
			return []int{2*n + 1, 2*n + 2}
		}, ": 174 -> 349 -> 700 -> 174;"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			for _, workers := range []int{1, 4} {
				_, err := tryExplore(t, numberGame(0, c.options), Config{Workers: workers, MaxPositions: 10_000})
				wantFault(t, err, c.want)
			}
		})
	}
	t.Run("before the limit", func(t *testing.T) {
		_, err := tryExplore(t, numberGame(0, func(n int) []int { return []int{n + 1, 0} }), Config{MaxPositions: 3})
		wantFault(t, err, "cycle")
	})
}

func TestLimitKeepsTheWork(t *testing.T) {
	g, log := wideGame(40), &memoryLog{}
	const size = 41 * 41
	_, err := tryExplore(t, g, Config{Workers: 3, MaxPositions: size - 1, Log: log})
	if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "--max-positions") {
		t.Fatalf("got %v, want the limit", err)
	}
	if _, err := tryExplore(t, g, Config{MaxPositions: 100, Log: log}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a lower limit on resuming gave %v", err)
	}
	graph := explore(t, g, Config{MaxPositions: size, Log: log})
	if graph.Resumed() != size || !reflect.DeepEqual(blobsOf(t, graph), blobsOf(t, explore(t, g, Config{}))) {
		t.Errorf("resumed %d of %d positions, or the blobs differ", graph.Resumed(), size)
	}
}

func TestResumeFromACutLog(t *testing.T) {
	plain := wideGame(30)
	const size = 31 * 31
	want := blobsOf(t, explore(t, plain, Config{}))
	// Each run stops a little later than the last, so that the log has many batches.
	log := &memoryLog{}
	for limit := uint64(50); limit < size; limit += 100 {
		if _, err := tryExplore(t, plain, Config{Workers: 2, MaxPositions: limit, Log: log}); !errors.Is(err, ErrTooLarge) {
			t.Fatal(err)
		}
	}
	explore(t, plain, Config{Log: log})
	lastCalls := int64(size + 1)
	for cut := range len(log.batches) + 1 {
		var calls atomic.Int64
		g := plain
		g.moves = func(p games.Position) ([]games.Move, error) { calls.Add(1); return plain.moves(p) }
		graph := explore(t, g, Config{Workers: 1 + cut%3, Log: &memoryLog{batches: slices.Clone(log.batches[:cut])}})
		if !reflect.DeepEqual(blobsOf(t, graph), want) {
			t.Errorf("the blobs differ after %d batches", cut)
		}
		if calls.Load() >= lastCalls || (graph.Resumed() == 0) != (cut == 0) {
			t.Errorf("after %d batches: %d calls, %d positions resumed", cut, calls.Load(), graph.Resumed())
		}
		lastCalls = calls.Load()
	}
	if lastCalls != 0 {
		t.Errorf("a whole log left %d calls to make", lastCalls)
	}
	if _, err := tryExplore(t, plain, Config{Log: &memoryLog{batches: log.batches[1:]}}); !errors.Is(err, errForeignLog) {
		t.Errorf("a log with a gap gave %v", err)
	}
}

func TestLogFailureIsReported(t *testing.T) {
	full := errors.New("the disk is full")
	if _, err := tryExplore(t, wideGame(5), Config{Log: &memoryLog{onAppend: func() error { return full }}}); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func TestCancelDoesNotWaitForTheGame(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	release := make(chan struct{})
	defer close(release)
	chain := func(n int) []int { return []int{n - 1}[:min(n, 1)] }
	stuck := numberGame(100, func(n int) []int {
		if n == 40 {
			cancel()
			<-release
		}
		return chain(n)
	})
	log := &memoryLog{}
	if _, err := Explore(ctx, stuck, Config{Workers: 2, Arena: newArena(t, 1<<30), Log: log}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if graph := explore(t, numberGame(100, chain), Config{Log: log}); graph.Resumed() != 61 {
		t.Errorf("resumed %d positions, want the 61 from 100 to 40", graph.Resumed())
	}
}

// A fuse is a context that is cancelled at its n-th look.
type fuse struct {
	context.Context
	looks atomic.Int64
}

func (f *fuse) Err() error {
	if f.looks.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelAtEveryLook(t *testing.T) {
	g := wideGame(12)
	want := blobsOf(t, explore(t, g, Config{}))
	for looks := int64(0); ; looks++ {
		ctx, log, arena := &fuse{Context: context.Background()}, &memoryLog{}, newArena(t, 1<<30)
		ctx.looks.Store(looks)
		graph, err := Explore(ctx, g, Config{Arena: arena, Log: log})
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Fatalf("look %d: %v", looks, err)
		}
		if err != nil {
			graph = explore(t, g, Config{Arena: arena, Log: log})
		}
		if !reflect.DeepEqual(blobsOf(t, graph), want) {
			t.Fatalf("look %d: the blobs differ", looks)
		}
		if err == nil {
			return
		}
	}
}

func TestGraphStaysOffTheHeap(t *testing.T) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	graph := explore(t, wideGame(250), Config{Workers: 2})
	runtime.GC()
	runtime.ReadMemStats(&after)
	if grown := int64(after.HeapAlloc) - int64(before.HeapAlloc); grown > 200<<10 {
		t.Errorf("%d positions keep %d bytes of heap", graph.Shape().Size, grown)
	}
}

// turnGame says that player 1 is always to move.
type turnGame struct{ funcGame }

func (turnGame) ToMove(games.Position) games.Player { return 1 }
func (turnGame) WithToMove(p games.Position, _ games.Player) (games.Position, error) {
	return p, nil
}

type talliedGame struct{ funcGame }

func (talliedGame) Points(games.Position) [2]int64             { return [2]int64{} }
func (talliedGame) Score(_ games.Position, stored int64) int64 { return stored }

func TestContract(t *testing.T) {
	one := func(kind games.Kind, moves ...games.Move) funcGame {
		return tableGame(kind, "a", moveTable{"a": moves})
	}
	ended := func(kind games.Kind, end int64) games.Game {
		return endedGame{funcGame: one(kind), ends: map[games.Position]int64{"a": end}}
	}
	many := make([]games.Move, 100)
	for i := range many {
		many[i].To = number(i % 99)
	}
	long := strings.Repeat("x", games.MaxPositionBytes+1)
	heavy := slices.Repeat([]games.Move{{To: games.Position(long[1:])}}, recorded.MaxMoveBytes/games.MaxPositionBytes+1)
	cases := []struct {
		game games.Game
		want string
	}{
		{one(games.Normal, games.Move{Name: "m", To: "b"}, games.Move{Name: "m", To: "c"}), "at position a: two moves go by the name m"},
		{one(games.Normal, games.Move{To: "b"}, games.Move{Name: "b", To: "c"}), "two moves go by the name b"},
		{one(games.Normal, many...), "two moves go by the name 0"},
		{one(games.Normal, games.Move{Name: "a\x1b[2J", To: "b"}), `"a\x1b[2J" has a name that cannot be typed`},
		{one(games.Normal, games.Move{Name: " m", To: "b"}), "cannot be typed"},
		{one(games.Normal, games.Move{Name: long, To: "b"}), "a name of 4097 bytes"},
		{one(games.Normal, games.Move{Name: "m"}), "is empty text"},
		{one(games.Normal, games.Move{To: games.Position(long)}), "4097 bytes long"},
		{one(games.Normal, games.Move{To: "\xff"}), "not UTF-8"},
		{one(games.Normal, heavy...), "bytes in all"},
		{one(games.Misere, games.Move{To: "b", Again: true}), "keeps the turn"},
		{one(games.WinDrawLoss, games.Move{To: "b", Points: 1}), "has points"},
		{one(games.Scoring, games.Move{To: "b", Points: games.MaxPoints + 1, Conceded: 5}), "must lie within"},
		{one(games.Scoring, games.Move{To: "b", Points: games.MaxPoints, Conceded: -1}), "must lie within"},
		{one(games.Poisoned, games.Move{To: "b"}, games.Move{To: "c"}), "c cannot move to b"},
		{ended(games.WinDrawLoss, 2), "its end value is 2"},
		{ended(games.Scoring, -games.MaxPoints-1), "its end value"},
		{turnGame{one(games.WinDrawLoss, games.Move{To: "b"})}, "has Again false"},
		{talliedGame{one(games.Scoring)}, "Tallied"},
		{one("chess"), "not a kind of game"},
		{tableGame(games.Normal, "", nil), "is empty text"},
		{funcGame{games.Normal, "a", func(games.Position) ([]games.Move, error) { return nil, errors.New("no luck") }}, "at position a: no luck"},
		{numberGame(5, func(n int) []int { return []int{[]int{0, 0, 1}[n]} }), "panicked at position 5: runtime error: index out of range [5] with length 3 ("},
		{numberGame(5, func(int) []int { panic("boom") }), "explore_test.go:"},
		{struct{ games.Game }{}, "panicked at its start"},
	}
	for _, c := range cases {
		_, err := tryExplore(t, c.game, Config{Workers: 2})
		wantFault(t, err, c.want)
	}
}

func FuzzReplay(f *testing.F) {
	g, log := wideGame(2), &memoryLog{}
	explore(f, g, Config{Log: log})
	f.Add(log.batches[0])
	f.Fuzz(func(t *testing.T, batch []byte) {
		graph, err := seed(t.Context(), g, newArena(t, 1<<30))
		if err != nil {
			t.Fatal(err)
		}
		if graph.replay(t.Context(), batch) != nil {
			return
		}
		for _, id := range graph.targets.items {
			if int(id) >= graph.names.len() {
				t.Fatalf("a move leads to id %d of %d", id, graph.names.len())
			}
		}
	})
}
