package memory

import (
	"os"
	"path/filepath"
	"testing"
)

func TestBuffersKeepTheirContentAsTheyOutgrowTheBudget(t *testing.T) {
	const budget = 1 << 16
	folder := t.TempDir()
	a := NewArena(filepath.Join(folder, "array"), budget)
	words, b, err := Make[uint64](a, 100)
	if err != nil || a.Available() != budget-800-spare {
		t.Fatalf("error %v, with %d bytes left", err, a.Available())
	}
	words[99] = 42
	if err := b.Grow(4 * budget); err != nil {
		t.Fatal(err)
	}
	if words = View[uint64](b); words[99] != 42 || words[len(words)-1] != 0 || a.Available() != budget {
		t.Errorf("after growing into a file: %d and %d, with %d bytes left", words[99], words[len(words)-1], a.Available())
	}
	if err := a.Close(); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) != 0 {
		t.Errorf("files left: %v, %v", left, err)
	}
}

func TestAnImpossibleSizeIsAnError(t *testing.T) {
	if _, _, err := Make[uint64](NewArena(filepath.Join(t.TempDir(), "array"), 0), 1<<62); err == nil {
		t.Error("2^65 bytes were allocated")
	}
}
