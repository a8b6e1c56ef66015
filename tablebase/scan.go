package tablebase

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// scanRun is how many slots are read at a time.
const scanRun = 4096

// A row is one slot as it is stored, with its distance if that can be known.
type row struct {
	store.Entry
	slot uint64
	key  games.Key
}

// each visits the wanted rows in the table's order.
func (t *Table) each(wanted func(*row) bool, visit func(*row) error) error {
	return t.eachIn(0, t.header.Positions, wanted, visit)
}

// eachIn is each for the slots from first to before end.
func (t *Table) eachIn(first, end uint64, wanted func(*row) bool, visit func(*row) error) error {
	return t.scan(first, end, func(rows []row) error {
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

// eachOf visits the rows of these slots.
func (t *Table) eachOf(slots []uint64, visit func(*row) error) error {
	run := newRun(1)
	for _, slot := range slots {
		rows, err := t.read(run, slot)
		if err == nil {
			err = visit(&rows[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// scan visits the slots from first to before end, a run of rows at a time.
func (t *Table) scan(first, end uint64, visit func([]row) error) error {
	run := newRun(int(min(scanRun, t.header.Positions)))
	for ; first < end; first += scanRun {
		rows, err := t.read(run, first)
		if err == nil {
			err = visit(rows[:min(uint64(len(rows)), end-first)])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A run is room for reading consecutive slots.
type run struct {
	entries []store.Entry
	keys    []games.Key
	rows    []row
}

func newRun(n int) run { return run{make([]store.Entry, n), make([]games.Key, n), make([]row, n)} }

// read fills into with the rows from first on, as far as the table goes.
func (t *Table) read(into run, first uint64) (rows []row, err error) {
	defer guard(&err)
	n := min(uint64(len(into.rows)), t.header.Positions-first)
	if err := t.file.Entries(first, into.entries[:n]); err != nil {
		return nil, err
	}
	if err := t.file.Keys(first, into.keys[:n]); err != nil {
		return nil, err
	}
	rows = into.rows[:n]
	for i := range rows {
		r := &rows[i]
		r.Entry, r.slot, r.key = into.entries[i], first+uint64(i), into.keys[i]
		switch {
		case t.recorded != nil:
			if r.Distance, err = t.recorded.Distance(r.slot); err != nil {
				return nil, err
			}
			r.Held |= games.Distance
		case t.shape.LayerIsDistance:
			r.Held, r.Distance = r.Held|games.Distance, t.indexed.Layer(r.key)
		}
	}
	return rows, nil
}

func (t *Table) rowValue(r *row) (v Value, err error) {
	defer guard(&err)
	var p games.Position
	if t.recorded == nil {
		p = t.indexed.Position(r.key)
	} else if p, err = t.recorded.Position(r.slot); err != nil {
		return Value{}, err
	}
	return t.valueOf(t.stateOf(p), r.Entry), nil
}
