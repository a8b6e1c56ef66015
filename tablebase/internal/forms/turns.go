package forms

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
)

// A Twinned is a recorded game whose slots have a turn, and which holds each position with both turns.
type Twinned struct {
	games.Sided
	Position func(slot uint64) (games.Position, error)
	Slot     func(p games.Position) (uint64, error)
	Options  func(slot uint64, dst []games.Option) (options []games.Option, end int32, err error)
}

// Twins returns the slots of a position with player 1 and with player 2 to move.
func (r *Twinned) Twins(slot uint64) (slots [2]uint64, err error) {
	p, err := r.Position(slot)
	if err != nil {
		return slots, err
	}
	player := r.ToMove(p)
	if p, err = r.WithToMove(p, player.Other()); err != nil {
		return slots, err
	}
	slots[player-1] = slot
	slots[player.Other()-1], err = r.Slot(p)
	return slots, err
}

// BothOptions appends the options of a pair of twins, as games.Regions lists them.
// It fails with games.ErrRules where the game is not one that has canonical forms.
func (r *Twinned) BothOptions(twins [2]uint64, dst []games.Option) ([]games.Option, error) {
	for player, slot := range twins {
		options, end, err := r.Options(slot, dst)
		if err != nil {
			return nil, err
		}
		fault := ""
		if len(options) == len(dst) && end != -1 {
			fault = "the player who cannot move does not lose"
		}
		for i := len(dst); i < len(options); i++ {
			if options[i].Points = int32(1 + player); options[i].Again {
				fault = "a move keeps the turn"
			}
		}
		if dst = options; fault != "" {
			p, _ := r.Position(slot)
			return nil, fmt.Errorf("%w: at position %s %s, so the game has no canonical values; build it without --values canonical", games.ErrRules, games.Excerpt(p, 72), fault)
		}
	}
	return dst, nil
}

// Side returns the player whom the theory calls Left or Right.
func Side(p games.Player) conway.Side { return conway.Side(p - 1) }
