package codec

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTilesSpeltOut(t *testing.T) {
	block := slices.Concat(
		[]byte{tiledValues, 1, 5, 4}, // the palette is 5 and 9
		[]byte{8, 4, 62},             // symbols 4 to 65, of which two have a bit each:
		[]byte{0x01}, make([]byte, 29), []byte{0x10},
		[]byte{1, 0b0_1_0}, // copy two from 1 before, give the second of the palette, copy two
	)
	values := []uint64{5, 5, 9, 9, 9}
	parsed, err := ParseValues(block, len(values))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]uint64, len(values))
	if err := parsed.Read(0, got); err != nil || !slices.Equal(got, values) {
		t.Errorf("decoded %v, %v; want %v", got, err, values)
	}
	if got := new(Encoder).AppendTiles(nil, values); !bytes.Equal(got, block) {
		t.Errorf("encoded % x, want % x", got, block)
	}
}

func TestTilesRoundTrip(t *testing.T) {
	var e Encoder
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		largest := rapid.SampledFrom([]uint64{1, 3, 40, 256, 300, 1 << 40}).Draw(t, "largest")
		longest := rapid.SampledFrom([]int{2, 12, 700}).Draw(t, "longest")
		values := make([]uint64, rapid.IntRange(1, 8192).Draw(t, "count"))
		for i := 0; i < len(values); {
			values[i] = r.Uint64N(largest)
			distance, end := distances[r.IntN(len(distances))], min(i+r.IntN(longest), len(values))
			for i++; i < end && i >= distance; i++ {
				values[i] = values[i-distance]
			}
		}
		b, err := ParseValues(e.AppendTiles(nil, values), len(values))
		if err != nil {
			t.Fatal(err)
		}
		from, to := span(t, len(values))
		for _, r := range [][2]int{{0, len(values)}, {from, to}} {
			got := make([]uint64, r[1]-r[0])
			if err := b.Read(r[0], got); err != nil || !slices.Equal(got, values[r[0]:r[1]]) {
				t.Fatalf("values %v differ, error %v", r, err)
			}
		}
	})
}
