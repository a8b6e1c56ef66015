package heap

// laskerValue is the Grundy value of a heap in Lasker's Nim: its size, with 4k+3 and
// 4k+4 exchanged. So it also gives the heap of a value.
func laskerValue(n uint64) uint64 {
	switch {
	case n%4 == 3:
		return n + 1
	case n%4 == 0 && n > 0:
		return n - 1
	}
	return n
}

// laskerCuts is search.heap for Lasker's Nim, where a scan for a split that is not
// there would read half the table. The reader checks each move against the table.
//
// The values x and y of the two heaps have x xor y = want, and their sum is settled
// by the smaller heap's remainder mod 4. So is x and y, which is half the
// difference, and x is that and any of want's bits.
func laskerCuts(heap, want uint64, found func(small, large uint64) bool) bool {
	type family struct{ fixed, chosen uint64 }
	var families []family
	free := want &^ 3
	for small := uint64(1); small <= min(4, heap/2); small++ {
		x := laskerValue(small)
		sum := x + laskerValue(heap-small)
		if both := (sum - want) / 2; sum >= want && (sum-want)%2 == 0 && both&want == 0 && x&3&^want == both&3 {
			families = append(families, family{fixed: both | x&3})
		}
	}
	smallOf := func(f family) uint64 { return laskerValue(f.fixed | f.chosen) }
	for len(families) > 0 {
		least := 0
		for i, f := range families {
			if smallOf(f) < smallOf(families[least]) {
				least = i
			}
		}
		f := &families[least]
		small := smallOf(*f)
		if small > heap/2 {
			break
		}
		if small > 0 && !found(small, heap-small) {
			return false
		}
		if f.chosen = (f.chosen - free) & free; f.chosen == 0 {
			families = append(families[:least], families[least+1:]...)
		}
	}
	return laskerValue(want) >= heap || found(0, laskerValue(want))
}
