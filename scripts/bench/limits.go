package main

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// budget builds two large tables in a small memory.
func (b *bench) budget() {
	for _, words := range []string{"connect4 --rows 5 --cols 5", "chomp --rows 16 --cols 16 --values grundy"} {
		free := b.build(words)
		b.say(words, "%v", free)
		b.discard(free)
		for _, memory := range []string{"256MiB", "64MiB"} {
			t := b.build(words + " --memory " + memory)
			b.say("  --memory "+memory, "%v; %.2fx the time", t, t.seconds/free.seconds)
			b.discard(t)
		}
	}
}

// checkpoint sets frequent checkpoints against none. The default makes a thirtieth as many.
func (b *bench) checkpoint() {
	var table built
	for _, words := range []string{"connect4 --rows 5 --cols 5", "chomp --rows 13 --cols 13 --solver general"} {
		t := race(3, b.building(words+" --checkpoint-every 1s", &table), b.building(words+" --checkpoint-every 24h", &table))
		b.say(words, "%.2f s with a checkpoint a second, %.2f s with none: %+.1f%%", t[0], t[1], 100*(t[0]/t[1]-1))
	}
}

// scale builds each kind of index at one size and at about ten times that size.
func (b *bench) scale() {
	const script = "script --file data/rules/silver-dollar.star --param coins=%d --param squares=%d"
	for _, pair := range [][2]string{
		{"chomp --rows 11 --cols 12 --solver general", "chomp --rows 11 --cols 16 --solver general"},
		{"connect4 --rows 4 --cols 5 --symmetry=false", "connect4 --rows 5 --cols 5"},
		{fmt.Sprintf(script, 7, 21), fmt.Sprintf(script, 10, 23)},
	} {
		var each [2]float64
		for i, words := range pair {
			var t built
			seconds := race(3, b.building(words, &t))[0]
			each[i] = seconds / b.moves(t) * 1e9
			b.say(strings.TrimPrefix(words, "script --file data/rules/"), "%v; %.1f ns a move", t, each[i])
		}
		b.say("  growth of the time for a move", "%.2fx", each[1]/each[0])
	}
}

// moves estimates a table's moves from an even sample of its positions.
func (b *bench) moves(t built) float64 {
	var sampled, moves float64
	b.with(t, func(table *tablebase.Table) {
		b.eachPosition(table, int(t.Positions/5000)|1, func(p games.Position) {
			answer, err := table.Lookup(tablebase.Query{Position: string(p)})
			if b.ok(err) {
				sampled, moves = sampled+1, moves+float64(len(answer.Moves))
			}
		})
	})
	return moves / sampled * float64(t.Positions)
}
