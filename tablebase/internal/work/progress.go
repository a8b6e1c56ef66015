package work

import (
	"sync"
	"time"
)

// Progress is how far the work is. Package solve documents the fields.
type Progress struct {
	Phase       string
	Layer       uint64
	HasLayer    bool
	Done, Total uint64
	Unit        string
	Left        time.Duration
}

// A Meter keeps the latest progress for a goroutine that reports it, so that a
// slow terminal never holds the work up.
type Meter struct {
	mu  sync.Mutex
	now Progress
}

// Run reports until stop is called.
func (m *Meter) Run(report func(Progress)) (stop func()) {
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

// Counter returns a function that sets the progress of one phase.
func (m *Meter) Counter(phase, unit string) func(done, total uint64) {
	return func(done, total uint64) {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.now.Phase != phase {
			m.now = Progress{Phase: phase, Unit: unit}
		}
		m.now.Done, m.now.Total = done, total
	}
}

// Layer sets the layer that is being worked on.
func (m *Meter) Layer(layer uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now.Layer, m.now.HasLayer = layer, true
}

// Foresee sets the time that the whole work is expected to take from now, until the phase changes.
func (m *Meter) Foresee(left time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now.Left = left
}

// A Pacer sizes steps of work to take about the same time each, however dear a
// position is, so that checkpoints and progress come when they should.
type Pacer struct {
	size, most uint64
	target     time.Duration
}

// NewPacer returns a pacer whose steps have at most so many positions.
func NewPacer(most uint64, checkpointEvery time.Duration) Pacer {
	return Pacer{size: min(256, most), most: most, target: min(200*time.Millisecond, checkpointEvery/8)}
}

// Walk calls step for consecutive ranges that cover first to end.
func (p *Pacer) Walk(first, end uint64, step func(from, to uint64) error) error {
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
