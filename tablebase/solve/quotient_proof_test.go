package solve_test

import (
	"fmt"
	"testing"

	"github.com/mexbase/mexbase/tablebase/internal/monoid"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// These forgeries are sound monoids, and right about every single heap. Some sum tells
// any two elements apart, so each is wrong, and only the proof of all sums can find it.
func TestDeepFindsAHeapWithAnotherElement(t *testing.T) {
	for _, game := range []string{"kayles misere=true max=13", "octal code=0.123 misere=true max=11", "nim misere=true max=7"} {
		path, stored := newPath(t), []byte(nil)
		build(t, builtIn(t, game), path, solve.Options{})
		forgeBlob(t, path, monoid.Series, func(b []byte) []byte { stored = b; return b })
		q, err := monoid.Decode(stored)
		check(t, err)
		last := len(q.Phi) - 1
		right := q.Phi[last]
		for x := range monoid.Element(q.Order()) {
			if q.Phi[last] = x; x != right && q.P[x] == q.P[right] {
				wantDamage(t, forgeBlob(t, path, monoid.Series, func([]byte) []byte { return q.Encode() }), deep, fmt.Sprint("some sum whose largest heap is ", last))
			}
		}
	}
}

// Misère Nim has b^3=b where normal play has b^2=1. These products are those of normal play,
// with the P-portion that suits single heaps. They call 2,2 a win, though it has no winning move.
func TestDeepFindsOtherProducts(t *testing.T) {
	path := newPath(t)
	build(t, builtIn(t, "nim misere=true max=2"), path, solve.Options{})
	xor, err := monoid.New([][]monoid.Element{{1, 0, 3, 2}, {2, 3, 0, 1}}, []bool{false, true, false, false})
	check(t, err)
	q := monoid.Quotient{Monoid: xor, Phi: []monoid.Element{0, 1, 2}}
	wantDamage(t, forgeBlob(t, path, monoid.Series, func([]byte) []byte { return q.Encode() }), deep, "some sum whose largest heap is 2")
}
