package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/dustin/go-humanize"

	"github.com/mexbase/mexbase/tablebase"
)

// boardVariable passes a board to the section go-plain.
const boardVariable = "GO_BOARD"

// goPlain is the baseline of section go. It has a process of its own, so that its memory can be measured.
func (b *bench) goPlain() {
	var rows, cols int
	if _, err := fmt.Sscanf(cmp.Or(os.Getenv(boardVariable), "3x4"), "%dx%d", &rows, &cols); b.ok(err) {
		margin, remoteness := newPlainGo(rows, cols).solve()
		fmt.Println(margin, remoteness)
	}
}

func goFlags(rows, cols int) string {
	return fmt.Sprintf("go --rows %d --cols %d --workers 2", rows, cols)
}

// goBoards sets whole builds of Go against a plain solver, a smaller budget and a larger board.
func (b *bench) goBoards() {
	var table built
	size := func(n int64) string { return humanize.IBytes(uint64(n)) }
	for _, board := range [][2]int{{3, 5}, {4, 4}} {
		name, cmd := fmt.Sprintf("%dx%d", board[0], board[1]), b.command("bench", "go-plain")
		cmd.Env = append(os.Environ(), boardVariable+"="+name)
		plain, out := b.measure(cmd)
		seconds := race(3, b.building(goFlags(board[0], board[1]), &table))[0]
		var margin, remoteness int64
		_, err := fmt.Sscanf(string(out), "\n== go-plain\n%d %d", &margin, &remoteness)
		b.ok(err)
		b.agree("Go's margin", margin, b.start(table).Score)
		b.agree("Go's remoteness", remoteness, int64(b.start(table).Remoteness))
		b.say("Go "+name, "%.2f s in %s against %.1f s in %s: %.1fx, in 1/%.0f of the memory; file %s", seconds, size(table.resident),
			plain.seconds, size(plain.resident), plain.seconds/seconds, float64(plain.resident)/float64(table.resident), size(table.Bytes))
	}

	tight := b.build(goFlags(4, 4) + " --memory 128MiB")
	if b.digest(tight) != b.digest(table) {
		b.ok(errors.New("the digest of Go 4x4 depends on the memory"))
	}
	b.say("Go 4x4 under --memory 128MiB, same digest", "%.2f s in %s: %.2fx the budget", tight.seconds, size(tight.resident), float64(tight.resident)/(128<<20))

	var small, large built
	t := race(3, b.building(goFlags(2, 7), &small), b.building(goFlags(2, 8), &large))
	few, many := b.tieredMoves(small), b.tieredMoves(large)
	b.say("Go 2x8 and 2x7, for each move", "%.1f ns against %.1f ns: %.2fx, at %.1f times the moves", 1e9*t[1]/many, 1e9*t[0]/few, t[1]/many/(t[0]/few), many/few)
}

func (b *bench) digest(t built) (digest string) {
	b.with(t, func(table *tablebase.Table) { digest = table.Info().Digest })
	return digest
}

// tieredMoves estimates the moves of all of a tiered table's positions.
func (b *bench) tieredMoves(t built) (moves float64) {
	const sample = 20_000
	b.with(t, func(table *tablebase.Table) {
		for _, p := range b.randomPositions(table, sample) {
			if a, err := table.Lookup(tablebase.Query{Position: string(p)}); b.ok(err) {
				moves += float64(len(a.Moves))
			}
		}
	})
	return moves / sample * float64(t.Positions)
}
