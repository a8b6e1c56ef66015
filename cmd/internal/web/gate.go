package web

import (
	"context"
	"net/http"
	"runtime"
	"sync/atomic"
)

// A gate lets a few requests work at once and a bounded number wait, so that
// memory does not grow with the clients.
type gate struct {
	working chan struct{}
	waiting atomic.Int64
	queue   int64
}

func newGate(workers, queue int) *gate {
	return &gate{working: make(chan struct{}, workers), queue: int64(queue)}
}

// newWorkers has more workers than processors, since some wait for the disk.
func newWorkers() *gate { return newGate(max(8, 2*runtime.GOMAXPROCS(0)), 1024) }

// pass runs work when its turn comes, unless the queue is full or the wait too long.
func (g *gate) pass(ctx context.Context, work func() error) error {
	select {
	case g.working <- struct{}{}:
	default:
		if !g.wait(ctx) {
			return refuse(http.StatusServiceUnavailable, "the server is busy; try again in a moment")
		}
	}
	defer func() { <-g.working }()
	return work()
}

func (g *gate) wait(ctx context.Context) bool {
	defer g.waiting.Add(-1)
	if g.waiting.Add(1) > g.queue {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	select {
	case g.working <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}
