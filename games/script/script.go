// Package script is a game whose rules a user writes in Starlark.
//
// The smallest script is an impartial game in normal play:
//
//	def start():
//	    return 20
//
//	def moves(n):
//	    return [n - k for k in (1, 3, 4) if k <= n]
//
// A position is a value of the script, spelt as a [games.Literal]: 17, xx.x,
// (3,(1,2)), and (3,4)@2 where the players' moves differ and it is player 2's
// turn. The game has no index, so its table records every position and move,
// and no script runs when a table is read. docs/writing-a-game.md has the
// reference.
package script

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/origin"
	"github.com/mexbase/mexbase/games/textfile"
)

const (
	name = "script"
	// maxText bounds a script's file.
	maxText  = 256 << 10
	maxLabel = 50
)

// Spec returns the entry for scripts. It is not in the catalogue, so that a
// program which only reads tables links no interpreter.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "your own rules, in a short Starlark (Python-like) script",
		About: "The script defines start(), which returns a position (an int, a string, or nested tuples of them), and " +
			"moves(position), which returns a list of positions: an impartial game in normal play. " +
			"move(position, name=, points=, conceded=, again=) adds names, points and extra turns; moves(position, player) " +
			"gives the players different moves; end_result(position) or end_points(position) values the end; " +
			"param(name, default) reads --param. The table holds every position and move, so it answers without the script. " +
			"There are four examples in data/rules.",
		Notation: "A position is a value of the script, such as 17, xx.x or (3,4); brackets and quotes may be left out, as in 3 4. " +
			"Where the players' moves differ, (3,4)@2 has player 2 to move. A move goes by its name, or else by the position it leaves.",
		Form: games.LiteralForm,
		Flags: []games.Flag{
			{Name: "file", Type: games.FileFlag, Usage: "the script"},
			{Name: paramFlag, Type: games.ListFlag, Usage: "name=value for the script's param(name)"},
			games.StartFlag(),
			games.MisereFlag(),
		},
		Example:         games.Params{{Name: "file", Value: "data/rules/silver-dollar.star"}},
		ExamplePosition: "2,5,9",
		New:             newGame,
	}
}

func newGame(args games.Args) (games.Game, error) {
	file, text, err := source(args)
	if err != nil {
		return nil, err
	}
	params, err := newParameters(args.Params)
	if err != nil {
		return nil, err
	}
	p, err := load(file, text, params, args.Notice)
	if err != nil {
		return nil, err
	}
	usual, err := p.start()
	if err != nil {
		return nil, err
	}
	g := &game{program: p, rules: games.Rules{Game: name, Kind: p.kind, Text: text}}
	all, changed, err := params.settle(file)
	if err != nil {
		return nil, err
	}
	g.rules.Params, g.rules.Label = all, label(file, changed)
	if err := g.applyMisere(args); err != nil {
		return nil, err
	}
	g.start, err = origin.Start(args, usual, func(text string) (games.Position, error) {
		if !args.Has("file") {
			return g.read(text, usual, "") // stored rules hold the one spelling
		}
		return g.read(text, usual, usual)
	})
	if err != nil {
		return nil, err
	}
	// Either way the label ends in a hash, so an edited script gets a table of its own.
	if g.rules = origin.Record(g.rules, g.start, usual); g.start == usual {
		g.rules = g.rules.Stamped()
	}
	args.Notice(file + ": " + g.describe())
	if p.sided {
		return sidedGame{g}, nil
	}
	return g, nil
}

// source returns the script's name for messages, and its text as Rules hold it.
func source(args games.Args) (file, text string, err error) {
	path, given := args.Lookup("file")
	switch {
	case given:
		if text, err = textfile.ReadFile(path, maxText); err != nil {
			return "", "", err
		}
		file = filepath.Base(path)
	case args.Text == "":
		return "", "", errors.New("script needs --file: the Starlark file that holds the rules")
	default:
		if text, err = textfile.ReadAll(strings.NewReader(args.Text), maxText); err != nil {
			return "", "", fmt.Errorf("the script: %w", err)
		}
		file = name
	}
	return file, strings.TrimRight(text, " \t\n") + "\n", nil
}

// label names a table after its script and parameters: kalah-pits4-seeds3.
// It keeps only what is safe in any file's name.
func label(file string, params games.Params) string {
	text := strings.TrimSuffix(file, filepath.Ext(file))
	for _, p := range params {
		text += "-" + strings.Replace(p.Value, "=", "", 1)
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	text = strings.Join(words, "-")
	return cmp.Or(strings.TrimRight(text[:min(len(text), maxLabel)], "-"), name)
}

func (g *game) applyMisere(args games.Args) error {
	flag := games.MisereFlag().Name
	switch {
	case g.misere && args.Has(flag) && !args.Bool(flag):
		return fmt.Errorf("%s says misere = True; remove that line to play it both ways", g.file)
	case !g.misere && !args.Bool(flag):
		return nil
	case g.kind != games.Normal:
		return fmt.Errorf("--misere is for impartial games, and %s is %s; say who wins in end_result or end_points", g.file, g.describe())
	}
	g.rules.Kind = games.Misere
	g.rules.Params = append(g.rules.Params, games.Param{Name: flag, Value: "true"})
	if !g.misere {
		g.rules.Label += "-misere"
	}
	return nil
}

// describe says what the script was taken for, so that a misspelt function shows.
func (g *game) describe() string {
	text := map[games.Kind]string{
		games.Normal:      "an impartial game in normal play",
		games.Misere:      "an impartial game in misère play",
		games.WinDrawLoss: "a win/draw/loss game",
		games.Scoring:     "a scoring game",
	}[g.rules.Kind]
	if g.sided {
		text += " in which the players' moves differ"
	}
	return text
}
