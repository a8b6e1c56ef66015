package wythoff

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// The fast solver sees a position as a queen on a board. Its options are all
// the earlier squares on three lines: those that share its smaller heap, its
// larger heap, or the difference of the two. So each line keeps a summary of
// the values on it so far, and a square is solved from three summaries without
// a visit to any option. By symmetry, row h and column h are one line.

// stint is about the steps between two calls of Advance.
const stint = 1 << 22

// lines returns the number of lines: one for each heap, then one for each difference.
func (g *game) lines() uint64 { return 2 * (g.extent + 1) }

// longest returns the greatest distance, which no Grundy value or remoteness exceeds.
func (g *game) longest() uint64 {
	if g.byTotal {
		return g.extent
	}
	return 2 * g.extent
}

// setWords returns the length of a set of Grundy values.
func (g *game) setWords() uint64 { return (g.longest()+1)/64 + 1 }

// FastCost implements [games.FastSolver].
func (g *game) FastCost(values games.Values, _ int64) (games.Cost, bool) {
	nanoseconds, words := 39.0, g.lines()
	if values.Has(games.Grundy) {
		nanoseconds += float64(g.setWords()) / 3.6
		words += g.lines() * (g.setWords() + 1)
	}
	return games.Cost{Seconds: float64(g.Shape().Size) * nanoseconds / 1e9, Serial: true, Scratch: 8 * int64(words)}, true
}

// A solver fills one column. It is given every square in rank order, with its
// three lines; a square that is known already only joins their summaries.
type solver interface {
	visit(rank uint64, lines [3]uint64, known bool)
}

// Solve implements [games.FastSolver].
func (g *game) Solve(ws games.Workspace) error {
	var solvers []solver
	for _, v := range [...]games.Values{games.Grundy, games.Remoteness, games.Outcome} {
		if !ws.Values().Has(v) {
			continue
		}
		s, err := g.newSolver(ws, v)
		if err != nil {
			return err
		}
		solvers = append(solvers, s)
	}
	cursor := ws.Cursor()
	var work uint64
	for shell := range g.extent + 1 {
		first, end := g.first(shell), g.first(shell+1)
		for _, s := range solvers {
			for small := range end - first {
				large := g.larger(shell, small)
				s.visit(first+small, [3]uint64{small, large, g.extent + 1 + large - small}, first+small < cursor)
			}
		}
		if work += (end - first) * (1 + shell/1024); work >= stint || shell == g.extent {
			if err := ws.Advance(max(end, cursor)); err != nil {
				return err
			}
			work = 0
		}
	}
	return nil
}

func (g *game) newSolver(ws games.Workspace, v games.Values) (solver, error) {
	width, words := 1, g.lines()
	switch v {
	case games.Grundy:
		width, words = widthOf(g.longest()), g.lines()*(g.setWords()+1)
	case games.Remoteness:
		width = widthOf(2*g.longest() + 2)
	default:
	}
	array, err := ws.Column(v, width, g.Shape().Size)
	if err != nil {
		return nil, err
	}
	scratch, err := ws.Scratch(8 * int64(words))
	if err != nil {
		return nil, err
	}
	if v == games.Grundy {
		all := games.Entries[uint64](scratch)
		return &grundySolver{columnOf(array), all[:g.lines()], all[g.lines():words], g.setWords()}, nil
	}
	all := games.Entries[uint32](scratch)
	return &outcomeSolver{columnOf(array), all[:g.lines()], all[g.lines() : 2*g.lines()], v == games.Remoteness, g.misere}, nil
}

// widthOf returns the least width of a column that holds n.
func widthOf(n uint64) int {
	width := 8
	for width < bits.Len64(n) {
		width *= 2
	}
	return width
}

// grundySolver sums up a line as the set of its Grundy values.
type grundySolver struct {
	column
	// full[line] counts the leading words of its set that have every bit.
	full  []uint64
	sets  []uint64
	words uint64
}

func (s *grundySolver) set(line uint64) []uint64 { return s.sets[line*s.words:][:s.words] }

func (s *grundySolver) visit(rank uint64, lines [3]uint64, known bool) {
	if !known {
		a, b, c := s.set(lines[0]), s.set(lines[1]), s.set(lines[2])
		i := max(s.full[lines[0]], s.full[lines[1]], s.full[lines[2]])
		for ^(a[i] | b[i] | c[i]) == 0 {
			i++
		}
		s.put(rank, 64*i+uint64(bits.TrailingZeros64(^(a[i]|b[i]|c[i]))))
	}
	// The last bit of a set stays free, even for values from a forged table.
	value := min(s.get(rank), 64*s.words-2)
	for _, line := range lines {
		set := s.set(line)
		set[value/64] |= 1 << (value % 64)
		for ^set[s.full[line]] == 0 {
			s.full[line]++
		}
	}
}

// outcomeSolver sums up a line as its one loss, which every later square can
// move to, and its slowest win. Both are coded as in a column of remoteness,
// with 0 for none; a column of outcomes keeps only the lowest bit.
type outcomeSolver struct {
	column
	loss, slowest      []uint32
	remoteness, misere bool
}

func (s *outcomeSolver) visit(rank uint64, lines [3]uint64, known bool) {
	if !known {
		// Less 1, a line with no loss wraps round to the largest number.
		quickest := min(s.loss[lines[0]]-1, s.loss[lines[1]]-1, s.loss[lines[2]]-1) + 1
		code := max(s.slowest[lines[0]], s.slowest[lines[1]], s.slowest[lines[2]]) + 1
		switch { // a loss in one move more than the slowest win, unless:
		case quickest > 0:
			code = quickest + 3
		case rank == 0 && s.misere:
			code = 2
		}
		if !s.remoteness {
			code &= 1
		}
		s.put(rank, uint64(code))
	}
	code := uint32(s.get(rank))
	for _, line := range lines {
		if code&1 == 1 {
			s.loss[line] = code
		} else {
			s.slowest[line] = max(s.slowest[line], code)
		}
	}
}

// column reads and writes an array of any width, through a view of it at each.
type column struct {
	bits int
	w8   []uint8
	w16  []uint16
	w32  []uint32
	w64  []uint64
}

func columnOf(a games.Array) column {
	return column{a.Bits, a.Data, games.Entries[uint16](a), games.Entries[uint32](a), games.Entries[uint64](a)}
}

func (c *column) get(i uint64) uint64 {
	switch c.bits {
	case 1:
		return c.w64[i/64] >> (i % 64) & 1
	case 8:
		return uint64(c.w8[i])
	case 16:
		return uint64(c.w16[i])
	case 32:
		return uint64(c.w32[i])
	default:
		return c.w64[i]
	}
}

// put sets an entry that is still 0.
func (c *column) put(i, value uint64) {
	switch c.bits {
	case 1:
		c.w64[i/64] |= value << (i % 64)
	case 8:
		c.w8[i] = uint8(value)
	case 16:
		c.w16[i] = uint16(value)
	case 32:
		c.w32[i] = uint32(value)
	default:
		c.w64[i] = value
	}
}
