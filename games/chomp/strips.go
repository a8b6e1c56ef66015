package chomp

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mexbase/mexbase/games"
)

// A strip is a block that one worker solves: the largest whose carry is within
// the schedule's limit. The strips cover the ranks without overlapping.
type strip struct {
	start, end uint64
	// row is the lowest row that varies, and width its greatest length.
	row, width int
	// cells counts those of the rows below. A bite that leaves the strip lands
	// in one with fewer, so strips with equal counts are independent.
	cells int
	// done is the rank below which the strip's values are final.
	done atomic.Uint64
}

// A window is the strips that are in hand together: enough to keep the workers
// busy, and few enough that the cursor keeps up with them. These are a worker's share.
const (
	windowStrips = 1024
	windowBits   = 1 << 32
	// windowCarries bounds it for outcomes, of whose column it is all that is kept.
	windowCarries = 128
)

// windowRanks returns about how many ranks a window has.
func windowRanks(workers, carryBits, summaryBits uint64) uint64 {
	return workers * min(windowBits/summaryBits, windowCarries*carryBits)
}

const advanceEvery = 100 * time.Millisecond

// A schedule hands strips to workers, and moves the cursor after them.
type schedule struct {
	*board
	ws    games.Workspace
	lanes []lane
	// limit is the most summaries in a carry.
	limit      uint64
	windowSize uint64
	// workers holds each worker's lanes.
	workers [][]*worker
	cursor  uint64

	// stopped is set once, by whatever ends the run early.
	stopped atomic.Pointer[error]
}

func newSchedule(b *board, ws games.Workspace, lanes []lane, carryBits, cursor uint64) *schedule {
	var summaryBits uint64
	for _, l := range lanes {
		summaryBits += l.summaryBits
	}
	workers, limit := b.share(ws.Workers(), ws.Memory(), carryBits, summaryBits)
	return &schedule{
		board: b, ws: ws, lanes: lanes, cursor: cursor,
		limit:      limit,
		windowSize: windowRanks(workers, carryBits, summaryBits),
		workers:    make([][]*worker, workers),
	}
}

// stripAt returns the strip that starts at a rank.
func (s *schedule) stripAt(rank uint64) *strip {
	t := &strip{width: s.cols}
	for ; s.count(t.row+1, t.width) > s.limit; t.row++ {
		if rank == t.start {
			t.width = 0
		} else {
			t.width = s.length(t.row, t.width, rank-t.start)
		}
		t.start += s.weight(t.row, t.width)
		t.cells += t.width
	}
	t.end = t.start + s.count(t.row, t.width)
	t.done.Store(min(max(rank, s.cursor), t.end))
	return t
}

func (s *schedule) run() error {
	ticker := time.NewTicker(advanceEvery)
	defer ticker.Stop()
	for rank := uint64(0); rank < s.size(); {
		var window []*strip
		for start := rank; rank < s.size() && len(window) < windowStrips*len(s.workers) && rank-start < s.windowSize; {
			window = append(window, s.stripAt(rank))
			rank = window[len(window)-1].end
		}
		for _, l := range s.lanes {
			if l.enter == nil {
				continue
			}
			if err := l.enter(s.ws, rank); err != nil {
				return err
			}
		}
		if rank <= s.cursor {
			continue
		}
		if err := s.runWindow(window, ticker.C); err != nil {
			return err
		}
	}
	return nil
}

// runWindow returns only when every worker has stopped.
func (s *schedule) runWindow(window []*strip, ticks <-chan time.Time) error {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		s.solveStrips(window)
	}()
	for running := true; running; {
		select {
		case <-finished:
			running = false
		case <-ticks:
		}
		if err := s.advance(window); err != nil {
			s.stopped.CompareAndSwap(nil, &err)
			<-finished
			return err
		}
	}
	if err := s.stopped.Load(); err != nil {
		return *err
	}
	return nil
}

// advance moves the cursor to the first position that is not final.
func (s *schedule) advance(window []*strip) error {
	for _, t := range window {
		if s.cursor = t.done.Load(); s.cursor < t.end {
			break
		}
	}
	return s.ws.Advance(s.cursor)
}

// solveStrips takes strips in rounds of equal cells, the largest of a round first.
func (s *schedule) solveStrips(window []*strip) {
	order := slices.Clone(window)
	slices.SortStableFunc(order, func(a, b *strip) int {
		return cmp.Or(cmp.Compare(a.cells, b.cells), cmp.Compare(b.end-b.start, a.end-a.start))
	})
	type task struct {
		*strip
		previous, round *sync.WaitGroup
	}
	tasks := make(chan task, len(order))
	next := task{round: new(sync.WaitGroup)}
	for i, t := range order {
		if i == 0 || t.cells != next.cells {
			next.previous, next.round = next.round, new(sync.WaitGroup)
		}
		next.strip = t
		next.round.Add(1)
		tasks <- next
	}
	close(tasks)

	var wg sync.WaitGroup
	for i := range min(len(s.workers), len(order)) {
		wg.Go(func() {
			for t := range tasks {
				t.previous.Wait()
				s.solveStrip(i, t.strip)
				t.round.Done()
			}
		})
	}
	wg.Wait()
}

// solveStrip solves a strip a block at a time, unless the run has been stopped.
// Blocks below the cursor only pass through the carry. One that the cursor cuts
// is solved whole, which writes the same values over those already there.
func (s *schedule) solveStrip(id int, t *strip) {
	if s.workers[id] == nil {
		for _, l := range s.lanes {
			s.workers[id] = append(s.workers[id], newWorker(s.board, l, s.limit))
		}
	}
	for _, w := range s.workers[id] {
		w.begin(t)
	}
	for n := 0; n <= t.width && s.stopped.Load() == nil; n++ {
		end := t.start + s.count(t.row, n)
		needed := end > t.done.Load()
		for _, w := range s.workers[id] {
			w.lengthen(n)
			if needed && !w.solveBlock() {
				var err error = tooWideError{w.value}
				s.stopped.CompareAndSwap(nil, &err)
				return
			}
		}
		if needed {
			t.done.Store(end)
		}
	}
}
