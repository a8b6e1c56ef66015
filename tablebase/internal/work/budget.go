package work

import (
	"os"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// MinMemory is the least budget that a build promises to stay near.
const MinMemory = 64 << 20

const (
	leastMemory = 16 << 20
	// workerHeap is the least heap that a worker needs for its buffers.
	workerHeap = 3 << 20
	maxWorkers = 1024
)

// DefaultMemory returns three quarters of the memory that the machine has, or
// that this process's cgroup allows.
func DefaultMemory() int64 { return defaultMemory() }

var defaultMemory = sync.OnceValue(func() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = 2 << 30
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	total = min(total, memoryHigh(os.DirFS("/")))
	return max(int64(total/4*3), leastMemory)
})

// HeapShare is the part of a budget that is left to the Go heap: buffers, the
// game and the file's writer.
func HeapShare(budget int64) int64 { return min(max(budget/4, 32<<20), budget/4*3) }

// ArrayShare is the part of a budget that is left to the large arrays.
func ArrayShare(budget int64) int64 { return budget - HeapShare(budget) }

// Size words a number of bytes.
func Size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
