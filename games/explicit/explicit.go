// Package explicit is a game given as its graph of moves, in a file of from,to
// rows or a DOT digraph. It is impartial, unless the moves have points, which go
// to the mover. A position is its name in the file.
//
// The game keeps its names sorted, and its moves sorted by where they start and
// end, so that nothing depends on the order of the rows:
//
//	b,c      names  a b c
//	a,c      edges  a>b a>c b>c
//	a,b      first  0 2 3 3       the moves of name i are edges[first[i]:first[i+1]]
//
// A table records the positions and moves themselves, so the rules hold only a
// hash of them.
package explicit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/cycles"
	"github.com/mexbase/mexbase/games/internal/edgefile"
	"github.com/mexbase/mexbase/games/internal/origin"
)

// The limits on a file.
const (
	maxBytes = 256 << 20
	maxMoves = 5_000_000
)

// Spec returns the game's entry for the catalogue.
func Spec() games.Spec {
	start := games.StartFlag()
	start.Usage = "the start, if it is not the first position that the file names"
	return games.Spec{
		Name:    "explicit",
		Summary: "your own game, given as a file of its moves",
		About: "The file lists every move, as from,to rows or as a DOT digraph. Whoever cannot move loses. " +
			"With a points column it is a scoring game instead, in which a move's points go to the mover. " +
			"Every position that the file names is solved. Play may return to a position only with --cycles draw.",
		Notation: "A position is its name in the file. A move goes by the position it leaves, or by its name in a move column.",
		Flags: append([]games.Flag{
			{Name: "file", Type: games.FileFlag, Required: true, Usage: "the moves: from,to rows or a DOT digraph"},
			start,
			games.MisereFlag(),
			cycles.Flag(),
		}, edgefile.Flags()...),
		Example:         games.Params{{Name: "file", Value: "data/graphs/take-away.csv"}},
		ExamplePosition: "4",
		New:             newGame,
	}
}

type game struct {
	moveGraph
	rules games.Rules
	start games.Position
}

func newGame(args games.Args) (games.Game, error) {
	cyclic, err := cycles.Asked(args)
	if err != nil {
		return nil, err
	}
	path := args.Get("file")
	list, err := edgefile.Read(args, edgefile.Want{Moves: true, MaxBytes: maxBytes, MaxNames: 2 * maxMoves, MaxEdges: maxMoves})
	if err != nil {
		return nil, err
	}
	g := &game{moveGraph: arrange(list), rules: games.Rules{Game: "explicit", Kind: games.Normal}}
	named, err := g.nameParallelMoves()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	g.rules.Params = games.Params{{Name: "sha256", Value: g.hash()}}
	g.rules.Label = "explicit"
	switch {
	case list.Scored && args.Bool("misere"):
		return nil, fmt.Errorf("%s has points, and a scoring game has no misère form; leave --misere out, or the points with --columns from,to", path)
	case list.Scored:
		g.rules.Kind = games.Scoring
	case args.Bool("misere"):
		g.rules.Kind, g.rules.Label = games.Misere, "explicit-misere"
		g.rules.Params = g.rules.Params.With(games.Param{Name: "misere", Value: "true"})
	}
	if cyclic {
		g.rules.Params = g.rules.Params.With(games.CyclesParam())
	}
	g.rules.Label = strings.TrimSuffix(g.rules.Label+"-"+list.Stem, "-")
	if err := g.setStart(args, games.Position(list.Names[0])); err != nil {
		return nil, err
	}

	if repeats := len(list.Edges) - len(g.edges); repeats > 0 {
		args.Notice(fmt.Sprintf("%s: merged %s", path, english.Plural(repeats, "repeated move", "")))
	}
	if named != "" {
		args.Notice(fmt.Sprintf("%s: kept the moves that differ only in their points, under names such as %s", path, edgefile.Excerpt(named)))
	}
	args.Notice(fmt.Sprintf("%s: read %s and %s", path, english.Plural(len(g.names), "position", ""), english.Plural(len(g.edges), "move", "")))
	return g, nil
}

// setStart always records the start, since the hash does not say which row came first.
func (g *game) setStart(args games.Args, usual games.Position) (err error) {
	if g.start, err = g.Parse(args.Get("start")); err != nil { // a position may be called "start"
		if g.start, err = origin.Start(args, usual, g.Parse); err != nil {
			return err
		}
	}
	g.rules.Extent = games.Params{origin.Param(g.start)}
	g.rules = g.rules.Stamped()
	return nil
}

func (g *game) Rules() games.Rules { return g.rules }

func (g *game) Start() games.Position { return g.start }

// Roots returns every position, not just those that no move leads to: a cycle
// that nothing leads into must be found too.
func (g *game) Roots() []games.Position { return slices.Clone(g.names) }

func (g *game) Parse(text string) (games.Position, error) {
	p := games.Position(edgefile.Clean(text))
	if _, ok := slices.BinarySearch(g.names, p); !ok {
		return "", fmt.Errorf("the file names no position %s; give one that it does, such as %s", edgefile.Excerpt(text), edgefile.Excerpt(string(g.names[0])))
	}
	return p, nil
}

func (g *game) Moves(p games.Position) ([]games.Move, error) {
	i, ok := slices.BinarySearch(g.names, p)
	if !ok {
		return nil, fmt.Errorf("the file names no position %s", edgefile.Excerpt(string(p)))
	}
	edges := g.from(i)
	moves := make([]games.Move, len(edges))
	for j, e := range edges {
		moves[j] = games.Move{Name: e.Name, To: g.names[e.To], Points: int64(e.Points)}
	}
	return moves, nil
}
