package main

import (
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/textfile"
	"github.com/mexbase/mexbase/tablebase"
)

// scriptSpec lets a script's tables be chosen by the flags that built them. It
// only reads the script's text, to compare with theirs: query links no interpreter.
func scriptSpec() games.Spec {
	const name, maxText = "script", 1 << 20
	file := games.Flag{Name: "file", Type: games.FileFlag, Required: true, Usage: "the script"}
	return games.Spec{
		Name:    name,
		Form:    games.LiteralForm,
		Flags:   []games.Flag{file, {Name: "param", Type: games.ListFlag}, games.StartFlag(), games.MisereFlag()},
		Example: games.Params{{Name: file.Name, Value: "rules.star"}},
		New: func(args games.Args) (games.Game, error) {
			text, err := textfile.ReadFile(args.Get(file.Name), maxText)
			rules := games.Rules{Game: name, Kind: games.Normal, Text: strings.TrimRight(text, " \t\n") + "\n"}
			for _, p := range args.Params {
				if p.Name != file.Name {
					rules.Params = append(rules.Params, p)
				}
			}
			return unreadScript{rules}, err
		},
	}
}

// An unreadScript knows nothing of its game, so any position or move may be legal.
type unreadScript struct{ rules games.Rules }

func (s unreadScript) Rules() games.Rules { return s.rules }

func (unreadScript) Start() games.Position { return "start" }

func (unreadScript) Parse(text string) (games.Position, error) { return games.Position(text), nil }

func (unreadScript) Moves(games.Position) ([]games.Move, error) {
	return nil, tablebase.ErrNotCovered
}
