// Package parallel spreads numbered pieces of work over goroutines.
package parallel

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
)

// Each calls do for the pieces 0 to n-1, on at most workers goroutines, the
// caller's among them. Calls with the same worker number never overlap. It
// starts no piece after a failure or once ctx is done. A panic, which may be in
// a user's game, comes back as an error.
func Each(ctx context.Context, workers, n int, do func(worker, piece int) error) error {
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
			piece := int(next.Add(1) - 1)
			if piece >= n {
				return
			}
			err := ctx.Err()
			if err == nil {
				err = do(worker, piece)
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

// Pieces returns how many pieces of the given size cover n items.
func Pieces[T int | uint64](n, size T) int { return int((n + size - 1) / size) }
