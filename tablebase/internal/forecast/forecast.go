// Package forecast works out what a build will cost from an engine's survey of
// its game, and whether that fits the disk and the memory budget.
package forecast

import (
	"math"
	"path/filepath"
	"runtime"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Effort is how long a survey may take.
type Effort time.Duration

const (
	// Quick takes only as much care as it needs to tell whether the job fits.
	Quick = Effort(20 * time.Millisecond)
	// Thorough is for figures that a person will read.
	Thorough = Effort(200 * time.Millisecond)
)

// Certainty says how a number of positions is known.
type Certainty int

// The degrees of certainty, as package solve documents them.
const (
	Counted Certainty = iota
	Estimated
	Unknown
)

// A Survey is what a short look at a game says of its table.
type Survey struct {
	Positions float64
	Certainty Certainty
	Bytes     float64 // of the file, for each position
	Width     float64 // of a column's entry, in bytes
	Arrays    float64 // bytes of work arrays other than the columns
	Journal   float64 // bytes of journal other than the blocks
	Seconds   float64 // on one worker
	Serial    bool    // layers are too narrow to share out
	// OwnColumns means that the engine does not hold whole columns, and Arrays counts all that it does.
	OwnColumns bool
	// Fast, unless nil, is the cost of the game's own solver, which will run instead.
	Fast *games.Cost
}

// Scaled returns the survey of a game so many times as large.
func (s Survey) Scaled(by float64) Survey {
	s.Positions, s.Arrays, s.Journal, s.Seconds = by*s.Positions, by*s.Arrays, by*s.Journal, by*s.Seconds
	return s
}

func (s Survey) speedup(workers int) float64 {
	if s.Serial {
		return 1
	}
	return 1 + 0.8*float64(min(workers, runtime.NumCPU())-1)
}

// A Cost is a forecast of a build. Package solve documents the fields.
type Cost struct {
	Positions                            uint64
	Certainty                            Certainty
	FileBytes, ScratchBytes, MemoryBytes int64
	Seconds                              float64
	Fast, MayEndEarly                    bool
}

// Cost works out what the surveyed game needs.
func (s Survey) Cost(r *work.Request) Cost {
	c := Cost{Positions: uint64(min(s.Positions, store.MaxPositions)), Certainty: s.Certainty, Fast: s.Fast != nil}

	const emptyFile, baseHeap = 6 * 4096, 12 << 20
	file := emptyFile + s.Positions*s.Bytes
	arrays, seconds := s.Arrays, s.Seconds
	for k := range value.Each(r.Header.Columns) {
		switch {
		case s.OwnColumns:
		case k.IsBit(r.Header.Rules.Kind):
			arrays += s.Positions / 8
		default:
			arrays += s.Positions * max(s.Width, 1)
		}
	}
	heap := float64(min(baseHeap+int64(min(s.Positions*16, 1<<25))*int64(r.Workers), work.HeapShare(r.Memory)))
	if c.Fast {
		// Packing and hashing come to some nanoseconds for each byte of the arrays.
		seconds = (s.Fast.Seconds + arrays*3e-9) * Pace()
		if s.Fast.Window > 0 {
			arrays = min(arrays, float64(s.Fast.Window)/8)
		}
		heap, arrays = baseHeap+float64(s.Fast.Memory), arrays+float64(s.Fast.Scratch)
	}
	// The journal holds the blocks once more. Arrays that pass the budget are
	// mapped whole, so count them all.
	scratch := file + s.Journal
	if room := float64(work.ArrayShare(r.Memory)); arrays > room {
		scratch, arrays = scratch+arrays, room
	}
	saturate := func(v float64) int64 { return int64(min(v, math.MaxInt64/4)) }
	c.FileBytes, c.ScratchBytes, c.MemoryBytes = saturate(file), saturate(scratch), saturate(arrays+heap)
	c.Seconds = seconds/s.speedup(r.Workers) + file/200e6
	return c
}

// Refusal returns why a job of this cost cannot be done, or nil.
func (c Cost) Refusal(r *work.Request) error {
	about := "about"
	if c.Certainty != Counted {
		about = "an estimated"
	}
	if free := r.DiskRoom(); c.FileBytes+c.ScratchBytes > free {
		return fault.Errorf(fault.ErrNoSpace, "the table needs %s %s of disk (%s for the file, the rest while it is built), and %s has %s free",
			about, work.Size(c.FileBytes+c.ScratchBytes), work.Size(c.FileBytes), filepath.Dir(r.Path), work.Size(free))
	}
	// The place of every block in the journal is kept on the heap.
	var places uint64
	for k := range value.Each(r.Header.Columns) {
		places += c.Positions / r.Header.Span(store.ColumnSeries(k.Value)) * 16
	}
	if need := int64(places) * 4; need > work.HeapShare(r.Memory) {
		return fault.Errorf(fault.ErrMemory, "a table of %d positions cannot be built within %s of memory; allow at least %s with --memory",
			c.Positions, work.Size(r.Memory), work.Size(4*need))
	}
	return nil
}
