package retro

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A labelling finds generalised Grundy values, in rounds (Smith; Fraenkel and Perl).
// Let n be the mex of a position's labelled options. It is labelled n if each of
// its other options has an option labelled n. A round sees only the labels of
// earlier ones, and looks only at the positions that the last may have changed.
type labelling struct {
	*reversed
	// targets holds where each move leads, and firsts[p] is the place of p's first.
	targets []uint32
	firsts  []uint64
	// seen has for p, from bit firsts[p]+p on, the values up to its number of
	// options that a labelled one has. The mex is among those.
	seen []uint64
	// mex is a position's value once its round is not 0.
	mex, round []uint32
	// cleared counts the first options that are known not to stand in the way of the mex.
	cleared []uint32
	// woken lists the positions to look at, and awake marks them.
	woken []uint32
	awake []bool
}

func (r *reversed) solveGrundy(ctx context.Context) (err error) {
	moves := uint64(len(r.origins))
	l := &labelling{
		reversed: r, targets: array[uint32](r, moves, &err), firsts: array[uint64](r, r.size+1, &err),
		seen: array[uint64](r, (moves+r.size)/64+1, &err), mex: array[uint32](r, r.size, &err), round: array[uint32](r, r.size, &err),
		cleared: array[uint32](r, r.size, &err), woken: array[uint32](r, r.size, &err), awake: array[bool](r, r.size, &err),
	}
	ready := array[uint32](r, r.size, &err)
	if err != nil {
		return err
	}
	var at uint64
	err = r.eachMove(ctx, func(from uint32, o *games.Option) {
		l.targets[at], at = uint32(o.Key.Lo), at+1
		l.firsts[from+1]++
	})
	if err != nil {
		return err
	}
	for p := range r.size {
		l.firsts[p+1] += l.firsts[p]
		l.woken[p] = uint32(p)
	}
	if err := l.run(ctx, ready); err != nil {
		return err
	}
	if err := r.store(ctx, value.Rounds, func(p uint64) uint64 { return uint64(l.round[p]) }); err != nil {
		return err
	}
	return r.store(ctx, games.Grundy, func(p uint64) uint64 { return uint64(l.mex[p] * min(l.round[p], 1)) })
}

func (l *labelling) run(ctx context.Context, ready []uint32) error {
	var labelled uint64
	for round := uint32(1); len(l.woken) > 0; round++ {
		ready = ready[:0]
		for _, p := range l.woken {
			if l.awake[p] = false; l.isReady(p) {
				ready = append(ready, p)
			}
			if err := l.pace(ctx, len(l.movesOf(p)), "labelling", labelled); err != nil {
				return err
			}
		}
		l.woken, labelled = l.woken[:0], labelled+uint64(len(ready))
		for _, p := range ready {
			l.round[p] = round
		}
		for _, p := range ready {
			if err := l.pace(ctx, l.announce(p), "labelling", labelled); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *labelling) movesOf(p uint32) []uint32 { return l.targets[l.firsts[p]:l.firsts[p+1]] }

// place returns where seen has a value for p, if it has room for one so large.
func (l *labelling) place(p, value uint32) (word *uint64, bit uint64) {
	if uint64(value) > l.firsts[p+1]-l.firsts[p] {
		return nil, 0
	}
	at := l.firsts[p] + uint64(p) + uint64(value)
	return &l.seen[at/64], 1 << (at % 64)
}

// reaches reports whether p has an option that is labelled with the value.
func (l *labelling) reaches(p, value uint32) bool {
	if word, bit := l.place(p, value); word != nil {
		return *word&bit != 0
	}
	return slices.ContainsFunc(l.movesOf(p), func(to uint32) bool { return l.round[to] != 0 && l.mex[to] == value })
}

// isReady reports whether p can be labelled with its mex.
func (l *labelling) isReady(p uint32) bool {
	for l.reaches(p, l.mex[p]) {
		l.mex[p], l.cleared[p] = l.mex[p]+1, 0
	}
	for _, to := range l.movesOf(p)[l.cleared[p]:] {
		if l.round[to] == 0 && !l.reaches(to, l.mex[p]) {
			return false
		}
		l.cleared[p]++
	}
	return true
}

// announce wakes the positions that a new label may help, and returns the steps that it took.
func (l *labelling) announce(p uint32) (steps int) {
	value := l.mex[p]
	for _, parent := range l.originsOf(p) {
		if steps++; l.round[parent] != 0 {
			continue
		}
		l.wake(parent)
		if word, bit := l.place(parent, value); word != nil {
			if *word&bit != 0 {
				continue
			}
			*word |= bit
		}
		for _, grandparent := range l.originsOf(parent) {
			// One whose mex is about to rise to this value is woken by its own option.
			if steps++; l.round[grandparent] == 0 && l.mex[grandparent] == value {
				l.wake(grandparent)
			}
		}
	}
	return steps
}

func (l *labelling) wake(p uint32) {
	if !l.awake[p] {
		l.awake[p], l.woken = true, append(l.woken, p)
	}
}
