package value

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A Proof checks positions against the definitions of their values. It is for one goroutine and one game.
type Proof struct {
	Game    games.Kind
	options []games.Option
	// allBare means that no option has points, keeps the turn or is in parts.
	allBare bool
	// moves point into made or bare.
	moves []*move
	made  []move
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

// Turn goes on to a position with these options, which must last until the next.
func (p *Proof) Turn(options []games.Option) {
	p.options, p.allBare = options, false
	for i := range options {
		if o := &options[i]; o.Points != 0 || o.Again || o.More {
			return
		}
	}
	p.allBare = true
}

// Derive returns what a column must say of the position, given the entry of each of its options.
func (p *Proof) Derive(k *Kind, stored []uint64, end int32) Entry {
	options := p.options
	if p.moves = p.moves[:0]; p.allBare && p.addDistinct(k, stored[:len(options)]) {
		return k.Define(p, end)
	}
	p.made = slices.Grow(p.made[:0], len(options))
	for i := 0; i < len(options); i++ {
		after := k.Decode(Entry{}, p.Game, stored[i])
		for options[i].More && i+1 < len(options) {
			i++
			after = k.Add(after, k.Decode(Entry{}, p.Game, stored[i]))
		}
		p.made = append(p.made, move{after, int64(options[i].Points), options[i].Again})
		p.moves = append(p.moves, &p.made[len(p.made)-1])
	}
	return k.Define(p, end)
}

// addDistinct lists each different move once, which changes no value. It reports
// false, and lists none, unless every entry is one byte.
func (p *Proof) addDistinct(k *Kind, stored []uint64) bool {
	var (
		occurs [256]byte
		all    uint64
	)
	for _, v := range stored {
		occurs[byte(v)], all = 1, all|v
	}
	if all > 255 {
		return false
	}
	bare, moves := p.bareMoves(k), p.moves
	for first := uint64(0); first <= all; first += 8 {
		for w := binary.LittleEndian.Uint64(occurs[first:]); w != 0; w &= w - 1 {
			moves = append(moves, &bare[byte(first)+byte(bits.TrailingZeros64(w)/8)])
		}
	}
	p.moves = moves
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
