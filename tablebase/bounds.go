package tablebase

import (
	"slices"

	"github.com/mexbase/mexbase/games"
)

// heapText is the most that a move changes the length of a position of heaps.
const heapText = 21

// bestWithin is bestOptions cut to about maxText bytes of positions, unless that is 0.
// The best move always stays.
func (t *Table) bestWithin(v *Value, limit, maxText int) (options []*option, truncated bool, err error) {
	if maxText <= 0 {
		return t.bestOptions(v, limit)
	}
	if t.probe.Heaps != nil || t.probe.Quotient != nil { // their moves are spelt only as far as the limit
		limit = min(limit, 1+maxText/max(len(v.Position)-heapText, 1))
	}
	if options, truncated, err = t.bestOptions(v, limit); err != nil {
		return nil, false, err
	}
	for i, o := range options {
		if maxText -= len(o.To); maxText < 0 && i > 0 {
			return options[:i], true, nil
		}
	}
	return options, truncated, nil
}

// LimitWithin lowers the limit on a sum's moves, so that their positions take at
// most about maxText bytes.
func LimitWithin(terms []Term, limit, maxText int) int {
	text := heapText
	for _, term := range terms {
		if term.Table != nil {
			v, _ := term.Table.Value(term.Position) // the sum itself will report a failure
			text += len(v.Position)
		}
	}
	return min(limit, max(maxText/text, 1))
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
