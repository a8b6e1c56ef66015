package recorded

import (
	"slices"

	"github.com/mexbase/mexbase/games"
)

// Check proves what Options does not show of a slot: that the index finds it by
// its name, that its labels can be read, and that its distance is right, given
// that the lower slots pass too.
func (g *Game) Check(slot uint64) error {
	p, err := g.Position(slot)
	if err != nil {
		return err
	}
	indexed, found, err := g.search(p)
	if err != nil {
		return err
	}
	if !found || indexed != slot {
		return g.src.Damaged("its index does not find the position %s", Show(p))
	}
	if err := g.checkTurns(p); err != nil {
		return err
	}
	block, h, err := g.moveBlock(slot)
	if err != nil {
		return err
	}
	if _, err := g.labelBlock(slot, block); err != nil || slot == 0 || g.rules.Cyclic() {
		return err
	}
	// Distances never fall from slot to slot, so the highest target is the farthest.
	before, err := g.Distance(slot - 1)
	if err != nil {
		return err
	}
	var want uint64
	if h.count > 0 {
		if want, err = g.Distance(uint64(slices.Max(block.targetsOf(h)))); err != nil {
			return err
		}
		want++
	}
	if uint64(h.distance) != want || want < before {
		return g.src.Damaged("the position %s has the wrong distance, or is out of order", Show(p))
	}
	return nil
}

// checkTurns proves that a stored position is the one that its images are looked
// up by, and that its moves can be turned.
func (g *Game) checkTurns(p games.Position) error {
	if g.group == nil {
		return nil
	}
	if stored, _, err := g.group.Fold(p); err != nil || stored != p {
		return g.src.Damaged("the position %s is not the least of its images", Show(p))
	}
	_, err := g.partMoves(p)
	return err
}
