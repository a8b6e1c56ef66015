// Package scriptfile is what is known of a script without running it: its flags
// and its text. A program that only reads tables uses it, and links no interpreter.
package scriptfile

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/cycles"
	"github.com/mexbase/mexbase/games/textfile"
)

const (
	name    = "script"
	maxText = 256 << 10
)

// Spec returns the entry for scripts. It reads the script, and gives newGame the
// file's name, for messages, and rules that have their Game and Text.
func Spec(newGame func(args games.Args, file string, rules games.Rules) (games.Game, error)) games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "your own rules, in a short Starlark (Python-like) script",
		About: "The script defines start(), which returns a position (an int, a string, or nested tuples of them), and " +
			"moves(position), which returns a list of positions: an impartial game in normal play. " +
			"move(position, name=, points=, conceded=, again=) adds names, points and extra turns; moves(position, player) " +
			"gives the players different moves; end_result(position) or end_points(position) values the end; " +
			"param(name, default) reads --param; declare(...) adds a name, more starts, who is first, a board and a symmetry. " +
			"The table holds every position and move, so it answers without the script. " +
			"There are examples in data/rules.",
		Notation: "A position is a value of the script, such as 17, xx.x or (3,4); brackets and quotes may be left out, as in 3 4. " +
			"Where the players' moves differ, (3,4)@2 has player 2 to move. A move goes by its name, or else by the position it leaves.",
		Syntax: games.LiteralSyntax,
		Flags: []games.Flag{
			{Name: "file", Type: games.FileFlag, Usage: "the script"},
			{Name: "param", Type: games.ListFlag, Usage: "name=value for the script's param(name)"},
			games.StartFlag(),
			games.MisereFlag(),
			cycles.Flag(),
		},
		Example:         games.Params{{Name: "file", Value: "data/rules/silver-dollar.star"}},
		ExamplePosition: "2,5,9",
		New: func(args games.Args) (games.Game, error) {
			file, text, err := read(args)
			if err != nil {
				return nil, err
			}
			return newGame(args, file, games.Rules{Game: name, Text: text})
		},
	}
}

// read returns the script's name for messages, and its text as Rules hold it.
func read(args games.Args) (file, text string, err error) {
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
