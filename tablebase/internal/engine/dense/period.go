package dense

import (
	"context"
	"encoding/binary"
	"unsafe"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// provePeriod returns the period that the values of the heaps below n prove, or nil.
//
// Read backwards from the last heap, the values agree with themselves shifted
// by p for some length z[p], and the Z-algorithm finds all those lengths in
// linear time. The preperiod that goes with p is then n - p - z[p]. The first p
// whose proof ends within the heaps is the least period: any proved period is a
// multiple of the least, which has the same preperiod and no later bound.
func provePeriod(ctx context.Context, g games.Heaps, c *work.Column, n uint64, arena *memory.Arena) (*games.Period, error) {
	switch c.Bits {
	case 8:
		return LeastPeriod(ctx, g, c.Data[:n], arena)
	case 16:
		return LeastPeriod(ctx, g, games.Entries[uint16](c.Array)[:n], arena)
	case 32:
		return LeastPeriod(ctx, g, games.Entries[uint32](c.Array)[:n], arena)
	}
	return LeastPeriod(ctx, g, games.Entries[uint64](c.Array)[:n], arena)
}

// LeastPeriod is provePeriod for any values of the heaps from 0.
func LeastPeriod[T value.Width](ctx context.Context, g games.Heaps, values []T, arena *memory.Arena) (*games.Period, error) {
	n := uint64(len(values))
	proved := func(p games.Period) bool {
		last, ok := g.ProofBound(p)
		return ok && last < n
	}
	// z is only a head start, so it is kept for the first shifts alone.
	z, buffer, err := memory.Make[uint64](arena, min(n/2+1, keptShifts))
	if err != nil {
		return nil, err
	}
	defer buffer.Free()
	// The shift by left agrees up to right, and no shift since agrees further.
	var left, right, due uint64
	// mayBeShort is false while no shift can be proved that agrees for less than the tail.
	mayBeShort := true
	var end *tail
	for p := uint64(1); p < n; p++ {
		if p >= due {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if due = min(p+1<<16, n); !proved(games.Period{Period: p}) {
				break
			}
			mayBeShort = due+tailLength >= n || proved(games.Period{Period: p, Preperiod: n - due - tailLength})
			if !mayBeShort && end == nil {
				end = tailOf(values)
			}
		}
		if !mayBeShort {
			if p = end.nextMatch(p, due); p == due {
				p--
				continue
			}
		}
		var length uint64
		if p-left >= uint64(len(z)) {
			right = 0
		} else if p < right {
			length = min(right-p, z[p-left])
		}
		for p+length < n && values[n-1-length] == values[n-1-p-length] {
			length++
		}
		if p+length >= right {
			left, right = p, p+length
		}
		if p < uint64(len(z)) {
			z[p] = length
		}
		// With no agreement at all there is nothing to prove.
		if period := (games.Period{Period: p, Preperiod: n - p - length}); length > 0 && proved(period) {
			return &games.Period{Period: p, Preperiod: period.Preperiod}, nil
		}
	}
	return nil, nil
}

const (
	keptShifts = 1 << 20
	// tailWords is how many words a tail has, one for each of its last values, and tailLength bounds the values in them.
	tailWords  = 256
	wordBytes  = 8
	tailLength = tailWords + wordBytes
)

// A tail is the end of the values, to be sought among the earlier ones.
type tail struct {
	bytes []byte
	// size is the bytes of a value.
	size uint64
	// has marks the hashes of its words.
	has [1 << 16]bool
}

func tailOf[T value.Width](values []T) *tail {
	size := uint64(unsafe.Sizeof(T(0)))
	t := &tail{bytes: unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), uint64(len(values))*size), size: size}
	for back := range uint64(tailWords) {
		t.has[hashOf(t.word(back))] = true
	}
	return t
}

func hashOf(word uint64) uint16 { return uint16(index.Hash(games.Key{Lo: word}) >> 48) }

// word returns the word that ends so many values before the last does.
func (t *tail) word(back uint64) uint64 {
	return binary.NativeEndian.Uint64(t.bytes[uint64(len(t.bytes))-wordBytes-back*t.size:])
}

// nextMatch returns the first shift from p on by which the tail may agree, or end if none is below it.
// Any tailWords shifts in a row put some word of the tail on one place, so that place can rule them all out.
func (t *tail) nextMatch(p, end uint64) uint64 {
	for want := t.word(0); p < end; {
		stop := min(p+tailWords, end)
		if !t.has[hashOf(t.word(stop-1))] {
			p = stop
		}
		for ; p < stop; p++ {
			if t.word(p) == want {
				return p
			}
		}
	}
	return end
}
