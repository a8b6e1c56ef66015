package heap

import (
	"errors"
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// A nimber is an entry of the Grundy column, at any of its widths.
type nimber interface {
	uint8 | uint16 | uint32 | uint64
}

const (
	// leastMemory is all that the solver needs; more only makes it faster.
	leastMemory = 1 << 20
	// firstKeys is the length of the column before it starts to double.
	firstKeys = 1 << 12
	// stint is about the values examined between two calls of Advance.
	stint = 1 << 24
)

// errWiden asks for a wider column, to go on in.
var errWiden = errors.New("a value does not fit the column")

// budget returns the bytes that the solver will take of those allowed.
func (g *singles) budget(allowed int64) int64 {
	if g.series == allNumbers || len(g.splitting()) == 0 {
		return min(allowed, leastMemory)
	}
	return min(allowed, 8<<20+128*int64(min(g.extent, 2<<20)))
}

// FastCost implements [games.FastSolver]. Its time is for an octal game with few
// rare heaps. Only solving can show that, so a forecast tries the solver.
func (g *singles) FastCost(values games.Values, memory int64) (games.Cost, bool) {
	heaps, splitting := float64(g.extent+1), float64(len(g.splitting()))
	var nanoseconds float64 // for each heap
	switch g.series {
	case allNumbers:
		nanoseconds = 5 + splitting*heaps/100
	case allSquares:
		nanoseconds = math.Sqrt(heaps)
	default:
		nanoseconds = 10 + float64(len(g.listed)) + 500*splitting
	}
	return games.Cost{Seconds: heaps * nanoseconds / 1e9, Memory: g.budget(memory)}, values == games.Grundy && memory >= leastMemory
}

// Solve implements [games.FastSolver].
func (g *singles) Solve(ws games.Workspace) error {
	next := ws.Cursor()
	for width := 8; ; width *= 2 {
		column, err := ws.Column(games.Grundy, width, max(next, 1))
		if err != nil {
			return err
		}
		switch width = column.Bits; width {
		case 8:
			next, err = fill[uint8](g, ws, next)
		case 16:
			next, err = fill[uint16](g, ws, next)
		case 32:
			next, err = fill[uint32](g, ws, next)
		default:
			next, err = fill[uint64](g, ws, next)
		}
		if !errors.Is(err, errWiden) {
			return err
		}
	}
}

// A method extends a sequence of Grundy values. All that it knows it learns
// from the values, so it can start anywhere.
type method[T nimber] interface {
	// extend fills some of values[next:], about a stint's worth, and returns the
	// new end. It reports false if it stopped at a value too large for T.
	extend(values []T, next int) (end int, fits bool)
}

// fill goes on from the heap cursor, and returns how far it got.
func fill[T nimber](g *singles, ws games.Workspace, cursor uint64) (uint64, error) {
	var m method[T] = &cumulative[T]{rule: &g.rule}
	if g.series != allNumbers {
		m = newSieve[T](&g.rule, ws.Workers(), int(g.budget(ws.Memory())))
	}
	width := bits.Len64(uint64(^T(0)))
	var values []T
	for size := g.extent + 1; cursor < size; {
		if uint64(len(values)) <= cursor {
			keys := min(size, max(2*cursor, firstKeys))
			column, err := ws.Column(games.Grundy, width, keys)
			if err != nil {
				return cursor, err
			}
			if column.Bits != width {
				return cursor, errWiden
			}
			values = games.Entries[T](column)[:keys]
		}
		// Short steps at first let an early period end the work.
		end, fits := m.extend(values[:min(uint64(len(values)), cursor+cursor/4+256)], int(cursor))
		cursor = uint64(end)
		if !fits {
			return cursor, errWiden
		}
		if err := ws.Advance(cursor); err != nil {
			return cursor, err
		}
	}
	return cursor, nil
}
