// Package quotient finds the misère quotient of a heap game, a heap at a time,
// after Plambeck and Siegel.
//
// A new heap first tries each element that there is. If none serves, the
// candidate is repaired at the least position that it gets wrong, again and again,
// until it gets none wrong. Repairs are guesses, but what ends them is a proof:
// no position that is called P has an option that is, and every other position
// with a move has one. The result is reduced and numbered in the one way that
// package monoid allows, so it does not depend on the guesses.
package quotient

import (
	"context"
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
)

// An options function lists what the moves of a heap leave: two smaller heaps,
// where 0 is none. The list is good until the next call.
type options func(heap int) [][2]int

func optionsOf(g games.Heaps) options {
	var (
		parts []games.Option
		list  [][2]int
	)
	return func(heap int) [][2]int {
		parts, _ = g.Options(games.Key{Lo: uint64(heap)}, parts[:0])
		list = list[:0]
		for i := 0; i < len(parts); i++ {
			left := [2]int{int(parts[i].Key.Lo)}
			if parts[i].More {
				if i++; parts[i].More {
					panic("a move of a misère game leaves more than two heaps")
				}
				left[1] = int(parts[i].Key.Lo)
			}
			list = append(list, left)
		}
		return list
	}
}

// errOutgrown means that a heap needs a monoid past the limit.
var errOutgrown = errors.New("outgrown")

// A proof is a search that has found no error.
type proof struct{ *search }

// resume returns the proof of a quotient that was found before, if it is right and reduced.
func resume(ctx context.Context, moves options, q monoid.Quotient) (proof, error) {
	s := newSearch(newCandidate(q, moves), nil)
	wrong, err := s.leastError(ctx)
	if _, count := classes(q.P, q.Products); err == nil && (wrong != nil || q.P[0] || count != q.Order()) {
		err = errors.New("the quotient to go on from is wrong; leave out --from, or remove the .partial file")
	}
	return proof{s}, err
}

// next adds one heap, with no candidate of more than limit elements. After an
// error the proof is spent.
func (s *proof) next(ctx context.Context, limit int) error {
	heap := len(s.Phi)
	wins := s.wins(heap)
	if wins == nil {
		s.Phi = append(s.Phi, 0)
		return nil
	}
	s.Phi = append(s.Phi, s.fit(wins))
	wrong, first := earlier(s.falseP(heap, wins), s.falseN(heap, wins)), s.candidate
	if wrong == nil {
		return nil
	}
	for _, alike := range guesses {
		if err := s.mend(ctx, first, wrong, alike, limit); !errors.Is(err, errOutgrown) {
			return err
		}
	}
	return errOutgrown
}

// maxRepairs ends a guess whose candidates neither settle nor grow.
const maxRepairs = 1000

func (s *proof) mend(ctx context.Context, c *candidate, wrong position, alike guess, limit int) error {
	for range maxRepairs {
		q, err := repair(c, wrong, alike, limit)
		if err != nil {
			return err
		}
		c = newCandidate(q, c.options)
		s.search = newSearch(c, s.pairs)
		if wrong, err = s.leastError(ctx); wrong == nil {
			return err
		}
	}
	return errOutgrown
}
