package conway

import "slices"

// A NumberUpStar is the game Number + Ups times ^ + *Star. Negative Ups are downs.
type NumberUpStar struct {
	Number Number
	Ups    int64
	Star   uint64
}

// NumberUpStar returns the form of v.
func (a *Arena) NumberUpStar(v NumberUpStar) (f Form, err error) {
	defer a.catch(&err)
	return Form{a, a.atom(v)}, nil
}

// NumberUpStar reports whether f is a number plus ups plus a nimber, and which.
func (f Form) NumberUpStar() (NumberUpStar, bool) { return f.arena.asAtom(f.id) }

func (a *Arena) asAtom(g id) (NumberUpStar, bool) {
	if i := a.nodes[g].atom; i != 0 {
		return a.atoms[i-1], true
	}
	return NumberUpStar{}, false
}

// number returns the value of a node that is a number.
func (a *Arena) number(g id) Number { return a.atoms[a.nodes[g].atom-1].Number }

func (v NumberUpStar) add(w NumberUpStar) NumberUpStar {
	return NumberUpStar{v.Number.add(w.Number), v.Ups + w.Ups, v.Star ^ w.Star}
}

func (v NumberUpStar) neg() NumberUpStar { return NumberUpStar{v.Number.neg(), -v.Ups, v.Star} }

// atLeastZero uses that ^ exceeds every nimber but *, and ^^ every one.
func (v NumberUpStar) atLeastZero() bool {
	if sign := v.Number.sign(); sign != 0 {
		return sign > 0
	}
	return v.Ups > 1 || v.Ups == 1 && v.Star != 1 || v.Ups == 0 && v.Star == 0
}

// up is the Ups of one step in favour of s.
func up(s Side) int64 { return 1 - 2*int64(s) }

func (a *Arena) atom(v NumberUpStar) id {
	if g, ok := a.atomIDs[v]; ok {
		return g
	}
	if !v.Number.inRange() || v.Ups > MaxNumber || v.Ups < -MaxNumber {
		panic(failure{errNumberSize})
	}
	stop := id(len(a.nodes))
	if number := (NumberUpStar{Number: v.Number}); v != number {
		stop = a.atom(number)
	}
	g := a.push(node{
		rough: [2]int32{v.Number.rough(), v.Number.rough()}, stop: [2]id{stop, stop},
		atom: uint32(len(a.atoms) + 1), wins: [2]bool{!v.neg().atLeastZero(), !v.atLeastZero()},
	})
	a.atoms, a.atomIDs[v] = append(a.atoms, v), g
	return g
}

// expand gives an atom other than 0 its options.
func (a *Arena) expand(g id) {
	v, _ := a.asAtom(g)
	if v.Star > MaxDepth || max(v.Ups, -v.Ups) > MaxDepth {
		panic(tooLarge("a nimber or a count of ups over %d mixes only with numbers, ups and nimbers", MaxDepth))
	}
	var options [2][]id
	x := a.nodes[g].stop[Left]
	favoured := Left
	if v.Ups < 0 {
		favoured = Right
	}
	switch {
	case g == x: // n = {n-1|}, and m/2^k = {(m-1)/2^k | (m+1)/2^k}
		for _, s := range sides {
			if v.Number.fraction != 0 || v.Number.seenBy(s).sign() > 0 {
				options[s] = []id{a.atom(NumberUpStar{Number: v.Number.sub(v.Number.step().seenBy(s))})}
			}
		}
	case v.Ups == 0: // *n = {0,*,...|0,*,...}
		a.spend(4 * int(v.Star))
		for star := range v.Star {
			options[Left] = append(options[Left], a.atom(NumberUpStar{v.Number, 0, star}))
		}
		options[Right] = options[Left]
	case v.Ups == up(favoured) && v.Star == 1: // ^* = {0,*|0}
		options[favoured], options[favoured.Other()] = []id{x, a.atom(NumberUpStar{v.Number, 0, 1})}, []id{x}
	default: // ^n*m = {0|^(n-1)*m + *}
		options[favoured], options[favoured.Other()] = []id{x}, []id{a.atom(NumberUpStar{v.Number, v.Ups - up(favoured), v.Star ^ 1})}
	}
	slices.Sort(options[Left])
	a.setOptions(&a.nodes[g], options)
}

// recognise is the inverse of expand, for the sorted options of a canonical form that is no number.
func (a *Arena) recognise(options [2][]id) (NumberUpStar, bool) {
	x := a.nodes[options[Left][0]].stop[Left]
	var stars uint64 // one more than the greatest
	for _, list := range options {
		for _, o := range list {
			v, ok := a.asAtom(o)
			if !ok || a.nodes[o].stop[Left] != x {
				return NumberUpStar{}, false
			}
			if stars = max(stars, min(v.Star, maxNodes)+1); v.Ups != 0 {
				stars = maxNodes
			}
		}
	}
	number := a.number(x)
	if stars == uint64(len(options[Left])) && stars == uint64(len(options[Right])) {
		return NumberUpStar{number, 0, stars}, true
	}
	for _, s := range sides {
		own, other := options[s], options[s.Other()]
		v, _ := a.asAtom(other[0])
		switch {
		case len(other) != 1:
		case len(own) == 2 && stars == 2 && other[0] == x:
			return NumberUpStar{number, up(s), 1}, true
		case len(own) == 1 && own[0] == x && v.Ups*up(s) >= 0 && other[0] != x:
			return NumberUpStar{number, v.Ups + up(s), v.Star ^ 1}, true
		}
	}
	return NumberUpStar{}, false
}
