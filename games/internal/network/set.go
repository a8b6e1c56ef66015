package network

import "math/bits"

// A Set is a set of vertices: vertex v is bit v of a 128-bit number. It
// converts to and from a games.Key.
type Set struct{ Hi, Lo uint64 }

// Single returns the set of v alone.
func Single(v int) Set {
	// A shift by 64 or more gives 0, and v-64 wraps around to one.
	return Set{Hi: 1 << (uint(v) - 64), Lo: 1 << uint(v)}
}

// SetOf returns the set of the listed vertices.
func SetOf(vertices []int) Set {
	var s Set
	for _, v := range vertices {
		s = s.Or(Single(v))
	}
	return s
}

// Or returns the union.
func (s Set) Or(t Set) Set { return Set{s.Hi | t.Hi, s.Lo | t.Lo} }

// And returns the intersection.
func (s Set) And(t Set) Set { return Set{s.Hi & t.Hi, s.Lo & t.Lo} }

// Minus returns the difference.
func (s Set) Minus(t Set) Set { return Set{s.Hi &^ t.Hi, s.Lo &^ t.Lo} }

// Empty reports whether s has no members.
func (s Set) Empty() bool { return s.Hi|s.Lo == 0 }

// Has reports whether v is a member.
func (s Set) Has(v int) bool { return !s.And(Single(v)).Empty() }

// Len returns the number of members.
func (s Set) Len() int { return bits.OnesCount64(s.Hi) + bits.OnesCount64(s.Lo) }

// First returns the least member, or 128 if there is none.
func (s Set) First() int {
	if s.Lo != 0 {
		return bits.TrailingZeros64(s.Lo)
	}
	return 64 + bits.TrailingZeros64(s.Hi)
}

// Rest returns s without its least member.
func (s Set) Rest() Set {
	if s.Lo != 0 {
		return Set{s.Hi, s.Lo & (s.Lo - 1)}
	}
	return Set{Hi: s.Hi & (s.Hi - 1)}
}

// Members lists the members in rising order.
func (s Set) Members() []int {
	members := make([]int, 0, s.Len())
	for ; !s.Empty(); s = s.Rest() {
		members = append(members, s.First())
	}
	return members
}
