package mnk

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

func (m *game) Shape() games.Shape { return m.shape }

// Layer is the number of empty cells.
func (m *game) Layer(k games.Key) uint64 {
	marked, _ := m.packing.Unpack(k)
	return uint64(m.Size.Cells() - bits.OnesCount64(marked))
}

// key returns the least key among the images of a position, once the player
// whose cells are mine has marked added too.
func (m *game) key(marked, mine, added *board.Images) games.Key {
	least := games.Key{Hi: marked[0] | added[0], Lo: mine[0] | added[0]}
	for t := 1; t < m.symmetry.Count; t++ {
		if image := (games.Key{Hi: marked[t] | added[t], Lo: mine[t] | added[t]}); image.Less(least) {
			least = image
		}
	}
	return m.packing.Pack(least.Hi, least.Lo)
}

func (m *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != m.Size {
		return dst, false
	}
	marked, last := m.symmetry.Images(g.All()&^g.Bits(board.Vacant)), m.symmetry.Images(lastMarks(g))
	return append(dst, m.key(&marked, &last, &board.Images{})), true
}

func (m *game) Position(k games.Key) games.Position {
	marked, last := m.packing.Unpack(k)
	marked &= m.Size.All()
	mover := games.Player(1 + bits.OnesCount64(marked)%2)
	return board.Blank(m.Size).
		With(board.MarkOf(board.Stones, mover), marked).
		With(board.MarkOf(board.Stones, mover.Other()), marked&last).Position()
}

func (m *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	marked, last := m.packing.Unpack(k)
	if m.lines.within(last) {
		return dst, -1
	}
	markedImages, mine := m.symmetry.Images(marked), m.symmetry.Images(marked^last)
	for cell := range board.Each(m.Size.All() &^ marked) {
		dst = append(dst, games.Option{Key: m.key(&markedImages, &mine, &m.symmetry.Bit[cell])})
	}
	return dst, 0
}
