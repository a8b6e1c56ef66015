package codec

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

func TestValuesSpeltOut(t *testing.T) {
	// Symbol 5 has the code 0; 6 and 8 have 10 and 11. The low bit is read first.
	block := []byte{
		plainValues, 8, // precision
		5, 4, 0x21, 0x20, // symbols 5 to 8, with the lengths 1, 2, 0 and 2
		1,             // one segment, of one byte
		0b0_11_0_01_0, // 5, 6, 5, 8, 5
	}
	values := []uint64{5, 6, 5, 8, 5}
	parsed, err := ParseValues(block, len(values))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]uint64, len(values))
	if err := parsed.Read(0, got); err != nil || !slices.Equal(got, values) {
		t.Errorf("decoded %v, %v; want %v", got, err, values)
	}
	if got := new(Encoder).AppendValues(nil, values); !bytes.Equal(got, block) {
		t.Errorf("encoded % x, want % x", got, block)
	}
}

// numbers draws lists that are constant, skewed, smooth or wild, of any width.
func numbers(t *rapid.T, most int) []uint64 {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	width := rapid.IntRange(0, 64).Draw(t, "width")
	shape := rapid.IntRange(0, 3).Draw(t, "shape")
	list := make([]uint64, rapid.IntRange(1, most).Draw(t, "count"))
	previous := r.Uint64() >> (64 - width)
	for i := range list {
		switch shape {
		case 1:
			previous = r.Uint64() >> (64 - width) >> r.IntN(width+1)
		case 2:
			previous += uint64(r.IntN(7) - 3)
		case 3:
			previous = uint64(r.ExpFloat64() * float64(width) / 16) // needs codes cut to length
		}
		list[i] = previous
	}
	return list
}

func span(t *rapid.T, n int) (from, to int) {
	from = rapid.IntRange(0, n-1).Draw(t, "from")
	return from, rapid.IntRange(from+1, n).Draw(t, "to")
}

func TestValuesRoundTrip(t *testing.T) {
	var e Encoder
	rapid.Check(t, func(t *rapid.T) {
		values := numbers(t, 8192)
		b, err := ParseValues(e.AppendValues(nil, values), len(values))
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

func TestOnlyPlainBytesAreReadAsBytes(t *testing.T) {
	var (
		e Encoder
		b Values
	)
	for _, c := range []struct {
		count, above int
		rising, want bool
	}{{1024, 256, false, true}, {512, 3, false, true}, {1024, 257, false, false}, {1000, 256, false, false}, {1024, 256, true, false}} {
		values, want, got := make([]uint64, c.count), make([]byte, c.count), make([]byte, c.count)
		for i := range values {
			if values[i] = uint64(i*i*i*7919+i/3) % 1009 % uint64(c.above); c.rising {
				values[i] = uint64(i % c.above)
			}
			want[i] = byte(values[i])
		}
		values[0], want[0] = uint64(c.above-1), byte(c.above-1)
		if ok := b.ReadBytes(e.AppendValues(nil, values), got); ok != c.want || ok && !slices.Equal(got, want) {
			t.Errorf("%+v: read %v, as %v", c, ok, got)
		}
	}
}

func TestABlockParsedOverAnotherKeepsNothingOfIt(t *testing.T) {
	var (
		e Encoder
		b Values
	)
	rapid.Check(t, func(t *rapid.T) {
		values, encode := numbers(t, 8192), e.AppendValues
		if rapid.Bool().Draw(t, "tiled") {
			encode = e.AppendTiles
		}
		got := make([]uint64, len(values))
		if err := b.Parse(encode(nil, values), len(values)); err != nil {
			t.Fatal(err)
		}
		if err := b.Read(0, got); err != nil || !slices.Equal(got, values) {
			t.Fatalf("values differ, error %v", err)
		}
	})
}

func TestReadingAValueAllocatesNothing(t *testing.T) {
	var e Encoder
	values := slices.Repeat([]uint64{3, 1, 4, 1, 5}, 200)
	for _, block := range [][]byte{e.AppendValues(nil, values), e.AppendTiles(nil, values)} {
		b, err := ParseValues(block, len(values))
		if err != nil {
			t.Fatal(err)
		}
		n := testing.AllocsPerRun(10, func() {
			var got [1]uint64
			if err := b.Read(702, got[:]); err != nil || got[0] != 4 {
				t.Errorf("read %d, %v; want 4", got[0], err)
			}
		})
		if n > 0 {
			t.Errorf("mode %d: %v allocations", block[0], n)
		}
	}
}

func TestFibonacciCountsGetCodesOfLimitedLength(t *testing.T) {
	var values []uint64
	for symbol, a, b := uint64(0), 1, 1; len(values)+a <= 8192; symbol, a, b = symbol+1, b, a+b {
		values = append(values, slices.Repeat([]uint64{symbol * symbol}, a)...)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	b, err := ParseValues(new(Encoder).AppendValues(nil, values), len(values))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]uint64, len(values))
	if err := b.Read(0, got); err != nil || !slices.Equal(got, values) {
		t.Fatalf("values differ, error %v", err)
	}
}

func TestBitsRoundTrip(t *testing.T) {
	var e Encoder
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		words := make([]uint64, rapid.IntRange(1, 4096).Draw(t, "words"))
		for range 64 * len(words) >> rapid.IntRange(0, 20).Draw(t, "sparseness") {
			words[r.IntN(len(words))] |= 1 << r.IntN(64)
		}
		b, err := ParseBits(e.AppendBits(nil, words), len(words))
		if err != nil {
			t.Fatal(err)
		}
		from, to := span(t, len(words))
		for _, r := range [][2]int{{0, len(words)}, {from, to}} {
			got := slices.Repeat([]uint64{7}, r[1]-r[0])
			if err := b.Read(r[0], got); err != nil || !slices.Equal(got, words[r[0]:r[1]]) {
				t.Fatalf("words %v differ, error %v", r, err)
			}
		}
	})
}

func TestKeysRoundTrip(t *testing.T) {
	var e Encoder
	rapid.Check(t, func(t *rapid.T) {
		lo, hi := numbers(t, 3000), numbers(t, 5)
		var keys []games.Key
		for i, v := range lo {
			keys = append(keys, games.Key{Hi: hi[i%len(hi)], Lo: v})
		}
		slices.SortFunc(keys, games.Key.Compare)
		keys = slices.Compact(keys)
		b, err := ParseKeys(e.AppendKeys(nil, keys), len(keys))
		if err != nil {
			t.Fatal(err)
		}
		from, to := span(t, len(keys))
		got := make([]games.Key, to-from)
		if err := b.Read(from, got); err != nil || !slices.Equal(got, keys[from:to]) {
			t.Fatalf("keys differ, error %v", err)
		}
		for _, k := range []games.Key{keys[0], keys[from], keys[len(keys)-1], {Hi: keys[from].Hi, Lo: keys[from].Lo + 1}, {}} {
			want := slices.Index(keys, k)
			if at, found, err := b.Find(k); err != nil || found != (want >= 0) || found && at != want {
				t.Fatalf("Find(%v) = %d, %t, %v; want index %d", k, at, found, err, want)
			}
		}
	})
}

// FuzzDecoders gives any bytes to each decoder, which may refuse them but must
// not panic, hang or take more than a little memory.
func FuzzDecoders(f *testing.F) {
	var e Encoder
	f.Add(e.AppendValues(nil, []uint64{1, 2, 3, 1 << 63, 9}), uint16(4))
	f.Add(e.AppendValues(nil, slices.Repeat([]uint64{3, 4}, 200)), uint16(399))
	f.Add(e.AppendTiles(nil, slices.Repeat([]uint64{3, 3, 4, 9}, 200)), uint16(799))
	f.Add(e.AppendBits(nil, []uint64{1, 0, 1 << 40}), uint16(2))
	f.Add(e.AppendKeys(nil, []games.Key{{Lo: 4}, {Lo: 900}, {Hi: 1}}), uint16(2))
	f.Add([]byte{sparseBits, 2, 0, 1, 0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f}, uint16(0))
	f.Fuzz(func(t *testing.T, data []byte, n uint16) {
		count := int(n%8192) + 1
		numbers, keys := make([]uint64, count), make([]games.Key, count)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if b, err := ParseValues(data, count); err == nil {
			_, _ = b.Read(0, numbers), b.Read(count-1, numbers[:1])
			b.ReadBytes(data, make([]byte, count))
		}
		if b, err := ParseBits(data, count); err == nil {
			_, _ = b.Read(0, numbers), b.Read(count-1, numbers[:1])
		}
		if b, err := ParseKeys(data, count); err == nil {
			_ = b.Read(0, keys)
			_, _, _ = b.Find(keys[count/2])
		}
		runtime.ReadMemStats(&after)
		if used, limit := after.TotalAlloc-before.TotalAlloc, uint64(1<<20+4*len(data)); used > limit {
			t.Fatalf("decoding %d bytes took %d of memory", len(data), used)
		}
	})
}
