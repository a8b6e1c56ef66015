package tablebase

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// ListOptions choose and order the positions of [Table.List].
type ListOptions struct {
	// Result, unless empty, keeps the positions with that result for the player
	// to move. In an impartial game Win is N and Loss is P.
	Result Result
	// Distance, unless nil, keeps the positions at that distance from the end.
	Distance *uint64
	// ByDistance lists from the end positions up, instead of in the table's order.
	ByDistance bool
}

// List yields a position for every key of the table, in bounded memory. An
// error is the last thing that it yields.
func (t *Table) List(o ListOptions) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		err := t.list(o, sortRoom, func(v Value) bool { return yield(v, nil) })
		if err != nil && !errors.Is(err, errStop) {
			yield(Value{}, err)
		}
	}
}

// CountsByDistance counts the stored results at each distance from the end. It
// reads the whole table, but far faster than List.
func (t *Table) CountsByDistance(ctx context.Context) (map[uint64]Counts, error) {
	if err := t.needDistances(); err != nil {
		return nil, err
	}
	counts := map[uint64]Counts{}
	err := t.scan(func(rows []row) error {
		for i := range rows {
			c := counts[rows[i].Distance]
			*[...]*uint64{&c.Loss, &c.Draw, &c.Win}[rows[i].Result+1]++
			counts[rows[i].Distance] = c
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return counts, nil
}

const (
	// scanRun is how many slots are read at a time.
	scanRun = 4096
	// sortRoom is how many slots one pass of a listing by distance holds back.
	sortRoom = 4 << 20
)

// errStop ends a scan early.
var errStop = errors.New("stopped")

// A row is one slot as it is stored, with its distance if that can be known.
type row struct {
	store.Entry
	slot uint64
	key  games.Key
}

func (t *Table) needDistances() error {
	if err := t.load(); err != nil {
		return err
	}
	if t.recorded == nil && !t.shape.LayerIsDistance && !t.header.Values.Has(games.Distance) {
		return errorf(ErrUnsupported, "%s holds no distances; it has %s", t.name, t.header.Values)
	}
	return nil
}

func (t *Table) list(o ListOptions, room uint64, emit func(Value) bool) error {
	ready := t.load
	if o.ByDistance || o.Distance != nil {
		ready = t.needDistances
	}
	if err := ready(); err != nil {
		return err
	}
	// Most rows can be dropped before their position is spelt. The points that a
	// tallied position shows may change its result, though.
	wanted := func(r *row) bool {
		return (o.Distance == nil || r.Distance == *o.Distance) &&
			(o.Result == "" || t.tallied != nil || resultOf(int64(r.Result)) == o.Result)
	}
	send := func(r *row) error {
		v, err := t.rowValue(r)
		if err == nil && (o.Result == "" || v.Result == o.Result) && !emit(v) {
			return errStop
		}
		return err
	}
	// Recorded tables are in order of distance already.
	if o.ByDistance && o.Distance == nil && t.recorded == nil {
		return t.listByDistance(wanted, room, send)
	}
	return t.each(wanted, send)
}

// listByDistance is a counting sort in several passes. Each sends the rows of
// its lowest distance at once, and holds back the slots of as many further
// distances as fit in room.
func (t *Table) listByDistance(wanted func(*row) bool, room uint64, send func(*row) error) error {
	var last uint64
	err := t.each(wanted, func(r *row) error {
		if r.Distance < last {
			return errStop
		}
		last = r.Distance
		return nil
	})
	if err == nil {
		return t.each(wanted, send)
	}
	if !errors.Is(err, errStop) {
		return err
	}
	counts := map[uint64]uint64{}
	if err := t.each(wanted, func(r *row) error { counts[r.Distance]++; return nil }); err != nil {
		return err
	}
	for distances := slices.Sorted(maps.Keys(counts)); len(distances) > 0; {
		// next is where each held distance puts its next slot.
		next, size, n := map[uint64]uint64{}, uint64(0), 1
		for ; n < len(distances) && size+counts[distances[n]] <= room; n++ {
			next[distances[n]] = size
			size += counts[distances[n]]
		}
		held := make([]uint64, size)
		err := t.each(wanted, func(r *row) error {
			if r.Distance == distances[0] {
				return send(r)
			}
			if r.Distance > distances[0] && r.Distance <= distances[n-1] {
				held[next[r.Distance]] = r.slot
				next[r.Distance]++
			}
			return nil
		})
		if err == nil {
			err = t.eachOf(held, send)
		}
		if err != nil {
			return err
		}
		distances = distances[n:]
	}
	return nil
}

// each visits the wanted rows in the table's order.
func (t *Table) each(wanted func(*row) bool, visit func(*row) error) error {
	return t.scan(func(rows []row) error {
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

// scan visits the whole table, a run of rows at a time.
func (t *Table) scan(visit func([]row) error) error {
	run := newRun(int(min(scanRun, t.header.Positions)))
	for first := uint64(0); first < t.header.Positions; first += scanRun {
		rows, err := t.read(run, first)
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
