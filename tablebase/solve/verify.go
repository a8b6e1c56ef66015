package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sort"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/record"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// VerifyOptions steer a verification. The zero value checks the file alone.
type VerifyOptions struct {
	// Deep proves every value from its options' values by the game's plain rules.
	Deep bool
	// Sample, if not 0, proves that many positions chosen at random instead.
	Sample uint64
	// Workers and Memory are as in Options. Arrays that do not fit go to the
	// system's temporary folder, since the table may be on a read-only disk.
	Workers int
	Memory  int64
	// Resolve supplies the game for Deep and Sample. A recorded game needs none.
	Resolve  tablebase.Resolver
	Progress func(Progress)
}

// A VerifyReport describes a sound table.
type VerifyReport struct {
	Positions uint64
	// Proved counts the positions whose values were proved by the rules.
	Proved uint64
	Digest string
}

// Verify checks a table's structure, every checksum, its counts and its digest,
// and then, if asked, its content. What it finds wrong matches tablebase.ErrDamaged.
func Verify(ctx context.Context, path string, vo VerifyOptions) (_ VerifyReport, err error) {
	o, err := Options{Workers: vo.Workers, Memory: vo.Memory}.withDefaults()
	if err != nil {
		return VerifyReport{}, err
	}
	f, err := store.Open(path)
	if err != nil {
		return VerifyReport{}, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	h := f.Header()
	v := &verifier{file: f, header: &h, options: o, meter: &meter{}, end: h.Positions}
	defer v.meter.run(vo.Progress)()
	if err := f.Check(ctx, o.Workers, v.meter.counter("checking", "blocks")); err != nil {
		return VerifyReport{}, err
	}
	report := VerifyReport{Positions: h.Positions, Digest: h.Digest}
	if !vo.Deep && vo.Sample == 0 {
		return report, nil
	}
	if err := v.resolve(vo.Resolve); err != nil {
		return VerifyReport{}, err
	}
	if err := v.fitBudget(); err != nil {
		return VerifyReport{}, err
	}
	defer func() { err = errors.Join(err, v.arena.Close()) }()
	if vo.Sample > 0 && vo.Sample < v.end {
		report.Proved, err = vo.Sample, v.sample(ctx, vo.Sample)
	} else {
		report.Proved, err = h.Positions, v.deep(ctx)
	}
	if err != nil {
		return VerifyReport{}, err
	}
	return report, nil
}

// A verifier proves a table's content.
type verifier struct {
	file    *store.File
	header  *store.Header
	options Options
	meter   *meter
	arena   *memory.Arena
	// One of these two is set.
	indexed  games.Indexed
	recorded *record.Game
	// end bounds the slots to prove. Under a period, the theorem proves the rest.
	end uint64

	// These read the table: from the file, or from arrays for a deep pass.
	keyAt   func(slot uint64) (layer uint64, k games.Key, err error)
	find    func(k games.Key) (slot uint64, found bool, err error)
	entries func(column games.Values, options []games.Option, dst []uint64) error
}

// resolve finds the game, and checks that the table has the extent that the game says.
func (v *verifier) resolve(resolve tablebase.Resolver) (err error) {
	defer guard(&err)
	f, h := v.file, v.header
	v.readFromFile()
	if h.Index == store.Recorded {
		if v.recorded, err = record.Open(h.Rules, h.Start, h.Positions, f); err != nil {
			return err
		}
		if _, err = v.recorded.Slot(h.Start); errors.Is(err, record.ErrUnknown) {
			return f.Damaged("its start is missing")
		}
		return err
	}
	if resolve == nil {
		return fmt.Errorf("the file %s is sound, but proving its values takes the rules of %q", f.Path(), h.Rules.Game)
	}
	g, err := resolve(h.Rules)
	if err != nil {
		return fmt.Errorf("the file %s is sound, but proving its values takes its game's rules: %w", f.Path(), err)
	}
	shape, index := shapeOf(g)
	if index != h.Index || index == store.Dense && shape.Size != h.Positions || g.Start() != h.Start ||
		store.ColumnsFor(h.Values, shape.LayerIsDistance) != h.Columns {
		return f.Damaged("it does not have the positions that its rules give")
	}
	v.indexed, _ = g.(games.Indexed)
	if h.Period != nil {
		heaps, ok := mayRepeat(g)
		if ok {
			v.end, ok = heaps.ProofBound(*h.Period)
		}
		if !ok || v.end >= h.Positions {
			return f.Damaged("no theorem proves its period from %d heaps", h.Positions)
		}
		v.end++
	}
	if index == store.Dense {
		return nil
	}
	roots, err := rootKeys(v.indexed)
	for _, k := range roots {
		if _, found, err := v.find(k); err != nil {
			return err
		} else if !found {
			return f.Damaged("its start is missing")
		}
	}
	return err
}

func (v *verifier) readFromFile() {
	f := v.file
	x := newKeyIndex(nil, v.header.Layers, nil, nil, nil)
	v.keyAt = func(slot uint64) (uint64, games.Key, error) {
		var k [1]games.Key
		err := f.Keys(slot, k[:])
		return uint64(x.layerOf(slot)), k[0], err
	}
	v.find = func(k games.Key) (uint64, bool, error) { return f.Find(v.indexed.Layer(k), k) }
	v.entries = func(column games.Values, options []games.Option, dst []uint64) error {
		for i, o := range options {
			if err := f.Column(column, o.Key.Lo, dst[i:i+1]); err != nil {
				return err
			}
		}
		return nil
	}
}

func (x *keyIndex) layerOf(slot uint64) int {
	return sort.Search(len(x.starts), func(i int) bool { return x.starts[i] > slot }) - 1
}

// fitBudget shares the memory between the provers and the arrays. A prover lists
// all the options of a position, and a small file can hold a heap that has billions.
func (v *verifier) fitBudget() (err error) {
	defer guard(&err)
	o := &v.options
	room := o.Memory - heapShare(o.Memory)
	if heaps, ok := v.indexed.(games.Heaps); ok {
		const bytesPerOption = 160 // in a prover's lists, which grow by steps
		each := int64(min(bytesPerOption*(mostOptions(heaps, v.end)+1), math.MaxInt64/4))
		if each > room {
			return refuse(ErrMemory, "the file %s is sound, but listing the moves of its largest heaps takes more than %s of memory; allow %s with --memory",
				v.file.Path(), size(o.Memory), size(max(each/2*3, 2*MinMemory)))
		}
		o.Workers = int(min(int64(o.Workers), room/each))
		room -= each * int64(o.Workers)
	}
	v.arena = memory.NewArena(filepath.Join(os.TempDir(), "mexbase-verify-"), room)
	return nil
}

// mostOptions guesses the options of the last heap below end, from how they grow among small heaps.
func mostOptions(g games.Heaps, end uint64) float64 {
	count := func(heap uint64) float64 {
		options, _ := g.Options(games.Key{Lo: heap}, nil)
		return float64(len(options) + 1)
	}
	heap := min(end-1, 1<<14)
	if heap == end-1 {
		return count(heap)
	}
	power := min(max(math.Log2(count(heap)/count(heap/2)), 0), 1)
	return count(heap) * math.Pow(float64(end)/float64(heap), power)
}

// unpack makes the values come from arrays. It loads only what the file stores,
// so that the bound of a period, which may be false, claims no space.
func (v *verifier) unpack(ctx context.Context) error {
	cs, stored, period := newColumns(v.header, v.arena), v.header.Slots(), v.header.Period
	if err := cs.reserve(ctx, stored); err != nil {
		return err
	}
	v.entries = func(column games.Values, options []games.Option, dst []uint64) error {
		c := cs.get(column)
		for i := range options {
			slot := options[i].Key.Lo
			if slot >= stored && period != nil {
				slot = period.Reduce(slot)
			}
			dst[i] = c.at(slot)
		}
		return nil
	}
	return cs.unpack(ctx, fileSource(v.file), stored, v.meter.counter("loading", "values"))
}

// sample proves n slots chosen at random, reading only what they need.
func (v *verifier) sample(ctx context.Context, n uint64) error {
	// A single heap may need every smaller one.
	if _, ok := v.indexed.(games.Heaps); ok {
		if err := v.unpack(ctx); err != nil {
			return err
		}
	}
	return v.proveEach(ctx, 0, n, n, func(uint64) uint64 { return rand.Uint64N(v.end) })
}

// deep unpacks the table and proves every slot, from the end positions up.
func (v *verifier) deep(ctx context.Context) error {
	if err := v.unpack(ctx); err != nil {
		return err
	}
	itself := func(slot uint64) uint64 { return slot }
	if v.header.Index != store.Discovered {
		return v.proveEach(ctx, 0, v.end, v.end, itself)
	}
	x := newKeyIndex(v.indexed, v.header.Layers, v.arena, fileSource(v.file), make([]packer, v.options.Workers))
	v.find = func(k games.Key) (uint64, bool, error) {
		layer := v.indexed.Layer(k)
		if layer >= uint64(len(x.layers)) {
			return 0, false, nil
		}
		i, found := x.layers[layer].find(k, false)
		return x.starts[layer] + i, found, nil
	}
	for layer := range x.sizes {
		if x.sizes[layer] == 0 {
			continue
		}
		v.keyAt = func(slot uint64) (uint64, games.Key, error) {
			return uint64(layer), x.layers[layer].at(slot - x.starts[layer]), nil
		}
		if err := x.focus(ctx, layer, layer); errors.Is(err, games.ErrRules) {
			return v.file.Damaged("layer %d holds keys that are not its game's", layer)
		} else if err != nil {
			return err
		}
		if err := v.proveEach(ctx, x.starts[layer], x.starts[layer+1], v.end, itself); err != nil {
			return err
		}
	}
	return nil
}

// proveEach proves the slots that the numbers from first to end stand for. A
// wrong value makes its parents look wrong too, so it reports the first.
func (v *verifier) proveEach(ctx context.Context, first, end, total uint64, slotOf func(uint64) uint64) error {
	provers := make([]prover, v.options.Workers)
	progress := v.meter.counter("proving", "positions")
	pace := newPacer(1<<20, v.options.CheckpointEvery)
	return pace.walk(first, end, func(from, to uint64) error {
		var (
			mu      sync.Mutex
			fault   error
			faultAt uint64
		)
		size := uint64(pieceSize(int(to-from), len(provers)))
		err := parallel.Each(ctx, len(provers), parallel.Pieces(to-from, size), func(worker, p int) error {
			for i := from + uint64(p)*size; i < min(from+uint64(p+1)*size, to); i++ {
				// One position may have millions of options.
				if err := ctx.Err(); err != nil {
					return err
				}
				slot := slotOf(i)
				if err := provers[worker].prove(v, slot); err != nil {
					mu.Lock()
					defer mu.Unlock()
					if fault == nil || slot < faultAt {
						fault, faultAt = err, slot
					}
					break
				}
			}
			return nil
		})
		progress(to, total)
		return errors.Join(fault, err)
	})
}
