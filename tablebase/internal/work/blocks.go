package work

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// recordBlock is the kind of the journal's records that hold a block of the table.
// A longer block of the same number replaces it. Engines have the other kinds.
const recordBlock = 'B'

// written says where the journal has a series' blocks. All but the last are full.
type written struct {
	refs    []journal.Ref
	entries uint64
}

// Blocks keeps a table's blocks in the journal. Only Block and Put are safe for goroutines.
type Blocks struct {
	Journal *journal.Journal
	// Scratch has one for each worker.
	Scratch []store.Scratch

	header *store.Header
	series map[store.Series]*written
	// scattered means that blocks come in any order.
	scattered bool
}

func newBlocks(h *store.Header, workers int) *Blocks {
	return &Blocks{header: h, series: map[store.Series]*written{}, Scratch: make([]store.Scratch, workers)}
}

func (bs *Blocks) replay(payload []byte, ref journal.Ref) error {
	b, err := store.UnmarshalBlock(payload)
	if err == nil {
		bs.note(b, ref)
	}
	return err
}

// Entries returns how many values or keys of a series are in the journal.
func (bs *Blocks) Entries(s store.Series) uint64 {
	if w := bs.series[s]; w != nil {
		return w.entries
	}
	return 0
}

// note records a block's place, if it extends its series without a gap.
func (bs *Blocks) note(b store.Block, ref journal.Ref) {
	w := bs.series[b.Series]
	if bs.scattered {
		if w != nil && b.Number < uint64(len(w.refs)) {
			w.refs[b.Number] = ref
		}
		return
	}
	if w == nil {
		w = &written{}
		bs.series[b.Series] = w
	}
	first := b.Number * bs.header.Span(b.Series)
	if end := first + uint64(b.Count); first <= w.entries && end > w.entries {
		w.refs, w.entries = append(w.refs[:b.Number], ref), end
	}
}

// Add journals a block. A series takes them in order.
func (bs *Blocks) Add(b store.Block) error { return bs.Put(&bs.Scratch[0], b) }

// InAnyOrder lets the columns, whose length the header has, take their blocks in
// any order. The engine must then keep its own record of which are there.
func (bs *Blocks) InAnyOrder() {
	bs.scattered = true
	for k := range value.Each(bs.header.Columns) {
		s := store.ColumnSeries(k.Value)
		bs.series[s] = &written{refs: make([]journal.Ref, parallel.Chunks(bs.header.Slots(), bs.header.Span(s)))}
	}
}

// Put is Add with a worker's own scratch. After InAnyOrder it is safe for goroutines.
func (bs *Blocks) Put(p *store.Scratch, b store.Block) error {
	p.Bytes = b.Append(p.Bytes[:0])
	ref, err := bs.Journal.Append(recordBlock, p.Bytes)
	if err == nil {
		bs.note(b, ref)
	}
	return err
}

// AddAll encodes n blocks in parallel and journals them in order.
func (bs *Blocks) AddAll(ctx context.Context, n int, encode func(p *store.Scratch, i int) store.Block) error {
	blocks := make([]store.Block, min(n, 32*len(bs.Scratch)))
	for first := 0; first < n; first += len(blocks) {
		batch := blocks[:min(len(blocks), n-first)]
		err := parallel.Each(ctx, len(bs.Scratch), len(batch), func(worker, i int) error {
			batch[i] = encode(&bs.Scratch[worker], first+i)
			return nil
		})
		for i := 0; err == nil && i < len(batch); i++ {
			err = bs.Add(batch[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Block reads a block back. Its payload lasts until p is used again.
func (bs *Blocks) Block(p *store.Scratch, s store.Series, number uint64) (store.Block, error) {
	w := bs.series[s]
	if w == nil || number >= uint64(len(w.refs)) {
		return store.Block{}, fmt.Errorf("block %d of %v was never solved", number, s)
	}
	data, err := bs.Journal.Read(w.refs[number], p.Bytes)
	if err != nil {
		return store.Block{}, err
	}
	p.Bytes = data
	return store.UnmarshalBlock(data)
}

// seal journals a column's entries below end that are not there yet.
func (bs *Blocks) seal(ctx context.Context, c *Column, end uint64) error {
	span, have := bs.header.Span(c.Series), bs.Entries(c.Series)
	if have >= end {
		return nil
	}
	first := have / span
	return bs.AddAll(ctx, parallel.Chunks(end, span)-int(first), func(p *store.Scratch, i int) store.Block {
		return c.Pack(p, bs.header, first+uint64(i), end)
	})
}
