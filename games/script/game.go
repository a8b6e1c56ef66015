package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

type game struct {
	*program
	rules games.Rules
	start games.Position
}

func (g *game) Rules() games.Rules    { return g.rules }
func (g *game) Start() games.Position { return g.start }
func (*game) LiteralPositions()       {}

// Parse accepts any literal: only the script could say which are legal.
func (g *game) Parse(text string) (games.Position, error) { return g.read(text, g.start, "") }

// read returns the plainest reading of text. Given a position like, it prefers a
// reading of the same type, so that 1010 may be a string and 5 may be (5,).
func (g *game) read(text string, example, like games.Position) (games.Position, error) {
	if !g.declared.Parts {
		return g.readLiteral(text, example, like)
	}
	return games.ReadSum(text, g.sided, func(term string) (games.Position, error) { return g.readLiteral(term, example, like) })
}

func (g *game) readLiteral(text string, example, like games.Position) (games.Position, error) {
	readings, err := games.ReadLiteral(text, g.sided)
	if err != nil {
		return "", fmt.Errorf("%.60q is not a position: %w; write one like the start, %s", text, err, example)
	}
	if like == "" || strings.ContainsAny(strings.TrimSpace(text)[:1], `(["'`) {
		return readings[0], nil
	}
	return ofType(readings, g.value(like).Type(), g.value), nil
}

// value returns the script's value for p.
func (g *game) value(p games.Position) starlark.Value {
	if g.sided {
		p, _ = games.SplitTurn(p)
	}
	return decode(p)
}

// ask calls a function of the script on p, with the player if it takes one.
func (g *game) ask(w *worker, f function, p games.Position) (starlark.Value, error) {
	_, player := games.SplitTurn(p)
	w.args = [...]starlark.Value{g.value(p), starlark.MakeInt(int(player))}
	result, err := w.call(g.quick, f.Function, w.args[:f.params])
	if err != nil {
		return nil, g.runFault(err, p)
	}
	return result, nil
}

func (g *game) Moves(p games.Position) ([]games.Move, error) {
	if g.declared.Parts {
		return games.SumMoves(p, g.partMoves)
	}
	return g.partMoves(p)
}

func (g *game) partMoves(p games.Position) ([]games.Move, error) {
	w := g.workers.Get().(*worker)
	defer g.workers.Put(w)
	result, err := g.ask(w, g.moves, p)
	if err != nil {
		return nil, err
	}
	moves, err := g.list(w, result, p)
	if err != nil {
		return nil, g.fault(g.moves.Position(), p, "moves "+err.Error())
	}
	return moves, nil
}

func (g *game) End(p games.Position) (int64, error) {
	if g.end.Function == nil {
		if g.kind == games.WinDrawLoss {
			return -1, nil
		}
		return 0, nil
	}
	w := g.workers.Get().(*worker)
	defer g.workers.Put(w)
	result, err := g.ask(w, g.end, p)
	if err != nil {
		return 0, err
	}
	if g.kind == games.Scoring {
		n, err := points(result)
		if err != nil {
			return 0, g.fault(g.end.Position(), p, endPoints+" returned "+err.Error())
		}
		return int64(n), nil
	}
	word, _ := result.(starlark.String)
	i := slices.Index(results[:], word)
	if i < 0 {
		return 0, g.fault(g.end.Position(), p, fmt.Sprintf("%s returned %s; return WIN, DRAW or LOSS, for the player who cannot move", endResult, brief(result)))
	}
	return int64(i - 1), nil
}

// Roots are the declared starts. Unless the script says who is first, each player
// begins each of them and the start: a partisan game's outcome needs both.
func (g *game) Roots() (roots []games.Position) {
	both := g.sided && g.declared.first == 0
	if _, player := games.SplitTurn(g.start); both {
		roots = append(roots, games.JoinTurn(g.start, player.Other()))
	}
	for _, p := range g.declared.starts {
		if roots = append(roots, games.JoinTurn(p, g.declared.first)); both {
			roots = append(roots, games.JoinTurn(p, 2))
		}
	}
	return roots
}

// A sidedGame is a script whose moves function takes the player.
type sidedGame struct{ *game }

func (sidedGame) ToMove(p games.Position) games.Player {
	_, player := games.SplitTurn(p)
	return player
}

func (sidedGame) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	return games.JoinTurn(p, player), nil
}
