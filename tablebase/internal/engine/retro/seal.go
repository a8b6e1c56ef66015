package retro

import (
	"context"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// seal puts a solved tier's blocks on the shelf, and returns its facts. The
// tier's codes stay, for the tiers that need it.
func (s *solver) seal(ctx context.Context, t *tier, scratch []store.Scratch) (store.Group, error) {
	var columns []column
	for k := range value.Each(s.Header.Columns) {
		c := column{series: store.ColumnSeries(k.Value)}
		for _, w := range t.worths {
			c.entries = append(c.entries, w.entry(k.Value))
		}
		columns = append(columns, c)
	}
	sealers := make([]*sealer, len(t.workers))
	err := t.pass(ctx, sealShare, 1, func(worker, b int) error {
		if sealers[worker] == nil {
			sealers[worker] = &sealer{counts: make([]uint64, len(t.worths))}
		}
		z, p := sealers[worker], &scratch[worker]
		z.gather(t, b)
		p.Entries = slices.Grow(p.Entries[:0], store.BlockValues)[:store.BlockValues]
		for _, c := range columns {
			entries := (*[store.BlockValues]uint64)(p.Entries)
			for i, code := range &z.codes {
				entries[i] = c.entries[code]
			}
			if err := s.shelf.Put(p, p.Encoder.Column(s.Header, c.series, s.firstBlock[t.number]+uint64(b), store.BlockValues, p.Entries)); err != nil {
				return err
			}
		}
		return nil
	})
	var facts store.Group
	for code, w := range t.worths {
		var n uint64
		for _, z := range sealers {
			if z != nil {
				n += z.count(code)
			}
		}
		facts.Count(int8(w.sign()), w.remoteness(), n)
		if n == 0 {
			t.worths[code] = 0 // so that the tiers that need this one give it no code
		}
	}
	t.places = nil
	return facts, err
}

// A column has the stored entry of each code.
type column struct {
	series  store.Series
	entries []uint64
}

// A sealer is one worker's block, and its count of the positions with each code.
type sealer struct {
	codes  [store.BlockValues]uint32
	counts []uint64
	// lanes share the counting of byte codes, so that a run does not wait on one counter.
	lanes [4][256]uint64
}

func (z *sealer) count(code int) uint64 {
	n := z.counts[code]
	for i := 0; i < len(z.lanes) && code < len(z.lanes[i]); i++ {
		n += z.lanes[i][code]
	}
	return n
}

// gather reads a block's codes. A slot that is no position repeats the one before it.
func (z *sealer) gather(t *tier, block int) {
	var last uint32
	for i := range blockWords {
		word := block*blockWords + i
		out, next := (*[64]uint32)(z.codes[64*i:]), 0
		if t.width == 1 && t.positions[word] != 0 {
			last = z.gatherBytes(out, (*[64]byte)(t.data[64*word:]), t.positions[word], last)
			continue
		}
		for rest := t.positions[word]; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			for ; next < bit; next++ {
				out[next&63] = last
			}
			last = t.at(uint64(64*word + bit))
			out[bit&63], next = last, bit+1
			z.counts[last]++
		}
		for ; next < 64; next++ {
			out[next] = last
		}
	}
}

// gatherBytes reads one word's codes with no branch, since voids fall too unevenly to guess.
func (z *sealer) gatherBytes(out *[64]uint32, data *[64]byte, positions uint64, last uint32) uint32 {
	for i, code := range data {
		wide := uint32(code)
		if positions&1 != 0 {
			last = wide
		}
		out[i] = last
		z.lanes[i%len(z.lanes)][code] += positions & 1
		positions >>= 1
	}
	return last
}

// load reads a finished tier back from the shelf.
func (s *solver) load(ctx context.Context, number int) (*codes, error) {
	c, size := newCodes(), s.tiers[number].Size
	coders, scores := make([]coder, s.Workers), make([][]uint64, s.Workers)
	return c, c.filling(s.Arena, size, func() error {
		return parallel.Each(ctx, s.Workers, int(size/games.TierAlign), func(worker, b int) (err error) {
			p, at := &s.Blocks.Scratch[worker], s.firstBlock[number]+uint64(b)
			if s.Header.Columns.Has(games.Score) {
				if scores[worker], err = s.entries(p, s.shelf.Block, games.Score, at, scores[worker]); err != nil {
					return err
				}
			}
			if p.Entries, err = s.entries(p, s.shelf.Block, games.Remoteness, at, p.Entries); err != nil {
				return err
			}
			coders[worker].codes = c
			return coders[worker].putStored(b*games.TierAlign, scores[worker], p.Entries)
		})
	})
}

// entries decodes one block of a column into dst.
func (s *solver) entries(p *store.Scratch, src store.BlockSource, column games.Values, number uint64, dst []uint64) ([]uint64, error) {
	b, err := src(p, store.ColumnSeries(column), number)
	if err != nil {
		return nil, err
	}
	return b.Entries(s.Header, dst)
}
