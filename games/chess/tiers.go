package chess

import (
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A tier is the positions of an ending that have one pawn structure.
type tier struct {
	*ending
	structure structure
}

// setUp returns the board of a word: all but the black king.
func (t *tier) setUp(x squares, turn colour) board {
	b := t.structure.board()
	b.turn = turn
	for _, f := range t.fields {
		b.toggle(f.piece, x.at(f.shift))
	}
	return b
}

func (x *index) listTiers() []tier {
	var tiers []tier
	for _, e := range x.endings {
		for _, code := range e.structures() {
			tiers = append(tiers, tier{e, e.decode(code)})
		}
	}
	return tiers
}

func (g *game) Tiers() []games.Tier {
	var all []games.Tier
	for _, e := range g.endings {
		name := e.name()
		for _, t := range g.tiers()[e.firstTier:][:e.count()] {
			all = append(all, games.Tier{Group: name, Size: e.tierSize(), Needs: g.needs(t)})
		}
	}
	return all
}

// needs lists the tiers that a capture or a pawn's move can lead to, wherever the officers stand.
func (x *index) needs(t tier) []int {
	var needs []int
	need := func(m material, b board) {
		if m.reversed() {
			b.swapColours()
		}
		at := x.byMaterial[m.named()].tierOf(b.structure())
		needs = append(needs, int(at.number()))
	}
	pawns := t.structure.board()
	quiet := pawns
	if quiet.passed = 0; t.passing {
		need(t.material, quiet)
	}
	for _, officer := range t.fields[1:] {
		need(t.material-officer.one(), quiet)
	}
	for rest := pawns.occupied(); rest != 0; rest &= rest - 1 {
		from := lowest(rest)
		man, without := pawns.at(from), quiet
		without.toggle(man, from)
		need(t.material-man.one(), without)

		b := pawns
		if b.turn = man.colour; b.turn != t.structure.taker() {
			b.passed = 0
		}
		// The officers are not on the board, so a move to an empty square stands for their capture.
		targets := b.targets(pawn, from)
		for set := targets | pawnAttacks(b.turn, from.bit())&^b.occupied(); set != 0; set &= set - 1 {
			for _, m := range appendMove(nil, pawn, from, lowest(set)) {
				next := b.after(m)
				left := t.material - pawns.material() + next.material()
				if next.passers() != 0 {
					need(left, next)
				}
				if next.passed = 0; targets&m.to.bit() != 0 {
					need(left, next)
					continue
				}
				for _, prey := range t.sides[next.turn] {
					if prey.kind != king {
						need(left-prey.one(), next)
					}
				}
			}
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}
