package gametest

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
)

const fastMemory = 64 << 20

// checkFastSolver runs an impartial game's fast solver, if the table is within
// the limit, from the start and from a checkpoint.
func (c *check) checkFastSolver() {
	solver, ok := c.game.(games.FastSolver)
	if !ok {
		return
	}
	if c.shape.Size == 0 {
		c.fail("a FastSolver needs a dense index")
		return
	}
	if !c.rules.Kind.Impartial() || !c.solveRanks(c.shape.Size) {
		return
	}
	for _, values := range c.columnSets() {
		if _, ok := solver.FastCost(values, fastMemory); !ok {
			continue
		}
		for i, cursor := range []uint64{0, c.shape.Size * 2 / 3} {
			ws := &workspace{check: c, values: values, workers: i + 1, cursor: cursor, columns: map[games.Values]games.Array{}}
			if err := solver.Solve(ws); err != nil {
				c.fail("the fast solver fails on %v from cursor %d: %v", values, cursor, err)
			} else if fault := ws.fault(); fault != "" {
				c.fail("the fast solver is wrong from cursor %d: %s", cursor, fault)
			}
		}
	}
}

// columnSets lists the sets of columns that a table of an impartial game can have.
func (c *check) columnSets() []games.Values {
	var sets []games.Values
	switch {
	case c.shape.Parts:
		sets = []games.Values{games.Grundy}
	case c.rules.Kind == games.Misere:
		sets = []games.Values{games.Outcome, games.Remoteness}
	default:
		sets = []games.Values{games.Outcome, games.Remoteness, games.Grundy, games.Grundy | games.Remoteness}
	}
	if _, heaps := c.game.(games.Heaps); !heaps && !c.shape.LayerIsDistance {
		for _, set := range sets {
			sets = append(sets, set|games.Distance)
		}
	}
	return sets
}

// entry returns v as a column holds it.
func (v value) entry(column games.Values) uint64 {
	var won uint64
	if v.score > 0 {
		won = 1
	}
	switch column {
	case games.Outcome:
		return 1 - won
	case games.Grundy:
		return v.grundy
	case games.Remoteness:
		return 2*v.remoteness + 1 + won
	default:
		return v.distance
	}
}

// A workspace is a games.Workspace in memory that knows the right values.
type workspace struct {
	*check
	values  games.Values
	workers int
	cursor  uint64
	columns map[games.Values]games.Array
}

func (w *workspace) Values() games.Values { return w.values }
func (w *workspace) Workers() int         { return w.workers }
func (w *workspace) Memory() int64        { return fastMemory }
func (w *workspace) Cursor() uint64       { return w.cursor }

func (w *workspace) Scratch(size int64) (games.Array, error) {
	return games.Array{Data: make([]byte, (size+127)&^63), Bits: 8}, nil
}

// Column always makes room for every key, and for the values below the cursor.
func (w *workspace) Column(v games.Values, bits int, _ uint64) (games.Array, error) {
	if !w.values.Has(v) {
		return games.Array{}, fmt.Errorf("there is no column for %v", v)
	}
	old, known := w.columns[v]
	if known && old.Bits >= bits {
		return old, nil
	}
	entries := make([]uint64, w.shape.Size)
	for rank := range entries {
		if known {
			entries[rank] = get(old, rank)
		} else if uint64(rank) < w.cursor {
			entries[rank] = w.ranks[rank].entry(v)
		}
		for entries[rank]>>bits != 0 {
			bits = max(8, 2*bits)
		}
	}
	a, err := w.Scratch(int64(len(entries)*bits+7) / 8)
	a.Bits = bits
	for rank, entry := range entries {
		games.Entries[uint64](a)[rank*bits/64] |= entry << (rank * bits % 64)
	}
	w.columns[v] = a
	return a, err
}

// get reads an entry of any width, on a little-endian machine as tables need.
func get(a games.Array, rank int) uint64 {
	return games.Entries[uint64](a)[rank*a.Bits/64] >> (rank * a.Bits % 64) & (1<<a.Bits - 1)
}

func (w *workspace) Advance(cursor uint64) error {
	if cursor < w.cursor || cursor > w.shape.Size {
		return fmt.Errorf("it moves the cursor from %d to %d, of %d keys", w.cursor, cursor, w.shape.Size)
	}
	w.cursor = cursor
	return nil
}

// fault describes the first wrong entry, or returns "".
func (w *workspace) fault() string {
	for _, v := range []games.Values{games.Outcome, games.Grundy, games.Remoteness, games.Distance} {
		if !w.values.Has(v) {
			continue
		}
		column, ok := w.columns[v]
		if !ok {
			return fmt.Sprintf("it never asks for the %v column", v)
		}
		for rank := range w.ranks {
			if got, want := get(column, rank), w.ranks[rank].entry(v); got != want {
				return fmt.Sprintf("the %v entry of key %d is %d, not %d", v, rank, got, want)
			}
		}
	}
	return ""
}
