package work

import (
	"context"
	"errors"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

func TestAnInterruptedCopyLeavesTheColumnAsItWas(t *testing.T) {
	arena := memory.NewArena("", 1<<20)
	defer arena.Close()
	cs := NewColumns(&store.Header{Columns: games.Grundy, Positions: 1000}, arena)
	if err := cs.Reserve(t.Context(), 100); err != nil {
		t.Fatal(err)
	}
	c, available := cs.List[0], arena.Available()
	c.Data[99] = 7
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, err := range []error{cs.Fit(stopped, c, 16, 0), cs.Fit(stopped, c, 8, 1000)} {
		if !errors.Is(err, context.Canceled) || c.Bits != 8 || c.room != 100 || c.At(99) != 7 || arena.Available() != available {
			t.Errorf("got %v, and %d entries of %d bits", err, c.room, c.Bits)
		}
	}
}
