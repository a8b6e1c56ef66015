package goban

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

func (g *game) Shape() games.Shape {
	x := g.index()
	slots := uint64(x.turns) * uint64(x.turnWords) * 64
	return games.Shape{Size: firstInPlay + (slots+games.TierAlign-1)/games.TierAlign*games.TierAlign}
}

func (g *game) Tiers() []games.Tier {
	return []games.Tier{
		finished: {Group: g.size.String() + " over", Size: firstInPlay},
		playing:  {Group: g.size.String(), Size: g.Shape().Size - firstInPlay, Needs: []int{finished}},
	}
}

func (g *game) Layer(games.Key) uint64 { return 0 }

func (g *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	size, s := read(p)
	if size != g.size {
		return dst, false
	}
	return append(dst, g.index().key(s)), true
}

func (g *game) Position(k games.Key) games.Position { return spell(g.size, g.index().state(k)) }

func (g *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	x := g.index()
	s := x.state(k)
	if s.passes == over {
		return dst, x.margin(s)
	}
	for rest := x.open(s); rest != 0; rest &= rest - 1 {
		if after, legal := x.place(s, lowest(rest)); legal {
			dst = append(dst, games.Option{Key: x.key(after)})
		}
	}
	return append(dst, games.Option{Key: x.key(s.pass())}), 0
}

func (x *index) margin(s state) int32 {
	return int32(withKomi(x.area(s.mine, s.theirs), x.komi, s.white))
}

func (g *game) Slots(tier int, word uint32) (positions, twins uint64) {
	x := g.index()
	if tier == finished {
		for bit := range uint64(64) {
			if _, ok := x.ending(uint64(word)*64 + bit); ok {
				positions |= 1 << bit
			}
		}
		return positions, 0
	}
	var v view
	x.load(&v, word)
	symmetries := uint8(x.shapes[v.first.mine|v.first.theirs].least)
	symmetric := symmetries&(symmetries-1) != 0
	for rest := v.slots; rest != 0; rest &= rest - 1 {
		s := v.at(rest)
		if s.ban != 0 && !x.isKo(s, s.ban) || x.dead(s.mine, s.theirs) != 0 {
			continue
		}
		if symmetric {
			if slot := x.slot(s); slot/64 != uint64(word) || 1<<(slot%64) != lowest(rest) {
				continue
			}
		}
		positions |= lowest(rest)
	}
	return positions, 0
}

// Exits gives the second pass.
func (g *game) Exits(tier int, word uint32, set uint64, dst []games.Exit) ([]games.Exit, uint64) {
	x := g.index()
	if tier == finished {
		for rest := set; rest != 0; rest &= rest - 1 {
			s, _ := x.ending(uint64(word)*64 + uint64(bits.TrailingZeros64(rest)))
			dst = append(dst, games.Exit{Bits: lowest(rest), Tier: games.Ended, End: x.margin(s)})
		}
		return dst, set
	}
	var v view
	if x.load(&v, word); v.first.passes == 0 {
		return dst, 0
	}
	for rest := set; rest != 0; rest &= rest - 1 {
		dst = append(dst, games.Exit{Bits: lowest(rest), Tier: finished, To: x.key(v.at(rest).pass()).Lo})
	}
	return dst, 0
}

func (g *game) Escapes(tier int, word uint32, set uint64, open []uint64) (escapes uint64) {
	if tier == finished {
		return 0
	}
	x := g.index()
	var v view
	x.load(&v, word)
	for rest := set; rest != 0; rest &= rest - 1 {
		if x.escapes(v.at(rest), open) {
			escapes |= lowest(rest)
		}
	}
	return escapes
}

func (x *index) escapes(s state, open []uint64) bool {
	for rest := x.open(s); rest != 0; rest &= rest - 1 {
		if after, legal := x.place(s, lowest(rest)); legal && has(open, x.slot(after)) {
			return true
		}
	}
	return s.passes == 0 && has(open, x.slot(s.pass()))
}

func has(set []uint64, slot uint64) bool { return set[slot/64]>>(slot%64)&1 != 0 }

func (g *game) Unmoves(tier int, word uint32, set uint64, dst []games.SlotSet) []games.SlotSet {
	if tier == finished {
		return dst
	}
	x := g.index()
	var v view
	x.load(&v, word)
	for rest := set; rest != 0; rest &= rest - 1 {
		switch s := v.at(rest); {
		case s.passes > 0:
			dst = x.origins(dst, state{mine: s.theirs, theirs: s.mine, white: !s.white}, 0)
		case s.ban != 0:
			// Taking a ko back undoes the move.
			before, _ := x.place(s, s.ban)
			dst = x.origins(dst, before, before.ban)
		default:
			dst = x.liftStones(dst, s)
		}
	}
	return dst
}

// liftStones takes back each of their stones, with whatever it may have captured:
// any of the empty regions beside it that touch none of mine. Where that leaves
// a chain without a liberty, the slot is void.
func (x *index) liftStones(dst []games.SlotSet, s state) []games.SlotSet {
	enclosed := x.cutOff(x.open(s), s.mine)
	captors := x.beside(enclosed)
	for rest := s.theirs; rest != 0; rest &= rest - 1 {
		stone := lowest(rest)
		before := state{mine: s.theirs &^ stone, theirs: s.mine, white: !s.white}
		dst = x.origins(dst, before, stone)
		if stone&captors == 0 {
			continue
		}
		var captures [16]uint64
		count, around := 1, x.beside(stone)
		for seeds := around & enclosed; seeds != 0; count *= 2 {
			region := enclosed &^ x.cutOff(enclosed&^lowest(seeds), lowest(seeds))
			for i := range count {
				captures[count+i] = captures[i] | region
			}
			seeds &^= region
		}
		for _, taken := range captures[1:count] {
			before.theirs = s.mine | taken
			if ko := taken&(taken-1) == 0 && around&^before.theirs == 0; !ko {
				dst = x.origins(dst, before, stone)
			}
		}
	}
	return dst
}

// origins appends the slots that have the stones and turn of s, and from which
// a stone may be played on the point, or with no point a first pass be made.
func (x *index) origins(dst []games.SlotSet, s state, point uint64) []games.SlotSet {
	turn := x.turnSlot(s.white)
	plain := alone(turn + x.plainSlot(s.mine, s.theirs))
	if dst = append(dst, plain); point != 0 {
		dst = append(dst, games.SlotSet{Word: plain.Word + x.planeWords, Bits: plain.Bits})
	}
	others := x.all &^ s.theirs
	for bans := others &^ (s.mine | point | x.beside(others)); bans != 0; bans &= bans - 1 {
		dst = append(dst, alone(turn+x.koSlot(s.mine, s.theirs, lowest(bans))))
	}
	return dst
}

func alone(slot uint64) games.SlotSet {
	return games.SlotSet{Word: uint32(slot / 64), Bits: 1 << (slot % 64)}
}
