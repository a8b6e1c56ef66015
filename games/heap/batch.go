package heap

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// maxBatch is the most heaps that a sieve takes at once.
	maxBatch = 128
	// sharedWork is the least work, in splits, that is worth sharing between workers.
	sharedWork = 1 << 17
	// searchSpeed is about how many splits are searched for one value in the time
	// that marking one takes. So marking pays while more values than that are left to seek.
	searchSpeed = 12
)

// A draft is a heap's mex over its far splits: those that leave only heaps from
// before its batch. The drafts of a batch are independent, and nearly all of the work.
type draft struct {
	// seen has a byte for every xor of two values, and one more that stays 0.
	seen []byte
	mex  uint64
	// searches counts the values that were sought one by one.
	searches int
}

// batch settles some heaps from first on, and returns the first that it has not,
// and roughly what that cost. It reports false if it stopped at a value too large for T.
func (s *sieve[T]) batch(values []T, first int) (end, cost int, fits bool) {
	span := s.span()
	n := min(max(min(first/64, s.memory/4/span), 1), maxBatch, len(values)-first)
	s.drafts = append(s.drafts, make([]draft, max(n-len(s.drafts), 0))...)
	drafts := s.drafts[:n]
	s.marked = min(max(s.marked, 2*int(s.largest+1)), first/2+maxBatch)
	cost = n * (span + len(s.listed) + len(s.splitters)*(s.marked+len(s.rare)+first/16))

	var (
		next    atomic.Int64
		helpers sync.WaitGroup
	)
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			s.draft(&drafts[i], values, first, first+i)
		}
	}
	for range min(s.workers-1, cost/sharedWork, n-1) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()

	searches := 0
	for i := range drafts {
		mex := s.settle(&drafts[i], values, first, first+i)
		if mex > uint64(^T(0)) {
			return first + i, cost, false
		}
		values[first+i], searches = T(mex), searches+drafts[i].searches
		if mex >= uint64(span) { // the other drafts have no room for its xors
			return first + i + 1, cost, true
		}
	}
	if searches > searchSpeed*n {
		s.marked += s.marked / 8
	} else {
		s.marked -= s.marked / 16
	}
	return first + n, cost, true
}

// draft marks the values of a heap's first far splits, and of those with a rare part, and seeks the rest.
func (s *sieve[T]) draft(d *draft, values []T, first, heap int) {
	d.seen = slices.Grow(d.seen[:0], s.span()+1)[:s.span()+1]
	clear(d.seen)
	for _, t := range s.splitters {
		rest, last := s.splitsOf(heap, t)
		near := max(rest-first, 0)
		if last <= near {
			continue
		}
		markSplits(d.seen, values[:rest], near+1, min(last, s.marked))
		from, _ := slices.BinarySearch(s.rare, near+1)
		end, _ := slices.BinarySearch(s.rare, rest)
		parts := s.rare[from:end]
		if i, found := slices.BinarySearch(parts, rest/2); found && s.unequal && rest%2 == 0 {
			markListed(d.seen, values[:rest], parts[:i])
			parts = parts[i+1:]
		}
		markListed(d.seen, values[:rest], parts)
	}
	// Most moves that leave one heap are far too, and would spoil many a draft if left out.
	for t := range s.takes(uint64(heap)) {
		if rest := uint64(heap) - t.count; rest < uint64(first) && t.whole(rest) {
			d.seen[values[rest]] = 1
		}
	}
	d.searches = 0
	d.mex = s.seek(d, values, first, heap, 0)
}

// seek returns the least value, from that one on, that is not marked and that no far split has.
func (s *sieve[T]) seek(d *draft, values []T, first, heap int, mex uint64) uint64 {
	for ; ; mex++ {
		mex += uint64(bytes.IndexByte(d.seen[mex:], 0))
		if s.sparse && s.parity.common(heap, mex) {
			return mex
		}
		if d.searches++; !s.splitReaches(values, heap, max(s.marked, heap-first)+1, mex) {
			return mex
		}
	}
}

// settle adds the moves that leave a heap of the batch, and returns the value.
func (s *sieve[T]) settle(d *draft, values []T, first, heap int) uint64 {
	for t := range s.takes(uint64(heap - first)) {
		if rest := uint64(heap) - t.count; t.whole(rest) {
			d.seen[values[rest]] = 1
		}
	}
	for _, t := range s.splitters {
		// As far as seek leaves out, which is a little more than draft does.
		rest, last := s.splitsOf(heap, t)
		markSplits(d.seen, values[:rest], 1, min(last, heap-first))
	}
	if d.seen[d.mex] == 0 {
		return d.mex
	}
	return s.seek(d, values, first, heap, d.mex+1)
}

// markSplits marks the splits of len(values) whose smaller part is from first to last.
// It reads four before it writes any, so that no read waits on a write.
func markSplits[T nimber](seen []byte, values []T, first, last int) {
	if first > last {
		return
	}
	low, high := values[first:last+1], values[len(values)-last:len(values)-first+1]
	for ; len(low) >= 4 && len(high) >= 4; low, high = low[4:], high[:len(high)-4] {
		top := high[len(high)-4:]
		a, b, c, d := low[0]^top[3], low[1]^top[2], low[2]^top[1], low[3]^top[0]
		seen[a], seen[b], seen[c], seen[d] = 1, 1, 1, 1
	}
	for i, v := range low {
		seen[v^high[len(high)-1-i]] = 1
	}
}

// markListed marks the splits of len(values) that have one of these parts, each
// of which is less than that. It too reads four at a time.
func markListed[T nimber](seen []byte, values []T, parts []int) {
	n := len(values)
	for ; len(parts) >= 4; parts = parts[4:] {
		i, j, k, l := parts[0], parts[1], parts[2], parts[3]
		a, b, c, d := values[i]^values[n-i], values[j]^values[n-j], values[k]^values[n-k], values[l]^values[n-l]
		seen[a], seen[b], seen[c], seen[d] = 1, 1, 1, 1
	}
	for _, i := range parts {
		seen[values[i]^values[n-i]] = 1
	}
}
