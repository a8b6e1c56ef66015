package store

import (
	"context"
	"crypto/sha256"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A checkedBlock has its hash and summary, and the range of its keys.
type checkedBlock struct {
	Block
	least, greatest games.Key
}

// blobWorkers bounds a check's memory, since a few bytes of a file can unpack to MaxBlob.
const blobWorkers = 2

// CheckSums tests the checksum of every block and decodes none, so it costs only reading the file.
func (f *File) CheckSums(ctx context.Context) error {
	if err := f.checkEnds(); err != nil {
		return err
	}
	var scratch Scratch
	for _, s := range f.header.series() {
		for number := range f.header.blocks(s) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if _, err := f.Blocks(&scratch, s, number); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkEnds checks the parts of the file that reading does without.
func (f *File) checkEnds() error {
	if !f.tree.metasIntact() {
		return f.Damaged("one of its two meta pages fails its checksum")
	}
	if extra := f.size - int64(f.tree.pages)*pageSize; extra != 0 {
		return f.Damaged("%d stray bytes follow its end", extra)
	}
	return nil
}

// Check decodes every block and compares the counts and the digest with the
// header's. It calls progress with the blocks done and their total.
func (f *File) Check(ctx context.Context, workers int, progress func(done, total uint64)) error {
	if err := f.checkEnds(); err != nil {
		return err
	}
	h := &f.header
	var (
		done, total uint64
		summary     value.Summary
		digester    = newDigester(h)
		checkers    = make([]Scratch, workers)
		batch       = make([]checkedBlock, 256*workers)
	)
	for _, s := range h.series() {
		total += h.blocks(s)
	}
	for _, s := range h.series() {
		var previous games.Key
		workers := workers
		if s.Tag == tagBlob {
			workers = min(workers, blobWorkers)
		}
		for first := uint64(0); first < h.blocks(s); first += uint64(len(batch)) {
			blocks := batch[:min(h.blocks(s)-first, uint64(len(batch)))]
			err := parallel.Each(ctx, workers, len(blocks), func(worker, i int) error {
				b, err := f.Blocks(&checkers[worker], s, first+uint64(i))
				if err != nil {
					return err
				}
				var ok bool
				if blocks[i], ok = checkers[worker].check(h, b); !ok {
					return f.undecodable(s, b.Number)
				}
				return nil
			})
			if err != nil {
				return err
			}
			for _, b := range blocks {
				if s.Tag == tagKeys && b.Number > 0 && !previous.Less(b.least) {
					return f.blockError(s, b.Number, "is out of order")
				}
				previous = b.greatest
				digester.add(b.hash)
				summary.Add(b.summary)
				done++
			}
			progress(done, total)
		}
	}
	if err := h.countUnstored(&summary, func(first uint64, dst []uint64) error { return f.Column(h.Columns, first, dst) }); err != nil {
		return err
	}
	if !summary.Equal(h.Summary) {
		return f.Damaged("its counts are not those of its values")
	}
	if digest := digester.digest(); digest != h.Digest {
		return f.Damaged("its content has the digest %s, and its header says %q", digest, h.Digest)
	}
	return nil
}

func (c *Scratch) check(h *Header, b Block) (checkedBlock, bool) {
	var err error
	switch b.Series.Tag {
	case tagBlob:
		data, err := decodeBlob(b.Payload)
		return checkedBlock{Block: Block{hash: sha256.Sum256(data)}}, err == nil
	case tagKeys:
		if c.Keys, err = b.Keys(c.Keys); err != nil {
			return checkedBlock{}, false
		}
		for i, k := range c.Keys[1:] {
			if !c.Keys[i].Less(k) {
				return checkedBlock{}, false
			}
		}
		return checkedBlock{c.Encoder.describeKeys(b.Series, b.Number, c.Keys), c.Keys[0], c.Keys[b.Count-1]}, true
	}
	if described, ok := c.Encoder.describeBytes(h, b); ok {
		return checkedBlock{Block: described}, true
	}
	if c.Entries, err = b.Entries(h, c.Entries); err != nil {
		return checkedBlock{}, false
	}
	return checkedBlock{Block: c.Encoder.describeColumn(h, b.Series, b.Number, b.Count, c.Entries)}, true
}
