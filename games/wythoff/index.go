package wythoff

import (
	"math"

	"github.com/mexbase/mexbase/games"
)

// shells numbers the pairs of heaps; see the package comment.
type shells struct{ byTotal bool }

// flag names the parameter that gives the last shell.
func (s shells) flag() string {
	if s.byTotal {
		return "total"
	}
	return "max"
}

func (s shells) shell(a, b uint64) uint64 {
	if s.byTotal {
		return a + b
	}
	return max(a, b)
}

// first returns the first rank of a shell.
func (s shells) first(shell uint64) uint64 {
	if s.byTotal {
		return (shell + 1) * (shell + 1) / 4
	}
	return shell * (shell + 1) / 2
}

// larger returns the other heap of the pair in a shell whose smaller heap is small.
func (s shells) larger(shell, small uint64) uint64 {
	if s.byTotal {
		return shell - small
	}
	return shell
}

func (s shells) key(a, b uint64) games.Key { return games.Key{Lo: s.first(s.shell(a, b)) + min(a, b)} }

func (s shells) pair(k games.Key) (small, large uint64) {
	// Either kind of shell is at most this, and within a step or two of it.
	shell := uint64(math.Sqrt(2 * float64(k.Lo)))
	if s.byTotal {
		shell = uint64(2 * math.Sqrt(float64(k.Lo)))
	}
	for s.first(shell) > k.Lo {
		shell--
	}
	small = k.Lo - s.first(shell)
	return small, s.larger(shell, small)
}

func (g *game) Shape() games.Shape {
	return games.Shape{Size: g.first(g.extent + 1), LayerIsDistance: true, Grows: g.flag()}
}

func (g *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	a, b := heaps(p)
	if g.shell(a, b) > g.extent {
		return dst, false
	}
	return append(dst, g.key(a, b)), true
}

func (g *game) Position(k games.Key) games.Position { return position(g.pair(k)) }

func (g *game) Layer(k games.Key) uint64 {
	a, b := g.pair(k)
	return a + b
}

func (g *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	a, b := g.pair(k)
	for x := range a {
		dst = append(dst, games.Option{Key: g.key(x, b)}, games.Option{Key: g.key(x, b-a+x)})
	}
	for y := range b {
		dst = append(dst, games.Option{Key: g.key(a, y)})
	}
	return dst, 0
}

func (g *game) Cover(p games.Position) games.Params {
	if shell := g.shell(heaps(p)); shell <= maxExtent {
		return games.Params{games.IntParam(g.flag(), shell)}
	}
	return nil
}
