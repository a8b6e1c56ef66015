package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// once races one build on two workers with one run of the peer in a variable, which is slow.
func (b *bench) once(label, words, variable, args string) built {
	table := b.build(words + " --workers 2")
	b.say(label, "%v", table)
	if line := os.Getenv(variable); line == "" {
		b.say("  "+variable, "was not given")
	} else {
		cmd := exec.Command("sh", "-c", line+" "+args)
		var err error
		cmd.Dir, err = os.MkdirTemp(b.dir, "peer")
		b.ok(err)
		if peer, _ := b.measure(cmd); b.err == nil {
			// Its CPU time shows how many threads it used, and about what one would take.
			cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			b.say("  "+variable, "%.3g s (%.3g s of CPU) in %s: %.1fx, in %.2f of its memory", peer.seconds, cpu.Seconds(),
				iBytes(peer.resident), peer.seconds/table.seconds, float64(table.resident)/float64(peer.resident))
		}
	}
	return table
}

// chess builds the endings of three and four pieces, and looks positions up all over them.
func (b *bench) chess() {
	table := b.once("Chess, 3 and 4 pieces", "chess --pieces 4", "SYZYGY", "")
	b.say("  its file", "%.1f MB, %.2f bits a position", float64(table.Bytes)/1e6, 8*table.bytesEach())
	b.with(table, func(t *tablebase.Table) {
		positions := b.randomPositions(t, 20_000)
		moves := 0
		seconds := race(5, timed(func() {
			moves = 0
			for _, p := range positions {
				if a, err := t.Lookup(tablebase.Query{Position: string(p)}); b.ok(err) {
					moves += len(a.Moves)
				}
			}
		}))[0]
		n := float64(len(positions))
		b.say("  a random lookup with all moves", "%.1f µs, for %.1f moves", 1e6*seconds/n, float64(moves)/n)
	})
}

// randomPositions draws from all of a tiered table's positions alike.
func (b *bench) randomPositions(t *tablebase.Table, n int) (positions []games.Position) {
	game, err := t.Game()
	if !b.ok(err) {
		return nil
	}
	g, random := game.(games.Tiered), rand.New(rand.NewPCG(1, 2))
	for tiers := g.Tiers(); len(positions) < n; {
		key := random.Uint64N(g.Shape().Size)
		tier, slot := 0, key
		for ; slot >= tiers[tier].Size; tier++ {
			slot -= tiers[tier].Size
		}
		if stored, _ := g.Slots(tier, uint32(slot/64)); stored>>(slot%64)&1 != 0 {
			positions = append(positions, g.Position(games.Key{Lo: key}))
		}
	}
	return positions
}

func (b *bench) chess5() {
	b.once("Chess, KRBvKR with its smaller endings", "chess --material KRBvKR", "SYZYGY5", "KRBvKR")
}

func (b *bench) checkers() {
	for _, pieces := range []string{"4", "5"} {
		b.once(fmt.Sprintf("Checkers, up to %s pieces", pieces), "checkers --pieces "+pieces, "FIERZ", pieces)
	}
}
