package checkers

import (
	"github.com/mexbase/mexbase/games"
)

// offsets holds what the square of a kind's only piece adds to a slot of an
// ending, first as it stands and then with the board turned round.
type offsets [kinds][2][64]uint32

func (x *index) listOffsets() []offsets {
	all := make([]offsets, len(x.endings))
	for i, e := range x.endings {
		for k := range kinds {
			for s := square(k.skipped()); s < 32; s++ {
				offset := 32 * e.strides[k] * uint32(s-square(k.skipped()))
				if k == e.runner {
					offset = uint32(s)
				}
				plain, turned := &all[i][k][0], &all[i][k][1]
				plain[s], plain[32+s], turned[31-s], turned[63-s] = offset, offset, offset, offset
			}
		}
	}
	return all
}

// Exits are the captures and the crownings.
func (g *game) Exits(tier int, word uint32, both uint64, dst []games.Exit) (exits []games.Exit, closed uint64) {
	if tier == 0 {
		return append(dst, games.Exit{Bits: both, Tier: games.Ended, End: -1}), both
	}
	e, sets := g.endings[tier], g.sets()
	for row := 2 * word; row < 2*min(word+1, e.half); row++ {
		if set := inRow(row, both); set != 0 {
			dst, set = g.rowExits(dst, e.setUp(row, sets), e.runner, row, set)
			closed |= inWord(row, set)
		}
	}
	return dst, closed
}

// rowExits appends a row's exits and ends, and returns the squares with which a
// capture is forced. On most squares the runner has no part in any exit, and those
// go together. The others are taken one at a time.
func (g *game) rowExits(dst []games.Exit, b board, runner kind, row, set uint32) (exits []games.Exit, closed uint32) {
	var room [usualMoves]move
	moves := b.captures(room[:0])
	calm := set &^ b.involved(runner, moves)
	if len(moves) > 0 {
		closed = calm
	} else {
		moves = b.crownings(moves)
		if blocked := calm & b.blocking(runner); blocked != 0 {
			dst = append(dst, games.Exit{Bits: inWord(row, blocked), Tier: games.Ended, End: -1})
		}
	}
	for _, m := range moves {
		dst = g.exit(dst, b.after(m), runner, row, calm&^m.to().bit())
	}
	for rest := set &^ calm; rest != 0; rest &= rest - 1 {
		whole, bit := b, rest&-rest
		whole.of[runner&3] |= bit
		if moves = whole.captures(room[:0]); len(moves) > 0 {
			closed |= bit
		} else if moves = whole.crownings(moves); whole.destinations() == 0 {
			dst = append(dst, games.Exit{Bits: inWord(row, bit), Tier: games.Ended, End: -1})
		}
		for _, m := range moves {
			to, slot := g.find(whole.after(m))
			dst = append(dst, games.Exit{Bits: inWord(row, bit), Tier: to.number, To: slot})
		}
	}
	return dst, closed
}

// involved returns the squares on which the runner might crown, jump or be
// jumped, or stand in the way of one of the other pieces' captures.
func (b *board) involved(runner kind, captures []move) (set uint32) {
	visited := [2]uint32{b.of[b.turn.men()], b.of[b.turn.kings()]}
	for _, m := range captures {
		for route, rest := m.route, m.taken; rest != 0; route, rest = route>>5, rest&(rest-1) {
			set |= square(route).bit()
			visited[m.kind&1] |= square(route).bit()
		}
	}
	if runner.colour() != b.turn {
		return set | (b.turn.men().steps(visited[0])|b.turn.kings().steps(visited[1]))&^rim
	}
	return set | runner.jumpers(b.side(b.turn.other()), ^b.occupied()) | runner.opposite().steps(runner.crowning())
}

// rim is the squares on which no piece can be jumped.
const rim = leftEdge | rightEdge | 0xf000000f

func (b *board) crownings(dst []move) []move {
	k := b.turn.men()
	vacant := k.crowning() &^ b.occupied()
	for rest := b.of[k] & k.opposite().steps(vacant); rest != 0; rest &= rest - 1 {
		dst = appendSteps(dst, k, lowest(rest), vacant)
	}
	return dst
}

// destinations returns the squares that the side to move can step to.
func (b *board) destinations() uint32 {
	men, kings := b.turn.men(), b.turn.kings()
	return (men.steps(b.of[men]) | kings.steps(b.of[kings])) &^ b.occupied()
}

// blocking returns the runner's squares with which the side to move has no step.
func (b *board) blocking(runner kind) uint32 {
	set := b.destinations()
	if set&(set-1) != 0 {
		return 0
	}
	if set == 0 {
		set = ^set
	}
	if runner.colour() == b.turn {
		set &^= runner.opposite().steps(^b.occupied())
	}
	return set
}

// exit appends the exits to a board that leave the runner where it is in set.
func (g *game) exit(dst []games.Exit, b board, runner kind, row, set uint32) []games.Exit {
	if set == 0 {
		return dst
	}
	if b.of[runner&3] != 0 {
		// The rank of like pieces is no sum of a part for each.
		for ; set != 0; set &= set - 1 {
			whole := b
			whole.of[runner&3] |= set & -set
			to, slot := g.find(whole)
			dst = append(dst, games.Exit{Bits: inWord(row, set&-set), Tier: to.number, To: slot})
		}
		return dst
	}
	m := b.material()
	m[runner&3]++
	to, swapped := g.endingOf(m, b.turn)
	exit := games.Exit{Bits: inWord(row, set), Tier: to.number}
	if to.number == 0 {
		return append(dst, exit)
	}
	table := &g.offsets()[to.number]
	if exit.Offsets = &table[runner&3][0]; swapped {
		b.swapColours()
		runner = runner.opposite()
		exit.Offsets = &table[runner&3][1]
	}
	if runner == to.runner {
		exit.To = 32 * uint64(to.row(&b))
	} else {
		exit.To = to.slot(b)
	}
	return append(dst, exit)
}
