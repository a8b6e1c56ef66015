package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
)

// Pack returns the checked blocks of a series from number first up to the end
// of its pack, with their Series, Number, Count and Payload. It reads the disk
// in order and leaves the cache alone, so it suits a pass over the whole table.
func (f *File) Pack(s Series, first uint64) ([]Block, error) {
	var blocks []Block
	err := f.get(s.name(first/packBlocks), func(pack []byte, leaf *page) error {
		// bbolt tells the system not to read ahead. Reading the leaf makes it.
		if _, err := io.Copy(io.Discard, io.NewSectionReader(f.tree.file, leaf.offset, leaf.size)); err != nil {
			return err
		}
		for number := first; number < min(f.header.blocks(s), first-first%packBlocks+packBlocks); number++ {
			payload, err := f.payload(pack, s, number)
			if err != nil {
				return err
			}
			blocks = append(blocks, Block{Series: s, Number: number, Count: f.header.count(s, number), Payload: bytes.Clone(payload)})
		}
		return nil
	})
	return blocks, err
}

// A checkedBlock has its hash and summary, and the range of its keys.
type checkedBlock struct {
	Block
	least, greatest games.Key
}

// A checker is one worker's scratch space.
type checker struct {
	encoder Encoder
	entries []uint64
	keys    []games.Key
}

// Check decodes every block and compares the counts and the digest with the
// header's. It calls progress with the blocks done and their total.
func (f *File) Check(ctx context.Context, workers int, progress func(done, total uint64)) error {
	if !f.tree.metasIntact() {
		return f.Damaged("one of its two meta pages fails its checksum")
	}
	if extra := f.size - int64(f.tree.pages)*pageSize; extra != 0 {
		return f.Damaged("%d stray bytes follow its end", extra)
	}
	h := &f.header
	var (
		done, total uint64
		summary     Summary
		digester    = newDigester(h)
		checkers    = make([]checker, workers)
		packs       = make([][]checkedBlock, 8*workers)
	)
	for _, s := range h.series() {
		total += h.blocks(s)
	}
	for _, s := range h.series() {
		var previous games.Key
		for first := uint64(0); first < h.blocks(s); first += uint64(len(packs)) * packBlocks {
			n := parallel.Pieces(min(h.blocks(s)-first, uint64(len(packs))*packBlocks), packBlocks)
			err := parallel.Each(ctx, workers, n, func(worker, i int) (err error) {
				packs[i], err = checkers[worker].pack(f, s, first+uint64(i)*packBlocks)
				return err
			})
			if err != nil {
				return err
			}
			for _, pack := range packs[:n] {
				for _, b := range pack {
					if s.Tag == tagKeys && b.Number > 0 && !previous.Less(b.least) {
						return f.blockError(s, b.Number, "is out of order")
					}
					previous = b.greatest
					digester.add(b.hash)
					summary.add(b.summary)
					done++
				}
			}
			progress(done, total)
		}
	}
	if err := h.countRepeats(&summary, f.Read); err != nil {
		return err
	}
	if !summary.equal(h.Summary) {
		return f.Damaged("its counts are not those of its values")
	}
	if digest := digester.digest(); digest != h.Digest {
		return f.Damaged("its content has the digest %s, and its header says %q", digest, h.Digest)
	}
	return nil
}

func (c *checker) pack(f *File, s Series, first uint64) ([]checkedBlock, error) {
	blocks, err := f.Pack(s, first)
	if err != nil {
		return nil, err
	}
	checked := make([]checkedBlock, len(blocks))
	for i, b := range blocks {
		var ok bool
		if checked[i], ok = c.block(&f.header, b); !ok {
			return nil, f.undecodable(s, b.Number)
		}
	}
	return checked, nil
}

func (c *checker) block(h *Header, b Block) (checkedBlock, bool) {
	var err error
	switch b.Series.Tag {
	case tagBlob:
		data, err := decodeBlob(b.Payload)
		return checkedBlock{Block: Block{hash: sha256.Sum256(data)}}, err == nil
	case tagKeys:
		if c.keys, err = b.Keys(c.keys); err != nil {
			return checkedBlock{}, false
		}
		for i, k := range c.keys[1:] {
			if !c.keys[i].Less(k) {
				return checkedBlock{}, false
			}
		}
		return checkedBlock{c.encoder.describeKeys(b.Series, b.Number, c.keys), c.keys[0], c.keys[b.Count-1]}, true
	}
	if c.entries, err = b.Entries(h, c.entries); err != nil {
		return checkedBlock{}, false
	}
	return checkedBlock{Block: c.encoder.describeColumn(h, b.Series, b.Number, b.Count, c.entries)}, true
}
