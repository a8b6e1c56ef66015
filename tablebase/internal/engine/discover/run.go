package discover

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// runKeys is the most keys in a run. Runs are short so that a range of
// keys can be gathered without reading much beyond it.
const runKeys = 2048

// A run is some sorted keys of one layer, in the journal or in a shard.
type run struct {
	first, last games.Key
	ref         journal.Ref
	count       uint32
	// part is for shards: the batch in a task's own list, and the source in a merge.
	part uint32
}

func runOf(keys []games.Key, ref journal.Ref) run {
	return run{first: keys[0], last: keys[len(keys)-1], count: uint32(len(keys)), ref: ref}
}

// A span is the keys from least to greatest. It is empty if greatest is the less.
type span struct{ least, greatest games.Key }

var allKeys = span{greatest: games.Key{Hi: math.MaxUint64, Lo: math.MaxUint64}}

func (s span) meets(first, last games.Key) bool {
	return !last.Less(s.least) && !s.greatest.Less(first)
}

// before returns the key before k, which is not zero.
func before(k games.Key) games.Key {
	if k.Lo == 0 {
		k.Hi--
	}
	k.Lo--
	return k
}

func appendNumbers(dst []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		dst = binary.AppendUvarint(dst, n)
	}
	return dst
}

// readNumbers undoes appendNumbers, and returns the bytes after them.
func readNumbers(data []byte, numbers ...*uint64) ([]byte, error) {
	for _, p := range numbers {
		v, n := binary.Uvarint(data)
		if n <= 0 {
			return nil, work.ErrRecord
		}
		*p, data = v, data[n:]
	}
	return data, nil
}

// appendRun writes the layer, the count, the first and last keys, and then
// each further key less the one before, word by word.
func appendRun(dst []byte, layer uint64, keys []games.Key) []byte {
	first, last := keys[0], keys[len(keys)-1]
	dst = appendNumbers(dst, layer, uint64(len(keys)), first.Hi, first.Lo, last.Hi, last.Lo)
	for i, k := range keys[1:] {
		if first.Hi != last.Hi {
			dst = binary.AppendUvarint(dst, k.Hi-keys[i].Hi)
		}
		dst = binary.AppendUvarint(dst, k.Lo-keys[i].Lo)
	}
	return dst
}

func readRunHead(data []byte) (layer uint64, p run, rest []byte, err error) {
	var count uint64
	rest, err = readNumbers(data, &layer, &count, &p.first.Hi, &p.first.Lo, &p.last.Hi, &p.last.Lo)
	p.count = uint32(count)
	return layer, p, rest, err
}

// appendRunKeys appends those of a run's keys that are in s.
func appendRunKeys(dst []games.Key, data []byte, s span) ([]games.Key, error) {
	_, p, data, err := readRunHead(data)
	if err != nil || p.count == 0 || int(p.count) > len(data)+1 {
		return nil, work.ErrRecord
	}
	// Unpacking all, in a tight loop, is quicker than testing each.
	dst = slices.Grow(dst, int(p.count))
	keys, unpack := dst[len(dst):][:p.count], unpackNarrow
	if keys[0] = p.first; p.first.Hi != p.last.Hi {
		unpack = unpackWide
	}
	if !unpack(keys, data) {
		return nil, work.ErrRecord
	}
	end := sort.Search(len(keys), func(i int) bool { return s.greatest.Less(keys[i]) })
	first := sort.Search(end, func(i int) bool { return !keys[i].Less(s.least) })
	if first == 0 {
		return dst[:len(dst)+end], nil
	}
	return append(dst, keys[first:end]...), nil
}

// unpackNarrow fills in the keys after the first, whose high word they share, and reports whether
// the bytes were sound. It goes by bytes, since a branch on a varint's length would often be mistaken.
func unpackNarrow(keys []games.Key, data []byte) bool {
	k, i, weight := keys[0], uint(1), uint64(1)
	for _, b := range data {
		if i >= uint(len(keys)) {
			break
		}
		if weight == 1<<63 && b > 1 {
			return false // past 64 bits
		}
		k.Lo += uint64(b&0x7f) * weight
		keys[i] = k
		last := uint64(^b >> 7)
		i, weight = i+uint(last), weight<<7&(last-1)|last
	}
	return i == uint(len(keys))
}

// unpackWide is unpackNarrow for keys with a difference for each word.
func unpackWide(keys []games.Key, data []byte) bool {
	for i := 1; i < len(keys); i++ {
		var (
			step games.Key
			err  error
		)
		if data, err = readNumbers(data, &step.Hi, &step.Lo); err != nil {
			return false
		}
		keys[i] = games.Key{Hi: keys[i-1].Hi + step.Hi, Lo: keys[i-1].Lo + step.Lo}
	}
	return true
}
