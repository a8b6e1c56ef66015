package codec

import "slices"

// segmentValues is how many values or keys lie between restart points.
const segmentValues = 128

// The ways to write a block of values.
const (
	plainValues = 0 // each value itself
	deltaValues = 1 // each value less the one before it in its segment, zigzagged
	tiledValues = 2 // a palette and copies; see tiles.go
)

// Zigzag maps 0, -1, 1, -2, ... to 0, 1, 2, 3, ...
func Zigzag(v int64) uint64 { return uint64(v<<1 ^ v>>63) }

// Unzigzag undoes Zigzag.
func Unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

// AppendValues appends a block of at least one value.
func (e *Encoder) AppendValues(dst []byte, values []uint64) []byte {
	var all uint64
	for _, v := range values {
		all |= v
	}
	// Small values each get a symbol of their own, and so do their differences.
	precision := uint(4)
	if all < 512 {
		precision = maxPrecision
	}
	mode, numbers := byte(plainValues), values
	sample := values[len(values)/2:][:min((len(values)+1)/2, 8*segmentValues)]
	if e.entropy(e.deltas(sample), precision) < e.entropy(sample, precision) {
		mode, numbers = deltaValues, e.deltas(values)
	}
	e.cutEvery(segmentValues, len(values))
	return e.appendStream(append(dst, mode), numbers, precision)
}

func (e *Encoder) deltas(values []uint64) []uint64 {
	out := slices.Grow(e.numbers[:0], len(values))[:len(values)]
	var previous uint64
	for i, v := range values {
		if i%segmentValues == 0 {
			previous = 0
		}
		out[i], previous = Zigzag(int64(v-previous)), v
	}
	e.numbers = out
	return out
}

// Values is a parsed block of values. Goroutines may read it at once.
type Values struct {
	stream stream
	delta  bool
	// palette is empty unless the values are tiled.
	palette []uint64
}

// ParseValues reads a block of count values. It keeps no reference to data.
func ParseValues(data []byte, count int) (*Values, error) {
	b := new(Values)
	return b, b.Parse(data, count)
}

// Parse makes b another block, in the memory that it has. After an error it is no block.
func (b *Values) Parse(data []byte, count int) error {
	if len(data) == 0 || data[0] > tiledValues {
		return ErrCorrupt
	}
	b.delta, b.palette = data[0] == deltaValues, b.palette[:0]
	if data[0] == tiledValues {
		return b.parseTiles(data[1:], count)
	}
	return b.stream.parse(data[1:], (count+segmentValues-1)/segmentValues, 0)
}

// Size returns the bytes of memory that the block takes.
func (b *Values) Size() int { return b.stream.size() + 8*len(b.palette) }

// Read fills dst with the values from index first on, which must be in the block.
func (b *Values) Read(first int, dst []uint64) error {
	if len(b.palette) > 0 {
		return b.readTiles(first, dst)
	}
	for len(dst) > 0 {
		skip := first % segmentValues
		n := min(len(dst), segmentValues-skip)
		if skip == 0 && b.stream.plain && len(dst) >= ways*segmentValues {
			n = ways * segmentValues
			if err := readWays(&b.stream, first/segmentValues, (*[ways * segmentValues]uint64)(dst)); err != nil {
				return err
			}
			b.undoDeltas(dst[:n])
		} else if skip == 0 {
			if err := b.segment(first/segmentValues, dst[:n]); err != nil {
				return err
			}
		} else {
			var whole [segmentValues]uint64
			if err := b.segment(first/segmentValues, whole[:skip+n]); err != nil {
				return err
			}
			copy(dst, whole[skip:skip+n])
		}
		first, dst = first+n, dst[n:]
	}
	return nil
}

// ReadBytes makes b the block in data, and fills dst with all its values. It reports false
// unless they are bytes that are written as themselves, in whole groups of segments, and are sound.
func (b *Values) ReadBytes(data, dst []byte) bool {
	const group = ways * segmentValues
	if len(data) == 0 || data[0] != plainValues || len(dst)%group != 0 || b.Parse(data, len(dst)) != nil || !b.stream.plain || b.stream.symbols > 256 {
		return false
	}
	for first := 0; first < len(dst); first += group {
		if readWays(&b.stream, first/segmentValues, (*[group]byte)(dst[first:])) != nil {
			return false
		}
	}
	return true
}

// segment decodes the first len(dst) values of a segment.
func (b *Values) segment(i int, dst []uint64) error {
	if _, err := b.stream.read(i, 0, dst); err != nil {
		return err
	}
	b.undoDeltas(dst)
	return nil
}

// undoDeltas turns the numbers of some segments into their values.
func (b *Values) undoDeltas(numbers []uint64) {
	if !b.delta {
		return
	}
	// slices.Chunk would send every reader's buffer to the heap.
	for first := 0; first < len(numbers); first += segmentValues {
		segment, sum := numbers[first:min(first+segmentValues, len(numbers))], uint64(0)
		for i, v := range segment {
			sum += uint64(Unzigzag(v))
			segment[i] = sum
		}
	}
}
