package record

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

const (
	// movesPerBlob is the most that the average M blob holds.
	movesPerBlob = 8192
)

// positionsPerBlob returns the greatest power of two that keeps to both bounds.
func (g *Graph) positionsPerBlob(ctx context.Context) (uint64, error) {
	per := recorded.MaxPerBlob
	for per > 1 && per*len(g.targets.items) > movesPerBlob*len(g.ids) {
		per /= 2
	}
	for slot, weight := 0, 0; slot < len(g.ids); slot++ {
		if slot%per == 0 {
			if weight = 0; ctx.Err() != nil {
				return 0, ctx.Err()
			}
		}
		first, targets := g.movesOf(g.ids[slot])
		for i := range targets {
			weight += len(g.labels.at(g.labelID(first+i))) + 5
		}
		if weight > recorded.MaxBlobWeight && per > 1 {
			// Earlier blobs fit already, and so do their halves.
			slot, per = slot/per*per-1, per/2
		}
	}
	return uint64(per), nil
}

// Blobs emits what a table stores of the game, numbered from 0 within each
// series. The data is emit's to keep.
func (g *Graph) Blobs(emit func(series byte, data []byte) error) error {
	if err := emit(recorded.SeriesInfo, binary.AppendUvarint(binary.AppendUvarint(nil, g.layout.Flags), g.layout.PerBlob)); err != nil {
		return err
	}
	var scratch []byte
	series := func(series byte, per int, encode func(dst []byte, ids []uint32) []byte) error {
		for ids := range slices.Chunk(g.ids, per) {
			scratch = encode(scratch[:0], ids)
			if err := emit(series, slices.Clone(scratch)); err != nil {
				return err
			}
		}
		return nil
	}
	if err := series(recorded.SeriesNames, recorded.NamesPerBlob, g.appendNames); err != nil {
		return err
	}
	if err := series(recorded.SeriesMoves, int(g.layout.PerBlob), g.appendMoves); err != nil {
		return err
	}
	if g.layout.Has(recorded.FlagLabelled) {
		numbers, buffer, err := memory.Make[uint32](g.arena, uint64(g.labels.len()))
		if err != nil {
			return err
		}
		defer buffer.Free()
		err = series(recorded.SeriesLabels, int(g.layout.PerBlob), func(dst []byte, ids []uint32) []byte { return g.appendLabels(dst, ids, numbers) })
		if err != nil {
			return err
		}
	}
	var from uint32
	for _, end := range g.bucketEnds {
		if err := emit(recorded.SeriesIndex, encodeBucket(g.index[from:end])); err != nil {
			return err
		}
		from = end
	}
	return nil
}

// appendNames writes each name as what it shares with the one before, and the rest.
func (g *Graph) appendNames(dst []byte, ids []uint32) []byte {
	var last []byte
	for _, id := range ids {
		name, shared := g.names.at(id), 0
		for shared < min(len(name), len(last)) && name[shared] == last[shared] {
			shared++
		}
		dst = binary.AppendUvarint(dst, uint64(shared)<<1|recorded.Bit(g.nodes.items[id].second))
		dst, last = varint.AppendText(dst, name[shared:]), name
	}
	return dst
}

// appendMoves writes the first distance, a head for each position, and then the targets.
func (g *Graph) appendMoves(dst []byte, ids []uint32) []byte {
	distance := g.distances[ids[0]]
	dst = binary.AppendUvarint(dst, uint64(distance))
	for _, id := range ids {
		_, targets := g.movesOf(id)
		dst = binary.AppendUvarint(dst, uint64(len(targets))<<1|uint64(g.distances[id]-distance))
		if distance = g.distances[id]; len(targets) == 0 {
			dst = binary.AppendVarint(dst, int64(g.nodes.items[id].end))
		}
	}
	var above []uint32
	for _, id := range ids {
		_, targets := g.movesOf(id)
		for i, slot := range targets {
			dst = binary.AppendVarint(dst, int64(slot)-recorded.Guess(above, targets, i))
		}
		above = targets
	}
	return dst
}

// appendLabels writes each move's label: 0 and the label at its first use in the
// blob, and afterwards its number there, from 1. It needs, and leaves, numbers zeroed.
func (g *Graph) appendLabels(dst []byte, ids, numbers []uint32) []byte {
	var used []uint32
	for _, id := range ids {
		first, targets := g.movesOf(id)
		for i := range targets {
			label := g.labelID(first + i)
			if dst = binary.AppendUvarint(dst, uint64(numbers[label])); numbers[label] == 0 {
				dst, used = append(dst, g.labels.at(label)...), append(used, label)
				numbers[label] = uint32(len(used))
			}
		}
	}
	for _, label := range used {
		numbers[label] = 0
	}
	return dst
}

// encodeBucket writes the number of entries, their tags, and the gaps between their slots.
func encodeBucket(entries []uint64) []byte {
	dst := binary.AppendUvarint(make([]byte, 0, 5*len(entries)+5), uint64(len(entries)))
	for _, e := range entries {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(e>>32))
	}
	var last uint32
	for _, e := range entries {
		dst, last = binary.AppendUvarint(dst, uint64(uint32(e)-last)), uint32(e)
	}
	return dst
}
