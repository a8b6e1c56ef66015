package store

import (
	"sync"

	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

// glances is how many blocks of values a file parses before it starts to cache them. A process
// that makes one lookup ends before that, and fresh pages for a cache would be much of its time.
const glances = 512

// A glancer keeps only the latest block of each column, and parses the next into the same memory.
type glancer struct {
	mu     sync.Mutex
	parsed int
	latest map[Series]*glimpse
}

type glimpse struct {
	values codec.Values
	number uint64
	sound  bool
}

// glance reads values from a block that the cache lacks, unless they had better come through the cache.
func (f *File) glance(s Series, number uint64, at int, dst []uint64) (read bool, err error) {
	g := &f.glancer
	if !g.mu.TryLock() {
		return false, nil
	}
	defer g.mu.Unlock()
	if g.parsed == glances {
		return false, nil
	}
	if g.latest == nil {
		g.latest = map[Series]*glimpse{}
	}
	latest := g.latest[s]
	if latest == nil {
		latest = new(glimpse)
		g.latest[s] = latest
	}
	if !latest.sound || latest.number != number {
		scratch := scratches.Get().(*Scratch)
		defer scratches.Put(scratch)
		b, err := f.Blocks(scratch, s, number)
		if err != nil {
			return false, err
		}
		g.parsed++
		latest.number, latest.sound = number, latest.values.Parse(b.Payload, b.Count) == nil
	}
	if !latest.sound || latest.values.Read(at, dst) != nil {
		return false, f.undecodable(s, number)
	}
	return true, nil
}
