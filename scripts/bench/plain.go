package main

import (
	"math"
	"math/bits"
)

// divisors is memoised recursion on a uint64 map, in which number i is bit i-1.
// Like the table, it drops the numbers that have no divisor or multiple left.
type divisors struct {
	below, related [64]uint64
	memo           map[uint64]int16
}

func solveDivisors(n int) (margin int16, positions int) {
	d := divisors{memo: map[uint64]int16{}}
	for i := 1; i <= n; i++ {
		for multiple := 2 * i; multiple <= n; multiple += i {
			d.below[multiple-1] |= 1 << (i - 1)
			d.related[multiple-1] |= 1 << (i - 1)
			d.related[i-1] |= 1 << (multiple - 1)
		}
	}
	return d.margin(1<<n - 1), len(d.memo)
}

func (d *divisors) margin(board uint64) int16 {
	if v, ok := d.memo[board]; ok {
		return v
	}
	best := int16(math.MinInt16)
	for rest := board; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		taken := d.below[i] & board
		if taken == 0 {
			continue
		}
		// Only a relative of a number that goes can be left alone.
		left, points, touched := board&^taken&^(1<<i), i+1, d.related[i]
		for ; taken != 0; taken &= taken - 1 {
			j := bits.TrailingZeros64(taken)
			points, touched = points-(j+1), touched|d.related[j]
		}
		for touched &= left; touched != 0; touched &= touched - 1 {
			if j := bits.TrailingZeros64(touched); d.related[j]&left == 0 {
				left &^= 1 << j
			}
		}
		best = max(best, int16(points)-d.margin(left))
	}
	if board == 0 {
		best = 0
	}
	d.memo[board] = best
	return best
}

// plainChomp returns the Grundy value of a square board, by a loop over the
// ranked positions that takes the mex of every option. It stands in for igs,
// which it beat by 10x at this size where both could be run.
func plainChomp(side int) int {
	// A position's rank is the sum of weight[row][its length], the top row being row 0.
	var weight [16][17]int
	for row := range side {
		for length := 1; length <= side+1; length++ {
			if weight[row][length] = weight[row][length-1] + 1; row > 0 {
				weight[row][length] = weight[row][length-1] + weight[row-1][length]
			}
		}
	}
	grundy := make([]uint8, weight[side-1][side+1])
	var rows [17]int
	for rank := 1; rank < len(grundy); rank++ {
		next := 0
		for next < side-1 && rows[next] == rows[next+1] {
			rows[next], next = 0, next+1
		}
		rows[next]++
		var seen [256]bool
		for left := range rows[side-1] {
			option := rank
			for row := range side {
				if rows[row] > left {
					option -= weight[row][rows[row]] - weight[row][left]
					seen[grundy[option]] = true
				}
			}
		}
		for seen[grundy[rank]] {
			grundy[rank]++
		}
	}
	return int(grundy[len(grundy)-1]) - 1
}
