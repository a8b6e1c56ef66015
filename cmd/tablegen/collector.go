package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"github.com/mexbase/mexbase/tablebase/solve"
)

var (
	// heapAllowed is what the current job's budget leaves to Go's heap.
	heapAllowed atomic.Int64
	watchHeap   sync.Once
)

// limitHeap makes the collector keep Go's heap within its share of a budget.
func limitHeap(memory int64) {
	heapAllowed.Store(solve.HeapLimit(memory))
	tuneCollector()
	watchHeap.Do(tuneAfterCollections)
}

// tuneAfterCollections leaves a piece of garbage, whose cleanup tunes the
// collector and leaves the next.
func tuneAfterCollections() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		tuneCollector()
		tuneAfterCollections()
	}, struct{}{})
}

func tuneCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent, limit := collectorSettings(int64(live[0].Value.Uint64()), heapAllowed.Load())
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
	debug.SetMemoryLimit(limit)
}

// collectorSettings lets a small heap grow far between collections, since scripts
// make much garbage and keep little. The limit gives way to live data that crowds
// it, such as a large file of moves: collecting without pause would free nothing.
func collectorSettings(live, allowed int64) (percent int, limit int64) {
	const roomForGarbage = 64 << 20
	percent = int(min(max(100*roomForGarbage/max(live, 1), 50), 800))
	if live > allowed/5*4 {
		return percent, max(allowed, 2*live)
	}
	return percent, allowed
}
