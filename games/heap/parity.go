package heap

import (
	"math/bits"
	"slices"
)

// A parity sorts values into two classes, such that the xor of two values of
// one class is rare and that of a rare and a common one is common. A value is
// common when it has an odd number of the mask's bits. In some games the
// classes swap from each heap to the next.
type parity struct {
	mask uint64
	// swaps is 1 if the classes swap, which needs every splitting take to be odd
	// or every one to be even; phase is then 1 if they are odd.
	swaps, phase uint64
}

// common reports whether value is a common one for that heap to have.
func (p parity) common(heap int, value uint64) bool {
	return (uint64(bits.OnesCount64(value&p.mask))^(uint64(heap)^p.phase)&p.swaps)&1 == 1
}

// pivot is the mask's lowest bit. Within a class it follows from the other bits.
func (p parity) pivot() uint64 { return p.mask & -p.mask }

// code numbers the values of either class from 0, in rising order, by dropping
// the pivot. The code of an xor is the xor of the codes.
func (p parity) code(value uint64) uint64 {
	low := p.pivot() - 1
	return value&low | value>>1&^low
}

// value returns the value of that code and class for a heap.
func (p parity) value(heap int, code uint64, common bool) uint64 {
	low := p.pivot() - 1
	value := code&low | code&^low<<1
	if p.common(heap, value) != common {
		value |= p.pivot()
	}
	return value
}

// othersBelow counts the values below this one that are of the other class.
func (p parity) othersBelow(value uint64) uint64 {
	return p.code(value)&^(p.pivot()-1) + value&p.pivot()
}

// bestParity returns the parity that makes the fewest heaps from 1 on rare.
// Every value is below span, a power of two from 2 up.
func bestParity[T nimber](values []T, span int, splitting []take) parity {
	phase := splitting[0].count & 1
	// Entry 2*value+odd counts heaps. The Walsh-Hadamard transform turns entry
	// 2*mask+swaps into the rare heaps less the common ones, for all masks at once.
	balance := make([]int, 2*span)
	for heap := 1; heap < len(values); heap++ {
		balance[2*uint64(values[heap])+(uint64(heap)^phase)&1]++
	}
	for step := 1; step < len(balance); step *= 2 {
		for i := range balance {
			if i&step == 0 {
				balance[i], balance[i+step] = balance[i]+balance[i+step], balance[i]-balance[i+step]
			}
		}
	}
	mixed := slices.ContainsFunc(splitting, func(t take) bool { return t.count&1 != phase })
	best := 2
	for i := best; i < len(balance); i++ {
		if balance[i] < balance[best] && (!mixed || i&1 == 0) {
			best = i
		}
	}
	return parity{mask: uint64(best / 2), swaps: uint64(best & 1), phase: phase}
}
