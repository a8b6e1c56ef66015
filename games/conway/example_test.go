package conway_test

import (
	"fmt"
	"log"

	"github.com/mexbase/mexbase/games/conway"
)

func Example() {
	arena := conway.NewArena()
	g, err := arena.Parse("{3|{2|1}}")
	if err != nil {
		log.Fatal(err)
	}
	twice, err := g.Add(g)
	if err != nil {
		log.Fatal(err)
	}
	graph, err := twice.Thermograph()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g, g.Neg())
	fmt.Println(twice, twice.Outcome(), graph.Temperature, graph.Mean)
	// Output:
	// {3||2|1} {-1|-2||-3}
	// {5||4,{5|4}|3} L 1/2 9/2
}

// A stalk of Hackenbush, from the ground up: Left cuts an l and Right an r, and all above it falls.
func ExampleArena_Make() {
	arena := conway.NewArena()
	stalk, options := arena.Zero(), map[rune][]conway.Form{}
	for _, edge := range "lrrl" {
		options[edge] = append(options[edge], stalk)
		var err error
		if stalk, err = arena.Make(options['l'], options['r']); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(stalk)
	// Output: 3/8
}
