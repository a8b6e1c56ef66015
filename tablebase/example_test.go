package tablebase_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// exampleLibrary builds two small tables in a new folder, as tablegen would.
func exampleLibrary() (dir string) {
	dir, err := os.MkdirTemp("", "tables")
	check(err)
	for file, rules := range map[string]games.Rules{
		"chomp.tb":  {Game: "chomp", Extent: games.Params{games.IntParam("rows", 2), games.IntParam("cols", 3)}},
		"kayles.tb": {Game: "kayles", Extent: games.Params{games.IntParam("max", 200)}},
	} {
		spec, err := catalog.Find(rules.Game)
		check(err)
		game, err := spec.Make(games.Args{Params: rules.Extent})
		check(err)
		_, err = solve.Build(context.Background(), game, filepath.Join(dir, file), solve.Options{})
		check(err)
	}
	return dir
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	dir := exampleLibrary()
	defer os.RemoveAll(dir)

	table, err := tablebase.Open(filepath.Join(dir, "chomp.tb"), catalog.Resolve)
	check(err)
	defer table.Close()

	answer, err := table.Lookup(tablebase.Query{Position: "2x3"})
	check(err)
	fmt.Println(answer.Position, "is a", answer.Result, "by", answer.Moves[0].Name)

	value, err := table.Value("3,2")
	check(err)
	fmt.Println(value.Position, "is", value.Outcome)
	// Output:
	// 3,3 is a win by r2c3
	// 3,2 is P
}

func ExampleTable_Line() {
	dir := exampleLibrary()
	defer os.RemoveAll(dir)
	table, err := tablebase.Open(filepath.Join(dir, "chomp.tb"), catalog.Resolve)
	check(err)
	defer table.Close()

	for move, err := range table.Line(tablebase.Query{Position: "2,2"}) {
		check(err)
		fmt.Println("player", move.Player, "leaves", move.To)
	}
	// Output:
	// player 1 leaves 2,1
	// player 2 leaves 1,1
	// player 1 leaves 1
	// player 2 leaves 0
}

func ExampleTable_List() {
	dir := exampleLibrary()
	defer os.RemoveAll(dir)
	table, err := tablebase.Open(filepath.Join(dir, "chomp.tb"), catalog.Resolve)
	check(err)
	defer table.Close()

	for value, err := range table.List(tablebase.ListOptions{Result: tablebase.Loss}) {
		check(err)
		fmt.Println(value.Position)
	}
	// Output:
	// 1
	// 2,1
	// 3,2
}

func ExampleSum() {
	dir := exampleLibrary()
	defer os.RemoveAll(dir)
	kayles, err := tablebase.Open(filepath.Join(dir, "kayles.tb"), catalog.Resolve)
	check(err)
	defer kayles.Close()

	sum, err := tablebase.Sum([]tablebase.Term{{Table: kayles, Position: "4"}, {Nimber: 2}}, 0)
	check(err)
	fmt.Println("value", sum.Grundy)
	for _, move := range sum.Moves {
		fmt.Println("move term", move.Term, "to", move.To)
	}
	// Output:
	// value 3
	// move term 1 to 2
	// move term 2 to *1
}

func ExampleLibrary() {
	dir := exampleLibrary()
	defer os.RemoveAll(dir)
	library := tablebase.NewLibrary(tablebase.LibraryConfig{Dir: dir, Specs: catalog.All(), Resolve: catalog.Resolve})
	defer library.Close()

	// Kayles is the octal game 0.77, and its proved period answers any heap.
	tables, err := library.Select(tablebase.Selector{Name: "octal", Flags: games.Params{{Name: "code", Value: "0.77"}}})
	check(err)
	defer tables.Close()
	_, answer, err := tables.Lookup(tablebase.Query{Position: "1000000000000", Limit: 1})
	check(err)
	fmt.Println(answer.Table, "gives", *answer.Grundy)

	tables, err = library.Select(tablebase.Selector{Name: "chomp"})
	check(err)
	defer tables.Close()
	_, _, err = tables.Lookup(tablebase.Query{Position: "4x7"})
	if missing := new(tablebase.NotCoveredError); errors.As(err, &missing) {
		fmt.Println("build", missing.Game, missing.Flags)
	}
	// Output:
	// kayles.tb gives 1
	// build chomp [{rows 4} {cols 7}]
}
