package heap

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"
)

// maxHelpers is as many workers as the one that guesses can keep busy.
const maxHelpers = 7

// A round is one run of a sweep. One goroutine guesses block after block, and
// after each queues its proof and the far probes of a later block. Helpers take
// these jobs, and so does the guesser whenever it would have to wait.
//
// A job reads only heaps that were guessed before it was queued.
type round[T nimber] struct {
	*sweep[T]
	values []T
	jobs   chan job
	// gathered[i] delivers the far codes of the blocks i, i+lead, and so on.
	gathered [lead]chan []row
	// wrong is the first heap whose guess is known to be too high.
	wrong atomic.Int64
}

// A job proves the heaps first to end-1; or, given rows, gathers the far codes
// of the block at first into them and sends them to done.
type job struct {
	first, end int
	rows       []row
	done       chan<- []row
}

// run settles heaps from first on, and returns the first that it has not.
// It reports whether that heap is one that a sweep cannot settle.
func (w *sweep[T]) run(values []T, first int) (end int, stuck bool) {
	end = min(len(values), first+w.length)
	w.planes.makeRoom(first, end)
	r := &round[T]{sweep: w, values: values, jobs: make(chan job, 4*lead)}
	r.wrong.Store(math.MaxInt64)
	var helpers sync.WaitGroup
	for range min(w.workers-1, maxHelpers) {
		helpers.Go(func() { r.drain(make([]row, w.planes.count)) })
	}
	scratch := make([]row, w.planes.count)
	guessed := r.guessAll(first, end, scratch)
	close(r.jobs)
	r.drain(scratch)
	helpers.Wait()
	// That proof rested on earlier values only, and those are all right.
	proved := int(min(int64(guessed), r.wrong.Load()))
	clear(values[proved:guessed])
	return proved, proved < end
}

func (r *round[T]) drain(scratch []row) {
	for j := range r.jobs {
		r.do(j, scratch)
	}
}

func (r *round[T]) do(j job, scratch []row) {
	if j.rows != nil {
		clear(j.rows)
		r.far.gather(j.rows, &r.planes, j.first)
		j.done <- j.rows
		return
	}
	if heap := int64(r.prove(j.first, j.end, scratch)); heap < int64(j.end) {
		for old := r.wrong.Load(); heap < old && !r.wrong.CompareAndSwap(old, heap); {
			old = r.wrong.Load()
		}
	}
}

// guessAll returns the first heap that it has not guessed.
func (r *round[T]) guessAll(first, end int, scratch []row) int {
	for i := range r.gathered {
		r.gathered[i] = make(chan []row, 1)
		if at := first + i*lanes; at < end {
			r.jobs <- job{first: at, rows: make([]row, r.planes.count), done: r.gathered[i]}
		}
	}
	for i := 0; first < end && r.wrong.Load() == math.MaxInt64; i = (i + 1) % lead {
		rows := r.await(r.gathered[i], scratch)
		r.middle.gather(rows, &r.planes, first)
		stop := min(first+lanes, end)
		guessed := r.guess(first, stop, rows)
		r.jobs <- job{first: first, end: guessed}
		if guessed < stop {
			return guessed
		}
		if at := first + lead*lanes; at < end {
			r.jobs <- job{first: at, rows: rows, done: r.gathered[i]}
		}
		first = stop
	}
	return first
}

// await does queued jobs until the rows arrive. Jobs leave the queue in order,
// so it never holds more than two for each block of the lead.
func (r *round[T]) await(gathered <-chan []row, scratch []row) []row {
	for len(gathered) == 0 {
		select {
		case rows := <-gathered:
			return rows
		case j := <-r.jobs:
			r.do(j, scratch)
		}
	}
	return <-gathered
}

// guess gives each heap the least common value that no move reaches. It stops
// early at a heap whose value is past the rows.
func (r *round[T]) guess(first, end int, rows []row) int {
	for heap := first; heap < end; heap++ {
		code, ok := r.leastFree(heap, rows, uint8(heap-first))
		if !ok {
			return heap
		}
		r.values[heap] = T(r.parity.value(heap, code, true))
		r.planes.set(heap, code)
	}
	return end
}

// leastFree tries the codes that the rows lack against the moves that they
// leave out, those that look back less than a block.
func (r *round[T]) leastFree(heap int, rows []row, lane uint8) (code uint64, ok bool) {
	for j := range rows {
		for free := ^rows[j][lane]; free != 0; free &= free - 1 {
			if code := uint64(8*j + bits.TrailingZeros8(free)); !r.nearReaches(heap, r.parity.value(heap, code, true)) {
				return code, true
			}
		}
	}
	return 0, false
}

// nearReaches reports whether want is reached by a move that leaves one heap,
// or two of which one is at most a block.
func (r *round[T]) nearReaches(heap int, want uint64) bool {
	for _, t := range r.listed {
		rest := heap - int(t.count)
		if t.leaves.has(leaveOne) && uint64(r.values[rest]) == want || t.leaves.has(leaveTwo) && reaches(r.values, rest, 1, lanes, want) {
			return true
		}
	}
	return false
}

// prove returns the first heap that has no move to some rare value below its
// guess, or end if there is none.
func (r *round[T]) prove(first, end int, rows []row) int {
	clear(rows)
	r.witnesses.gather(rows, &r.planes, first)
	var needed [lanes]int
	for lane, v := range r.values[first:end] {
		needed[lane] = int(r.parity.othersBelow(uint64(v)))
	}
	for j := range rows {
		for lane := 0; lane < end-first; lane += 8 {
			for missing := ^word(rows[j][lane:]); missing != 0; {
				bit := bits.TrailingZeros64(missing)
				heap, code := first+lane+bit/8, 8*j+bit%8
				if heap >= end || code >= needed[heap-first] {
					missing &^= 0xff << (bit &^ 7)
					continue
				}
				missing &= missing - 1
				if want := r.parity.value(heap, uint64(code), false); !r.nearReaches(heap, want) && !r.splitReaches(r.values, heap, lanes+1, want) {
					end = heap
				}
			}
		}
	}
	return end
}
