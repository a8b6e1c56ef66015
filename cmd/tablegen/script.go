package main

import (
	"fmt"
	"math"
	"os"
	"runtime/metrics"
	"strings"
	"sync"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// scriptSpec makes scripts under a watch on their memory, which no budget governs.
func scriptSpec() games.Spec {
	spec := script.Spec()
	spec.New = func(args games.Args) (games.Game, error) {
		watchScripts()
		return script.SpecWithin(currentRoom().least()).New(args)
	}
	return spec
}

// watchScripts ends the process before the system would. One step of a script
// can double the heap and cannot be interrupted, so there is no gentler way; the
// journal makes it as safe as any kill.
var watchScripts = sync.OnceFunc(func() {
	usual := solve.HeapLimit(0)
	go func() {
		used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		for range time.Tick(5 * time.Millisecond) {
			metrics.Read(used)
			heap := int64(used[0].Value.Uint64() + used[1].Value.Uint64())
			if heap < min(usual, quietHeap) {
				continue
			}
			if r := currentRoom(); r.crowdedBy(heap, usual) {
				fmt.Fprintf(os.Stderr, "\ntablegen: the script's own values take %s of memory, and only %s is left; --memory does not govern them, "+
					"so make the script keep less, or lower --workers or --memory\n", progress.Size(heap), progress.Size(r.least()))
				os.Exit(kit.ExitFailed)
			}
		}
	}()
})

// quietHeap is more than the garbage of a script that keeps little.
const quietHeap = 128 << 20

// room is the bytes that the process can still take, of memory and of address space.
type room struct{ memory, addresses int64 }

func (r room) least() int64 { return max(min(r.memory, r.addresses), 0) }

// crowdedBy reports whether a heap has no room to double. While it is within the
// usual share of a budget, the budget has left room for it.
func (r room) crowdedBy(heap, usual int64) bool {
	return heap > min(usual, quietHeap) && (heap > r.addresses/2 || heap > usual && heap > r.memory || heap/4 > r.memory)
}

// currentRoom goes by the machine or the cgroup, and by what Linux says where it is there to ask.
func currentRoom() room {
	const kiB, unknown = 1 << 10, math.MaxInt64 >> 11
	total := solve.DefaultMemory() / 3 * 4
	return room{
		memory:    min(total-kiB*procNumber("self/status", "RssAnon:", 0), kiB*procNumber("meminfo", "MemAvailable:", unknown)),
		addresses: procNumber("self/limits", "Max address space", unknown) - kiB*procNumber("self/status", "VmSize:", 0),
	}
}

// procNumber returns the number after a label in a file of /proc, or else otherwise.
func procNumber(file, label string, otherwise int64) (n int64) {
	text, _ := os.ReadFile("/proc/" + file)
	_, after, _ := strings.Cut(string(text), label)
	if _, err := fmt.Sscan(after, &n); err != nil {
		return otherwise
	}
	return n
}
