package heap

import (
	"slices"
	"testing"
)

func TestLaskerCutsAreThoseOfAScan(t *testing.T) {
	// The values come from the definition.
	var g []uint64
	options := func(heap uint64, visit func(small, large uint64)) {
		for small := uint64(1); small <= heap/2; small++ {
			visit(small, heap-small)
		}
		for left := range heap {
			visit(0, left)
		}
	}
	for heap := range uint64(150) {
		byValue := map[uint64][][2]uint64{}
		options(heap, func(small, large uint64) {
			byValue[g[small]^g[large]] = append(byValue[g[small]^g[large]], [2]uint64{small, large})
		})
		mex := uint64(0)
		for byValue[mex] != nil {
			mex++
		}
		g = append(g, mex)
		for want := range uint64(260) {
			var got [][2]uint64
			laskerCuts(heap, want, func(small, large uint64) bool { got = append(got, [2]uint64{small, large}); return true })
			if !slices.Equal(got, byValue[want]) {
				t.Fatalf("heap %d to *%d: %v, want %v", heap, want, got, byValue[want])
			}
		}
	}
}
