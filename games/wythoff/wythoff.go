// Package wythoff is Wythoff's game. There are two heaps, and a move takes any
// number of tokens from one of them, or the same number from both.
//
// A position and its mirror image share a key. Keys count the pairs shell by
// shell, so a larger table only appends to a smaller one. A shell is the pairs
// with the same larger heap (--max), or with the same tokens in all (--total):
//
//	key       0    1    2    3    4    5    6
//	--max     0,0  0,1  1,1  0,2  1,2  2,2  0,3
//	--total   0,0  0,1  0,2  1,1  0,3  1,2  0,4
package wythoff

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// maxExtent bounds a table, and maxHeap a position.
const (
	maxExtent = 1_000_000
	maxHeap   = 1_000_000_000_000_000_000
)

// Spec returns the catalogue entry of Wythoff's game.
func Spec() games.Spec {
	return games.Spec{
		Name:     "wythoff",
		Summary:  "two heaps: take from one, or equally from both",
		About:    "There are two heaps. Take any number of tokens from one, or the same number from both. Whoever cannot move loses, or with --misere wins.",
		Notation: "A position is always two numbers, such as 3,5 or 0,4. A move is named by the position it leaves.",
		Syntax:   games.NumbersSyntax,
		Flags: []games.Flag{
			{Name: "max", Type: games.IntFlag, Max: maxExtent, Extent: true, Usage: "solve every pair of heaps up to this size"},
			{Name: "total", Type: games.IntFlag, Max: maxExtent, Extent: true, Usage: "solve every pair of heaps with up to this many tokens in all"},
			games.MisereFlag(),
		},
		Example:         games.Params{games.IntParam("max", 20)},
		ExamplePosition: "7,9",
		New:             newGame,
	}
}

type game struct {
	shells
	extent uint64
	misere bool
}

func newGame(args games.Args) (games.Game, error) {
	g := &game{shells: shells{byTotal: args.Has("total")}, misere: args.Bool("misere")}
	if args.Has("max") == g.byTotal {
		return nil, errors.New("wythoff needs one of --max N, for heaps up to N, and --total T, for up to T tokens in all")
	}
	g.extent = uint64(args.Int(g.flag()))
	return g, nil
}

func (g *game) Rules() games.Rules {
	r := games.Rules{Game: "wythoff", Kind: games.Normal, Label: "wythoff", Extent: games.Params{games.IntParam(g.flag(), g.extent)}}
	if g.misere {
		r.Kind, r.Params = games.Misere, games.Params{{Name: "misere", Value: "true"}}
		r.Label += "-misere"
	}
	r.Label += "-" + g.flag() + r.Extent[0].Value
	return r
}

func (g *game) Start() games.Position {
	if g.byTotal {
		return position(g.extent, 0)
	}
	return position(g.extent, g.extent)
}

func position(a, b uint64) games.Position {
	return games.Position(strconv.FormatUint(a, 10) + "," + strconv.FormatUint(b, 10))
}

// heaps reads a position that is known to be well spelt.
func heaps(p games.Position) (a, b uint64) {
	first, second, _ := strings.Cut(string(p), ",")
	a, _ = strconv.ParseUint(first, 10, 64)
	b, _ = strconv.ParseUint(second, 10, 64)
	return a, b
}

func (g *game) Parse(text string) (games.Position, error) {
	const example = "write two heaps, as in 3,5 or 0,4"
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = text[1 : len(text)-1]
	}
	words := strings.Fields(text)
	if strings.Contains(text, ",") {
		words = strings.Split(text, ",")
	}
	if len(words) != 2 {
		return "", fmt.Errorf("a Wythoff position has two numbers, not %d; %s", len(words), example)
	}
	var sizes [2]uint64
	for i, word := range words {
		n, err := strconv.ParseUint(strings.TrimSpace(word), 10, 64)
		if err != nil || n > maxHeap {
			return "", fmt.Errorf("the heap %.40q is not a whole number from 0 to 10^18; %s", strings.TrimSpace(word), example)
		}
		sizes[i] = n
	}
	return position(sizes[0], sizes[1]), nil
}

// Moves lists those in the first heap, the second and both, each by tokens taken.
func (g *game) Moves(p games.Position) ([]games.Move, error) {
	a, b := heaps(p)
	if max(a, b) > maxExtent {
		return nil, fmt.Errorf("%s has too many moves to list; a heap may have up to %d tokens", p, maxExtent)
	}
	moves := make([]games.Move, 0, a+b+min(a, b))
	for _, step := range [...][2]uint64{{1, 0}, {0, 1}, {1, 1}} {
		for x, y := a, b; x >= step[0] && y >= step[1]; {
			x, y = x-step[0], y-step[1]
			to := position(x, y)
			moves = append(moves, games.Move{Name: string(to), To: to})
		}
	}
	return moves, nil
}

// drawnTokens is the largest heap whose tokens are drawn one by one.
const drawnTokens = 40

// Draw implements [games.Drawer]. Picking a token takes it and all after it.
func (g *game) Draw(p games.Position) (games.Drawing, bool) {
	a, b := heaps(p)
	d := games.Drawing{Style: games.StyleTokens, Cells: []games.Cell{}}
	var rows [2][]int
	for row, heap := range [...]uint64{a, b} {
		size := strconv.FormatUint(heap, 10)
		d.RowLabels = append(d.RowLabels, size)
		if heap > drawnTokens {
			d.Cells = append(d.Cells, games.Cell{Row: row, State: games.Piece, Label: size})
			continue
		}
		for col := range int(heap) {
			rows[row] = append(rows[row], len(d.Cells))
			d.Cells = append(d.Cells, games.Cell{Row: row, Col: col, State: games.Piece})
		}
	}
	click := func(taken [2]int) {
		c := games.Click{Move: string(position(a-uint64(taken[0]), b-uint64(taken[1])))}
		for row, cells := range rows {
			if taken[row] > len(cells) {
				return
			}
			if gone := cells[len(cells)-taken[row]:]; len(gone) > 0 {
				c.Cells, c.Changes = append(c.Cells, gone[0]), append(c.Changes, gone...)
			}
		}
		d.Clicks = append(d.Clicks, c)
	}
	for n := 1; n <= drawnTokens; n++ {
		click([2]int{n, 0})
		click([2]int{0, n})
		click([2]int{n, n})
	}
	return d, true
}
