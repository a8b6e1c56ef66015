package tablebase

import (
	"errors"
	"iter"
	"maps"
	"slices"
	"sort"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// ListOptions choose and order the positions of [Table.List].
type ListOptions struct {
	// Result, unless empty, keeps the positions with that result for the player
	// to move. In an impartial game Win is N and Loss is P.
	Result Result
	// Distance, unless nil, keeps the positions at that distance from the end.
	Distance *uint64
	// Grundy, unless nil, keeps the positions with that Grundy value.
	Grundy *uint64
	// Remoteness, unless nil, keeps the wins and losses in that many moves.
	Remoteness *uint64
	// Group, unless empty, keeps the positions of that one of [Info.Groups].
	Group string
	// Temperatures, unless nil, keeps the positions whose temperature is from the first to the second.
	Temperatures *[2]conway.Number
	// Outcome, unless empty, keeps the positions whose canonical value has that outcome.
	Outcome Outcome
	// ByDistance lists from the end positions up, instead of in the table's order.
	ByDistance bool
}

// List yields a position for every key of the table, in bounded memory. An
// error is the last thing that it yields.
func (t *Table) List(o ListOptions) iter.Seq2[Value, error] {
	return listing(func(emit func(Value) bool) error { return t.list(o, sortRoom, emit) })
}

// sectionSlots is long enough that beginning a section costs next to nothing.
const sectionSlots = 1 << 16

// Sections cuts the whole of List into consecutive sections, which may be read at the same time.
func (t *Table) Sections() iter.Seq[iter.Seq2[Value, error]] {
	return func(yield func(iter.Seq2[Value, error]) bool) {
		for first, end := uint64(0), t.probe.Header.End(); first < end; first += sectionSlots {
			section := listing(func(emit func(Value) bool) error {
				if err := t.probe.Load(); err != nil {
					return err
				}
				return t.probe.EachIn(first, min(first+sectionSlots, end), func(*probe.Row) bool { return true }, t.sender(ListOptions{}, emit))
			})
			if !yield(section) {
				return
			}
		}
	}
}

func listing(list func(emit func(Value) bool) error) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		if err := list(func(v Value) bool { return yield(v, nil) }); err != nil && !errors.Is(err, errStop) {
			yield(Value{}, err)
		}
	}
}

// sender returns a function that emits a row's value, if it has the result and the temperature that o asks for.
func (t *Table) sender(o ListOptions, emit func(Value) bool) func(*probe.Row) error {
	result := o.Result
	return func(r *probe.Row) error {
		if r.Held.Has(games.Canonical) {
			if kept, err := t.probe.ReadForm(r, o.hasForm); !kept {
				return err
			}
		}
		v, err := t.rowValue(r)
		if err == nil && (result == "" || v.Result == result) && !emit(v) {
			return errStop
		}
		return err
	}
}

// hasValues reports whether a row has the values and the stored result that o asks for.
func (o ListOptions) hasValues(r *probe.Row) bool {
	return (o.Grundy == nil || r.Held.Has(games.Grundy) && r.Grundy == *o.Grundy) &&
		(o.Remoteness == nil || r.Held.Has(games.Remoteness) && r.Remoteness == *o.Remoteness) &&
		(o.Result == "" || resultOf(int64(r.Result)) == o.Result)
}

// sortRoom is how many slots one pass of a listing by distance holds back.
const sortRoom = 4 << 20

// errStop ends a scan early.
var errStop = errors.New("stopped")

func (t *Table) needDistances() error {
	if err := t.probe.Load(); err != nil {
		return err
	}
	if t.Cyclic() {
		return fault.Errorf(ErrUnsupported, "%s holds no distances, since its game can go on for ever; go by remoteness instead", t.probe.Name)
	}
	if !t.probe.Shape.LayerIsDistance && !t.probe.Header.Values.Has(games.Distance) {
		return fault.Errorf(ErrUnsupported, "%s holds no distances; it has %s", t.probe.Name, t.probe.Header.Values)
	}
	return nil
}

func (t *Table) list(o ListOptions, room uint64, emit func(Value) bool) error {
	ready := t.probe.Load
	if o.ByDistance || o.Distance != nil {
		ready = t.needDistances
	}
	if err := ready(); err != nil {
		return err
	}
	if held := t.probe.Header.Values; o.Grundy != nil && !held.Has(games.Grundy) {
		return fault.Errorf(ErrUnsupported, "%s holds no Grundy values; it has %s", t.probe.Name, held)
	}
	if held := t.probe.Header.Values; o.Remoteness != nil && !held.Has(games.Remoteness) {
		return fault.Errorf(ErrUnsupported, "%s holds no remoteness; it has %s", t.probe.Name, held)
	}
	if err := t.needForms(); (o.Temperatures != nil || o.Outcome != "") && err != nil {
		return err
	}
	// Most rows can be dropped before their position is spelt. The points that a
	// tallied position shows may change its result, though.
	stored := o
	if t.probe.Tallied != nil {
		stored.Result = ""
	}
	wanted := func(r *probe.Row) bool {
		return (o.Distance == nil || r.Distance == *o.Distance) && stored.hasValues(r)
	}
	send := t.sender(o, emit)
	if o.Group != "" {
		first, end, err := t.groupSpan(o.Group)
		if err != nil {
			return err
		}
		return t.probe.EachIn(first, end, wanted, send)
	}
	if t.probe.Heaps != nil && (t.probe.Shape.LayerIsDistance || !o.ByDistance && o.Distance == nil) {
		first, end, err := t.heapSpan(o)
		if err != nil {
			return err
		}
		return t.probe.EachIn(first, end, wanted, send)
	}
	if o.ByDistance && o.Distance == nil && (!t.probe.IndexKind.ByDistance || !t.probe.Shape.LayerIsDistance) {
		return t.listByDistance(wanted, room, send)
	}
	return t.probe.Each(wanted, send)
}

func (t *Table) rowValue(r *probe.Row) (v Value, err error) {
	defer fault.GuardReading(&err)
	p, err := t.probe.Index.Position(r.Key)
	if err != nil {
		return Value{}, err
	}
	return t.wholeValue(t.probe.StateOf(p), r.Entry)
}

// heapSpan returns the heaps that can be wanted, since a period may stand for
// more than could ever be scanned. Heaps are in order of distance already.
func (t *Table) heapSpan(o ListOptions) (first, end uint64, err error) {
	defer fault.GuardReading(&err)
	end = t.probe.Header.Positions
	if o.Distance != nil {
		distance := func(heap int) uint64 { return t.probe.Heaps.Layer(games.Key{Lo: uint64(heap)}) }
		first = uint64(sort.Search(int(end), func(heap int) bool { return distance(heap) >= *o.Distance }))
		end = uint64(sort.Search(int(end), func(heap int) bool { return distance(heap) > *o.Distance }))
	}
	p := t.probe.Header.Period
	if p == nil || end <= p.Preperiod+p.Period {
		return first, end, nil
	}
	switch err := t.probe.EachIn(p.Preperiod, p.Preperiod+p.Period, o.hasValues, func(*probe.Row) error { return errStop }); {
	case err == nil: // the values never come again
		return first, p.Preperiod, nil
	case errors.Is(err, errStop):
		return first, end, nil
	default:
		return 0, 0, err
	}
}

// listByDistance is a counting sort in several passes. Each sends the rows of
// its lowest distance at once, and holds back the slots of as many further
// distances as fit in room.
func (t *Table) listByDistance(wanted func(*probe.Row) bool, room uint64, send func(*probe.Row) error) error {
	var last uint64
	err := t.probe.Each(wanted, func(r *probe.Row) error {
		if r.Distance < last {
			return errStop
		}
		last = r.Distance
		return nil
	})
	if err == nil {
		return t.probe.Each(wanted, send)
	}
	if !errors.Is(err, errStop) {
		return err
	}
	counts := map[uint64]uint64{}
	if err := t.probe.Each(wanted, func(r *probe.Row) error { counts[r.Distance]++; return nil }); err != nil {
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
		err := t.probe.Each(wanted, func(r *probe.Row) error {
			if r.Distance == distances[0] {
				return send(r)
			}
			if r.Distance > distances[0] && r.Distance <= distances[n-1] {
				held[next[r.Distance]] = r.Slot
				next[r.Distance]++
			}
			return nil
		})
		if err == nil {
			err = t.probe.EachOf(held, send)
		}
		if err != nil {
			return err
		}
		distances = distances[n:]
	}
	return nil
}
