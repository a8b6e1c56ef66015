package conway

import "slices"

// The brackets of the two families of infinitesimals below ^ that have names:
// the powers ^<n>, and their sums ^[n] = ^ + ^<2> + ... + ^<n>.
const (
	power  = "<>"
	series = "[]"
)

// An uptimal is a NumberUpStar, or one in which a power or a series stands for
// the one up or down.
type uptimal struct {
	NumberUpStar
	brackets string
	order    int
}

// coefficients returns how many it has of ^, ^<2>, ^<3> and so on.
func (u *uptimal) coefficients() []int64 {
	switch {
	case u.Ups == 0:
		return nil
	case u.brackets == power:
		return append(make([]int64, u.order-1), u.Ups)
	}
	return slices.Repeat([]int64{u.Ups}, u.order)
}

// uptimal makes ^[n] = {^[n-1]|*} or ^<n> = {0|v[n-1]*}.
func (a *Arena) uptimal(brackets string, n int) (g id) {
	star := a.atom(NumberUpStar{Star: 1})
	if brackets == power {
		return a.make([]id{0}, []id{a.add(a.neg(a.uptimal(series, n-1)), star)})
	}
	for range n {
		g = a.make([]id{g}, []id{star})
	}
	return g
}

// asUptimal knows the canonical forms of the two families, each from the one before:
//
//	^[n]*m = {^[n-1]*m | *m + *}    but ^[n]* = {0,^[n-1]* | 0}
//	^<n>*m = {0,*,...,*m | v[n-1]*m + *}
func (a *Arena) asUptimal(g id) (uptimal, bool) {
	if v, ok := a.asAtom(g); ok {
		return uptimal{NumberUpStar: v, order: 1}, true
	}
	x := a.nodes[g].stop[Left]
	if x != a.nodes[g].stop[Right] {
		return uptimal{}, false
	}
	star := func(o id) (uint64, bool) {
		v, ok := a.asAtom(o)
		return v.Star, ok && v.Ups == 0 && a.nodes[o].stop[Left] == x
	}
	seriesOf := func(o id, s Side) *uptimal {
		if u := a.spelling(o).uptimal; u != nil && u.Number == a.number(x) && u.Ups == up(s) && u.brackets != power {
			return u
		}
		return nil
	}
	for _, s := range sides {
		own, other := a.options(g, s), a.options(g, s.Other())
		if len(other) != 1 {
			continue
		}
		// The number was made before anything that stops at it, so it sorts first.
		if u := seriesOf(own[len(own)-1], s); u != nil {
			m, ok := star(other[0])
			if ok && m == u.Star^1 && (m != 0 && len(own) == 1 || m == 0 && len(own) == 2 && own[0] == x) {
				return uptimal{u.NumberUpStar, series, u.order + 1}, true
			}
		}
		if u := seriesOf(other[0], s.Other()); u != nil && u.Star^1 == uint64(len(own)-1) &&
			!slices.ContainsFunc(own, func(o id) bool { m, ok := star(o); return !ok || m > u.Star^1 }) {
			return uptimal{NumberUpStar{u.Number, up(s), u.Star ^ 1}, power, u.order + 1}, true
		}
	}
	return uptimal{}, false
}
