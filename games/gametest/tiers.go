package gametest

import (
	"fmt"
	"iter"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A tierCheck holds the methods that work on words against Options, and the
// moves against the un-moves.
type tierCheck struct {
	*check
	game   games.Tiered
	tiers  []games.Tier
	first  []uint64 // each tier's first slot
	random *rand.Rand
	// open is all zeros between uses, and long enough for any tier so far.
	open []uint64
	// twinned remembers which tiers have twins.
	twinned map[int]bool
	// found has a position of each word that was checked.
	found []games.Position
}

// checkTiers checks words spread evenly over the tiers, and returns positions
// from them. Where the tiers have no more words than the limit, it checks them all.
func (c *check) checkTiers(g games.Tiered) []games.Position {
	t := &tierCheck{check: c, game: g, tiers: g.Tiers(), random: rand.New(rand.NewPCG(3, 4)), twinned: map[int]bool{}}
	if _, err := games.SolvingOrder(t.tiers, c.shape.Size); err != nil {
		c.fail("%v", err)
		return nil
	}
	var slots uint64
	for _, tier := range t.tiers {
		t.first, slots = append(t.first, slots), slots+tier.Size
	}
	if slots/64 <= uint64(c.limit) {
		for tier := range t.tiers {
			for word := range uint32(t.tiers[tier].Size / 64) {
				t.checkWord(tier, word)
			}
		}
		return t.found
	}
	const tries, slotsPerWord = 64, 16
	order := t.random.Perm(len(t.tiers))
	for i := range max(c.limit/slotsPerWord, 1) {
		tier := order[i%len(order)]
		for range tries {
			if t.checkWord(tier, uint32(t.random.Uint64N(t.tiers[tier].Size/64))) {
				break
			}
		}
	}
	return t.found
}

// members yields a tier's slots that are in a set.
func members(s games.SlotSet) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for rest := s.Bits; rest != 0 && yield(uint64(s.Word)*64+uint64(bits.TrailingZeros64(rest))); {
			rest &= rest - 1
		}
	}
}

func single(slot uint64) (word uint32, set uint64) { return uint32(slot / 64), 1 << (slot % 64) }

// name describes a slot of a tier for a message.
func (t *tierCheck) name(tier int, slot uint64) string {
	word, bit := single(slot)
	if positions, _ := t.game.Slots(tier, word); positions&bit != 0 {
		return quote(t.game.Position(games.Key{Lo: t.first[tier] + slot}))
	}
	return fmt.Sprintf("slot %d of tier %d", slot, tier)
}

// checkWord reports whether the word has a slot that is not void.
func (t *tierCheck) checkWord(tier int, word uint32) bool {
	positions, twins := t.game.Slots(tier, word)
	if positions&twins != 0 {
		t.fail("Slots calls slots of word %d of tier %d both positions and twins", word, tier)
	}
	live := positions | twins
	if live == 0 {
		return false
	}
	exits, closed := t.game.Exits(tier, word, live, nil)
	if slices.ContainsFunc(exits, func(e games.Exit) bool { return e.Bits&^live != 0 }) || closed&^live != 0 {
		t.fail("Exits names slots of word %d of tier %d that are not in its set", word, tier)
	}
	for slot := range members(games.SlotSet{Word: word, Bits: positions}) {
		t.checkPosition(tier, slot, exits, closed)
	}
	if positions != 0 {
		t.found = append(t.found, t.game.Position(games.Key{Lo: t.first[tier] + uint64(word)*64 + uint64(bits.TrailingZeros64(positions))}))
	}
	t.checkUnmoves(tier, games.SlotSet{Word: word, Bits: live})
	return true
}

// checkPosition holds a position's exits and its moves within the tier against its options.
func (t *tierCheck) checkPosition(tier int, slot uint64, exits []games.Exit, closed uint64) {
	key := games.Key{Lo: t.first[tier] + slot}
	p := t.game.Position(key)
	if keys, _ := t.game.Keys(p, nil); !slices.Equal(keys, []games.Key{key}) {
		t.fail("Slots calls slot %d a position, but Position gives %s, which has another key", key.Lo, quote(p))
	}
	options, end := t.game.Options(key, nil)
	within, out := map[uint64]bool{}, map[uint64]bool{}
	for _, o := range options {
		to, exact := slices.BinarySearch(t.first, o.Key.Lo)
		if !exact {
			to--
		}
		word, bit := single(o.Key.Lo - t.first[to])
		switch positions, _ := t.game.Slots(to, word); {
		case positions&bit == 0 || o.Again || o.More || o.Points != 0:
			t.fail("an option of %s is no position, has points or keeps the turn", quote(p))
		case to == tier:
			within[o.Key.Lo-t.first[tier]] = true
		case !slices.Contains(t.tiers[tier].Needs, to):
			t.fail("%s has a move to tier %d, which its tier does not need", quote(p), to)
		default:
			out[o.Key.Lo] = true
		}
	}
	if kind := t.rules.Kind; kind == games.Normal {
		end = -1
	} else if kind.Impartial() {
		end = 1
	}
	t.checkExits(p, slot%64, exits, out, len(options) == 0, end)
	if closed>>(slot%64)&1 == 0 {
		t.checkMovesWithin(tier, slot, within)
	} else if len(within) > 0 {
		t.fail("Exits calls %s closed, but it has a move within its tier", quote(p))
	}
}

func (t *tierCheck) checkExits(p games.Position, bit uint64, exits []games.Exit, want map[uint64]bool, over bool, end int32) {
	got, ended := map[uint64]bool{}, false
	for _, e := range exits {
		switch {
		case e.Bits>>bit&1 == 0:
		case e.Tier == games.Ended:
			if ended = true; !over || e.End != end {
				t.fail("Exits says that %s is an end worth %d, but Options does not", quote(p), e.End)
			}
		case e.Offsets != nil:
			got[t.first[e.Tier]+e.To+uint64(e.Offsets[bit])] = true
		default:
			got[t.first[e.Tier]+e.To] = true
		}
	}
	if over && end != 0 && !ended {
		t.fail("Exits does not say that %s is an end", quote(p))
	}
	if !maps.Equal(got, want) {
		t.fail("the exits of %s lead to the slots %v, but its options in other tiers are %v", quote(p), slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

// escapes asks which of a set can move to one of these slots.
func (t *tierCheck) escapes(tier int, from games.SlotSet, to ...uint64) uint64 {
	if words := int(t.tiers[tier].Size / 64); len(t.open) < words {
		t.open = make([]uint64, words)
	}
	for _, slot := range to {
		t.open[slot/64] |= 1 << (slot % 64)
	}
	set := t.game.Escapes(tier, from.Word, from.Bits, t.open[:t.tiers[tier].Size/64])
	for _, slot := range to {
		t.open[slot/64] = 0
	}
	return set
}

// checkMovesWithin looks for each move in Escapes and in Unmoves. One that both
// lack may lead to a twin of its option instead, which only the proof can tell.
func (t *tierCheck) checkMovesWithin(tier int, slot uint64, within map[uint64]bool) {
	word, bit := single(slot)
	for _, to := range slices.Sorted(maps.Keys(within)) {
		toWord, toBit := single(to)
		forwards := t.escapes(tier, games.SlotSet{Word: word, Bits: bit}, to) == bit
		backwards := slices.ContainsFunc(t.game.Unmoves(tier, toWord, toBit, nil), func(s games.SlotSet) bool {
			return s.Word == word && s.Bits&bit != 0
		})
		if forwards != backwards || !forwards && !t.hasTwins(tier) {
			t.fail("the move from %s to %s: Escapes finds it: %t; Unmoves finds it: %t", t.name(tier, slot), t.name(tier, to), forwards, backwards)
		}
	}
}

func (t *tierCheck) hasTwins(tier int) bool {
	for word := uint32(0); uint64(word) < t.tiers[tier].Size/64 && !t.twinned[tier]; word++ {
		_, twins := t.game.Slots(tier, word)
		t.twinned[tier] = twins != 0
	}
	return t.twinned[tier]
}

// origins returns by word the slots of the un-moves of a set that the solver heeds.
func (t *tierCheck) origins(tier int, to games.SlotSet) map[uint32]uint64 {
	all := map[uint32]uint64{}
	for _, s := range t.game.Unmoves(tier, to.Word, to.Bits, nil) {
		all[s.Word] |= s.Bits
	}
	for word, set := range all {
		positions, twins := t.game.Slots(tier, word)
		if set &= positions | twins; set != 0 {
			exits, closed := t.game.Exits(tier, word, set, nil)
			set &^= closed
			for _, e := range exits {
				if e.Tier == games.Ended {
					set &^= e.Bits
				}
			}
		}
		if all[word] = set; set == 0 {
			delete(all, word)
		}
	}
	return all
}

// checkUnmoves checks that every un-move is a move, and that a set has the
// un-moves of its members and no others.
func (t *tierCheck) checkUnmoves(tier int, live games.SlotSet) {
	// Of a word's 64 slots a few serve, since each has many un-moves.
	some := games.SlotSet{Word: live.Word, Bits: live.Bits & t.random.Uint64() & t.random.Uint64()}
	if some.Bits == 0 {
		some = live
	}
	positions, _ := t.game.Slots(tier, live.Word)
	union := map[uint32]uint64{}
	for to := range members(some) {
		word, bit := single(to)
		for fromWord, set := range t.origins(tier, games.SlotSet{Word: word, Bits: bit}) {
			union[fromWord] |= set
			stored, _ := t.game.Slots(tier, fromWord)
			for from := range members(games.SlotSet{Word: fromWord, Bits: set & stored}) {
				options, _ := t.game.Options(games.Key{Lo: t.first[tier] + from}, nil)
				if positions&bit != 0 && !slices.Contains(options, games.Option{Key: games.Key{Lo: t.first[tier] + to}}) {
					t.fail("Unmoves goes from %s back to %s, which has no such option", t.name(tier, to), t.name(tier, from))
				}
			}
		}
	}
	if !maps.Equal(union, t.origins(tier, some)) {
		t.fail("Unmoves gives the set %#x of word %d of tier %d other slots than its members one by one", some.Bits, some.Word, tier)
	}
	for _, word := range slices.Sorted(maps.Keys(union)) {
		stored, twins := t.game.Slots(tier, word)
		_, closed := t.game.Exits(tier, word, stored|twins, nil)
		from := games.SlotSet{Word: word, Bits: (stored | twins) &^ closed}
		if got := t.escapes(tier, from, slices.Collect(members(some))...); got != union[word] {
			t.fail("in word %d of tier %d, Escapes says that %#x can move to the set %#x of word %d, and Unmoves that %#x can", word, tier, got, some.Bits, some.Word, union[word])
		}
	}
}
