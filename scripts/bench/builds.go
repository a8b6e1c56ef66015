package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// textbookRun solves and stores a game in the textbook way.
func (b *bench) textbookRun(path string, t *textbook, solve func()) (size int64) {
	t.memo = map[string]values{}
	solve()
	b.ok(os.RemoveAll(path))
	size, err := t.write(path)
	b.ok(err)
	return size
}

func square(side int) []byte { return bytes.Repeat([]byte{byte(side)}, side) }

// general sets the general solver against the textbook.
func (b *bench) general() {
	var (
		table built
		size  int64
		start values
		path  = filepath.Join(b.dir, "textbook.db")
		chomp = textbook{options: chompOptions}
	)
	t := race(5, timed(func() { size = b.textbookRun(path, &chomp, func() { start = chomp.solve(square(11)) }) }),
		b.building("chomp --rows 11 --cols 11 --solver general", &table))
	b.agree("Chomp's Grundy value", int64(start.grundy)-1, int64(b.start(table).Grundy))
	b.agree("Chomp's remoteness", int64(start.remoteness), int64(b.start(table).Remoteness))
	b.say("Chomp 11x11, all values", "%.3f s against %.2f s: %.1fx; file 1/%.0f", t[1], t[0], t[0]/t[1], float64(size)/float64(table.Bytes))

	const twelve = "chomp --rows 12 --cols 12 --solver general --workers "
	t = race(7, b.building(twelve+"1", &table), b.building(twelve+"2", &table))
	b.say("Chomp 12x12, all values, two workers and one", "%.3f s against %.3f s: %.2fx", t[1], t[0], t[0]/t[1])

	kayles := textbook{options: kaylesOptions}
	const total = 50
	t = race(3, timed(func() {
		b.textbookRun(path, &kayles, func() { eachPartition(nil, 1, total, func(heaps []byte) { kayles.solve(heaps) }) })
	}), b.building(fmt.Sprint("kayles --misere --total ", total), &table))
	b.agree("Kayles's positions", int64(len(kayles.memo)), table.Positions)
	b.agree("Kayles's remoteness", int64(kayles.memo[string([]byte{total})].remoteness), int64(b.start(table).Remoteness))
	b.say(fmt.Sprint("Misère Kayles --total ", total), "%.3f s against %.2f s: %.1fx", t[1], t[0], t[0]/t[1])
	for _, game := range []string{"kayles", "dawsons-chess"} {
		b.say(game+" --max 1000000000", "%.3f s", race(3, b.building(game+" --max 1000000000", &table))[0])
	}
}

// against races a build, on two workers and on one, with a rival if there is one.
func (b *bench) against(label, words, rivalName string, rival func() float64) (table built) {
	// Our runs are short, so each round takes the middle of several.
	ours := func(workers string) func() float64 {
		return func() float64 { return race(3, b.building(words+" --workers "+workers, &table))[0] }
	}
	if rival == nil {
		t := race(1, ours("2"), ours("1"))
		b.say(label, "%.3f s, and %.3f s on one worker; %s was not given", t[0], t[1], rivalName)
		return table
	}
	t := race(3, ours("2"), ours("1"), rival)
	b.say(label, "%.3f s against %.2f s for %s: %.1fx, and %.1fx on one worker", t[0], t[2], rivalName, t[2]/t[0], t[2]/t[1])
	return table
}

// peers sets the fastest builds against the best other programs.
func (b *bench) peers() {
	table := b.against("Chomp 15x15, outcomes", "chomp --rows 15 --cols 15 --values outcome", "SIEVE", b.peer("SIEVE", "15 15"))
	b.say("  its file", "%.4f bit a position", 8*table.bytesEach())

	const grundy = "chomp --rows 12 --cols 12 --values grundy"
	var plain int
	table = b.against("Chomp 12x12, Grundy values", grundy, "the plain loop", timed(func() { plain = plainChomp(12) }))
	b.agree("Chomp's Grundy value", int64(plain), int64(b.start(table).Grundy))
	if igs := b.peer("IGS", ""); igs != nil {
		b.against("Chomp 12x12, Grundy values", grundy, "IGS", igs)
	}
	b.say("Chomp 12x12, all values, its file", "%.3f byte a position", b.build("chomp --rows 12 --cols 12").bytesEach())

	b.against("Officers to 2^20", "officers --max 1048576", "OCTAL", b.peer("OCTAL", ""))

	table = b.against("Connect Four, 5 columns x 4 rows", "connect4 --rows 4 --cols 5 --values outcome,remoteness --solver general",
		"GAMESMAN", b.peer("GAMESMAN", ""))
	const unreduced = 3_945_711 // John Tromp's count, mirror images apart
	b.say("  its file", "%.3f byte a position", float64(table.Bytes)/unreduced)

	var (
		margin    int16
		positions int
	)
	table = b.against("Divisors 60", "divisors --n 60 --solver general", "memoised recursion", timed(func() { margin, positions = solveDivisors(60) }))
	b.agree("Divisors' margin", int64(margin), b.start(table).Score)
	b.agree("Divisors' positions", int64(positions), table.Positions)
}

type dryRun struct {
	Seconds float64 `json:"seconds"`
	Bytes   float64 `json:"bytes"`
}

// forecast returns what --dry-run says of a build.
func (b *bench) forecast(words string) (f dryRun) {
	if _, out := b.measure(b.command("tablegen", append(strings.Fields("build --json --dry-run "+words), "--dir", b.dir)...)); b.err == nil {
		b.ok(json.Unmarshal(out, &f))
	}
	return f
}

// each builds some tables once, and prints what they took, and how that compares with their forecasts.
func (b *bench) each(builds ...string) {
	for _, words := range builds {
		f, t := b.forecast(words), b.build(words)
		b.say(words, "%v; %.2f million a second; forecast %.2fx the time, %.2fx the file", t, float64(t.Positions)/t.seconds/1e6, f.Seconds/t.seconds, f.Bytes/float64(t.Bytes))
		b.discard(t)
	}
}

// games times each board and a script.
func (b *bench) games() {
	b.each("connect4 --rows 5 --cols 5", "cram --rows 5 --cols 6", "node-kayles --family queens:10", "domineering --rows 5 --cols 6",
		"mnk --rows 4 --cols 4 --k 4", "dots-and-boxes --rows 3 --cols 3", "graph --family grid:4x6", "wythoff --max 3000",
		"kayles --misere --total 60")
	const coins, squares = 10, 23
	t := b.build(fmt.Sprintf("script --file data/rules/silver-dollar.star --param coins=%d --param squares=%d", coins, squares))
	b.say("script: silver-dollar.star", "%v; %.0f a second; %.2f bytes a move", t,
		float64(t.Positions)/t.seconds, float64(t.Bytes)/silverDollarMoves(coins, squares, t.Positions))
}

// silverDollarMoves counts the moves of all positions. The empty squares fall
// evenly into coins+1 gaps, and each square of a gap before a coin is one move.
func silverDollarMoves(coins, squares int, positions int64) float64 {
	return float64(positions) * float64((squares-coins)*coins) / float64(coins+1)
}

// large builds the overnight plan's largest tables.
func (b *bench) large() {
	b.each("chomp --rows 10 --cols 42 --values outcome", "chomp --rows 18 --cols 18 --values outcome", "divisors --n 80")
}

// periods builds the overnight plan's heap games. The first two end at their periods, long before their limit.
func (b *bench) periods() {
	b.each("octal --max 25000000 --code 0.376", "octal --max 25000000 --code 0.354", "officers --max 2097152", "grundy --max 2097152",
		"octal --max 131072 --code 0.04", "octal --max 131072 --code 0.06")
}
