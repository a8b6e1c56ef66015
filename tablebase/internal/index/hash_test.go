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
