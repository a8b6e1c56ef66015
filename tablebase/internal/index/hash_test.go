package index

import (
	"path/filepath"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// The least room makes the table so full that searches cross the ends of the workers' shares.
func TestAHashedLayerFindsEveryKey(t *testing.T) {
	const n = 1 << 16
	for seed := range uint64(8) {
		l := &Layer{lo: make([]uint64, n)}
		for i := range l.lo {
			l.lo[i] = seed<<32 + 2*uint64(i)
		}
		arena := memory.NewArena(filepath.Join(t.TempDir(), "array"), 13*n)
		if err := l.hash(t.Context(), arena, 1+2*int(seed)); err != nil || l.cells == nil {
			t.Fatalf("no hash table: %v", err)
		}
		for i, lo := range l.lo {
			if at, found := l.find(games.Key{Lo: lo}, true); !found || at != uint64(i) {
				t.Fatalf("key %d is at %d, %v", i, at, found)
			}
			if _, found := l.find(games.Key{Lo: lo + 1}, false); found {
				t.Fatalf("%d is found, and is not there", lo+1)
			}
		}
		if err := arena.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestABitmapFindsEveryKeyAndNoOther(t *testing.T) {
	l, places := new(Layer), map[uint64]uint64{}
	for k := range uint64(20_000) {
		if k/64%3 != 1 && k*k%7 < 2 {
			places[k], l.lo = l.Len(), append(l.lo, k)
		}
	}
	arena := memory.NewArena(filepath.Join(t.TempDir(), "array"), 1<<20)
	if err := l.mapBits(arena); err != nil || l.bitmap == nil {
		t.Fatalf("no bitmap: %v", err)
	}
	for k := range uint64(21_000) {
		want, held := places[k]
		if at, found := l.find(games.Key{Lo: k}, true); found != held || found && at != want {
			t.Fatalf("key %d is at %d, %v; want %d, %v", k, at, found, want, held)
		}
		if _, found := l.find(games.Key{Hi: 1, Lo: k}, true); found {
			t.Fatalf("a wide key is taken for %d", k)
		}
	}
	if err := arena.Close(); err != nil {
		t.Fatal(err)
	}
}
