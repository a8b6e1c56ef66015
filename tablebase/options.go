package tablebase

import (
	"cmp"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

// An option is a move with the value of the position it leaves.
type option struct {
	games.Move
	left Value
	// rank is higher for a move that is better for its player, and its sign is the
	// move's result. In a scoring game it is the player's final margin.
	rank int64
	// pace breaks ties of margin in a game with cycles, where the side that gains from here
	// must hurry, whatever the points so far.
	pace int64
}

func (o *option) compare(p *option) int {
	return cmp.Or(cmp.Compare(o.rank, p.rank), cmp.Compare(o.pace, p.pace))
}

// horizon exceeds every remoteness, so that subtracting one keeps a rank's sign.
const horizon = 1 << 62

// bestOptions returns the best limit moves of v, and whether there are more.
func (t *Table) bestOptions(v *Value, limit int) (options []*option, truncated bool, err error) {
	if limit == 1 {
		if best, found, err := t.bestByDistance(v); found || err != nil {
			return []*option{best}, true, err
		}
	}
	if t.probe.Quotient != nil {
		options, err = t.misereOptions(v, limit+1)
	} else if t.probe.Heaps != nil {
		options, err = t.heapOptions(v, limit+1)
	} else if options, err = t.allOptions(v); err == nil {
		slices.SortStableFunc(options, func(a, b *option) int { return b.compare(a) })
	}
	if err != nil {
		return nil, false, err
	}
	return options[:min(limit, len(options))], len(options) > limit, nil
}

// allOptions returns every move of v in the game's order. It is not for heaps.
func (t *Table) allOptions(v *Value) ([]*option, error) {
	moves, err := t.probe.Game.Moves(v.Position)
	if err != nil {
		return nil, err
	}
	options, err := t.appraise(v, moves)
	if err != nil {
		return nil, err
	}
	if !follows(v, options) {
		return nil, t.contradiction(v)
	}
	return options, nil
}

// heapOptions returns up to limit moves of heaps: the winning ones, which the
// game searches for, and then the first of the others.
func (t *Table) heapOptions(v *Value, limit int) ([]*option, error) {
	var wins []*option
	if v.Grundy != 0 {
		var err error
		if wins, err = t.optionsTo(v, 0, limit); err != nil || len(wins) == limit {
			return wins, err
		}
	}
	first, err := t.appraise(v, t.probe.Heaps.FirstMoves(v.Position, limit))
	if err != nil {
		return nil, err
	}
	losses := slices.DeleteFunc(slices.Clone(first), func(o *option) bool { return o.left.Grundy == 0 })
	sameValue := slices.ContainsFunc(first, func(o *option) bool { return o.left.Grundy == v.Grundy })
	complete := len(first) < limit
	if sameValue || len(first)-len(losses) > len(wins) || complete && mex(first) != v.Grundy {
		return nil, t.contradiction(v)
	}
	return append(wins, losses...), nil
}

// optionsTo returns the first limit moves of v that leave the Grundy value target.
func (t *Table) optionsTo(v *Value, target uint64, limit int) ([]*option, error) {
	missed := func(o *option) bool { return !o.left.Held.Has(games.Grundy) || o.left.Grundy != target }
	if t.probe.Heaps == nil {
		options, err := t.allOptions(v)
		options = slices.DeleteFunc(options, missed)
		return options[:min(limit, len(options))], err
	}
	moves, err := t.probe.Heaps.MovesTo(v.Position, target, limit, t.probe.File)
	if err != nil {
		return nil, err
	}
	options, err := t.appraise(v, moves)
	if err != nil {
		return nil, err
	}
	// The search is the game's own, so nothing it says is taken on trust.
	if slices.ContainsFunc(options, missed) || target < v.Grundy && len(options) == 0 {
		return nil, t.contradiction(v)
	}
	return options, nil
}

// appraise looks up the positions that these moves of v leave.
func (t *Table) appraise(v *Value, moves []games.Move) ([]*option, error) {
	entryAfter := t.probe.OptionsOf(v.Position, v.Grundy)
	slab := make([]option, len(moves))
	options := make([]*option, len(moves))
	for i, m := range moves {
		e, err := entryAfter(m.To)
		if err != nil {
			return nil, err
		}
		o := &slab[i]
		o.Move = m
		if o.left, err = t.wholeValue(t.probe.Play(v.state(), m), e); err != nil {
			return nil, err
		}
		if t.probe.Kind == games.Scoring {
			o.rank = side(v.ToMove) * o.left.FinalMargin()
			o.pace = -side(v.ToMove) * side(o.left.ToMove) * int64(e.Result) * int64(o.left.Remoteness)
		} else {
			o.rank = side(v.ToMove) * int64(o.left.Minimax()) * (horizon - int64(o.left.Remoteness))
		}
		options[i] = o
	}
	return options, nil
}

// follows reports whether v follows from all its options. They are at hand, so
// checking costs nothing, and it catches a wrong value under a good checksum.
func follows(v *Value, options []*option) bool {
	if len(options) == 0 {
		return v.Grundy == 0 && v.Remoteness == 0
	}
	best := slices.MaxFunc(options, (*option).compare)
	switch {
	case resultOf(best.rank) != v.Result,
		v.Held.Has(games.Score) && best.left.FinalMargin() != v.FinalMargin(),
		v.Held.Has(games.Remoteness) && best.left.Remoteness+1 != v.Remoteness,
		v.Held.Has(games.Grundy) && mex(options) != v.Grundy:
		return false
	}
	return true
}

func mex(options []*option) uint64 {
	seen := make([]bool, len(options)+1)
	for _, o := range options {
		if o.left.Held.Has(games.Grundy) && o.left.Grundy < uint64(len(options)) {
			seen[o.left.Grundy] = true
		}
	}
	return uint64(slices.Index(seen, false))
}

func (t *Table) contradiction(v *Value) error {
	return t.probe.File.Damaged("its value of %s does not follow from its values of the options", fault.Brief(v.Position))
}

// bestByDistance finds the best of very many moves while reading few. It leaves a
// remoteness one less than v's, and so at least that distance, which the rules
// give with no reading. It reports false where that does not hold or would not pay.
func (t *Table) bestByDistance(v *Value) (best *option, found bool, err error) {
	const many = 256
	p := t.probe
	if !p.Kind.Impartial() || !p.Shape.LayerIsDistance || p.Shape.Parts || p.IndexKind.SelfContained || t.Cyclic() ||
		!v.Held.Has(games.Remoteness) || v.Remoteness < many {
		return nil, false, nil
	}
	moves, err := p.Game.Moves(v.Position)
	if err != nil || len(moves) < many {
		return nil, false, err
	}
	var keys []games.Key
	moves = slices.DeleteFunc(moves, func(m games.Move) bool {
		if keys, err = p.Index.Keys(m.To, keys[:0]); err != nil || len(keys) != 1 {
			return false
		}
		distance, err := p.Index.Distance(keys[0])
		return err == nil && distance+1 < v.Remoteness
	})
	options, err := t.appraise(v, moves)
	i := slices.IndexFunc(options, func(o *option) bool { return resultOf(o.rank) == v.Result && o.left.Remoteness+1 == v.Remoteness })
	if i < 0 { // reading them all will say what is wrong
		return nil, false, err
	}
	return options[i], true, nil
}
