package solve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

// The entries of an outcome or remoteness column, for the player to move. A
// result that is r moves away adds 2r to lost or won.
const (
	drawn = 0
	lost  = 1
	won   = 2
)

// A narrowError says that a value needs a wider column.
type narrowError struct {
	column *column
	bits   int
}

func (e *narrowError) Error() string {
	return fmt.Sprintf("%v values need %d bits", e.column.value, e.bits)
}

// widening runs a step of work, again with a wider column whenever one is too
// narrow. A step only reads final values, so it is safe to redo.
func (cs *columns) widening(ctx context.Context, step func() error) error {
	for {
		err := step()
		var narrow *narrowError
		if !errors.As(err, &narrow) {
			return err
		}
		if err := cs.fit(ctx, narrow.column, narrow.bits, 0); err != nil {
			return err
		}
	}
}

// An evaluator finds a position's values from its options'. It is for one goroutine.
type evaluator struct {
	columns []*column
	kind    games.Kind
	parts   bool
	seen    []byte
	// options is scratch space for the caller.
	options []games.Option
	_       [64]byte // keeps neighbours in a slice off this cache line
}

func newEvaluators(cs *columns, shape games.Shape, workers int) []evaluator {
	list := make([]evaluator, workers)
	for i := range list {
		list[i] = evaluator{columns: cs.list, kind: cs.header.Rules.Kind, parts: shape.Parts, seen: make([]byte, 0, 256)}
	}
	return list
}

// solve sets the values of a slot. Each option's Key.Lo is a slot that is final.
func (e *evaluator) solve(slot uint64, options []games.Option, end int32) error {
	columns := e.columns
	if len(columns) > 1 && e.solveBytes(columns[0], columns[1], slot, options) {
		columns = columns[2:]
	}
	for _, c := range columns {
		var err error
		switch c.Bits {
		case 1:
			e.solveBit(games.Entries[uint64](c.Array), slot, options)
		case 8:
			err = solveEntry(e, c, c.Data, slot, options, end)
		case 16:
			err = solveEntry(e, c, games.Entries[uint16](c.Array), slot, options, end)
		case 32:
			err = solveEntry(e, c, games.Entries[uint32](c.Array), slot, options, end)
		default:
			err = solveEntry(e, c, games.Entries[uint64](c.Array), slot, options, end)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// solveBytes is the commonest case in one pass: Grundy values and remoteness, a
// byte each. It reports false where that is not the case, or a byte is too narrow.
func (e *evaluator) solveBytes(grundy, remoteness *column, slot uint64, options []games.Option) bool {
	if grundy.value != games.Grundy || remoteness.value != games.Remoteness ||
		grundy.Bits != 8 || remoteness.Bits != 8 || len(options) == 0 {
		return false
	}
	var (
		seen   [256]byte
		best   uint32
		values = grundy.Data
		ends   = remoteness.Data
	)
	for i := range options {
		to := options[i].Key.Lo
		seen[values[to]] = 1
		best = max(best, appeal[ends[to]])
	}
	least, end := bytes.IndexByte(seen[:], 0), best&0xffff
	if least < 0 || end > math.MaxUint8 {
		return false
	}
	values[slot], ends[slot] = byte(least), byte(end)
	return true
}

// appeal ranks an option of an impartial game by its remoteness entry: the
// opponent's quick losses highest, and quick wins lowest. The low 16 bits are
// the entry of a position whose best option it is.
var appeal = func() (table [256]uint32) {
	for v := range uint32(len(table)) {
		if table[v] = v<<16 | (v + lost + 2 - won); v&1 == lost {
			table[v] = (1024-v)<<16 | (v - lost + won + 2)
		}
	}
	return table
}()

// solveBit marks a P-position. Workers share words, hence the atomics.
func (e *evaluator) solveBit(words []uint64, slot uint64, options []games.Option) {
	if len(options) == 0 && e.kind != games.Normal {
		return
	}
	for i := range options {
		if to := options[i].Key.Lo; atomic.LoadUint64(&words[to/64])>>(to%64)&1 != 0 {
			return
		}
	}
	atomic.OrUint64(&words[slot/64], 1<<(slot%64))
}

func solveEntry[T entry](e *evaluator, c *column, entries []T, slot uint64, options []games.Option, end int32) error {
	var v uint64
	switch {
	case c.value == games.Grundy:
		// In a Poisoned game the end, with entry 0, is an option of every other
		// position, so the plain mex is the Grundy value plus 1, as it is stored.
		e.seen = slices.Grow(e.seen[:0], len(options)+2)[:len(options)+2]
		v = mex(entries, options, e.seen, e.parts)
	case c.value == games.Distance:
		v = longest(entries, options)
	case c.value == games.Score:
		v = codec.Zigzag(bestMargin(entries, options, end))
	case len(options) == 0:
		v = ending(e.kind, end)
	default:
		if v = quickest(entries, options, e.kind.Impartial()); c.value == games.Outcome && v != drawn {
			v = won - v&1
		}
	}
	if uint64(T(v)) != v {
		return &narrowError{c, bits.Len64(v)}
	}
	entries[slot] = T(v)
	return nil
}

// mex returns the least value that no option has. It is at most their number,
// so larger values all go to the last place of seen.
func mex[T entry](values []T, options []games.Option, seen []byte, parts bool) uint64 {
	clear(seen)
	last := uint64(len(seen) - 1)
	if parts {
		var sum uint64
		for i := range options {
			if sum ^= uint64(values[options[i].Key.Lo]); !options[i].More {
				seen[min(sum, last)], sum = 1, 0
			}
		}
	} else {
		markSeen(values, options, seen)
	}
	return uint64(bytes.IndexByte(seen, 0))
}

func markSeen[T entry](values []T, options []games.Option, seen []byte) {
	last := uint64(len(seen) - 1)
	for i := range options {
		// Arithmetic, since the compiler would turn min into a branch that mispredicts.
		v := uint64(values[options[i].Key.Lo])
		v += (last - v) & uint64(int64(last-v)>>63)
		seen[v] = 1
	}
}

// longest returns the distance. The parts of a sum are played out one after another.
func longest[T entry](distances []T, options []games.Option) uint64 {
	var most, sum uint64
	for i := range options {
		if sum += uint64(distances[options[i].Key.Lo]); !options[i].More {
			most, sum = max(most, sum+1), 0
		}
	}
	return most
}

// bestMargin cannot overflow: a move adds less than 2^31, and a game of 2^32
// moves would need more layers or positions than any index has.
func bestMargin[T entry](scores []T, options []games.Option, end int32) int64 {
	if len(options) == 0 {
		return int64(end)
	}
	best := int64(math.MinInt64)
	for i := range options {
		o := &options[i]
		after := codec.Unzigzag(uint64(scores[o.Key.Lo]))
		if !o.Again {
			after = -after
		}
		best = max(best, int64(o.Points)+after)
	}
	return best
}

func ending(kind games.Kind, end int32) uint64 {
	switch {
	case kind == games.Normal || kind == games.WinDrawLoss && end < 0:
		return lost
	case kind == games.WinDrawLoss && end == 0:
		return drawn
	}
	return won
}

// quickest returns the quickest win, else a draw, else the slowest loss.
func quickest[T entry](results []T, options []games.Option, impartial bool) uint64 {
	// All three are from the opponent's side. leastLost stays at its start unless some entry is odd.
	leastLost, least, most := uint64(math.MaxUint64), uint64(math.MaxUint64), uint64(0)
	if impartial {
		for i := range options {
			v := uint64(results[options[i].Key.Lo])
			leastLost, most = min(leastLost, v|(v&1-1)), max(most, v)
		}
	} else {
		for i := range options {
			v := uint64(results[options[i].Key.Lo])
			if options[i].Again && v != drawn {
				v = (v - 1) ^ 1 + 1
			}
			leastLost, least, most = min(leastLost, v|(v&1-1)), min(least, v), max(most, v)
		}
	}
	switch {
	case leastLost != math.MaxUint64:
		return leastLost - lost + won + 2
	case least == drawn:
		return drawn
	}
	return most - won + lost + 2
}
