package value

import (
	"encoding/binary"
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// A Proof checks positions against the definitions of their values. It is for one goroutine and one game.
type Proof struct {
	Game  games.Kind
	moves []move
	seen  []bool
	// bare has, for each bit of games.Values, the bare move to each entry of a byte.
	bare [8]*[256]move
}

// A move has one kind of value of the position that it leaves.
type move struct {
	after  Entry
	points int64
	again  bool
}

// forMover turns a value of the position left into one for the player who moved.
func (m *move) forMover(v int64) int64 {
	if m.again {
		return v
	}
	return -v
}

// Derive returns what a column must say of a position, given the entry of each of its options.
func (p *Proof) Derive(k *Kind, options []games.Option, stored []uint64, end int32) Entry {
	if p.moves = p.moves[:0]; p.addDistinct(k, options, stored) {
		return k.Define(p, end)
	}
	for i := 0; i < len(options); i++ {
		after := k.Decode(Entry{}, p.Game, stored[i])
		for options[i].More && i+1 < len(options) {
			i++
			after = k.Add(after, k.Decode(Entry{}, p.Game, stored[i]))
		}
		p.moves = append(p.moves, move{after, int64(options[i].Points), options[i].Again})
	}
	return k.Define(p, end)
}

// addDistinct lists each different move once, which changes no value. It reports
// false, and lists none, unless the moves differ only in an entry of one byte.
func (p *Proof) addDistinct(k *Kind, options []games.Option, stored []uint64) bool {
	var (
		occurs [256]byte
		all    uint64
	)
	for i, v := range stored[:len(options)] {
		if o := &options[i]; o.Points != 0 || o.Again || o.More {
			return false
		}
		occurs[byte(v)], all = 1, all|v
	}
	if all > 255 {
		return false
	}
	bare := p.bareMoves(k)
	for first := uint64(0); first <= all; first += 8 {
		for w := binary.LittleEndian.Uint64(occurs[first:]); w != 0; w &= w - 1 {
			p.moves = append(p.moves, bare[byte(first)+byte(bits.TrailingZeros64(w)/8)])
		}
	}
	return true
}

func (p *Proof) bareMoves(k *Kind) *[256]move {
	bare := &p.bare[bits.TrailingZeros8(uint8(k.Value))]
	if *bare == nil {
		*bare = new([256]move)
		for v := range *bare {
			(*bare)[v].after = k.Decode(Entry{}, p.Game, uint64(v))
		}
	}
	return *bare
}

func sign(v int64) int8 { return int8(max(min(v, 1), -1)) }
