package main

// scripts sets two scripts against the first release, which is given Othello without declarations or helpers.
func (b *bench) scripts() {
	const dollar = "script --file data/rules/silver-dollar.star --param coins=9 --param squares=21"
	old := b.earlier()
	if old == nil {
		return
	}
	b.both(old, 3, dollar)
	var ours, theirs built
	t := race(11, b.building("script --file data/rules/othello.star", &ours), old.building("script --file games/script/testdata/othello.star", &theirs))
	b.ok(old.err)
	b.say("Othello 4x4", "%.3f s against %.2f s: %.1fx; %d positions stored, not %d", t[0], t[1], t[1]/t[0], ours.Positions, theirs.Positions)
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
