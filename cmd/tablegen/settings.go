package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// settings are the flags of a build that belong to no game. A plan has the same keys.
func settings() []games.Flag {
	return []games.Flag{
		{Name: "output", Type: games.FileFlag, Usage: "write this `FILE`, not one in the library"},
		{Name: "values", Type: games.TextFlag, Usage: "a `LIST` from outcome,grundy,score,remoteness,distance, or canonical (default: all that apply but canonical)"},
		{Name: "workers", Min: 1, Max: 1024, Usage: "work on `N` threads (default: one a core)"},
		{Name: "memory", Type: games.TextFlag, Usage: "stay within this `SIZE`, such as 512MiB, and use the disk for the rest (default: 3/4 of the machine's or its cgroup's)"},
		{Name: "solver", Type: games.TextFlag, Usage: "the solver's `NAME`: auto, or general to turn a game's own fast solver off (default: auto)"},
		{Name: "checkpoint-every", Type: games.TextFlag, Usage: "the most `TIME` of work that a crash may lose (default: 30s)"},
		{Name: "from", Type: games.TextFlag, Usage: "grow this smaller `TABLE`, without solving again what it holds"},
		{Name: "max-positions", Min: 1, Max: math.MaxInt64, Usage: fmt.Sprintf("stop a script or explicit game that passes `N` positions (default: %d)", solve.DefaultMaxPositions)},
		{Name: "force", Type: games.BoolFlag, Usage: "replace whatever file has the table's name"},
	}
}

// settingFlags returns the named settings as flags.
func settingFlags(names ...string) []cli.Flag {
	var flags []cli.Flag
	for _, f := range settings() {
		switch {
		case len(names) > 0 && !slices.Contains(names, f.Name):
		case f.Type == games.BoolFlag:
			flags = append(flags, &cli.BoolFlag{Name: f.Name, Usage: f.Usage})
		case f.Name == "output":
			flags = append(flags, &cli.StringFlag{Name: f.Name, Aliases: []string{"o"}, Usage: f.Usage})
		default:
			flags = append(flags, &cli.StringFlag{Name: f.Name, Usage: f.Usage})
		}
	}
	return flags
}

// givenSettings returns the settings on the command line, checked.
func givenSettings(c *cli.Context) (games.Params, error) {
	all := games.Spec{Flags: settings()}
	given := kit.GameParams(c, []games.Spec{all})
	for i, p := range given {
		f, _ := all.Flag(p.Name)
		var err error
		if given[i].Value, err = f.Check(p.Value); err != nil {
			return nil, kit.BadInput(err)
		}
	}
	_, err := options(given)
	return given, kit.BadInput(err)
}

// options turns settings into the solver's options. Numbers and switches have been checked.
func options(ps games.Params) (solve.Options, error) {
	o := solve.Options{Workers: int(ps.Int("workers")), MaxPositions: uint64(ps.Int("max-positions")), Force: ps.Bool("force")}
	for _, p := range ps {
		var err error
		switch p.Name {
		case "values":
			o.Values, err = games.ParseValues(p.Value)
		case "memory":
			o.Memory, err = parseSize(p.Value)
		case "solver":
			if o.General = strings.EqualFold(p.Value, "general"); !o.General && !strings.EqualFold(p.Value, "auto") {
				err = fmt.Errorf("%q is not a solver; give auto or general", p.Value)
			}
		case "checkpoint-every":
			if o.CheckpointEvery, err = time.ParseDuration(p.Value); err != nil || o.CheckpointEvery <= 0 {
				err = fmt.Errorf("%q is not a time above zero; give one such as 30s or 5m", p.Value)
			}
		case "output", "from":
			if p.Value == "" {
				err = fmt.Errorf("it is empty; give a file")
			}
		}
		if err != nil {
			return o, fmt.Errorf("--%s: %w", p.Name, err)
		}
	}
	return o, nil
}

func parseSize(text string) (int64, error) {
	n, err := humanize.ParseBytes(strings.TrimSpace(text))
	if err != nil || n == 0 || n > 1<<60 || strings.Contains(text, ",") { // humanize reads 1,5GB as 15 GB
		return 0, fmt.Errorf("%q is not a size; give one such as 512MiB or 1.5GB", text)
	}
	return int64(n), nil
}
