package solve

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// The kinds of record in a build's journal. Each states a fact that stays true,
// so any prefix of the journal is a point to resume from.
const (
	recordBlock    = 'B' // a block of the table; a longer one of the same number replaces it
	recordPiece    = 'P' // some keys of a layer, sorted
	recordLayer    = 'L' // all of a layer's keys are in blocks
	recordExpanded = 'E' // the options of the keys up to some point are all in pieces
	recordExplored = 'X' // a batch of a recorded game's positions
)

// A shelf says where the journal has a series' blocks. All but the last are full.
type shelf struct {
	refs    []journal.Ref
	entries uint64
}

// A ledger keeps a table's blocks in the journal.
type ledger struct {
	header  *store.Header
	journal *journal.Journal
	shelves map[store.Series]*shelf
	packers []packer
}

// A packer is one worker's scratch space for blocks.
type packer struct {
	store.Encoder
	entries []uint64
	keys    []games.Key
	bytes   []byte
}

func newLedger(h *store.Header, workers int) *ledger {
	l := &ledger{header: h, shelves: map[store.Series]*shelf{}, packers: make([]packer, workers)}
	for i := range l.packers {
		l.packers[i].entries = make([]uint64, store.BlockValues)
	}
	return l
}

// entries returns how many values or keys of a series are in the journal.
func (l *ledger) entries(s store.Series) uint64 {
	if sh := l.shelves[s]; sh != nil {
		return sh.entries
	}
	return 0
}

// shelve notes a block's place, if it extends its series without a gap.
func (l *ledger) shelve(b store.Block, ref journal.Ref) {
	sh := l.shelves[b.Series]
	if sh == nil {
		sh = &shelf{}
		l.shelves[b.Series] = sh
	}
	first := b.Number * l.header.Span(b.Series)
	if end := first + uint64(b.Count); first <= sh.entries && end > sh.entries {
		sh.refs, sh.entries = append(sh.refs[:b.Number], ref), end
	}
}

func (l *ledger) add(b store.Block) error {
	p := &l.packers[0]
	p.bytes = b.Append(p.bytes[:0])
	ref, err := l.journal.Append(recordBlock, p.bytes)
	if err == nil {
		l.shelve(b, ref)
	}
	return err
}

// addAll encodes n blocks in parallel and journals them in order.
func (l *ledger) addAll(ctx context.Context, n int, encode func(p *packer, i int) store.Block) error {
	blocks := make([]store.Block, min(n, 32*len(l.packers)))
	for first := 0; first < n; first += len(blocks) {
		batch := blocks[:min(len(blocks), n-first)]
		err := parallel.Each(ctx, len(l.packers), len(batch), func(worker, i int) error {
			batch[i] = encode(&l.packers[worker], first+i)
			return nil
		})
		for i := 0; err == nil && i < len(batch); i++ {
			err = l.add(batch[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// block reads a block back. Its payload lasts until p is used again.
func (l *ledger) block(p *packer, s store.Series, number uint64) (store.Block, error) {
	sh := l.shelves[s]
	if sh == nil || number >= uint64(len(sh.refs)) {
		return store.Block{}, fmt.Errorf("block %d of %v was never solved", number, s)
	}
	data, err := l.journal.Read(sh.refs[number], p.bytes)
	if err != nil {
		return store.Block{}, err
	}
	p.bytes = data
	return store.UnmarshalBlock(data)
}

// seal journals a column's entries below end that are not there yet.
func (l *ledger) seal(ctx context.Context, c *column, end uint64) error {
	span, have := l.header.Span(c.series), l.entries(c.series)
	if have >= end {
		return nil
	}
	first := have / span
	return l.addAll(ctx, parallel.Pieces(end, span)-int(first), func(p *packer, i int) store.Block {
		return p.pack(l.header, c, first+uint64(i), end)
	})
}

// pack encodes one block of a column that ends at end.
func (p *packer) pack(h *store.Header, c *column, number, end uint64) store.Block {
	span := h.Span(c.series)
	count := int(min(span, end-number*span))
	return p.Column(h, c.series, number, count, c.load(number*span, count, p.entries))
}

// A blockSource returns a block, whose payload lasts until p is used again. It
// is safe for goroutines with their own packers.
type blockSource func(p *packer, s store.Series, number uint64) (store.Block, error)

func fileSource(f *store.File) blockSource {
	return func(_ *packer, s store.Series, number uint64) (store.Block, error) { return f.Block(s, number) }
}

// unpack fills the columns with the entries below end, which is within their room.
func (cs *columns) unpack(ctx context.Context, src blockSource, end uint64, progress func(done, total uint64)) error {
	var p packer
	for i, c := range cs.list {
		span := cs.header.Span(c.series)
		for first := uint64(0); first < end; first += span {
			if err := ctx.Err(); err != nil {
				return err
			}
			b, err := src(&p, c.series, first/span)
			if err != nil {
				return err
			}
			if p.entries, err = b.Entries(cs.header, p.entries); err != nil {
				return err
			}
			if err := cs.put(ctx, c, first, c.clip(p.entries, min(span, end-first))); err != nil {
				return err
			}
			progress(uint64(i)*end+first, uint64(len(cs.list))*end)
		}
	}
	return nil
}

// clip cuts a block's entries down to count.
func (c *column) clip(entries []uint64, count uint64) []uint64 {
	if c.Bits > 1 {
		return entries[:count]
	}
	if count%64 != 0 {
		entries[count/64] &= 1<<(count%64) - 1
	}
	return entries[:(count+63)/64]
}
