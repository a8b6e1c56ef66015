package checkers

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A word is two rows. The functions of this file and of exits.go take the board
// of a row, which lacks the runner, and a set of squares for it.

func (x *index) Tiers() []games.Tier {
	tiers := []games.Tier{{Group: "over", Size: x.endings[0].size}}
	for _, e := range x.endings[1:] {
		tiers = append(tiers, games.Tier{Group: e.material.String(), Size: e.size, Needs: x.needs(e)})
	}
	return tiers
}

// needs lists the endings that one move can lead to: it crowns at most one man,
// and takes any of the other side's pieces.
func (x *index) needs(e *ending) (needs []int) {
	for _, c := range []colour{black, white} {
		men, kings := c.other().men(), c.other().kings()
		for crowned := range min(e.material[c.men()], 1) + 1 {
			m := e.material
			m[c.men()], m[c.kings()] = m[c.men()]-crowned, m[c.kings()]+crowned
			for m[men] = 0; m[men] <= e.material[men]; m[men]++ {
				for m[kings] = 0; m[kings] <= e.material[kings]; m[kings]++ {
					if to, _ := x.endingOf(m, black); m != e.material {
						needs = append(needs, int(to.number))
					}
				}
			}
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

func (x *index) Slots(tier int, word uint32) (positions, twins uint64) {
	if tier == 0 {
		if word == 0 {
			positions = 1
		}
		return positions, 0
	}
	e, sets := x.endings[tier], x.sets()
	for row := 2 * word; row < 2*min(word+1, e.half); row++ {
		b := e.setUp(row, sets)
		if bits.OnesCount32(b.occupied())+1 != int(e.material[0]+e.material[1]+e.material[2]+e.material[3]) {
			continue
		}
		free, like := ^b.occupied()&^e.runner.crowning(), b.of[e.runner&3]
		stored := free & (like&-like - 1)
		if b.turn == white && e.material.lead() == 0 {
			stored = 0
		}
		positions, twins = positions|inWord(row, stored), twins|inWord(row, free&^stored)
	}
	return positions, twins
}

// inWord puts a set of a row in its half of the word, and inRow takes it out.
func inWord(row, set uint32) uint64       { return uint64(set) << (32 * (row & 1)) }
func inRow(row uint32, set uint64) uint32 { return uint32(set >> (32 * (row & 1))) }

// otherTurn returns the row with the same pieces and the other side to move.
func (e *ending) otherTurn(row uint32) uint32 {
	if row >= e.half {
		return row - e.half
	}
	return row + e.half
}

// Unmoves are the steps back of the side that has just played. One from a
// position in which a capture was forced leads to a closed slot.
func (x *index) Unmoves(tier int, word uint32, both uint64, dst []games.SlotSet) []games.SlotSet {
	e, sets := x.endings[tier], x.sets()
	for row := 2 * word; row < 2*min(word+1, e.half); row++ {
		set := inRow(row, both)
		if set == 0 {
			continue
		}
		b, same := e.setUp(row, sets), e.otherTurn(row)
		last, empty := b.turn.other(), ^b.occupied()
		if e.runner.colour() == last {
			dst = append(dst, games.SlotSet{Word: same / 2, Bits: inWord(same, e.runner.opposite().steps(set))})
		}
		for k := last.men(); k <= last.kings(); k++ {
			pieces, skip, stride := b.of[k&3], k.skipped(), e.strides[k&3]
			base := same - stride*rank(pieces>>skip)
			for rest := pieces; rest != 0; rest &= rest - 1 {
				others := pieces ^ rest&-rest
				for to := k.opposite().steps(rest&-rest) & empty; to != 0; to &= to - 1 {
					from := base + stride*rank((others|to&-to)>>skip)
					dst = append(dst, games.SlotSet{Word: from / 2, Bits: inWord(from, set)})
				}
			}
		}
	}
	return dst
}

func (x *index) Escapes(tier int, word uint32, both uint64, open []uint64) (escapes uint64) {
	e, sets := x.endings[tier], x.sets()
	for row := 2 * word; row < 2*min(word+1, e.half); row++ {
		if set := inRow(row, both); set != 0 {
			escapes |= inWord(row, set&^e.stuck(row, e.setUp(row, sets), set, open))
		}
	}
	return escapes
}

// stuck returns those of set that have no step to an open slot.
func (e *ending) stuck(row uint32, b board, set uint32, open []uint64) uint32 {
	same := e.otherTurn(row)
	if e.runner.colour() == b.turn {
		set &^= e.runner.opposite().steps(inRow(same, open[same/2]))
	}
	for k := b.turn.men(); k <= b.turn.kings() && set != 0; k++ {
		pieces, skip, stride := b.of[k&3], k.skipped(), e.strides[k&3]
		base, allowed := same-stride*rank(pieces>>skip), ^b.occupied()&^k.crowning()
		for rest := pieces; rest != 0 && set != 0; rest &= rest - 1 {
			others := pieces ^ rest&-rest
			for to := k.steps(rest&-rest) & allowed; to != 0; to &= to - 1 {
				next := base + stride*rank((others|to&-to)>>skip)
				set &^= inRow(next, open[next/2])
			}
		}
	}
	return set
}
