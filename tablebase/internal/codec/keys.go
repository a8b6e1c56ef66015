package codec

import (
	"slices"
	"sort"

	"github.com/mexbase/mexbase/games"
)

// The ways to write a block of keys. A segment's first key is in its two heads.
const (
	narrowKeys = 0 // one number a key: all share their high word
	wideKeys   = 1 // two numbers a key
)

// step describes key by the one before: the rise of the high word, then the
// rise of the low word less 1, or the low word itself if the high word rose.
func step(previous, key games.Key) (hi, lo uint64) {
	if key.Hi != previous.Hi {
		return key.Hi - previous.Hi, key.Lo
	}
	return 0, key.Lo - previous.Lo - 1
}

func unstep(previous games.Key, hi, lo uint64) games.Key {
	if hi != 0 {
		return games.Key{Hi: previous.Hi + hi, Lo: lo}
	}
	return games.Key{Hi: previous.Hi, Lo: previous.Lo + lo + 1}
}

// AppendKeys appends a block of at least one key, strictly ascending.
func (e *Encoder) AppendKeys(dst []byte, keys []games.Key) []byte {
	mode := byte(narrowKeys)
	if keys[0].Hi != keys[len(keys)-1].Hi {
		mode = wideKeys
	}
	numbers := e.numbers[:0]
	e.ends, e.heads = e.ends[:0], e.heads[:0]
	var head games.Key
	for segment := range slices.Chunk(keys, segmentValues) {
		hi, lo := step(head, segment[0])
		head = segment[0]
		e.heads = append(e.heads, hi, lo)
		for i, key := range segment[1:] {
			hi, lo := step(segment[i], key)
			if mode == wideKeys {
				numbers = append(numbers, hi)
			}
			numbers = append(numbers, lo)
		}
		e.ends = append(e.ends, len(numbers))
	}
	e.numbers = numbers
	return e.appendStream(append(dst, mode), numbers, 4)
}

// Keys is a parsed block of keys. It is safe for goroutines.
type Keys struct {
	stream stream
	firsts []games.Key // of each segment
	wide   bool
	count  int
}

// ParseKeys reads a block of count keys, at least one. It keeps no reference to data.
func ParseKeys(data []byte, count int) (*Keys, error) {
	if len(data) == 0 || data[0] > wideKeys {
		return nil, ErrCorrupt
	}
	segments := (count + segmentValues - 1) / segmentValues
	var s stream
	if err := s.parse(data[1:], segments, 2); err != nil {
		return nil, err
	}
	b := &Keys{stream: s, firsts: make([]games.Key, segments), wide: data[0] == wideKeys, count: count}
	var head games.Key
	for i := range b.firsts {
		head = unstep(head, s.heads[2*i], s.heads[2*i+1])
		b.firsts[i] = head
	}
	b.stream.heads = nil
	return b, nil
}

// Size returns the bytes of memory that the block takes.
func (b *Keys) Size() int { return b.stream.size() + 16*len(b.firsts) }

// First returns the least key.
func (b *Keys) First() games.Key { return b.firsts[0] }

// Find returns the index of key in the block.
func (b *Keys) Find(key games.Key) (index int, found bool, err error) {
	i := sort.Search(len(b.firsts), func(i int) bool { return key.Less(b.firsts[i]) }) - 1
	if i < 0 {
		return 0, false, nil
	}
	var whole [segmentValues]games.Key
	keys := whole[:min(segmentValues, b.count-i*segmentValues)]
	if err := b.segment(i, keys); err != nil {
		return 0, false, err
	}
	at := slices.Index(keys, key)
	return i*segmentValues + at, at >= 0, nil
}

// Read fills dst with the keys from index first on, which must be in the block.
func (b *Keys) Read(first int, dst []games.Key) error {
	var whole [segmentValues]games.Key
	for len(dst) > 0 {
		skip := first % segmentValues
		n := min(len(dst), segmentValues-skip)
		if err := b.segment(first/segmentValues, whole[:skip+n]); err != nil {
			return err
		}
		copy(dst, whole[skip:skip+n])
		first, dst = first+n, dst[n:]
	}
	return nil
}

// segment decodes the first len(dst) keys of a segment.
func (b *Keys) segment(i int, dst []games.Key) error {
	var whole [2 * segmentValues]uint64
	numbers := whole[:len(dst)-1]
	if b.wide {
		numbers = whole[:2*len(numbers)]
	}
	if _, err := b.stream.read(i, 0, numbers); err != nil {
		return err
	}
	dst[0] = b.firsts[i]
	for j := range len(dst) - 1 {
		if b.wide {
			dst[j+1] = unstep(dst[j], numbers[2*j], numbers[2*j+1])
		} else {
			dst[j+1] = unstep(dst[j], 0, numbers[j])
		}
	}
	return nil
}
