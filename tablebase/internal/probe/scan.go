package probe

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// scanRun is how many slots are read at a time.
const scanRun = 4096

// A Row is one slot as it is stored, with its distance if that can be known.
type Row struct {
	value.Entry
	Slot uint64
	Key  games.Key
}

// Each visits the wanted rows in the table's order.
func (t *Table) Each(wanted func(*Row) bool, visit func(*Row) error) error {
	return t.EachIn(0, t.Header.End(), wanted, visit)
}

// EachIn is Each for the slots from first to before end.
func (t *Table) EachIn(first, end uint64, wanted func(*Row) bool, visit func(*Row) error) error {
	return t.Scan(first, end, func(rows []Row) error {
		for i := range rows {
			if !wanted(&rows[i]) {
				continue
			}
			if err := visit(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// EachOf visits the rows of these slots.
func (t *Table) EachOf(slots []uint64, visit func(*Row) error) error {
	run := newRun(1)
	for _, slot := range slots {
		rows, err := t.read(run, slot, slot+1)
		if err == nil {
			err = visit(&rows[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Scan visits the positions in the slots from first to before end, a run of rows at a time.
func (t *Table) Scan(first, end uint64, visit func([]Row) error) error {
	run := newRun(int(min(scanRun, t.Header.End())))
	for ; first < end; first += scanRun {
		rows, err := t.read(run, first, end)
		if err == nil {
			err = visit(rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A run is room for reading consecutive slots.
type run struct {
	entries []value.Entry
	keys    []games.Key
	rows    []Row
}

func newRun(n int) run { return run{make([]value.Entry, n), make([]games.Key, n), make([]Row, n)} }

// read fills into with the rows from first on, as far as end. A void slot has no row.
func (t *Table) read(into run, first, end uint64) (rows []Row, err error) {
	defer fault.GuardReading(&err)
	n := min(uint64(len(into.rows)), min(end, t.Header.End())-first)
	if err := t.File.Entries(first, into.entries[:n]); err != nil {
		return nil, err
	}
	if err := t.Index.KeysAt(first, into.keys[:n]); err != nil {
		return nil, err
	}
	rows = into.rows[:0]
	var void uint64
	for i := range n {
		slot := first + i
		if i == 0 || slot%64 == 0 {
			void = t.Index.Void(slot / 64)
		}
		if void>>(slot%64)&1 != 0 {
			continue
		}
		rows = rows[:len(rows)+1]
		r := &rows[len(rows)-1]
		r.Entry, r.Slot, r.Key = into.entries[i], slot, into.keys[i]
		if r.Entry, err = t.withDistance(r.Entry, r.Key); err != nil {
			return nil, err
		}
	}
	return rows, nil
}
