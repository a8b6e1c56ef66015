package retro

import (
	"math/rand/v2"
	"testing"

	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

func TestCodesSurviveWideningAndAreFoundAtEveryWidth(t *testing.T) {
	arena := memory.NewArena("", 1<<20)
	defer func() { _ = arena.Close() }()
	c, random := newCodes(), rand.New(rand.NewPCG(1, 2))
	var want [128]uint32
	for _, step := range []struct{ worths, width int }{{256, 1}, {257, 2}, {1 << 16, 2}, {1<<16 + 1, 4}} {
		for len(c.worths) < step.worths {
			c.code(worth(len(c.worths)))
		}
		if err := c.fit(arena, uint64(len(want))); err != nil || c.width != step.width {
			t.Fatalf("%d worths take %d bytes, %v; want %d", step.worths, c.width, err, step.width)
		}
		// These differ in one bit of one byte, or would carry into a neighbour.
		last := uint32(step.worths - 1)
		some := []uint32{0, 1, 0x7f, 0x80, last, last >> 1}
		for range 60 {
			slot := random.IntN(len(want))
			want[slot] = some[random.IntN(len(some))]
			c.fill(slot/64, 1<<(slot%64), want[slot])
		}
		for _, code := range some {
			for slot, has := range want {
				if found := c.having(slot/64, 1<<(slot%64), code) != 0; found != (has == code) || c.at(uint64(slot)) != has {
					t.Fatalf("width %d: slot %d has %d, want %d; found with %d: %t", c.width, slot, c.at(uint64(slot)), has, code, found)
				}
			}
		}
	}
}
