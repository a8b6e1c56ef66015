package tablebase_test

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/conway"
)

// checkAlgebraByThePage finds those of a table's answers that need its dictionary or its quotient.
func checkAlgebraByThePage(t *testing.T, golden goldenTable, table *docTable, recorded *docGame) {
	for _, want := range golden.Answers {
		var got goldenAnswer
		slot, located := table.locate(want.At, recorded)
		if table.Index == "regions" && want.At == "start" {
			slot, located = table.slots-1, true // the whole board is the last region
		}
		switch {
		case table.Index == "quotient":
			result := table.misereResult(want.At)
			got.Result, want = &result, goldenAnswer{At: want.At, Result: want.Result}
			table.use(strings.Contains(want.At, ","), "a product in a quotient")
		case want.Value != nil && located:
			value := must(conway.NewArena().Parse(table.form(table.columns['c'][slot]))).String()
			got.Value, want = &value, goldenAnswer{At: want.At, Value: want.Value}
			table.use(true, "a form in a "+table.Index+" table")
		default:
			continue
		}
		want.compare(t, got)
	}
}

// form spells a form of the dictionary in plain braces and sums.
func (t *docTable) form(number uint64) string {
	var (
		b      = docBytes(t.blobs['F'][number/128])
		simple string
		sides  [2][]uint64
	)
	for range number%128 + 1 {
		simple, sides = "", [2][]uint64{}
		for s := range sides {
			count := b.u()
			if count == 0 {
				floor, rest := big.NewInt(b.s()), new(big.Int).SetUint64(bits.Reverse64(b.u()))
				simple = fmt.Sprintf("%v/18446744073709551616 + ^%d + *%d", rest.Add(rest, floor.Lsh(floor, 64)), b.s(), b.u())
				break
			}
			for option := uint64(0); count > 0; count-- {
				option += b.u()
				sides[s] = append(sides[s], option)
			}
		}
	}
	if simple != "" {
		return strings.Replace(simple, "^-", "v", 1)
	}
	var texts [2][]string
	for s, options := range sides {
		for _, option := range options {
			texts[s] = append(texts[s], t.form(option))
		}
	}
	return "{" + strings.Join(texts[0], ",") + "|" + strings.Join(texts[1], ",") + "}"
}

// misereResult multiplies the heaps' elements.
func (t *docTable) misereResult(position string) string {
	var numbers []int
	for pair := range slices.Chunk(t.blobs['Q'][0], 2) {
		numbers = append(numbers, int(binary.LittleEndian.Uint16(pair)))
	}
	order, generators := numbers[0], numbers[1]
	p, products, heaps := numbers[2:], numbers[2+order:], numbers[2+order+generators*order:]
	words := [][]int{nil}
	for g := range generators {
		for x := 0; x < len(words); x++ {
			if products[g*order+x] == len(words) {
				words = append(words, append(slices.Clone(words[x]), g))
			}
		}
	}
	product := 0
	for heap := range strings.SplitSeq(position, ",") {
		for _, g := range words[heaps[t.slot(must(strconv.ParseUint(heap, 10, 64)))]] {
			product = products[g*order+product]
		}
	}
	return [...]string{"win", "loss"}[p[product]]
}
