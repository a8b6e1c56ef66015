package main

import (
	"cmp"
	"math/bits"
	"slices"
)

// plainGo solves Go as one would at first: it numbers the positions by a map,
// keeps every move, and counts each position's undecided ones. Like the table, it
// folds mirror images and colours.
type plainGo struct {
	cols                   int
	all, hasLeft, hasRight uint32
	// images has the image of each byte of a board under each symmetry.
	images [][3][256]uint32

	ids    map[goState]int32
	states []goState
	// from and to are the moves. A second pass is none of them, but leads to an end of its own for each margin.
	from, to []int32
}

// A goState is seen by the player to move. With two passes, mine is the margin.
type goState struct{ mine, theirs, ban, passes uint32 }

func newPlainGo(rows, cols int) *plainGo {
	g := &plainGo{cols: cols, all: 1<<(rows*cols) - 1, images: make([][3][256]uint32, 4), ids: map[goState]int32{}}
	if rows == cols {
		g.images = make([][3][256]uint32, 8)
	}
	for point := range rows * cols {
		if point%cols > 0 {
			g.hasLeft, g.hasRight = g.hasLeft|1<<point, g.hasRight|1<<(point-1)
		}
		for t := range g.images {
			row, col := point/cols, point%cols
			row, col = [...]int{row, rows - 1 - row}[t&1], [...]int{col, cols - 1 - col}[t>>1&1]
			if t >= 4 {
				row, col = col, row
			}
			for b := range uint32(256) {
				g.images[t][point/8][b] |= b >> (point % 8) & 1 << (row*cols + col)
			}
		}
	}
	return g
}

func (g *plainGo) beside(b uint32) uint32 {
	return ((b&g.hasRight)<<1 | (b&g.hasLeft)>>1 | b<<g.cols | b>>g.cols) & g.all
}

// reached returns those of the points that a path through them joins to the sources.
func (g *plainGo) reached(points, sources uint32) (found uint32) {
	for next := g.beside(sources) & points; next != found; {
		found, next = next, (next|g.beside(next))&points
	}
	return found
}

func (g *plainGo) id(s goState) int32 {
	least := s
	for t := 1; t < len(g.images) && s.passes < 2; t++ {
		image := func(b uint32) uint32 { return g.images[t][0][b&255] | g.images[t][1][b>>8&255] | g.images[t][2][b>>16] }
		other := goState{image(s.mine), image(s.theirs), image(s.ban), s.passes}
		if cmp.Or(cmp.Compare(other.mine, least.mine), cmp.Compare(other.theirs, least.theirs), cmp.Compare(other.ban, least.ban)) < 0 {
			least = other
		}
	}
	id, ok := g.ids[least]
	if !ok {
		id = int32(len(g.states))
		g.ids[least], g.states = id, append(g.states, least)
	}
	return id
}

func (g *plainGo) expand(id int32) {
	s := g.states[id]
	move := func(to goState) { g.from, g.to = append(g.from, id), append(g.to, g.id(to)) }
	empty := g.all &^ (s.mine | s.theirs)
	for rest := empty &^ s.ban; rest != 0; rest &= rest - 1 {
		stone := rest & -rest
		after := goState{mine: g.reached(s.theirs, empty&^stone), theirs: s.mine | stone}
		taken := s.theirs &^ after.mine
		if bits.OnesCount32(taken) == 1 && g.beside(stone)&^s.theirs == 0 {
			after.ban = taken
		}
		if taken != 0 || g.reached(after.theirs, empty&^stone)&stone != 0 {
			move(after)
		}
	}
	if s.passes == 0 {
		move(goState{mine: s.theirs, theirs: s.mine, passes: 1})
		return
	}
	mine, theirs := g.reached(empty, s.mine), g.reached(empty, s.theirs)
	move(goState{mine: uint32(bits.OnesCount32(s.theirs|theirs&^mine) - bits.OnesCount32(s.mine|mine&^theirs)), passes: 2})
}

// solve returns the empty board's margin and remoteness.
func (g *plainGo) solve() (int8, int16) {
	var ends []int32
	for id := g.id(goState{}); int(id) < len(g.states); id++ {
		if g.states[id].passes < 2 {
			g.expand(id)
		} else {
			ends = append(ends, id)
		}
	}
	n := len(g.states)
	undecided, first, origins := make([]int8, n), make([]int32, n+1), make([]int32, len(g.to))
	for i, to := range g.to {
		undecided[g.from[i]]++
		first[to]++
	}
	for id := range n {
		first[id+1] += first[id]
	}
	for i, to := range g.to {
		first[to]--
		origins[first[to]] = g.from[i]
	}
	margin, remoteness := make([]int8, n), make([]int16, n)
	for size := int8(bits.OnesCount32(g.all)); size > 0; size-- {
		queue := slices.DeleteFunc(slices.Clone(ends), func(id int32) bool {
			margin[id] = int8(g.states[id].mine)
			return margin[id] != size && margin[id] != -size
		})
		for ; len(queue) > 0; queue = queue[1:] {
			id := queue[0]
			for _, from := range origins[first[id]:first[id+1]] {
				if undecided[from] == 0 {
					continue
				}
				if undecided[from]--; margin[id] < 0 || undecided[from] == 0 {
					undecided[from], margin[from], remoteness[from], queue = 0, -margin[id], remoteness[id]+1, append(queue, from)
				}
			}
		}
	}
	return margin[0], remoteness[0]
}
