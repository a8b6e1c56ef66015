package prove

import (
	"math"
	"os"
	"path/filepath"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// fitBudget shares the memory between the provers and the arrays. A prover lists
// all the options of a position, and a small file can hold a heap that has billions.
func (t *Table) fitBudget() (err error) {
	defer fault.Guard(&err)
	room := work.ArrayShare(t.Memory)
	if heaps, ok := t.Game.(games.Heaps); ok {
		const bytesPerOption = 160 // in a prover's lists, which grow by steps
		each := int64(min(bytesPerOption*(mostOptions(heaps, t.end)+1), math.MaxInt64/4))
		if each > room {
			return fault.Errorf(fault.ErrMemory, "the file %s is sound, but listing the moves of its largest heaps takes more than %s of memory; allow %s with --memory",
				t.File.Path(), work.Size(t.Memory), work.Size(max(each/2*3, 2*work.MinMemory)))
		}
		t.Workers = int(min(int64(t.Workers), room/each))
		room -= each * int64(t.Workers)
	}
	t.arena = memory.NewArena(filepath.Join(os.TempDir(), "mexbase-verify-"), room)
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
