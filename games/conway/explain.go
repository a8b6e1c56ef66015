package conway

import "slices"

// A Reason is what became of an option on the way to canonical form.
type Reason int

// The reasons.
const (
	// Kept means that the option is one of the canonical form's.
	Kept Reason = iota
	// Dominated means that another option, or one that a reversal brought in, is better.
	Dominated
	// Reversed means that the opponent has a reply that leaves the mover no
	// better off than before, so the mover's options from there take its place.
	Reversed
)

// A Fate says what became of one option.
type Fate struct {
	Reason Reason
	// By is the option that dominates it, or the reply that reverses it.
	By Form
}

// Fates explains f, the canonical form of a game in which s has these options.
func (f Form) Fates(s Side, options []Form) (fates []Fate, err error) {
	a := f.arena
	defer a.catch(&err)
	var best []id
	for _, o := range options {
		best = a.admit(s, best, a.own(o))
	}
	for _, o := range options {
		fates = append(fates, a.fate(f.id, s, o.id, best))
	}
	return fates, nil
}

func (a *Arena) fate(g id, s Side, o id, best []id) Fate {
	dominator := func(rivals []id) int {
		return slices.IndexFunc(rivals, func(rival id) bool { return rival != o && a.noBetter(s, o, rival) })
	}
	if i := dominator(best); i >= 0 {
		return Fate{Dominated, Form{a, best[i]}}
	}
	for _, reply := range a.options(o, s.Other()) {
		if a.noBetter(s, reply, g) {
			return Fate{Reversed, Form{a, reply}}
		}
	}
	final := a.options(g, s)
	if i := dominator(final); i >= 0 {
		return Fate{Dominated, Form{a, final[i]}}
	}
	return Fate{Reason: Kept}
}
