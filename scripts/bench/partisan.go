package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// canonical sets every position of Domineering 5x5, stored, against plain interned forms.
func (b *bench) canonical() {
	const side = 5
	var (
		table  built
		plain  *plainForms
		values []int32
	)
	words := fmt.Sprintf("domineering --rows %d --cols %[1]d --values canonical --workers ", side)
	rival := timed(func() { plain, values = plainDomineering(side) })()
	t := race(3, b.building(words+"1", &table), b.building(words+"2", &table))
	b.with(table, func(stored *tablebase.Table) {
		random, arena := rand.New(rand.NewPCG(1, 2)), conway.NewArena()
		arena.Allow(100 * conway.DefaultWork)
		for range 5000 {
			empty := random.IntN(len(values)) | random.IntN(len(values))
			position := spellBoard(empty, side)
			v, err := stored.Value(position)
			want, failed := arena.Parse(plain.text(values[empty]))
			if b.ok(err) && b.ok(failed) && v.Canonical.Value != want.String() {
				b.ok(fmt.Errorf("%s: the baseline says %v and the table %s", position, want, v.Canonical.Value))
			}
		}
	})
	b.say("Domineering 5x5, every canonical value", "%.2f s against %.1f s for plain forms: %.1fx, and %.1fx on one worker", t[1], rival, rival/t[1], rival/t[0])
	b.say("  its table", "%v", table)
}

// canonicalLarge builds Domineering 5x6, and lists its hottest regions.
func (b *bench) canonicalLarge() {
	table := b.build("domineering --rows 5 --cols 6 --values canonical")
	b.say("Domineering 5x6, every canonical value", "%v", table)
	u, rows := b.measure(b.command("query", "list", table.File, "--hottest", "20"))
	b.say("  its hottest regions", "%.1f s\n%s", u.seconds, rows)
}

// quotient sets the misère quotient of Dawson's Kayles against MisereSolver.
func (b *bench) quotient() {
	table := b.against("Misère quotient of 0.07 to heap 33", "octal --code 0.07 --misere --max 33", "MISERE", b.peer("MISERE", "0.07 33"))
	b.with(table, func(t *tablebase.Table) { b.agree("the quotient's order", 638, int64(t.Info().Quotient.Order)) })
	b.each("octal --code 0.644 --misere --max 10000")
}

func spellBoard(empty, side int) string {
	var b strings.Builder
	for cell := range side * side {
		if cell > 0 && cell%side == 0 {
			b.WriteByte('/')
		}
		b.WriteByte("x."[empty>>cell&1])
	}
	return b.String()
}

// plainForms interns canonical forms in maps, and remembers every comparison.
// It knows no numbers, stops or sums.
type plainForms struct {
	options [][2][]int32
	ids     map[string]int32
	order   map[[2]int32]bool
	key     []byte
}

// plainDomineering values every set of empty cells of a square board, in an array.
func plainDomineering(side int) (*plainForms, []int32) {
	p := &plainForms{ids: map[string]int32{}, order: map[[2]int32]bool{}}
	values := make([]int32, 1<<(side*side))
	var options [2][]int32
	for empty := range values {
		options[0], options[1] = options[0][:0], options[1][:0]
		for cell := range side * side {
			for s, domino := range [2]int{(1 | 1<<side) << cell, 3 << cell} {
				if empty&domino == domino && (s == 0 || cell%side < side-1) {
					options[s] = append(options[s], values[empty^domino])
				}
			}
		}
		values[empty] = p.canonical(options)
	}
	return p, values
}

// noBetter reports whether g is at most as good as h for side s.
func (p *plainForms) noBetter(s int, g, h int32) bool {
	if s == 1 {
		g, h = h, g
	}
	answer, known := p.order[[2]int32{g, h}]
	if !known {
		answer = !slices.ContainsFunc(p.options[g][0], func(o int32) bool { return p.noBetter(0, h, o) }) &&
			!slices.ContainsFunc(p.options[h][1], func(o int32) bool { return p.noBetter(0, o, g) })
		p.order[[2]int32{g, h}] = answer
	}
	return answer
}

// canonical drops the dominated options, and bypasses a reversible one at a time.
func (p *plainForms) canonical(options [2][]int32) int32 {
	p.key = p.key[:0]
	for s, list := range options {
		slices.Sort(list)
		kept := list[:0]
		for _, o := range slices.Compact(list) {
			if !slices.ContainsFunc(kept, func(rival int32) bool { return p.noBetter(s, o, rival) }) {
				kept = append(slices.DeleteFunc(kept, func(rival int32) bool { return p.noBetter(s, rival, o) }), o)
			}
		}
		options[s] = kept
		for _, o := range kept {
			p.key = binary.LittleEndian.AppendUint32(p.key, uint32(o+1))
		}
		p.key = append(p.key, 0, 0, 0, 0)
	}
	if g, known := p.ids[string(p.key)]; known {
		return g
	}
	key, g := string(p.key), int32(len(p.options))
	p.options = append(p.options, [2][]int32{slices.Clone(options[0]), slices.Clone(options[1])})
	p.ids[key] = p.bypass(g)
	return p.ids[key]
}

func (p *plainForms) bypass(g int32) int32 {
	for s, list := range p.options[g] {
		for i, o := range list {
			for _, reply := range p.options[o][1-s] {
				if p.noBetter(s, reply, g) {
					var simpler [2][]int32
					simpler[s], simpler[1-s] = slices.Concat(list[:i], list[i+1:], p.options[reply][s]), slices.Clone(p.options[g][1-s])
					return p.canonical(simpler)
				}
			}
		}
	}
	return g
}

func (p *plainForms) text(g int32) string {
	var sides [2][]string
	for s, list := range p.options[g] {
		for _, o := range list {
			sides[s] = append(sides[s], p.text(o))
		}
	}
	return "{" + strings.Join(sides[0], ",") + "|" + strings.Join(sides[1], ",") + "}"
}
