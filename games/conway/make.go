package conway

import "slices"

// Make returns the canonical form of {left | right}.
func (a *Arena) Make(left, right []Form) (f Form, err error) {
	defer a.catch(&err)
	for _, o := range left {
		a.stack = append(a.stack, a.own(o))
	}
	for _, o := range right {
		a.stack = append(a.stack, a.own(o))
	}
	options := a.stack
	a.stack = a.stack[:0]
	return Form{a, a.make(options[:len(left)], options[len(left):])}, nil
}

// A draft is the game that make is simplifying. Its value never changes
// meanwhile, so what is known of its order holds to the end.
type draft struct {
	options [2][]id
	rough   [2]int32
	// marks holds, for each node and side, twice the serial of the last draft that
	// was compared with the node, plus the answer.
	marks  [][2]uint32
	serial uint32
	// kept and pending are room for bypass.
	kept, pending []id
}

// make does not keep its arguments, and nothing that it calls is a make.
func (a *Arena) make(left, right []id) id {
	d := &a.draft
	for s, list := range [2][]id{left, right} {
		d.options[s] = d.options[s][:0]
		for _, o := range list {
			d.options[s] = a.admit(Side(s), d.options[s], o)
		}
	}
	if x, ok := a.between(d.options); ok {
		return a.atom(NumberUpStar{Number: x})
	}
	for _, s := range sides {
		d.rough[s] = a.nodes[a.bestStop(s, d.options[s])].rough[s]
	}
	if d.serial++; d.serial == 1<<31 {
		d.serial = 1
		clear(d.marks)
	}
	for _, s := range sides {
		a.bypass(s)
		slices.Sort(d.options[s])
	}
	if v, ok := a.recognise(d.options); ok {
		return a.atom(v)
	}
	return a.intern(d.options)
}

// admit adds o to options of s of which none dominates another, and keeps them so.
func (a *Arena) admit(s Side, options []id, o id) []id {
	a.spend(1 + len(options))
	for _, rival := range options {
		if a.noBetter(s, o, rival) {
			return options
		}
	}
	kept := options[:0]
	for _, rival := range options {
		if !a.noBetter(s, rival, o) {
			kept = append(kept, rival)
		}
	}
	return append(kept, o)
}

// between is the simplicity theorem: if some numbers are neither at most one of
// Left's options nor at least one of Right's, the game is the simplest of them.
func (a *Arena) between(options [2][]id) (Number, bool) {
	// The ends of that range, each as its own player sees it.
	ends := [2]Number{Integer(-2 * MaxNumber), Integer(-2 * MaxNumber)}
	var stops [2]id
	for _, s := range sides {
		if len(options[s]) > 0 {
			stops[s] = a.bestStop(s, options[s])
			ends[s] = a.number(stops[s]).seenBy(s)
		}
	}
	width := ends[Left].add(ends[Right]).neg()
	if width.sign() < 0 {
		return Number{}, false
	}
	for _, s := range sides {
		if a.anyAsGood(s, options[s], stops[s]) {
			ends[s] = ends[s].add(least)
		}
	}
	switch low, high := ends[Left], ends[Right].neg(); {
	case low.Compare(high) <= 0:
		return simplest(low, high), true
	case width.sign() > 0:
		panic(failure{errTooFine})
	}
	return Number{}, false
}

// bypass replaces each reversible option of s in the draft.
func (a *Arena) bypass(s Side) {
	d := &a.draft
	d.kept, d.pending = d.kept[:0], d.pending[:0]
	for _, o := range d.options[s] {
		if reply, ok := a.reversal(s, o); ok {
			d.pending = append(d.pending, a.options(reply, s)...)
		} else {
			d.kept = append(d.kept, o)
		}
	}
	for len(d.pending) > 0 {
		o := d.pending[len(d.pending)-1]
		d.pending = d.pending[:len(d.pending)-1]
		if a.anyAsGood(s, d.kept, o) {
			continue
		}
		if reply, ok := a.reversal(s, o); ok {
			d.pending = append(d.pending, a.options(reply, s)...)
		} else {
			d.kept = a.admit(s, d.kept, o)
		}
	}
	d.options[s], d.kept = d.kept, d.options[s]
}

// reversal looks for a reply to s's option o that leaves s no better off than in the draft.
func (a *Arena) reversal(s Side, o id) (reply id, ok bool) {
	replies := a.options(o, s.Other())
	a.spend(1 + len(replies))
	for _, reply := range replies {
		if a.noBetterThanDraft(s, reply) {
			return reply, true
		}
	}
	return 0, false
}

// noBetterThanDraft is noBetter against the draft, which is known to be no number.
func (a *Arena) noBetterThanDraft(s Side, g id) bool {
	d := &a.draft
	low, high := a.nodes[g].rough, d.rough
	if s == Right {
		low, high = high, low
	}
	if atMost, decided := byStops(low, high); decided {
		return atMost
	}
	if int(g) >= len(d.marks) {
		d.marks = append(d.marks, make([][2]uint32, len(a.nodes)-len(d.marks))...)
	}
	if mark := d.marks[g][s]; mark>>1 == d.serial {
		return mark&1 != 0
	}
	answer := !a.anyAsGood(s.Other(), d.options[s.Other()], g)
	if answer && !a.isNumber(g) {
		_, reversed := a.reversal(s.Other(), g)
		answer = !reversed
	}
	if d.marks[g][s] = d.serial << 1; answer {
		d.marks[g][s]++
	}
	return answer
}
