package store

import (
	"encoding/binary"
	"slices"
	"sync"
)

// A pack is one bbolt value: the end offset of each of its blocks, and then the
// blocks, each with its checksum first. Nothing here is trusted; a wrong offset
// gives a block that fails its checksum.
type pack struct {
	extent
	directory []byte
}

// pack returns the pack that holds a block, from the cache if it is there.
func (f *File) pack(s Series, number uint64) (*pack, error) {
	first := number - number%packBlocks
	id := idOf(s, first)
	if p := f.packs.get(id); p != nil {
		return p.pack, nil
	}
	at, err := f.locate(s.name(number / packBlocks))
	if err != nil {
		return nil, err
	}
	size := 4 * int64(min(packBlocks, f.header.blocks(s)-first))
	if at.size < size {
		return nil, f.blockError(s, number, "is missing")
	}
	p := &pack{extent: at}
	if p.directory, err = f.read(at.offset, size); err != nil {
		return nil, err
	}
	f.packs.put(id, &parsed{pack: p})
	return p, nil
}

// Block returns a block's Series, Number, Count and checked Payload.
func (f *File) Block(s Series, number uint64) (Block, error) {
	return f.Blocks(new(Scratch), s, number)
}

// Blocks is the file as a BlockSource.
func (f *File) Blocks(scratch *Scratch, s Series, number uint64) (Block, error) {
	if number >= f.header.blocks(s) {
		return Block{}, f.blockError(s, number, "is missing")
	}
	if f.unsealed != nil {
		return f.unsealedBlock(s, number)
	}
	p, err := f.pack(s, number)
	if err != nil {
		return Block{}, err
	}
	i, from, limit := number%packBlocks, int64(len(p.directory)), int64(maxPayload)
	if i > 0 {
		from = int64(binary.LittleEndian.Uint32(p.directory[4*i-4:]))
	}
	if s.Tag == tagBlob {
		limit = 2 * MaxBlob
	}
	to := int64(binary.LittleEndian.Uint32(p.directory[4*i:]))
	if to > p.size || to < from+4 || to-from > limit {
		return Block{}, f.blockError(s, number, "has an impossible length")
	}
	data := slices.Grow(scratch.Bytes[:0], int(to-from))[:to-from]
	scratch.Bytes = data
	if err := f.readInto(data, p.offset+from); err != nil {
		return Block{}, err
	}
	if s.checksum(f.seed, number, data[4:]) != binary.LittleEndian.Uint32(data) {
		return Block{}, f.blockError(s, number, "fails its checksum")
	}
	return Block{Series: s, Number: number, Count: f.header.count(s, number), Payload: data[4:]}, nil
}

// scratches spare a lookup fresh pages for bytes that parsing copies.
var scratches = sync.Pool{New: func() any { return new(Scratch) }}

// block returns a block ready to read, from the cache if it is there.
func (f *File) block(s Series, number uint64) (*parsed, error) {
	id := idOf(s, number)
	if p := f.cache.get(id); p != nil {
		return p, nil
	}
	scratch := scratches.Get().(*Scratch)
	defer scratches.Put(scratch)
	b, err := f.Blocks(scratch, s, number)
	if err != nil {
		return nil, err
	}
	p, err := parse(&f.header, s, b.Count, b.Payload)
	if err != nil {
		return nil, f.undecodable(s, number)
	}
	f.cache.put(id, p)
	return p, nil
}

func (f *File) blockError(s Series, number uint64, fault string) error {
	return f.Damaged("block %d of %v %s", number, s, fault)
}

func (f *File) undecodable(s Series, number uint64) error {
	return f.blockError(s, number, "cannot be decoded")
}
