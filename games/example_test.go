package games_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// fibonacci is Fibonacci Nim: take at most twice what was last taken, and at
// first anything but the whole heap. A position is "heap/most to take".
type fibonacci struct{ heap int }

func position(heap, most int) games.Position {
	return games.Position(fmt.Sprintf("%d/%d", heap, min(most, heap)))
}

func (g fibonacci) Rules() games.Rules {
	return games.Rules{Game: "fibonacci-nim", Kind: games.Normal, Extent: games.Params{games.IntParam("heap", g.heap)}}
}

func (g fibonacci) Start() games.Position { return position(g.heap, g.heap-1) }

func (fibonacci) Parse(text string) (games.Position, error) {
	var heap, most int
	if _, err := fmt.Sscanf(text, "%d/%d", &heap, &most); err != nil || heap < 0 || most < 0 {
		return "", fmt.Errorf("%q is not a position such as 20/4", text)
	}
	return position(heap, most), nil
}

func (fibonacci) Moves(p games.Position) (moves []games.Move, err error) {
	var heap, most int
	_, err = fmt.Sscanf(string(p), "%d/%d", &heap, &most)
	for take := 1; take <= most; take++ {
		moves = append(moves, games.Move{Name: fmt.Sprint(take), To: position(heap-take, 2*take)})
	}
	return moves, err
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A game of four methods is checked, solved into a file, and looked up.
func Example() {
	game := fibonacci{heap: 20}
	if err := gametest.Check(game); err != nil {
		log.Fatal(err)
	}
	dir := must(os.MkdirTemp("", "tables"))
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "fibonacci-nim.tb")
	must(solve.Build(context.Background(), game, path, solve.Options{}))

	table := must(tablebase.Open(path, nil)) // the file holds the moves, so it needs no resolver
	defer table.Close()
	answer := must(table.Lookup(tablebase.Query{}))
	fmt.Println(answer.Position, "is a", answer.Result, "by taking", answer.Moves[0].Name)
	fmt.Println("13/4 is a", must(table.Value("13/4")).Result)
	// Output:
	// 20/19 is a win by taking 2
	// 13/4 is a loss
}
