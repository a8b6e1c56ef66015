package board

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/origin"
)

// Flags returns the flags of a board with at most maxSide rows and columns,
// with the game's own after the size.
func Flags(maxSide int64, own ...games.Flag) []games.Flag {
	flags := []games.Flag{
		{Name: "rows", Usage: "the number of rows", Required: true, Min: 1, Max: maxSide, Extent: true},
		{Name: "cols", Usage: "the number of columns", Required: true, Min: 1, Max: maxSide, Extent: true},
	}
	return append(append(flags, own...),
		games.Flag{
			Name: "symmetry", Type: games.BoolFlag, Default: "true", Extent: true,
			Usage: "store mirror images once; --symmetry=false keeps them apart",
		},
		games.StartFlag())
}

// Params returns the flags that ask for a board of this size.
func (s Size) Params() games.Params {
	return games.Params{games.IntParam("rows", s.Rows), games.IntParam("cols", s.Cols)}
}

// A Setup is what the flags ask for. A game embeds it for Rules, Start and Parse.
type Setup struct {
	Size Size
	// Symmetric means that mirror images share a key.
	Symmetric bool

	notation Notation
	rules    games.Rules
	start    games.Position
}

// NewSetup reads the flags of [Flags]. To the rules it adds the extent, and a
// label made of the game's name, the size, and the suffix.
func NewSetup(rules games.Rules, suffix string, n Notation, args games.Args) (Setup, error) {
	s := Setup{
		Size:      Size{int(args.Int("rows")), int(args.Int("cols"))},
		Symmetric: args.Bool("symmetry"),
		notation:  n,
	}
	if err := n.Fits(s.Size); err != nil {
		return Setup{}, fmt.Errorf("%w; give smaller --rows or --cols", err)
	}
	usual, err := n.Parse(s.Size.String())
	if err != nil {
		return Setup{}, err
	}
	if s.start, err = origin.Start(args, usual, n.Parse); err != nil {
		return Setup{}, err
	}
	if size := n.size(Read(s.start)); size != s.Size {
		return Setup{}, fmt.Errorf("--start is a %v board, not %v; give --rows %d --cols %d", size, s.Size, size.Rows, size.Cols)
	}

	rules.Extent = s.Size.Params()
	if rules.Label == "" {
		rules.Label = rules.Game + "-" + s.Size.String() + suffix
	}
	if !s.Symmetric {
		rules.Extent = append(rules.Extent, games.Param{Name: "symmetry", Value: "false"})
		rules.Label += "-nosym"
	}
	s.rules = origin.Record(rules, s.start, usual)
	return s, nil
}

// Rules implements [games.Game].
func (s *Setup) Rules() games.Rules { return s.rules }

// Start implements [games.Game].
func (s *Setup) Start() games.Position { return s.start }

// Parse implements [games.Game].
func (s *Setup) Parse(text string) (games.Position, error) { return s.notation.Parse(text) }

// Extent returns the extent of the smallest table that holds g, given whether
// play from the empty board is known to reach it.
func (s *Setup) Extent(g Grid, reached bool) games.Params {
	extent := s.notation.size(g).Params()
	if reached {
		return extent
	}
	return append(extent, origin.Param(g.Position()))
}
