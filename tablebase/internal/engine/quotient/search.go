package quotient

import (
	"context"
	"slices"
)

// A search looks for a position that a candidate calls N, but from which no move
// leaves one that it calls P.
//
// Call a pair of elements (x, z) stuck if xz is N and some position X has the
// element x, and no winning move of its own when it stands beside z. The empty
// position makes every such (1, z) stuck. For a heap with the element h, X and
// the heap are stuck beside z exactly when X is stuck beside hz and the heap has
// no winning move beside xz. So the stuck pairs are what a walk reaches in a
// graph on pairs, and the candidate is wrong if it reaches any (x, 1). That
// takes at most order² steps a heap, however many positions there are.
//
// The heaps are taken in turn, each over all pairs so far and then over those
// that it adds. This finds the pairs in the order of their least positions.
type search struct {
	*candidate
	pairs []pair
	stuck set
}

// A pair was reached from an earlier one by adding a heap.
type pair struct {
	x, z       element
	from, heap uint32
}

func newSearch(c *candidate, room []pair) *search {
	s := &search{candidate: c, pairs: room[:0], stuck: newSet(c.Order() * c.Order())}
	for z, lost := range c.P {
		if !lost {
			s.pairs = append(s.pairs, pair{z: element(z)})
			s.stuck.add(z)
		}
	}
	return s
}

func (s *search) isStuck(x, z int) bool { return s.stuck.has(x*len(s.P) + z) }

// leastError returns the least position that the candidate gets wrong, or nil
// if it is right for every sum of its heaps.
func (s *search) leastError(ctx context.Context) (least position, err error) {
	for heap := range s.Phi {
		if least != nil && least[0] < heap {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if wins := s.wins(heap); wins != nil {
			least = earlier(earlier(least, s.falseP(heap, wins)), s.falseN(heap, wins))
		} else if s.Phi[heap] != 0 { // a heap with no move is as good as none
			return position{heap}, nil
		}
	}
	return least, nil
}

// falseN adds the next heap to the walk, and returns the least position that
// is called N without a winning move. After one is found the walk cannot go on.
func (s *search) falseN(heap int, wins set) position {
	if s.addsNothing(s.Phi[heap], wins) {
		return nil
	}
	row, order := s.row(s.Phi[heap]), s.Order()
	starts, divisors := invert(row)
	for i := 0; i < len(s.pairs); i++ {
		from := s.pairs[i]
		zs := divisors[starts[from.z]:starts[int(from.z)+1]]
		if len(zs) == 0 {
			continue
		}
		x, rest := row[from.x], s.row(from.x)
		for _, z := range zs {
			bit := int(x)*order + int(z)
			if z != 0 && s.stuck.has(bit) || wins.has(int(rest[z])) {
				continue
			}
			s.pairs = append(s.pairs, pair{x, z, uint32(i), uint32(heap)})
			if s.stuck.add(bit); z == 0 {
				return s.position(len(s.pairs) - 1)
			}
		}
	}
	return nil
}

// addsNothing reports whether, wherever a heap is stuck, smaller heaps with the
// same product are stuck too. Then it is in no least error.
func (s *search) addsNothing(h element, wins set) bool {
	lost := s.lostWith(h)
	for z := range s.Order() {
		if !wins.has(z) && !lost.has(z) && (z == 0 || !s.isStuck(int(h), z)) {
			return false
		}
	}
	return true
}

// invert lists the z with row[z] = y at divisors[starts[y]:starts[y+1]].
func invert(row []element) (starts []int32, divisors []element) {
	starts, divisors = make([]int32, len(row)+1), make([]element, len(row))
	for _, y := range row {
		starts[int(y)+1]++
	}
	for y := range row {
		starts[y+1] += starts[y]
	}
	next := slices.Clone(starts)
	for z, y := range row {
		divisors[next[y]] = element(z)
		next[y]++
	}
	return starts, divisors
}

func (s *search) position(i int) (p position) {
	for at := s.pairs[i]; at.heap != 0; at = s.pairs[at.from] {
		p = append(p, int(at.heap))
	}
	return p
}

// fit returns the element that gives the right outcome to one new heap beside
// any others, or else the identity. The walk must have found no error.
func (s *search) fit(wins set) element {
	for x := range s.Order() {
		lost, fits := s.lostWith(element(x)), true
		for i := 0; i < len(lost) && fits; i++ {
			fits = lost[i]&wins[i] == 0
		}
		for z := 0; z < s.Order() && fits; z++ {
			fits = wins.has(z) || !s.isStuck(z, x)
		}
		if fits {
			return element(x)
		}
	}
	return 0
}
