package discover

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// A memo keeps the options that were made on the way down, for the way up. That pays
// where a move must be split into parts, which is slow. It is only a shortcut: a
// layer that it lacks any of, for want of room or after a resume, is made again.
//
// A position's record is its number of options in 4 bytes, their width in 1, and then
// each in that many bytes: the key shifted left, with More as the lowest bit.
type memo struct {
	arena *memory.Arena

	mu sync.Mutex
	// room is the bytes that it may still take, and page what is unused of the last that it took.
	room, taken int64
	page        []byte
	layers      map[uint64][]stretch
}

// A stretch is the records of a layer's keys from first to end. A key can be read past the last,
// since a page has spare bytes.
type stretch struct {
	first, end uint64
	records    []byte
}

const (
	// memoShare is the part of the arrays' memory that a memo may take.
	memoShare  = 8
	recordHead = 5
	keyBytes   = 16
)

func newMemo(arena *memory.Arena, shape games.Shape) *memo {
	m := &memo{arena: arena, layers: map[uint64][]stretch{}}
	if shape.Parts {
		m.room = arena.Available() / memoShare
	}
	return m
}

// record calls expand, which must ask its game for the options of a layer's keys from first to end, in order.
func (m *memo) record(r *recorder, g games.Indexed, layer, first, end uint64, expand func(games.Indexed) error) error {
	m.mu.Lock()
	full := m.room <= 0
	m.mu.Unlock()
	if full {
		return expand(g)
	}
	*r = recorder{Indexed: g, records: r.records[:0]}
	if err := expand(r); err != nil || r.spoiled {
		return err
	}
	kept, err := m.reserve(layer, first, end, len(r.records))
	copy(kept, r.records)
	return err
}

// reserve adds a stretch, and returns its bytes to be filled. They are nil if there is no room.
func (m *memo) reserve(layer, first, end uint64, size int) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.page) < size {
		// Pages grow, so that a small game takes little. Just under a power of two, the arena rounds none up.
		const under = 1 << 10
		pageSize := int64(1) << (bits.Len64(uint64(max(2*(int64(size)+under), min(m.taken, 16<<20), 64<<10))) - 1)
		if m.room, m.taken = m.room-pageSize, m.taken+pageSize; m.room < 0 {
			return nil, nil
		}
		b, err := m.arena.Alloc(pageSize - under)
		if err != nil {
			return nil, err
		}
		m.page = b.Bytes
	}
	records := m.page[:size]
	m.page, m.layers[layer] = m.page[size:], append(m.layers[layer], stretch{first, end, records})
	return records, nil
}

// whole returns the stretches of a layer of n keys in order, or nil unless they cover it.
func (m *memo) whole(layer, n uint64) []stretch {
	stretches := m.layers[layer]
	for _, s := range stretches {
		n -= s.end - s.first
	}
	if n != 0 {
		return nil
	}
	slices.SortFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.first, b.first) })
	return stretches
}

// A recorder is a game that writes down the options that it is asked for.
type recorder struct {
	games.Indexed
	records []byte
	// spoiled means that something did not fit a record.
	spoiled bool
}

func (r *recorder) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	before := len(dst)
	dst, end := r.Indexed.Options(k, dst)
	options := dst[before:]
	var all games.Key
	for i := range options {
		o := &options[i]
		all.Hi, all.Lo = all.Hi|o.Key.Hi, all.Lo|o.Key.Lo
		if o.Points != 0 || o.Again {
			r.spoiled = true
		}
	}
	width := bits.Len64(all.Lo)/8 + 1
	if all.Hi != 0 {
		width = bits.Len64(all.Hi)/8 + 9
	}
	if end != 0 || width > keyBytes {
		r.spoiled = true
	}
	out := append(binary.LittleEndian.AppendUint32(r.records, uint32(len(options))), byte(width))
	at := len(out)
	out = slices.Grow(out, len(options)*width+keyBytes)
	for i := range options {
		o, more := &options[i], uint64(0)
		if o.More {
			more = 1
		}
		to := out[at : at+keyBytes]
		binary.LittleEndian.PutUint64(to, o.Key.Lo<<1|more)
		binary.LittleEndian.PutUint64(to[8:], o.Key.Hi<<1|o.Key.Lo>>63)
		at += width
	}
	r.records = out[:at]
	return dst, end
}

// A replayer is a game that answers from records. It must be asked for a layer's keys in order.
type replayer struct {
	games.Indexed
	records []byte
	later   []stretch
}

// replay returns the game, for a layer's keys from first on. The stretches are from whole.
func replay(g games.Indexed, stretches []stretch, first uint64) games.Indexed {
	if stretches == nil {
		return g
	}
	i := sort.Search(len(stretches), func(i int) bool { return stretches[i].end > first })
	r := &replayer{g, stretches[i].records, stretches[i+1:]}
	for range first - stretches[i].first {
		r.next()
	}
	return r
}

// next passes over a record, and returns its options' bytes.
func (r *replayer) next() (options []byte, count, width int) {
	if len(r.records) == 0 {
		r.records, r.later = r.later[0].records, r.later[1:]
	}
	count, width = int(binary.LittleEndian.Uint32(r.records)), int(r.records[recordHead-1])
	options, r.records = r.records[recordHead:], r.records[recordHead+count*width:]
	return options, count, width
}

func (r *replayer) Options(_ games.Key, dst []games.Option) ([]games.Option, int32) {
	data, count, width := r.next()
	loMask, hiMask := ^uint64(0)>>max(64-8*width, 0), ^uint64(0)>>min(128-8*width, 64)
	dst = slices.Grow(dst, count)
	options := dst[len(dst):][:count]
	for i := range options {
		from := data[i*width : i*width+keyBytes]
		lo, hi := binary.LittleEndian.Uint64(from)&loMask, binary.LittleEndian.Uint64(from[8:])&hiMask
		o := &options[i]
		*o = games.Option{}
		o.Key.Hi, o.Key.Lo, o.More = hi>>1, hi<<63|lo>>1, lo&1 != 0
	}
	return dst[:len(dst)+count], 0
}
