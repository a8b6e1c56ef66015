package solve

import (
	"sync"
	"time"
)

// Progress is how far a build or a verification is.
type Progress struct {
	// Phase is a word such as "finding", "solving" or "writing".
	Phase string
	// Layer is the one being worked on, if HasLayer.
	Layer    uint64
	HasLayer bool
	// Done counts Units, and starts above 0 in resumed work. Total is 0 if unknown.
	Done, Total uint64
	Unit        string
}

// A meter keeps the latest progress for a goroutine that reports it, so that a
// slow terminal never holds the work up.
type meter struct {
	mu  sync.Mutex
	now Progress
}

// run reports until stop is called.
func (m *meter) run(report func(Progress)) (stop func()) {
	if report == nil {
		return func() {}
	}
	var wg sync.WaitGroup
	quit := make(chan struct{})
	wg.Go(func() {
		ticker := time.NewTicker(100 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-quit:
				return
			case <-ticker.C:
				m.mu.Lock()
				now := m.now
				m.mu.Unlock()
				if now.Phase != "" {
					report(now)
				}
			}
		}
	})
	return func() {
		close(quit)
		wg.Wait()
	}
}

// counter returns a function that sets the progress of one phase.
func (m *meter) counter(phase, unit string) func(done, total uint64) {
	return func(done, total uint64) {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.now.Phase != phase {
			m.now = Progress{Phase: phase, Unit: unit}
		}
		m.now.Done, m.now.Total = done, total
	}
}

func (m *meter) layer(layer uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now.Layer, m.now.HasLayer = layer, true
}

// A pacer sizes steps of work to take about the same time each, however dear a
// position is, so that checkpoints and progress come when they should.
type pacer struct {
	size, most uint64
	target     time.Duration
}

func newPacer(most uint64, checkpointEvery time.Duration) pacer {
	return pacer{size: min(256, most), most: most, target: min(200*time.Millisecond, checkpointEvery/8)}
}

// walk calls step for consecutive ranges that cover first to end.
func (p *pacer) walk(first, end uint64, step func(from, to uint64) error) error {
	for first < end {
		n, began := min(p.size, end-first), time.Now()
		if err := step(first, first+n); err != nil {
			return err
		}
		first += n
		if took := time.Since(began); took > p.target || n == p.size {
			scale := min(float64(p.target)/float64(max(took, 1)), 4)
			p.size = min(max(uint64(float64(n)*scale), 16), p.most)
		}
	}
	return nil
}

// pieceSize cuts n positions finely enough to keep the workers level, and
// coarsely enough to be worth handing out.
func pieceSize(n, workers int) int { return min(max(n/(8*workers), 32), 1024) }
