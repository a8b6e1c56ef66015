package main

import (
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script/scriptfile"
	"github.com/mexbase/mexbase/tablebase"
)

// scriptSpec lets a script's tables be chosen by the flags that built them. It
// only reads the script's text, to compare with theirs: query links no interpreter.
func scriptSpec() games.Spec {
	return scriptfile.Spec(func(args games.Args, _ string, rules games.Rules) (games.Game, error) {
		rules.Kind = games.Normal
		rules.Params = slices.DeleteFunc(slices.Clone(args.Params), func(p games.Param) bool { return p.Name == "file" })
		return unreadScript{rules}, nil
	})
}

// An unreadScript knows nothing of its game, so any position or move may be legal.
type unreadScript struct{ rules games.Rules }

func (s unreadScript) Rules() games.Rules { return s.rules }

func (unreadScript) Start() games.Position { return "start" }

func (unreadScript) Parse(text string) (games.Position, error) { return games.Position(text), nil }

func (unreadScript) Moves(games.Position) ([]games.Move, error) {
	return nil, tablebase.ErrNotCovered
}
