// Package catalog lists the built-in games, and makes one again from the rules
// that a table stores.
package catalog

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/checkers"
	"github.com/mexbase/mexbase/games/chess"
	"github.com/mexbase/mexbase/games/chomp"
	"github.com/mexbase/mexbase/games/connect4"
	"github.com/mexbase/mexbase/games/cram"
	"github.com/mexbase/mexbase/games/divisors"
	"github.com/mexbase/mexbase/games/domineering"
	"github.com/mexbase/mexbase/games/dots"
	"github.com/mexbase/mexbase/games/explicit"
	"github.com/mexbase/mexbase/games/goban"
	"github.com/mexbase/mexbase/games/graph"
	"github.com/mexbase/mexbase/games/heap"
	"github.com/mexbase/mexbase/games/mnk"
	"github.com/mexbase/mexbase/games/nodekayles"
	"github.com/mexbase/mexbase/games/wythoff"
)

// All returns the built-in games. Scripts are not among them, so that a program
// that only reads tables links no interpreter.
func All() []games.Spec {
	var all []games.Spec
	all = append(all, chomp.Spec())
	all = append(all, divisors.Spec())
	all = append(all, connect4.Spec())
	all = append(all, heap.Specs()...)
	all = append(all, wythoff.Spec())
	all = append(all, mnk.Specs()...)
	all = append(all, cram.Spec())
	all = append(all, domineering.Spec())
	all = append(all, dots.Spec())
	all = append(all, goban.Spec())
	all = append(all, chess.Spec())
	all = append(all, checkers.Spec())
	all = append(all, graph.Spec())
	all = append(all, nodekayles.Spec())
	all = append(all, explicit.Spec())
	return all
}

// Find returns the game of that name, in any letter case.
func Find(name string) (games.Spec, error) { return find(All(), name) }

// shared spares Resolve making the catalogue for each table of a library. No caller gets to change it.
var shared = sync.OnceValue(All)

func find(specs []games.Spec, name string) (games.Spec, error) {
	var names []string
	for _, spec := range specs {
		if strings.EqualFold(spec.Name, name) {
			return spec, nil
		}
		names = append(names, spec.Name)
	}
	slices.Sort(names)
	return games.Spec{}, fmt.Errorf("unknown game %q; the games are %s", name, strings.Join(names, ", "))
}

// Resolve makes the game that has exactly these rules. They may come from a
// stranger's file, so it opens no file that they name.
func Resolve(r games.Rules) (games.Game, error) {
	spec, err := find(shared(), r.Game)
	if err != nil {
		return nil, err
	}
	params := slices.Concat(r.Params, r.Extent)
	for _, p := range params {
		if f, ok := spec.Flag(p.Name); ok && f.Type == games.FileFlag {
			return nil, fmt.Errorf("the stored rules of %s name a file with --%s, which a table never does; build the table again", spec.Name, f.Name)
		}
	}
	g, err := spec.Make(games.Args{Params: params, Text: r.Text})
	if err != nil {
		return nil, fmt.Errorf("the stored rules of %s are not valid: %w", spec.Name, err)
	}
	if !g.Rules().Equal(r) {
		return nil, fmt.Errorf("the stored rules of %s are not as this version writes them; build the table again", spec.Name)
	}
	return g, nil
}
