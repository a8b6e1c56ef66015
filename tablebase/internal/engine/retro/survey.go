package retro

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A need is a finished tier that exits lead to.
type need struct {
	number int32
	*codes
	// before has, for each of its codes, what a move there is worth: as a code of
	// the tier being solved, but with a place of its own for a draw, so that the best is the highest.
	before []uint32
}

// A surveyor reads each exit of a tier once, and leaves each slot waiting for its best.
type surveyor struct {
	*tier
	needs []need
	// drawn is the place of a draw among the values of need.before.
	drawn uint32
}

// noOffsets stands in for an exit's nil Offsets.
var noOffsets [64]uint32

func (t *tier) survey(ctx context.Context, needs []need) error {
	s := surveyor{tier: t, needs: needs}
	s.rankExits()
	coders := make([]coder, len(t.workers))
	for i := range coders {
		coders[i].codes = t.codes
	}
	return t.filling(t.arena, t.size, func() error {
		for i := range t.workers {
			t.workers[i].live, t.workers[i].settled = 0, 0
		}
		return t.pass(ctx, 0, surveyShare, func(worker, b int) error {
			for word := b * blockWords; word < (b+1)*blockWords; word++ {
				if err := s.word(&t.workers[worker], &coders[worker], word); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// rankExits gives codes, in rising order, to all that an exit can be worth.
func (s *surveyor) rankExits() {
	ranked := []worth{0}
	for _, n := range s.needs {
		for _, w := range n.worths {
			ranked = append(ranked, w.before())
		}
	}
	slices.Sort(ranked)
	ranked = slices.Compact(ranked)
	place := func(w worth) uint32 {
		i, _ := slices.BinarySearch(ranked, w)
		return uint32(i + 1)
	}
	for _, w := range ranked {
		s.code(w)
	}
	s.drawn = place(0)
	for i := range s.needs {
		n := &s.needs[i]
		for _, w := range n.worths {
			n.before = append(n.before, place(w.before()))
		}
	}
	slices.SortFunc(s.needs, func(a, b need) int { return int(a.number - b.number) })
}

func (s *surveyor) need(number int32) *need {
	low, high := 0, len(s.needs)
	for high-low > 1 {
		if middle := (low + high) / 2; s.needs[middle].number <= number {
			low = middle
		} else {
			high = middle
		}
	}
	if high == 0 || s.needs[low].number != number {
		return nil
	}
	return &s.needs[low]
}

func (s *surveyor) word(h *workerState, ends *coder, word int) error {
	positions, twins := s.game.Slots(s.number, uint32(word))
	live := positions | twins
	if live == 0 {
		return nil
	}
	var (
		closed, ended, leaving uint64
		best                   [64]uint32
	)
	b := &s.blocks[word/blockWords]
	h.exits, closed = s.game.Exits(s.number, uint32(word), live, h.exits[:0])
	for i := range h.exits {
		e := &h.exits[i]
		if e.Tier == games.Ended {
			code, ok := ends.code(ending(s.kind, e.End))
			if !ok {
				return errNarrow
			}
			s.fill(word, e.Bits&live, code)
			b.awaited[code/64%4] |= 1 << (code % 64)
			ended |= e.Bits & live
			continue
		}
		n := s.need(e.Tier)
		if n == nil {
			return fmt.Errorf("%w: an exit leads from tier %d to tier %d, which it does not need", games.ErrRules, s.number, e.Tier)
		}
		n.improve(&best, e)
		leaving |= e.Bits & live
	}
	for rest := leaving; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest) & 63
		code := best[bit]
		if code == s.drawn {
			continue
		}
		if code > s.drawn {
			code--
		}
		s.put(uint64(64*word+bit), code)
		b.awaited[code/64%4] |= 1 << (code % 64)
	}
	s.cells[word] = cell{unsettled: live &^ (closed | ended), waiting: leaving | ended}
	s.open[word], s.positions[word] = live, positions
	h.live += uint64(bits.OnesCount64(live))
	return nil
}

// improve raises the best exit of each slot that has this one.
func (n *need) improve(best *[64]uint32, e *games.Exit) {
	offsets, before := e.Offsets, n.before
	if offsets == nil {
		offsets = &noOffsets
	}
	if n.width == 1 {
		data := n.data[e.To:]
		for rest := e.Bits; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest) & 63
			best[bit] = max(best[bit], before[data[offsets[bit]]])
		}
		return
	}
	for rest := e.Bits; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest) & 63
		best[bit] = max(best[bit], before[n.at(e.To+uint64(offsets[bit]))])
	}
}
