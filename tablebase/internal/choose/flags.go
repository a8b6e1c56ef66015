package choose

import (
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

var (
	misereFlag = games.MisereFlag().Name
	startFlag  = games.StartFlag().Name
)

func isFile(spec *games.Spec) func(games.Param) bool {
	return func(p games.Param) bool {
		f, ok := spec.Flag(p.Name)
		return ok && f.Type == games.FileFlag
	}
}

func isExtent(spec *games.Spec) func(games.Param) bool {
	return func(p games.Param) bool {
		f, _ := spec.Flag(p.Name)
		return f.Extent
	}
}

// checkFlags checks each flag by itself; together they need not be complete.
func checkFlags(spec *games.Spec, flags games.Params) error {
	lenient := games.Spec{Name: spec.Name, Flags: slices.Clone(spec.Flags)}
	for i := range lenient.Flags {
		lenient.Flags[i].Required = false
	}
	lenient.New = func(games.Args) (games.Game, error) { return nil, nil }
	if _, err := lenient.Make(games.Args{Params: flags}); err != nil {
		return fault.BlameInput(err, "")
	}
	return nil
}

// improvise makes a game from flags that may be incomplete, filling the gaps from
// the spec's example, and returns the flags that it used.
func improvise(spec *games.Spec, flags games.Params) (games.Game, games.Params, error) {
	var rules, extent games.Params
	for _, p := range spec.Example {
		switch {
		case flags.Has(p.Name) || isFile(spec)(p):
		case isExtent(spec)(p):
			extent = append(extent, p)
		case !slices.ContainsFunc(flags, isFile(spec)):
			rules = append(rules, p)
		}
	}
	// The first filling is the one most likely to be meant, so its error is the one to report.
	fillings := []games.Params{slices.Concat(rules, extent), extent}
	if slices.ContainsFunc(flags, isExtent(spec)) {
		fillings = append([]games.Params{rules, nil}, fillings...)
	} else {
		// The example's extent may not suit these rules where another kind does.
		for _, f := range spec.Flags {
			if f.Extent && f.Type == games.IntFlag && !extent.Has(f.Name) {
				fillings = append(fillings, rules.With(games.IntParam(f.Name, min(max(f.Min, 10), f.Max))))
			}
		}
	}
	var first error
	for _, filling := range fillings {
		params := slices.Concat(flags, filling)
		g, err := spec.Make(games.Args{Params: params})
		if err == nil {
			return g, params, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, nil, first
}

// Taken returns those of a sum's flags that can be meant for the game of that name.
func (l *Library) Taken(name string, flags games.Params) games.Params {
	spec := l.spec(name)
	return slices.DeleteFunc(slices.Clone(flags), func(p games.Param) bool { return spec == nil || !takes(spec, p) })
}

// takes reports whether a flag of a sum can be meant for this game. One whose value
// the game's name has settled otherwise, as kayles does --code, is for another term.
func takes(spec *games.Spec, p games.Param) bool {
	f, ok := spec.Flag(p.Name)
	if !ok || f.Default == "" || f.Type != games.TextFlag {
		return ok
	}
	_, _, err := improvise(spec, games.Params{p})
	return err == nil
}
