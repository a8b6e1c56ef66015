package forms

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
)

// A Deriver finds a position's form from those of its options. It is for one goroutine.
type Deriver struct{ options [2][]conway.Form }

// workEach is the steps of arithmetic that one position may take: some seconds' worth.
const workEach = 4 * conway.DefaultWork

// Derive takes both players' options as games.Regions lists them, with slots for keys, and the form of a slot.
func (d *Deriver) Derive(arena *conway.Arena, options []games.Option, formAt func(slot uint64) conway.Form) (_ conway.Form, err error) {
	arena.Allow(workEach)
	d.options[conway.Left], d.options[conway.Right] = d.options[conway.Left][:0], d.options[conway.Right][:0]
	for i := 0; i < len(options); i++ {
		sum := formAt(options[i].Key.Lo)
		for ; options[i].More && i+1 < len(options); i++ {
			if sum, err = sum.Add(formAt(options[i+1].Key.Lo)); err != nil {
				return conway.Form{}, err
			}
		}
		switch mover := options[i].Points; mover {
		case 1:
			d.options[conway.Left] = append(d.options[conway.Left], sum)
		case 2:
			d.options[conway.Right] = append(d.options[conway.Right], sum)
		default:
			return conway.Form{}, fmt.Errorf("%w: an option of a region has the Points %d; give its mover, 1 or 2", games.ErrRules, mover)
		}
	}
	return arena.Make(d.options[conway.Left], d.options[conway.Right])
}
