package recorded

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Parse finds the position that text names: exactly, or in any spelling of a
// literal if the game was a games.Literal. A literal that is held only with the
// other player to move is accepted too, since WithToMove may follow.
func (g *Game) Parse(text string) (games.Position, error) {
	readings, err := g.readings(text)
	if err != nil {
		return "", err
	}
	for _, p := range readings {
		if held, err := g.holdsEitherTurn(p); err != nil || held {
			return p, err
		}
	}
	return "", g.unknown(readings[0])
}

func (g *Game) readings(text string) ([]games.Position, error) {
	if !g.layout.Has(FlagLiteral) {
		if trimmed := strings.TrimSpace(text); trimmed != text {
			return []games.Position{games.Position(text), games.Position(trimmed)}, nil
		}
		return []games.Position{games.Position(text)}, nil
	}
	read := func(text string) ([]games.Position, error) { return games.ReadLiteral(text, g.layout.Has(FlagSided)) }
	if g.rules.Declared.Parts {
		read = g.readSum
	}
	readings, err := read(text)
	if err != nil {
		return nil, fmt.Errorf("%w; write a position like the start, %s", err, Show(g.start))
	}
	return readings, nil
}

// readSum returns the one reading of a sum: of each part, the plainest that the table holds.
func (g *Game) readSum(text string) ([]games.Position, error) {
	if len(text) > 4*games.MaxPositionBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", games.MaxPositionBytes)
	}
	sum, err := games.ReadSum(text, g.layout.Has(FlagSided), func(term string) (games.Position, error) {
		readings, err := games.ReadLiteral(term, g.layout.Has(FlagSided))
		if err != nil {
			return "", err
		}
		for _, p := range readings {
			if held, err := g.holdsEitherTurn(p); err != nil || held {
				return p, err
			}
		}
		return readings[0], nil
	})
	return []games.Position{sum}, err
}

// lacking returns the first part of p that the table does not hold, or else "".
func (g *Game) lacking(p games.Position) (games.Position, error) {
	for _, part := range g.Parts(p) {
		if _, found, err := g.find(part); err != nil || !found {
			return part, err
		}
	}
	return "", nil
}

func (g *Game) holds(p games.Position) (bool, error) {
	part, err := g.lacking(p)
	return p != "" && part == "" && err == nil, err
}

func (g *Game) holdsEitherTurn(p games.Position) (bool, error) {
	if held, err := g.holds(p); err != nil || held {
		return held, err
	}
	return g.holdsOtherTurn(p)
}

func (g *Game) holdsOtherTurn(p games.Position) (bool, error) {
	if !g.layout.Has(FlagLiteral | FlagSided) {
		return false, nil
	}
	return g.holds(games.JoinTurn(p, g.ToMove(p).Other()))
}

func (g *Game) unknown(p games.Position) error {
	other, err := g.holdsOtherTurn(p)
	switch {
	case err != nil:
		return err
	case other:
		return fmt.Errorf("%w: play reaches %s only with --to-move %d", ErrUnknown, Show(g.layout.DefaultName(p)), g.ToMove(p).Other())
	case g.layout.Has(FlagLiteral):
		part, err := g.lacking(p)
		return cmp.Or(err, fmt.Errorf("%w: play from %s never reaches %s", ErrUnknown, Show(g.start), Show(part)))
	default:
		return fmt.Errorf("%w: none is named %s; names are matched exactly, like the start, %s", ErrUnknown, Show(p), Show(g.start))
	}
}

// Cover returns the extent of a table that starts at p, which may be any text
// that a person typed. It is nil unless names are literals: other games' tables
// hold every position that has a name.
func (g *Game) Cover(p games.Position) games.Params {
	if !g.layout.Has(FlagLiteral) {
		return nil
	}
	readings, err := g.readings(string(p))
	if err != nil {
		return nil
	}
	return g.rules.Extent.With(games.Param{Name: games.StartFlag().Name, Value: string(readings[0])})
}

// ParseMove returns the move of p that has this name. Where positions are
// literals, so may the name be, in any spelling.
func (g *Game) ParseMove(p games.Position, name string) (games.Move, error) {
	moves, err := g.Moves(p)
	if err != nil {
		return games.Move{}, err
	}
	nameOf := func(m games.Move) string { return cmp.Or(m.Name, string(m.To)) }
	spellings := []games.Position{games.Position(name)}
	if readings, err := g.readings(name); err == nil {
		spellings = append(spellings, readings...)
	}
	for _, spelling := range spellings {
		if i := slices.IndexFunc(moves, func(m games.Move) bool { return nameOf(m) == string(spelling) }); i >= 0 {
			return moves[i], nil
		}
	}
	if m, ok := g.leaving(moves, spellings[1:]); ok && g.layout.Has(FlagDeclared) {
		return m, nil
	}
	if len(moves) == 0 {
		return games.Move{}, errors.New("the game is over")
	}
	const listed = 12
	var names []string
	for _, m := range moves[:min(len(moves), listed)] {
		names = append(names, Show(nameOf(m)))
	}
	if len(moves) > listed {
		names = append(names, fmt.Sprintf("and %d more", len(moves)-listed))
	}
	return games.Move{}, fmt.Errorf("the moves are %s", strings.Join(names, " "))
}

// leaving finds an unnamed move that leaves one of some positions, in another
// order of what has none.
func (g *Game) leaving(moves []games.Move, positions []games.Position) (games.Move, bool) {
	for _, p := range positions {
		for _, m := range moves {
			if m.Name != "" && m.Name != g.layout.DefaultName(m.To) {
				continue
			}
			_, player := games.SplitTurn(m.To)
			wanted, errWanted := g.group.Plain(games.JoinTurn(p, player), g.rules.Declared.Parts)
			left, errLeft := g.group.Plain(m.To, g.rules.Declared.Parts)
			if wanted == left && errWanted == nil && errLeft == nil {
				return m, true
			}
		}
	}
	return games.Move{}, false
}
