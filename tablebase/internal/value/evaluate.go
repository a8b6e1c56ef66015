package value

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A Width is the type of a column's entries.
type Width interface {
	uint8 | uint16 | uint32 | uint64
}

// A Rule returns a position's entry from a column in which its options are
// final. Each option's Key.Lo is a slot. It is one generic function, at each width.
type Rule struct {
	w8  rule[uint8]
	w16 rule[uint16]
	w32 rule[uint32]
	w64 rule[uint64]
}

type rule[T Width] func(e *Evaluator, entries []T, options []games.Option, end int32) uint64

// A Column is the work array of one kind of value, with entries as the file stores them.
type Column struct {
	Kind *Kind
	games.Array
}

// A NarrowError says that a value needs a wider column.
type NarrowError struct {
	Value games.Values
	Bits  int
}

func (e *NarrowError) Error() string { return fmt.Sprintf("%v values need %d bits", e.Value, e.Bits) }

// An Evaluator finds a position's values from its options'. It is for one goroutine.
type Evaluator struct {
	columns []*Column
	game    Game
	seen    []byte
	// Options is scratch space for the caller.
	Options []games.Option
	_       [64]byte // keeps neighbours in a slice off this cache line
}

// NewEvaluators returns one for each worker. The columns may be widened between calls.
func NewEvaluators(g Game, columns []*Column, workers int) []Evaluator {
	list := make([]Evaluator, workers)
	for i := range list {
		list[i] = Evaluator{columns: columns, game: g, seen: make([]byte, 0, 256)}
	}
	return list
}

// Solve sets the values of a slot. Each option's Key.Lo is a slot that is final.
func (e *Evaluator) Solve(slot uint64, options []games.Option, end int32) error {
	columns := e.columns
	if len(columns) > 1 && solveBytes(columns[0], columns[1], slot, options) {
		columns = columns[2:]
	}
	for _, c := range columns {
		var err error
		switch follow := &c.Kind.Follow; c.Bits {
		case 1:
			c.Kind.Bit.Follow(e.game.Kind, games.Entries[uint64](c.Array), slot, options)
		case 8:
			err = set(c, c.Data, slot, follow.w8(e, c.Data, options, end))
		case 16:
			entries := games.Entries[uint16](c.Array)
			err = set(c, entries, slot, follow.w16(e, entries, options, end))
		case 32:
			entries := games.Entries[uint32](c.Array)
			err = set(c, entries, slot, follow.w32(e, entries, options, end))
		default:
			entries := games.Entries[uint64](c.Array)
			entries[slot] = follow.w64(e, entries, options, end)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A Pending is a position whose options end at that index of a batch, and what it is worth if it has none.
type Pending struct {
	Options int
	End     int32
}

// SolveAll is Solve for the slots from first on. Their options are in e.Options, and none is one of these slots.
func (e *Evaluator) SolveAll(first uint64, positions []Pending) error {
	if e.columns[0].Kind == &grundy || slices.ContainsFunc(e.columns, func(c *Column) bool { return c.Bits != 8 }) {
		from := 0
		for i, p := range positions {
			if err := e.Solve(first+uint64(i), e.Options[from:p.Options], p.End); err != nil {
				return err
			}
			from = p.Options
		}
		return nil
	}
	for _, c := range e.columns {
		follow, from := c.Kind.Follow.w8, 0
		for i, p := range positions {
			if err := set(c, c.Data, first+uint64(i), follow(e, c.Data, e.Options[from:p.Options], p.End)); err != nil {
				return err
			}
			from = p.Options
		}
	}
	return nil
}

func set[T Width](c *Column, entries []T, slot, v uint64) error {
	if uint64(T(v)) != v {
		return &NarrowError{c.Kind.Value, bits.Len64(v)}
	}
	entries[slot] = T(v)
	return nil
}

// solveBytes is the commonest case in one pass: Grundy values and remoteness, a
// byte each. It reports false where that is not the case, or a byte is too narrow.
func solveBytes(first, second *Column, slot uint64, options []games.Option) bool {
	if first.Kind != &grundy || second.Kind != &remoteness || first.Bits != 8 || second.Bits != 8 || len(options) == 0 {
		return false
	}
	var (
		seen   [256]byte
		best   uint32
		values = first.Data
		ends   = second.Data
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
		if table[v] = v<<16 | (v + Lost + 2 - Won); v&1 == Lost {
			table[v] = (1024-v)<<16 | (v - Lost + Won + 2)
		}
	}
	return table
}()
