// Package divisors is the game of Divisors. The board starts with the numbers 1
// to n. A player takes a number that still has a proper divisor on the board,
// and scores it; the opponent takes and scores all those divisors. When no such
// number is left the higher sum wins, and the rest count for nobody.
//
// A number with no divisor or multiple on the board is idle: it can never be
// taken. A key is the set of the other numbers. The first move always takes 1,
// so only numbers that are not idle without it get a bit, and a start that
// holds 1 is the bit above those. The numbers with the largest prime factors
// come lowest: they come and go almost independently of the rest, so sorted keys
// then fall into close runs, and take about half the space. For n = 10:
//
//	bit      8     7  6  5  4  3  2  1  0
//	number   1-10  8  4  2  9  6  3  10 5
package divisors

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/origin"
)

const (
	name    = "divisors"
	example = "2-6,8-10"
	maxN    = 128
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "take a number and score it; the opponent scores its divisors",
		About: "The board starts with the numbers 1 to n. Take a number that still has a proper divisor on the board, " +
			"and score it; the opponent takes and scores all its remaining proper divisors. The game ends when no such " +
			"number is left, and what is left counts for nobody. The higher sum wins; equal sums draw.",
		Notation: "The numbers left, with ranges, as in " + example + "; 0 when none is left. A move is the number taken.",
		Flags: []games.Flag{
			{Name: "n", Usage: "the largest number", Required: true, Min: 1, Max: maxN, Extent: true},
			games.StartFlag(),
		},
		Example:         games.Params{games.IntParam("n", 10)},
		ExamplePosition: example,
		New:             newGame,
	}
}

type game struct {
	rules games.Rules
	n     int
	*index
}

func newGame(args games.Args) (games.Game, error) {
	n := int(args.Int("n"))
	usual := upTo(n).position()
	start, err := origin.Start(args, usual, parse)
	if err != nil {
		return nil, err
	}
	if largest := read(start).largest(); largest > n {
		return nil, fmt.Errorf("--start has the number %d, which is above --n %d; give --n %d", largest, n, largest)
	}
	rules := games.Rules{
		Game: name, Kind: games.Scoring,
		Extent: games.Params{games.IntParam("n", n)},
		Label:  name + "-" + strconv.Itoa(n),
	}
	return &game{rules: origin.Record(rules, start, usual), n: n, index: newIndex(read(start))}, nil
}

func (g *game) Rules() games.Rules { return g.rules }

func (g *game) Start() games.Position { return g.start.position() }

func (*game) Parse(text string) (games.Position, error) { return parse(text) }

func (*game) Moves(p games.Position) ([]games.Move, error) {
	left := read(p)
	var moves []games.Move
	for m, divisors := range left.moves() {
		moves = append(moves, take(left, m, divisors))
	}
	return moves, nil
}

func take(left set, m int, divisors set) games.Move {
	return games.Move{
		Name:   strconv.Itoa(m),
		To:     left.minus(divisors.with(m)).position(),
		Points: int64(m), Conceded: int64(divisors.sum()),
	}
}

func (*game) ParseMove(p games.Position, move string) (games.Move, error) {
	left := read(p)
	m, err := strconv.Atoi(move)
	if err != nil || m < 1 || m > maxN || !left.has(m) {
		return games.Move{}, errors.New("a move is a number that is still on the board")
	}
	divisors := properDivisors()[m].and(left)
	if divisors.empty() {
		return games.Move{}, fmt.Errorf("%d has no proper divisor left on the board, so it cannot be taken", m)
	}
	return take(left, m, divisors), nil
}

// Cover looks for the least n from which play reaches p.
func (*game) Cover(p games.Position) games.Params {
	left := read(p)
	least := max(left.largest(), 1)
	var search origin.Search[set]
	for n := least; n <= maxN; n++ {
		// A number leaves the board only with all its divisors, so what is gone
		// must have been a game of its own, played until nothing was left.
		gone := upTo(n).minus(left)
		if !left.dividesAny(gone) && search.Clears(gone, takeEach) {
			return games.Params{games.IntParam("n", n)}
		}
	}
	return games.Params{games.IntParam("n", least), origin.Param(p)}
}

// takeEach tries the moves that may lead to clearing s.
func takeEach(s set, try func(set) bool) bool {
	var takeable, dividing set
	for m, divisors := range s.moves() {
		takeable, dividing = takeable.with(m), dividing.or(divisors)
	}
	if takeable.or(dividing) != s {
		return false // an idle number stays for ever
	}
	// A number with no multiple has to be taken. If it has just one divisor, no
	// other move may touch that, so it may as well go first.
	for m, divisors := range s.moves() {
		if !dividing.has(m) && divisors.size() == 1 {
			return try(s.minus(divisors.with(m)))
		}
	}
	for m, divisors := range s.moves() {
		if try(s.minus(divisors.with(m))) {
			return true
		}
	}
	return false
}

// Draw lays the numbers out in rows of ten; number m is cell m-1.
func (g *game) Draw(p games.Position) (games.Drawing, bool) {
	const perRow = 10
	left := read(p)
	live := left.live()
	d := games.Drawing{Style: games.StyleNumbers}
	for i := range max(g.n, left.largest()) {
		cell := games.Cell{Row: i / perRow, Col: i % perRow, State: games.Gone, Label: strconv.Itoa(i + 1)}
		if live.has(i + 1) {
			cell.State = games.Piece
		} else if left.has(i + 1) {
			cell.State = games.Idle
		}
		d.Cells = append(d.Cells, cell)
	}
	for m, divisors := range left.moves() {
		click := games.Click{Move: strconv.Itoa(m), Cells: []int{m - 1}}
		for taken := range divisors.with(m).all() {
			click.Changes = append(click.Changes, taken-1)
		}
		d.Clicks = append(d.Clicks, click)
	}
	return d, true
}
