package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// library sets a lookup by a game's name among 3,000 tables against the same lookup alone.
func (b *bench) library() {
	const tables = 3000
	octal, err := catalog.Find("octal")
	b.ok(err)
	alone, among := filepath.Join(b.dir, "alone"), filepath.Join(b.dir, "among")
	add := func(dir string, i int) {
		g, err := octal.Make(games.Args{Params: games.Params{{Name: "code", Value: fmt.Sprintf("0.%o1", i)}, games.IntParam("max", 20)}})
		if b.ok(err) {
			_, err = solve.Build(context.Background(), g, filepath.Join(dir, g.Rules().Label+".tb"), solve.Options{Workers: 1})
			b.ok(err)
		}
	}
	add(alone, 0o16)
	for i := range tables {
		add(among, i)
	}
	lookup := func(dir, cache string) func() float64 {
		return func() float64 {
			cmd := b.command("query", append(strings.Fields("octal --code 0.161 5 --dir"), dir)...)
			cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
			u, _ := b.measure(cmd)
			return u.seconds
		}
	}
	cache := filepath.Join(b.dir, "cache")
	times := race(21, lookup(alone, cache), lookup(among, cache))
	b.say("lookup by name, alone", "%.1f ms", 1000*times[0])
	b.say("among 3,000 tables", "%.1f ms, %.1f times", 1000*times[1], times[1]/times[0])
	b.say("among 3,000 tables, with no cache yet", "%.0f ms", 1000*lookup(among, filepath.Join(b.dir, "fresh"))())
}
