package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
)

// A target is what is stored for one part of a position, and the turn from there to the part.
type target struct {
	stored games.Position
	turn   symmetry.Turn
}

// targets returns those of p, which are valid until the next call.
func (x *expander) targets(p games.Position) (_ []target, err error) {
	x.parts = append(x.parts[:0], target{stored: p})
	if x.declared.Parts {
		x.parts = x.parts[:0]
		for _, part := range games.SplitParts(p) {
			x.parts = append(x.parts, target{stored: part})
		}
	}
	for i := 0; x.group != nil && i < len(x.parts); i++ {
		part := x.parts[i].stored
		if x.parts[i].stored, x.parts[i].turn, err = x.group.Fold(part); err != nil {
			return nil, fmt.Errorf("the declared symmetry cannot turn %s: %w", recorded.Show(part), err)
		}
	}
	return x.parts, nil
}

// checkDeclaration holds a stored position, whose moves are x.own, to what the game declares.
func (x *expander) checkDeclaration(p games.Position, end int64) error {
	if x.declared.Board != "" {
		if err := x.checkBoard(p); err != nil {
			return err
		}
	}
	if x.group == nil {
		return nil
	}
	// The generators alone would not do: a rule may differ only at an image that takes two of them.
	turns, err := x.group.Turns(p)
	for i := 0; i < len(turns) && err == nil; i++ {
		err = x.checkImage(p, end, turns[i])
	}
	return err
}

// checkBoard lets a position with no moves be anything, such as a word for who has won.
func (x *expander) checkBoard(p games.Position) (err error) {
	if text, _, _, ok := games.CutBoard(p); len(x.own) > 0 && (!ok || !x.board.Read(text)) {
		return errors.New(`it is no board; with board = "grid" a position is a string of rows, such as "x.o/...", or a tuple that begins with one`)
	}
	for _, m := range x.own {
		if !m.Cells {
			continue
		}
		if x.cells, err = x.board.Cells(x.cells[:0], m.Name); err != nil {
			return fmt.Errorf("the move %s: %w; a1 is at the top left", recorded.Show(m.Name), err)
		}
	}
	return nil
}

// checkImage proves that the rules give an image of p the moves and the end that a reader will.
func (x *expander) checkImage(p games.Position, end int64, turn symmetry.Turn) error {
	image, err := x.group.Unfold(p, turn)
	if err != nil {
		return err
	}
	broken := func(format string, args ...any) error {
		return fmt.Errorf("the declared symmetry %q does not hold: its image %s %s", x.declared.Symmetry, recorded.Show(image), fmt.Sprintf(format, args...))
	}
	if x.wanted, err = x.group.Moves(x.wanted[:0], p, x.own, turn); err != nil {
		return err
	}
	imageEnd := end
	if image == p {
		x.got = append(x.got[:0], x.own...)
	} else if x.got, err = x.moves(x.got[:0], image); err == nil && len(x.got) == 0 && len(x.own) == 0 {
		imageEnd, err = x.end(image)
	}
	if err != nil {
		return fmt.Errorf("%w\n  which the declared symmetry makes an image of %s", err, recorded.Show(p))
	}
	if imageEnd != end {
		return broken("ends with the value %d, and not %d", imageEnd, end)
	}
	if x.wanted, err = x.comparable(x.wanted); err != nil {
		return err
	}
	if x.got, err = x.comparable(x.got); err != nil || slices.Equal(x.wanted, x.got) {
		return err
	}
	return broken("%s", difference(x.wanted, x.got))
}

// comparable makes equal lists of moves that mean the same.
func (x *expander) comparable(moves []games.Move) (_ []games.Move, err error) {
	for i := range moves {
		if moves[i].To, err = x.group.Plain(moves[i].To, x.declared.Parts); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(moves, func(a, b games.Move) int {
		if order := strings.Compare(string(a.To), string(b.To)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Points, b.Points), cmp.Compare(a.Conceded, b.Conceded))
	})
	return slices.Compact(moves), nil
}

// difference completes "its image ...", for two lists of moves that are not equal.
func difference(wanted, got []games.Move) string {
	missing := func(all, from []games.Move) int {
		held := make(map[games.Move]bool, len(from))
		for _, m := range from {
			held[m] = true
		}
		return slices.IndexFunc(all, func(m games.Move) bool { return !held[m] })
	}
	const remedy = "; mend the rules, or declare a smaller symmetry, and do not fold images in the rules too"
	i := missing(wanted, got)
	if i < 0 {
		return "has a move to " + recorded.Show(got[max(missing(got, wanted), 0)].To) + ", which is the image of no move here" + remedy
	}
	want := wanted[i]
	switch j := slices.IndexFunc(got, func(m games.Move) bool { return m.To == want.To }); {
	case j < 0:
		return "should have a move to " + recorded.Show(want.To) + ", and has none" + remedy
	case got[j].Name != want.Name:
		return fmt.Sprintf("should call its move to %s %q, and calls it %q; only moves with no name, or with cells, can turn with the position",
			recorded.Show(want.To), games.Excerpt(want.Name, 60), games.Excerpt(got[j].Name, 60))
	}
	return "has other points, or another player next, in its move to " + recorded.Show(want.To) + remedy
}
