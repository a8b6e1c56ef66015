package value

import "github.com/mexbase/mexbase/games"

// A Proof checks positions against the definitions of their values. It is for one goroutine.
type Proof struct {
	Game  games.Kind
	moves []move
	seen  []bool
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
	p.moves = p.moves[:0]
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

func sign(v int64) int8 { return int8(max(min(v, 1), -1)) }
