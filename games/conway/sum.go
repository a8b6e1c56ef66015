package conway

// Add returns the game in which each move is made in just one of f and g.
func (f Form) Add(g Form) (sum Form, err error) {
	a := f.arena
	defer a.catch(&err)
	return Form{a, a.add(f.id, a.own(g))}, nil
}

// Neg returns f with the players' roles exchanged.
func (f Form) Neg() Form { return Form{f.arena, f.arena.neg(f.id)} }

// sumSteps is the cost of remembering a sum, beside that of looking at an option.
const sumSteps = 16

func (a *Arena) add(g, h id) id {
	if g, h = min(g, h), max(g, h); g == 0 {
		return h
	}
	if sum, ok := a.sums[[2]id{g, h}]; ok {
		return sum
	}
	a.spend(sumSteps)
	var sum id
	v, gAtom := a.asAtom(g)
	w, hAtom := a.asAtom(h)
	switch {
	case gAtom && hAtom:
		sum = a.atom(v.add(w))
	case a.isNumber(g):
		sum = a.translate(h, g)
	case a.isNumber(h):
		sum = a.translate(g, h)
	default:
		base := len(a.stack)
		middle := a.pushSums(Left, g, h) + a.pushSums(Left, h, g)
		a.pushSums(Right, g, h)
		a.pushSums(Right, h, g)
		sum = a.make(a.stack[base:base+middle], a.stack[base+middle:])
		a.stack = a.stack[:base]
	}
	a.sums[[2]id{g, h}] = sum
	return sum
}

// translate adds the number x to each option of g, which leaves a canonical form
// (the number translation theorem).
func (a *Arena) translate(g, x id) id {
	base := len(a.stack)
	middle := base + a.pushSums(Left, g, x)
	a.pushSums(Right, g, x)
	sum := a.intern([2][]id{a.stack[base:middle], a.stack[middle:]})
	a.stack = a.stack[:base]
	return sum
}

// pushSums stacks h plus each option of s in g, and returns how many.
func (a *Arena) pushSums(s Side, g, h id) int {
	options := a.options(g, s)
	a.spend(2 * len(options))
	for _, o := range options {
		sum := a.add(o, h)
		a.stack = append(a.stack, sum)
	}
	return len(options)
}

// neg takes no steps, since it at most doubles what the arena holds.
func (a *Arena) neg(g id) id {
	if v, ok := a.asAtom(g); ok {
		return a.atom(v.neg())
	}
	if negative, ok := a.negatives[g]; ok {
		return negative
	}
	base := len(a.stack)
	for _, s := range [...]Side{Right, Left} {
		for _, o := range a.options(g, s) {
			negative := a.neg(o)
			a.stack = append(a.stack, negative)
		}
	}
	middle := base + int(a.nodes[g].count[Right])
	negative := a.intern([2][]id{a.stack[base:middle], a.stack[middle:]})
	a.stack = a.stack[:base]
	a.negatives[g], a.negatives[negative] = negative, g
	return negative
}
