package shard

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A fragment is a block of the table, or the part of one that a task had.
type fragment struct {
	number     uint64
	ref        Ref
	step, task int32
}

// FragmentBytes is about the memory that Fragments takes for each block.
const FragmentBytes = 64

// Fragments finds the table's blocks in some shards.
type Fragments struct {
	in     *Inputs
	header *store.Header
	series map[store.Series][]fragment
}

// Fragments lists the blocks of these shards, which are in the order of their tasks.
func (in *Inputs) Fragments(h *store.Header, shards []ID) (*Fragments, error) {
	fs := &Fragments{in: in, header: h, series: map[store.Series][]fragment{}}
	for _, id := range shards {
		list, err := in.located(id, 0)
		if err != nil {
			return nil, err
		}
		for f := range slices.Chunk(list, 4) {
			s := store.Series{Tag: byte(f[0]), Sub: uint16(f[1])}
			fs.series[s] = append(fs.series[s], fragment{f[2], Ref(f[3]), int32(id.Step), int32(id.Task)})
		}
	}
	for _, list := range fs.series {
		slices.SortStableFunc(list, func(a, b fragment) int { return cmp.Compare(a.number, b.number) })
	}
	return fs, nil
}

// Block is a store.BlockSource.
func (fs *Fragments) Block(p *store.Scratch, s store.Series, number uint64) (store.Block, error) {
	list := fs.series[s]
	first, found := slices.BinarySearchFunc(list, number, func(p fragment, n uint64) int { return cmp.Compare(p.number, n) })
	if !found {
		return store.Block{}, fmt.Errorf("block %d of %v is in no shard", number, s)
	}
	end := first + 1
	for end < len(list) && list[end].number == number {
		end++
	}
	if end == first+1 {
		return fs.read(p, s, list[first])
	}
	return fs.join(p, s, list[first:end])
}

func (fs *Fragments) read(p *store.Scratch, s store.Series, at fragment) (b store.Block, err error) {
	fs.in.mu.Lock()
	defer fs.in.mu.Unlock()
	id := ID{int(at.step), int(at.task)}
	if p.Bytes, err = fs.in.Read(id, at.ref, p.Bytes); err != nil {
		return b, err
	}
	if b, err = store.UnmarshalBlock(p.Bytes); err != nil || b.Series != s || b.Number != at.number {
		return b, &Damaged{id}
	}
	return b, nil
}

// join makes the block that lies across several shards.
func (fs *Fragments) join(p *store.Scratch, s store.Series, parts []fragment) (store.Block, error) {
	var (
		keys    []games.Key
		entries []uint64
		count   int
		ofKeys  = s == store.KeySeries(int(s.Sub))
	)
	for _, at := range parts {
		b, err := fs.read(p, s, at)
		if err != nil {
			return b, err
		}
		if ofKeys {
			p.Keys, err = b.Keys(p.Keys)
			keys = append(keys, p.Keys...)
		} else if p.Entries, err = b.Entries(fs.header, p.Entries); fs.header.IsBits(s) {
			entries = appendBits(entries, count, p.Entries, b.Count)
		} else {
			entries = append(entries, p.Entries...)
		}
		if err != nil {
			return b, err
		}
		count += b.Count
	}
	if ofKeys {
		return p.Encoder.Keys(int(s.Sub), parts[0].number, keys), nil
	}
	return p.Encoder.Column(fs.header, s, parts[0].number, count, entries), nil
}

// appendBits appends n bits to words that hold count. Both have zeros after their last.
func appendBits(words []uint64, count int, more []uint64, n int) []uint64 {
	shift := count % 64
	if shift == 0 {
		return append(words, more...)
	}
	for _, w := range more {
		words[len(words)-1] |= w << shift
		words = append(words, w>>(64-shift))
	}
	return words[:(count+n+63)/64]
}
