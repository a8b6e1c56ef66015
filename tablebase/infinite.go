package tablebase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// An Infinite is the Grundy value ∞(K) of a position of a game with cycles that
// equals no nimber. It is K: the finite values of the position's options, sorted.
type Infinite []uint64

// String spells the value, as in "∞(0,2)".
func (k Infinite) String() string {
	words := make([]string, len(k))
	for i, n := range k {
		words[i] = strconv.FormatUint(n, 10)
	}
	return "∞(" + strings.Join(words, ",") + ")"
}

// plus returns the value of the sum with the nimber *n.
func (k Infinite) plus(n uint64) Infinite {
	sum := make(Infinite, len(k))
	for i := range k {
		sum[i] = k[i] ^ n
	}
	slices.Sort(sum)
	return sum
}

// outcome is N if the player to move can leave *0, and otherwise D.
func (k Infinite) outcome() Outcome {
	if slices.Contains(k, 0) {
		return N
	}
	return D
}

// wholeValue is valueOf, with the set of an infinite Grundy value, which is not stored.
func (t *Table) wholeValue(at referee.State, e value.Entry) (Value, error) {
	v := t.valueOf(at, e)
	if !e.Infinite() {
		return v, nil
	}
	moves, err := t.probe.Game.Moves(v.Position)
	if err != nil {
		return Value{}, err
	}
	set, entryAfter := Infinite{}, t.probe.OptionsOf(v.Position, 0)
	for _, m := range moves {
		after, err := entryAfter(m.To)
		if err != nil {
			return Value{}, err
		}
		if after.Held.Has(games.Grundy) {
			set = append(set, after.Grundy)
		}
	}
	slices.Sort(set)
	set = slices.Compact(set)
	if v.Infinite = &set; set.outcome() != v.Outcome {
		return Value{}, t.contradiction(&v)
	}
	return v, nil
}

// infiniteStep works out the Grundy value of a position that has an infinite option.
func infiniteStep(v *Value, options []*option) Step {
	s := newStep(StepMex, "With cycles, the Grundy value is the mex of the options' finite values, provided that every infinite option "+
		"has a move back to that value. Otherwise it is infinite: ∞(K), where K holds the options' finite values.", "move", "leaves", "value")
	finite := slices.DeleteFunc(slices.Clone(options), func(o *option) bool { return o.left.Infinite != nil })
	n := mex(finite)
	s.Conclusion = fmt.Sprintf("mex{%s} = %d, ", games.Excerpt(valueSet(finite), 200), n)
	blocking := slices.IndexFunc(options, func(o *option) bool { return o.left.Infinite != nil && !slices.Contains(*o.left.Infinite, n) })
	if v.Infinite == nil || blocking < 0 {
		s.Conclusion += fmt.Sprintf("and every infinite option has a move to %s, so that is the value.", nimber(n))
	} else {
		s.Conclusion += fmt.Sprintf("but %s is infinite and has no move to %s. So the value is %v.", fault.Brief(options[blocking].To), nimber(n), v.Infinite)
	}
	for _, o := range options {
		value := nimber(o.left.Grundy)
		if o.left.Infinite != nil {
			value = o.left.Infinite.String()
		}
		s.add(fault.Brief(referee.MoveName(o.Move)), fault.Brief(o.To), value)
	}
	return s
}
