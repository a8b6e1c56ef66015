package heap

import "slices"

// cumulative solves the games in which a heap can move to every smaller heap.
// The values that those moves reach only grow in number, so one set serves all
// heaps, and only the values outside it are sought among the splits.
type cumulative[T nimber] struct {
	*rule
	// The heaps below known have every value below floor, and those in above.
	known int
	floor uint64
	above []uint64
}

func (c *cumulative[T]) extend(values []T, next int) (int, bool) {
	splits := len(c.listed) > 0
	for work := 0; next < len(values) && work < stint; next++ {
		for ; c.known < next; c.known++ {
			c.add(uint64(values[c.known]))
		}
		mex := c.floor
		for ; splits; mex++ {
			work += next / 16
			if !slices.Contains(c.above, mex) && !reaches(values, next, 1, next/2, mex) {
				break
			}
		}
		if mex > uint64(^T(0)) {
			return next, false
		}
		values[next] = T(mex)
		work++
	}
	return next, true
}

func (c *cumulative[T]) add(value uint64) {
	if value != c.floor {
		c.above = append(c.above, value)
		return
	}
	for c.floor++; len(c.above) > 0; c.floor++ {
		i := slices.Index(c.above, c.floor)
		if i < 0 {
			return
		}
		c.above = slices.Delete(c.above, i, i+1)
	}
}
