package connect4

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// A profile is all that follows from the heights of the columns, whatever the
// colours. Sorted keys come in long runs of one profile, so it is worked out
// once, and a position's options then cost a few masks and rotations.
type profile struct {
	// stored and discs are what a key says of the heights, and identify the profile.
	stored uint64
	discs  int
	// columns holds the columns that have discs, and drops those that have room.
	columns []column
	drops   []drop
	choice  choice
	// mayTurn means that some option's key may be of its mirror image.
	mayTurn bool
}

// A column says which colours are its own, and how far to rotate them to their
// place in a frame and among the mirror image's colours.
type column struct {
	colours           uint64
	toFrame, toMirror int
}

// A drop is a move. It says where the new disc goes among the colours, and among
// the mirror image's.
type drop struct {
	disc, mirrorDisc uint64
	choice           choice
}

// A choice picks the lesser key of a position and its mirror image, as far as
// their heights decide it.
type choice struct {
	// base is the key with no colours but the 1 that stands for the last disc.
	base games.Key
	// Each is all ones if that image is ruled out, and otherwise zero.
	notPlain, notMirror uint64
}

func (c *choice) key(colours, mirror uint64) games.Key {
	return games.Key{Hi: c.base.Hi, Lo: min(c.base.Lo|colours|c.notPlain, c.base.Lo|mirror|c.notMirror)}
}

// newChoice takes the heights of all the columns, and of the mirror image's.
func (x *index) newChoice(heights, mirror uint64, discs int) choice {
	var c choice
	switch {
	case !x.symmetric || heights < mirror:
		c.notMirror = ^c.notMirror
	case mirror < heights:
		c.notPlain, heights = ^c.notPlain, mirror
	}
	c.base = x.packing.Pack(heights>>x.width, 1<<discs>>1)
	return c
}

func (x *index) newProfile(stored uint64, discs int) *profile {
	rows, cols := x.size.Rows, x.size.Cols
	var height [maxSide]int
	height[0] = discs
	for col := 1; col < cols; col++ {
		height[col] = int(stored >> ((col - 1) * x.width) & (1<<x.width - 1))
		height[0] -= height[col]
	}
	var heights, mirror uint64
	for col, h := range height[:cols] {
		heights |= uint64(h) << (col * x.width)
		mirror |= uint64(h) << ((cols - 1 - col) * x.width)
	}

	p := &profile{
		stored: stored, discs: discs, choice: x.newChoice(heights, mirror, discs),
		columns: make([]column, 0, cols), drops: make([]drop, 0, cols),
	}
	left := 0 // the discs in the columns to the left
	for col, h := range height[:cols] {
		// Shifts by unsigned counts let a key that is no position's pass without a panic.
		right := discs - left - h
		if h > 0 {
			p.columns = append(p.columns, column{(1<<h - 1) << uint(left), col*(rows+1) - left, right - left})
		}
		if h < rows {
			raised := x.newChoice(heights+1<<(col*x.width), mirror+1<<((cols-1-col)*x.width), discs+1)
			p.drops = append(p.drops, drop{1 << uint(left+h), 1 << uint(right+h), raised})
			p.mayTurn = p.mayTurn || raised.notMirror == 0
		}
		left += h
	}
	return p
}

// framed returns the 1s among the colours as a frame's bitboard.
func (p *profile) framed(colours uint64) (ones uint64) {
	for i := range p.columns {
		ones |= bits.RotateLeft64(colours&p.columns[i].colours, p.columns[i].toFrame)
	}
	return ones
}

// mirrored returns the colours of the mirror image.
func (p *profile) mirrored(colours uint64) (mirror uint64) {
	for i := range p.columns {
		mirror |= bits.RotateLeft64(colours&p.columns[i].colours, p.columns[i].toMirror)
	}
	return mirror
}
