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
// and no script runs when a table is read. docs/script-reference.md has the
// reference.
package script

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/cycles"
	"github.com/mexbase/mexbase/games/internal/origin"
	"github.com/mexbase/mexbase/games/script/scriptfile"
)

const maxLabel = 50

// Spec returns the entry for scripts. It is not in the catalogue, so that a
// program which only reads tables links no interpreter.
func Spec() games.Spec { return SpecWithin(math.MaxInt64) }

// SpecWithin is [Spec] for a machine with so many bytes of memory. A script that
// asks for more in one operation, as [0] * 1000000000 may, gets an error.
func SpecWithin(memory int64) games.Spec {
	return scriptfile.Spec(func(args games.Args, file string, rules games.Rules) (games.Game, error) {
		return newGame(args, file, rules, memory)
	})
}

func newGame(args games.Args, file string, rules games.Rules, memory int64) (games.Game, error) {
	params, err := newParameters(args.Params)
	if err != nil {
		return nil, err
	}
	p, err := load(file, rules.Text, params, memory, args.Notice)
	if err != nil {
		return nil, err
	}
	usual, err := p.start()
	if err != nil {
		return nil, err
	}
	rules.Kind, rules.Declared = p.kind, p.declared.Declaration
	g := &game{program: p, rules: rules}
	all, changed, err := params.settle(file)
	if err != nil {
		return nil, err
	}
	stem := cmp.Or(strings.ToLower(fileStem(strings.ReplaceAll(p.declared.Name, "'", ""))), strings.TrimSuffix(file, filepath.Ext(file)))
	g.rules.Params, g.rules.Label = all, cmp.Or(label(stem, changed), rules.Game)
	if err := g.applyMisere(args); err != nil {
		return nil, err
	}
	if asked, err := cycles.Asked(args); err != nil {
		return nil, err
	} else if asked || p.declared.cycles {
		g.rules.Params = append(g.rules.Params, games.CyclesParam())
	}
	if err := g.checkParts(); err != nil {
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

// label names a table after its script and parameters: kalah-pits4-seeds3.
func label(stem string, params games.Params) string {
	for _, p := range params {
		stem += "-" + strings.Replace(p.Value, "=", "", 1)
	}
	text := fileStem(stem)
	return strings.TrimRight(text[:min(len(text), maxLabel)], "-")
}

// fileStem keeps of text only what is safe in any file's name, with hyphens between its words.
func fileStem(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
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

// checkParts refuses parts wherever the value of a sum does not follow from theirs.
func (g *game) checkParts() error {
	var with string
	switch {
	case !g.declared.Parts:
		return nil
	case g.rules.Kind == games.Misere:
		with = "misère play"
	case g.kind == games.Scoring:
		with = "points"
	case g.end.Function != nil:
		with = endResult
	case g.keywords["again"]:
		with = "extra turns"
	case g.rules.Cyclic():
		with = "cycles"
	default:
		return nil
	}
	return g.fault(syntax.Position{}, "", "parts= cannot go with "+with+
		": parts add up only where the players take turns and whoever cannot move loses; keep the parts in one position, as a sorted tuple")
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
	if g.rules.Cyclic() {
		text += ", with endless play a draw"
	}
	return text
}
