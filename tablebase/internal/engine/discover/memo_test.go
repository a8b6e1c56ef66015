package discover

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// listed is a game whose key i has the options of row i.
type listed struct {
	games.Indexed
	rows [][]games.Option
	end  int32
}

func (l listed) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	return append(dst, l.rows[k.Lo]...), l.end
}

// recorded returns what a memo keeps of the rows, which it is given in stretches of 100, the last first.
func recorded(t *testing.T, budget int64, l listed) []stretch {
	t.Helper()
	arena := memory.NewArena(filepath.Join(t.TempDir(), "array"), budget)
	t.Cleanup(func() { _ = arena.Close() })
	m, n := newMemo(arena, games.Shape{Parts: true}), uint64(len(l.rows))
	var r recorder
	for end := n; end > 0; end -= min(end, 100) {
		first := end - min(end, 100)
		err := m.record(&r, l, 3, first, end, func(g games.Indexed) error {
			for i := first; i < end; i++ {
				if options, _ := g.Options(games.Key{Lo: i}, nil); !slices.Equal(options, l.rows[i]) {
					t.Fatalf("key %d: recording changed its options", i)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return m.whole(3, n)
}

func TestAMemoGivesBackKeysOfEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([][]games.Option, 20*128)
	for i := range rows {
		for range random.IntN(40) {
			k := games.Key{Lo: random.Uint64()}
			if width := i % 128; width > 64 {
				k.Hi = random.Uint64() >> (128 - width)
			} else {
				k.Lo >>= 64 - width
			}
			rows[i] = append(rows[i], games.Option{Key: k, More: random.IntN(2) == 0})
		}
	}
	kept := recorded(t, 64<<20, listed{rows: rows})
	if kept == nil {
		t.Fatal("nothing was kept")
	}
	for _, first := range []int{0, 59, 60, 61, len(rows) - 1} {
		g := replay(nil, kept, uint64(first))
		for i := first; i < len(rows); i++ {
			if options, _ := g.Options(games.Key{}, make([]games.Option, 1)); !slices.Equal(options[1:], rows[i]) {
				t.Fatalf("from %d, key %d has %v, want %v", first, i, options[1:], rows[i])
			}
		}
	}
	if recorded(t, 1<<20, listed{rows: rows}) != nil {
		t.Error("a layer that had no room counts as kept")
	}
}

func TestAMemoKeepsNothingThatItCannotGiveBack(t *testing.T) {
	for name, l := range map[string]listed{
		"a key of 128 bits": {rows: [][]games.Option{{{Key: games.Key{Hi: 1 << 63}}}}},
		"points":            {rows: [][]games.Option{{{Points: 1}}}},
		"a kept turn":       {rows: [][]games.Option{{{Again: true}}}},
		"an end":            {rows: [][]games.Option{nil}, end: -1},
	} {
		if recorded(t, 64<<20, l) != nil {
			t.Errorf("%s was kept", name)
		}
	}
}

func TestAMemoKeepsToItsShare(t *testing.T) {
	for _, budget := range []int64{32 << 20, 64 << 20, 768 << 20} {
		arena := memory.NewArena(filepath.Join(t.TempDir(), "array"), budget)
		m := newMemo(arena, games.Shape{Parts: true})
		for m.room > 0 {
			if _, err := m.reserve(0, 0, 0, 100_000); err != nil {
				t.Fatal(err)
			}
		}
		if taken := budget - arena.Available(); taken > budget/memoShare || taken < budget/memoShare/2 {
			t.Errorf("it took %d bytes of %d", taken, budget)
		}
		if err := arena.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
