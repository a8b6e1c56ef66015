// Package parallel spreads numbered chunks of work over goroutines.
package parallel

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
)

// Each calls do for the chunks 0 to n-1, on at most workers goroutines, the
// caller's among them. Calls with the same worker number never overlap. It
// starts no chunk after a failure or once ctx is done. A panic, which may be in
// a user's game, comes back as an error.
func Each(ctx context.Context, workers, n int, do func(worker, chunk int) error) error {
	var (
		next   atomic.Int64
		failed atomic.Pointer[error]
		wg     sync.WaitGroup
	)
	run := func(worker int) {
		defer func() {
			if r := recover(); r != nil {
				err := fmt.Errorf("panic: %v", r)
				failed.CompareAndSwap(nil, &err)
			}
		}()
		for failed.Load() == nil {
			chunk := int(next.Add(1) - 1)
			if chunk >= n {
				return
			}
			err := ctx.Err()
			if err == nil {
				err = do(worker, chunk)
			}
			if err != nil {
				first := err
				failed.CompareAndSwap(nil, &first)
			}
		}
	}
	for worker := 1; worker < min(workers, n); worker++ {
		wg.Go(func() { run(worker) })
	}
	run(0)
	wg.Wait()
	if err := failed.Load(); err != nil {
		return *err
	}
	return nil
}

// Chunks returns how many chunks of the given size cover n items.
func Chunks[T int | uint64](n, size T) int { return int((n + size - 1) / size) }

// ChunkSize cuts n positions finely enough to keep the workers level, and
// coarsely enough to be worth handing out.
func ChunkSize(n, workers int) int { return min(max(n/(8*workers), 32), 1024) }

// Ranges is Each for the positions from first to before end, in chunks of ChunkSize.
func Ranges(ctx context.Context, workers int, first, end uint64, do func(worker int, first, end uint64) error) error {
	size := uint64(ChunkSize(int(end-first), workers))
	return Each(ctx, workers, Chunks(end-first, size), func(worker, chunk int) error {
		from := first + uint64(chunk)*size
		return do(worker, from, min(from+size, end))
	})
}
