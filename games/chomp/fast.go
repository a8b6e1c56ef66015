package chomp

// The fast solver
//
// A value follows from a summary of the options' values: whether one is P, the
// set of their Grundy values, the best of their remotenesses. The general solver
// looks at every option, one for each cell. This one shares the work between
// positions, and does it on long runs of them at once.
//
// A block is all the positions that have the same lower rows. It is a run of
// ranks, and its order depends only on how many rows are left above. Within a
// block, the positions whose next row has length n are a smaller block.
//
// A bite in that row leaves n-1 cells, or fewer. The bites that leave fewer are
// also the bites in that row of the position that has n-1. So one array of
// summaries, the carry, serves the lengths 0, 1, 2, ... in turn: solve the block
// of length n with it, add that block's own values to it, and go on to n+1. That
// is one step for each row, not for each cell, and each step is a straight run
// through memory. See worker.go.
//
// The carries of the lowest rows would be nearly as long as the table. So the
// board is cut into strips that fit the processor's cache, and a strip reads the
// bites in the rows below it from the finished values, again as straight runs.
// Nothing is then kept from one strip to the next: workers take strips side by
// side (strips.go), and a build resumes anywhere from the values alone.
//
// The summaries are in outcome.go, grundy.go and remoteness.go. Of finished
// outcomes only the P-positions are kept (archive.go).

import (
	"errors"
	"fmt"
	"math/bits"
	"runtime"

	"github.com/mexbase/mexbase/games"
)

// A summarizer is an array of summaries for one kind of value, with the column
// that they come from and go to. Each worker has its own.
type summarizer interface {
	// clear empties the summary at that place. It may spoil later ones.
	clear(at uint64)
	// copy copies n summaries to a later place. It may spoil those after that.
	copy(dst, src, n uint64)
	// merge adds n summaries from src on to those from dst on.
	merge(dst, src, n uint64)
	// absorb adds, for each source, the n values from that rank on to the
	// summaries from at on.
	absorb(at, n uint64, sources []uint64)
	// solveLeaf solves the n positions from rank on: a block of that shape,
	// whose summaries hold every option outside it. It reports false if a value
	// is too wide.
	solveLeaf(at, n, rank uint64, height, width int) bool
	// solveChain is solveLeaf for a block, of any size, in which every position
	// has all those before it as options: a single row or column.
	solveChain(at, n, rank uint64) bool
}

// A pairSolver is a summarizer that takes a block of two rows whole. It does not
// spoil the summaries, but absorbs the block's values into them.
type pairSolver interface {
	solvePairs(at, rank uint64, width int) bool
}

// A lane is one kind of value, ready to be solved.
type lane struct {
	value games.Values
	// leafSize is the most positions that solveLeaf takes.
	leafSize uint64
	// summaryBits is the size of a summary.
	summaryBits uint64
	// enter, unless nil, prepares the column for the next window of strips, which ends at that rank.
	enter func(ws games.Workspace, end uint64) error
	// newSummarizer makes an array of n summaries.
	newSummarizer func(n uint64) summarizer
}

// A tooWideError says that a value needs more bits than its lane has.
type tooWideError struct{ value games.Values }

func (e tooWideError) Error() string { return fmt.Sprintf("a %v value needs more bits", e.value) }

const (
	// tableMemory bounds what the leaves' tables and the list of strips take.
	tableMemory = 9 << 20
	// cacheBits is the size of the longest carry of a strip.
	cacheBits = 1 << 21
	// wideCarryBits is that on a board with wideRatio times as many columns as rows.
	wideCarryBits = 1 << 32
	wideRatio     = 16
	// maxCarry bounds a carry's summaries, so that a block takes under a second
	// and an interruption is soon noticed.
	maxCarry = 1 << 27
	// stripsPerWorker is roughly the fewest strips that keep a worker busy.
	stripsPerWorker = 128
	// arraysPerWorker counts the carry, a block's summaries, and the inner
	// carries, which together are never longer than the block.
	arraysPerWorker = 3
)

// carryBits returns the size of the longest carry that a strip should have.
// Reading a row's bites from the column costs in proportion to its length, so a
// very wide board is better off with long carries, even though they leave the
// cache and make too few strips to share.
func (b *board) carryBits() uint64 {
	if b.wide() {
		return wideCarryBits
	}
	return cacheBits
}

func (b *board) wide() bool { return b.cols >= wideRatio*b.rows }

// likelyBits returns the likely width of the largest Grundy value, which on a wide board is near 3/4 of its cells.
func (b *board) likelyBits() int { return max(8, bits.Len(uint(b.rows*b.cols*3/4))) }

// FastCost takes every set of values, in any budget that holds the leaves' tables.
func (g *game) FastCost(values games.Values, memory int64) (games.Cost, bool) {
	if values == 0 || values.Has(games.Distance) || memory < tableMemory+1<<20 {
		return games.Cost{}, false
	}
	// The times are a fit to measurements. Rows in excess of the columns make for
	// deep blocks with short runs, and more cells for longer sets of Grundy values.
	cells, excess := g.rows*g.cols, float64(max(g.rows-g.cols, 0))
	var nanoseconds, perBite float64
	var summaryBits uint64
	if values.Has(games.Outcome) {
		nanoseconds, perBite, summaryBits = 0.6+min(excess/10, 25), 0.01, 1
	}
	if values.Has(games.Grundy) {
		nanoseconds, perBite = 15+float64(cells)/50+2*excess, 1.5
		summaryBits = 1 << g.likelyBits()
	}
	if values.Has(games.Remoteness) {
		nanoseconds, perBite, summaryBits = nanoseconds+5+excess/5, perBite+0.1, summaryBits+16
	}
	workers, limit := g.share(runtime.NumCPU(), memory, g.carryBits(), summaryBits)
	if limit < g.count(1, g.cols) { // the bottom row is read, not carried
		nanoseconds += perBite * float64(g.cols) / float64(g.rows)
	}
	cost := games.Cost{
		Seconds: float64(g.size()) * nanoseconds / 1e9,
		Memory:  min(tableMemory+int64(arraysPerWorker*workers*limit*summaryBits/8), memory),
	}
	if values == games.Outcome {
		// A window ends with a whole strip, which is at most a carry for each length of a row.
		cost.Window = min(windowRanks(workers, g.carryBits(), 1)+limit*uint64(g.cols+g.rows)/uint64(g.rows), g.size())
		cost.Scratch = int64(archiveBytes * float64(g.size()-cost.Window))
	}
	return cost, true
}

// share returns how many workers to use, and the most summaries in a carry. A
// small budget is better spent on fewer workers than on shorter carries.
func (b *board) share(allowed int, memory int64, carryBits, summaryBits uint64) (workers, limit uint64) {
	affordable := 8 * uint64(min(max(memory-tableMemory, 0), 1<<50)) / arraysPerWorker / summaryBits
	limit = max(min(carryBits/summaryBits, maxCarry, affordable, b.count(1, b.cols)), 1)
	workers = max(min(uint64(allowed), affordable/limit), 1)
	if workers > 1 && carryBits <= cacheBits {
		limit = min(limit, max(b.size()/(stripsPerWorker*workers), sieveLeafSize))
	}
	return workers, limit
}

func (g *game) Solve(ws games.Workspace) error { return g.solve(ws, g.carryBits()) }

// solve starts with narrow values. When one does not fit, it goes on from the
// cursor with wider ones.
func (b *board) solve(ws games.Workspace, carryBits uint64) error {
	cursor := ws.Cursor()
	widths := map[games.Values]int{games.Grundy: 8, games.Remoteness: 8}
	if b.wide() { // its one strip would be carried again from the start at each widening
		widths[games.Grundy] = b.likelyBits()
	}
	for {
		lanes, err := b.lanes(ws, cursor, widths)
		if err != nil {
			return err
		}
		s := newSchedule(b, ws, lanes, carryBits, cursor)
		var wide tooWideError
		if err := s.run(); !errors.As(err, &wide) {
			return err
		}
		cursor = s.cursor
		widths[wide.value]++
	}
}

// lanes prepares the workspace's values, raising widths to hold those below the cursor.
func (b *board) lanes(ws games.Workspace, cursor uint64, widths map[games.Values]int) ([]lane, error) {
	if ws.Values() == games.Outcome {
		return []lane{outcomeLane(b)}, nil
	}
	var lanes []lane
	for _, value := range []games.Values{games.Grundy, games.Remoteness} {
		if !ws.Values().Has(value) {
			continue
		}
		// A column's entries have 8, 16 or 32 bits.
		column, err := ws.Column(value, 1<<bits.Len(uint(widths[value]-1)), b.size())
		if err != nil {
			return nil, err
		}
		var l lane
		switch column.Bits {
		case 8:
			l, widths[value] = numberLane(b, value, games.Entries[uint8](column), widths[value], cursor)
		case 16:
			l, widths[value] = numberLane(b, value, games.Entries[uint16](column), widths[value], cursor)
		case 32:
			l, widths[value] = numberLane(b, value, games.Entries[uint32](column), widths[value], cursor)
		default:
			return nil, fmt.Errorf("the %v column has entries of %d bits, which no Chomp table needs", value, column.Bits)
		}
		lanes = append(lanes, l)
	}
	return lanes, nil
}

// An entry is a Grundy value or a remoteness, as a column holds it.
type entry interface{ uint8 | uint16 | uint32 }

func entryBits[T entry]() int { return bits.Len64(uint64(^T(0))) }

// numberLane returns a lane for values of at least width bits, and their width.
func numberLane[T entry](b *board, value games.Values, column []T, width int, cursor uint64) (lane, int) {
	if value == games.Remoteness {
		return remotenessLane(b, column), entryBits[T]()
	}
	if width < entryBits[T]() {
		var all T
		for _, v := range column[:cursor] {
			all |= v
		}
		width = max(width, bits.Len64(uint64(all)))
	}
	return grundyLane(b, column, width), width
}
