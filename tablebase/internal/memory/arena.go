// Package memory hands out a build's large arrays within a budget: from
// anonymous memory while that lasts, and from mapped files after.
//
// The arrays are outside the Go heap, so freeing one returns it at once, and
// they are volatile: a checkpoint never depends on them.
package memory

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// spare is the slack after every buffer, for loops that read a word or a vector at a time.
const spare = 64

const hugePage = 2 << 20

// An Arena owns buffers. It is safe for goroutines.
type Arena struct {
	prefix string
	budget int64

	mu   sync.Mutex
	used int64
	live map[*Buffer]struct{}
}

// NewArena returns an arena with budget bytes of anonymous memory, whose files' paths start with prefix.
func NewArena(prefix string, budget int64) *Arena {
	return &Arena{prefix: prefix, budget: budget, live: map[*Buffer]struct{}{}}
}

// A Buffer is zeroed bytes, page-aligned, with 64 spare bytes of capacity.
type Buffer struct {
	Bytes []byte

	arena     *Arena
	mapping   mmap.MMap
	anonymous int64        // its charge on the budget
	release   func() error // removes its file
}

// Available returns the anonymous memory still to be had.
func (a *Arena) Available() int64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.budget - a.used
}

// Alloc returns a buffer of size bytes.
func (a *Arena) Alloc(size int64) (*Buffer, error) {
	if size < 0 || size > math.MaxInt-spare {
		return nil, fmt.Errorf("an array of %d bytes is more than this machine can address", uint64(size))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	b := &Buffer{arena: a}
	var err error
	total := size + spare
	if total > hugePage/2 && total < math.MaxInt-hugePage {
		total = (total + hugePage - 1) / hugePage * hugePage // so that the system aligns it
	}
	if total <= a.budget-a.used {
		if b.mapping, err = mmap.MapRegion(nil, int(total), mmap.COPY, mmap.ANON, 0); err == nil {
			b.anonymous = total
			preferHugePages(b.mapping)
		}
	}
	if b.mapping == nil {
		if b.mapping, b.release, err = mapScratchFile(a.prefix, size+spare); err != nil {
			return nil, fmt.Errorf("making %d bytes of scratch space: %w", size, err)
		}
	}
	a.used += b.anonymous
	a.live[b] = struct{}{}
	b.Bytes = b.mapping[:size]
	return b, nil
}

// Grow makes b at least size bytes long and keeps its content. Slices of the old
// bytes die. It grows by half at least, so that appending costs linear time.
func (b *Buffer) Grow(size int64) error {
	old := int64(len(b.Bytes))
	if size <= old {
		return nil
	}
	next, err := b.arena.Alloc(max(size, old+old/2))
	if err != nil {
		return err
	}
	copy(next.Bytes, b.Bytes)
	*b, *next = *next, *b
	next.Free()
	return nil
}

// Free returns the buffer. It does nothing to a nil or freed one.
func (b *Buffer) Free() {
	if b == nil {
		return
	}
	b.arena.mu.Lock()
	defer b.arena.mu.Unlock()
	// Unmapping fails only for a range that was never mapped, and a scratch file
	// that outlives this is removed with the build's other files.
	_ = b.free()
}

func (b *Buffer) free() error {
	if b.mapping == nil {
		return nil
	}
	err := b.mapping.Unmap()
	if b.release != nil {
		err = errors.Join(err, b.release())
	}
	b.arena.used -= b.anonymous
	delete(b.arena.live, b)
	b.Bytes, b.mapping = nil, nil
	return err
}

// Close frees every buffer that is left.
func (a *Arena) Close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	var err error
	for b := range a.live {
		err = errors.Join(err, b.free())
	}
	return err
}

// View returns a buffer's bytes as a slice of T, which must hold no pointers.
func View[T comparable](b *Buffer) []T {
	var entry T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes))), len(b.Bytes)/int(unsafe.Sizeof(entry)))
}

// Make allocates n entries of T, which must hold no pointers.
func Make[T comparable](a *Arena, n uint64) ([]T, *Buffer, error) {
	var entry T
	size := uint64(unsafe.Sizeof(entry))
	if n > math.MaxInt64/size {
		return nil, nil, fmt.Errorf("an array of %d entries is more than this machine can address", n)
	}
	b, err := a.Alloc(int64(n * size))
	if err != nil {
		return nil, nil, err
	}
	return View[T](b), b, nil
}
