package main

import (
	"os"
	"strings"
)

// scripts sets two scripts against an earlier tablegen, which RELEASE names. The
// earlier one is given Othello without declarations or helpers.
func (b *bench) scripts() {
	const dollar = "script --file data/rules/silver-dollar.star --param coins=9 --param squares=21"
	top, err := os.Getwd() // a peer runs elsewhere
	b.ok(err)
	for _, c := range [][3]string{
		{"silver-dollar.star, unchanged", dollar, dollar},
		{"Othello 4x4", "script --file data/rules/othello.star", "script --file games/script/testdata/othello.star"},
	} {
		release := b.peer("RELEASE", "build -o old.tb "+strings.Replace(c[2], "--file ", "--file '"+top+"'/", 1))
		var table built
		if release == nil {
			b.say(c[0], "%.3f s; RELEASE was not given", race(3, b.building(c[1], &table))[0])
			continue
		}
		t := race(3, b.building(c[1], &table), release)
		b.say(c[0], "%.3f s against %.2f s for RELEASE: %.1fx; %d positions stored", t[0], t[1], t[1]/t[0], table.Positions)
	}
}

// morris builds six men's morris, whose rules are asked about every image of every position.
func (b *bench) morris() {
	t := b.build("script --file data/rules/six-mens-morris.star --memory 4GiB")
	b.agree("the positions up to symmetry", 2_660_288, t.Positions)
	b.agree("the start's result", 0, int64(b.start(t).Result.Sign()))
	b.say("six men's morris", "%v", t)
	if peer := b.peer("MORRIS", ""); peer != nil {
		seconds := peer()
		b.say("  MORRIS", "%.0f s: %.2fx", seconds, seconds/t.seconds)
	}
}
