// Consumer is built by CI as a module of its own. It defines a game, checks it,
// solves it and reads its table, and then does the same with a built-in game.
package main

import (
	"context"
	"fmt"
	"log"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// In takeAway a move takes one to three tokens, so a heap of n has the Grundy value n mod 4.
type takeAway struct{}

func (takeAway) Rules() games.Rules    { return games.Rules{Game: "take-away", Kind: games.Normal} }
func (takeAway) Start() games.Position { return "21" }

func (takeAway) Parse(text string) (games.Position, error) {
	n, err := strconv.ParseUint(text, 10, 16)
	return games.Position(strconv.FormatUint(n, 10)), err
}

func (takeAway) Moves(p games.Position) (moves []games.Move, err error) {
	n, err := strconv.Atoi(string(p))
	for left := max(n-3, 0); left < n; left++ {
		moves = append(moves, games.Move{To: games.Position(strconv.Itoa(left))})
	}
	return moves, err
}

func main() {
	spec, err := catalog.Find("nim")
	must(err)
	nim, err := spec.Make(games.Args{Params: games.Params{games.IntParam("max", 10)}})
	must(err)
	check(takeAway{}, "19", 19%4)
	check(nim, "3,4,5", 3^4^5)
}

func check(g games.Game, position string, want uint64) {
	path := g.Rules().Game + ".tb"
	must(gametest.Check(g))
	_, err := solve.Build(context.Background(), g, path, solve.Options{})
	must(err)
	table, err := tablebase.Open(path, catalog.Resolve)
	must(err)
	v, err := table.Value(position)
	must(err)
	if v.Grundy != want {
		log.Fatalf("%s: %s is *%d, want *%d", path, position, v.Grundy, want)
	}
	fmt.Printf("%s: %s is *%d\n", path, position, v.Grundy)
	must(table.Close())
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
