package recorded

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// A blockCache keeps a few decoded blobs of one series. A blob larger than
// cachedBlobBytes shares one cell with all such, so a hostile file cannot fill memory.
type blockCache[T any] struct {
	cells [16]atomic.Pointer[cached[T]]
	large atomic.Pointer[cached[T]]
}

type cached[T any] struct {
	n     uint64
	block T
}

const cachedBlobBytes = 64 << 10

// get returns blob n of a series, decoded. The decoder fails its cursor on bad bytes.
func (bc *blockCache[T]) get(src Source, series byte, n uint64, decode func(*varint.Cursor) T) (*T, error) {
	cell := &bc.cells[n%uint64(len(bc.cells))]
	for _, hit := range [...]*cached[T]{cell.Load(), bc.large.Load()} {
		if hit != nil && hit.n == n {
			return &hit.block, nil
		}
	}
	data, err := src.Blob(series, n)
	if err != nil {
		return nil, err
	}
	c := varint.Cursor{Rest: data}
	fresh := &cached[T]{n, decode(&c)}
	if !c.Finished() {
		return nil, malformed(src, series, n)
	}
	if len(data) > cachedBlobBytes {
		cell = &bc.large
	}
	cell.Store(fresh)
	return &fresh.block, nil
}

func malformed(src Source, series byte, n uint64) error {
	return src.Damaged("blob %c%d of its recorded game is malformed", series, n)
}

// A nameBlock is an N blob.
type nameBlock struct {
	text   []byte
	ends   []uint32 // with a leading 0
	second []bool
}

func (b *nameBlock) name(i uint64) []byte { return b.text[b.ends[i]:b.ends[i+1]] }

func (g *Game) nameBlock(slot uint64) (block *nameBlock, i uint64, err error) {
	n := slot / NamesPerBlob
	block, err = g.names.get(g.src, SeriesNames, n, func(c *varint.Cursor) nameBlock {
		count := min(NamesPerBlob, g.size-n*NamesPerBlob)
		b := nameBlock{text: make([]byte, 0, min(2*len(c.Rest), cachedBlobBytes)), ends: make([]uint32, count+1), second: make([]bool, count)}
		var last []byte
		for i := range count {
			head := c.UpTo(uint64(len(last))<<1 | 1)
			rest := c.Take(c.UpTo(games.MaxPositionBytes - head>>1))
			b.text = append(append(b.text, last[:head>>1]...), rest...)
			b.ends[i+1], b.second[i] = uint32(len(b.text)), head&1 == 1
			if last = b.name(i); len(last) == 0 || b.second[i] && !g.layout.Has(FlagSided) {
				c.Fail()
			}
		}
		return b
	})
	return block, slot % NamesPerBlob, err
}

// A moveBlock is an M blob.
type moveBlock struct {
	heads   []head
	targets []uint32
}

type head struct {
	first, count, distance uint32
	end                    int32
}

func (b *moveBlock) targetsOf(h head) []uint32 { return b.targets[h.first : h.first+h.count] }

func (g *Game) moveBlock(slot uint64) (*moveBlock, head, error) {
	if err := g.checkSlot(slot); err != nil {
		return nil, head{}, err
	}
	per := g.layout.PerBlob
	base := slot / per * per
	block, err := g.moves.get(g.src, SeriesMoves, slot/per, func(c *varint.Cursor) moveBlock {
		b := moveBlock{heads: make([]head, min(per, g.size-base))}
		distance, total, cyclic := c.UpTo(base), uint64(0), g.rules.Cyclic()
		for i := range b.heads {
			word := c.UpTo(MaxMoves<<1 | 1)
			distance += word & 1
			b.heads[i] = head{first: uint32(total), count: uint32(word >> 1), distance: uint32(distance)}
			if total += word >> 1; word>>1 == 0 {
				b.heads[i].end = int32(c.Signed(EndLimit(g.rules.Kind)))
			}
			if (word>>1 == 0 || cyclic) != (distance == 0) {
				c.Fail()
			}
		}
		if c.Bad || total > min(uint64(len(c.Rest)), MaxBlobWeight/minMoveWeight) {
			c.Fail()
			return b
		}
		b.targets = make([]uint32, total)
		var above []uint32
		for i, h := range b.heads {
			own, end := b.targetsOf(h), base+uint64(i)
			if cyclic {
				end = g.size
			}
			for j := range own {
				target := Guess(above, own, j) + c.Signed(MaxEntries)
				if own[j] = uint32(target); target < 0 || uint64(target) >= end {
					c.Fail()
				}
			}
			above = own
		}
		return b
	})
	if err != nil {
		return nil, head{}, err
	}
	return block, block.heads[slot-base], nil
}

// A labelBlock is an L blob, with where in it each move's label starts.
type labelBlock struct {
	layout Layout
	data   []byte
	starts []uint32
}

// label returns the label of a move of the block, or a plain one if b is nil.
func (b *labelBlock) label(move uint32) Label {
	if b == nil {
		return Label{}
	}
	c := varint.Cursor{Rest: b.data[b.starts[move]:]}
	return b.layout.ReadLabel(&c)
}

// labelBlock returns the labels of the slot's moveBlock, or nil if all are plain.
func (g *Game) labelBlock(slot uint64, moves *moveBlock) (*labelBlock, error) {
	if !g.layout.Has(FlagLabelled) {
		return nil, nil
	}
	return g.labels.get(g.src, SeriesLabels, slot/g.layout.PerBlob, func(c *varint.Cursor) labelBlock {
		b := labelBlock{layout: g.layout, data: c.Rest, starts: make([]uint32, len(moves.targets))}
		var known []uint32
		for _, h := range moves.heads {
			nameBytes := 0
			for move := h.first; move < h.first+h.count && !c.Bad; move++ {
				if number := c.UpTo(uint64(len(known))); number > 0 {
					b.starts[move] = known[number-1]
				} else {
					b.starts[move] = uint32(len(b.data) - len(c.Rest))
					if known = append(known, b.starts[move]); !g.layout.ReadLabel(c).suits(g.rules) {
						c.Fail()
					}
				}
				word, _ := binary.Uvarint(b.data[b.starts[move]:])
				if nameBytes += int(word >> 1); nameBytes > MaxMoveBytes {
					c.Fail()
				}
			}
			if g.rules.Declared.Parts && h.count > 0 && !c.Bad && b.label(h.first+h.count-1).More {
				c.Fail()
			}
		}
		return b
	})
}

// search finds a name through the index.
func (g *Game) search(p games.Position) (slot uint64, found bool, err error) {
	bucket, tag := Locate(p, Buckets(g.size))
	data, err := g.src.Blob(SeriesIndex, bucket)
	if err != nil {
		return 0, false, err
	}
	c := varint.Cursor{Rest: data}
	tags := c.Take(2 * c.UpTo(g.size))
	read := 0 // the gaps summed in slot
	for i := 0; 2*i < len(tags); i++ {
		if binary.LittleEndian.Uint16(tags[2*i:]) != tag {
			continue
		}
		for ; read <= i && !c.Bad; read++ {
			gap := c.UpTo(g.size - 1 - slot)
			if slot += gap; gap == 0 && read > 0 {
				c.Fail()
			}
		}
		if c.Bad {
			break
		}
		names, at, err := g.nameBlock(slot)
		if err != nil {
			return 0, false, err
		}
		if string(names.name(at)) == string(p) {
			return slot, true, nil
		}
	}
	if c.Bad {
		return 0, false, malformed(g.src, SeriesIndex, bucket)
	}
	return 0, false, nil
}
