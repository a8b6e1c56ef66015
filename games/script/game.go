package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// maxMovesText bounds the text of the positions that one position's moves leave.
const maxMovesText = 16 << 20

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
	args := starlark.Tuple{g.value(p), nil}
	_, player := games.SplitTurn(p)
	args[1] = starlark.MakeInt(int(player))
	result, err := w.call(f.Function, args[:f.params])
	if err != nil {
		return nil, g.runFault(err, p)
	}
	return result, nil
}

func (g *game) Moves(p games.Position) ([]games.Move, error) {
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

// list turns what moves returned into moves. Its error completes "moves ...".
func (g *game) list(w *worker, result starlark.Value, from games.Position) ([]games.Move, error) {
	w.text, w.ends = w.text[:0], w.ends[:0]
	moves := make([]games.Move, 0, min(max(starlark.Len(result), 0), 1<<10))
	_, mover := games.SplitTurn(from)
	add := func(name, item starlark.Value) (err error) {
		var m games.Move
		if full, ok := item.(*move); ok {
			m, item = full.Move, full.to
		}
		if name != nil {
			if m.Name != "" {
				return fmt.Errorf("names the move %q twice, as a key and with name=; keep one", m.Name)
			}
			if m.Name, err = moveName(name); err != nil {
				return fmt.Errorf("returned a dict with a bad key: %w", err)
			}
		}
		if w.text, err = appendPosition(w.text, item); err != nil {
			return fmt.Errorf("returned a position that %w", err)
		}
		if g.sided && (mover == 2) == m.Again {
			w.text = append(w.text, games.JoinTurn("", 2)...)
		}
		if len(w.text) > maxMovesText {
			return fmt.Errorf("returned positions of more than %d bytes in all, which is the limit", maxMovesText)
		}
		moves, w.ends = append(moves, m), append(w.ends, len(w.text))
		return nil
	}
	if err := eachMove(result, add); err != nil {
		return nil, err
	}
	// One string backs all the positions.
	text, begin := games.Position(w.text), 0
	for i, end := range w.ends {
		m := &moves[i]
		if m.To, begin = text[begin:end], end; g.sided && m.Name == "" {
			to, _ := games.SplitTurn(m.To)
			m.Name = string(to)
		}
	}
	return w.distinct(moves)
}

// eachMove calls add on every item of a list, or with its key of a dict.
func eachMove(result starlark.Value, add func(name, item starlark.Value) error) error {
	switch r := result.(type) {
	case *starlark.Dict:
		for _, item := range r.Items() {
			if err := add(item[0], item[1]); err != nil {
				return err
			}
		}
	case *starlark.List:
		for i := range r.Len() {
			if err := add(nil, r.Index(i)); err != nil {
				return err
			}
		}
	case starlark.Iterable:
		for item := range starlark.Elements(r) {
			if err := add(nil, item); err != nil {
				return err
			}
		}
	case starlark.NoneType:
		return errors.New("returned None; return a list of positions, and [] when the game is over")
	default:
		return fmt.Errorf("returned a value of type %s; return a list of positions, even if there is only one", result.Type())
	}
	return nil
}

// distinct drops each move that repeats an earlier one, and refuses two
// different moves of one name.
func (w *worker) distinct(moves []games.Move) ([]games.Move, error) {
	const few = 24 // below this a scan beats a map
	var places map[string]int
	if len(moves) > few {
		places = make(map[string]int, len(moves))
	}
	kept, names := moves[:0], w.names[:0]
	for _, m := range moves {
		name := cmp.Or(m.Name, string(m.To))
		earlier, seen := places[name]
		if places == nil {
			earlier = slices.Index(names, name)
			seen = earlier >= 0
		}
		switch {
		case !seen && places != nil:
			places[name], kept = len(kept), append(kept, m)
		case !seen:
			names, kept = append(names, name), append(kept, m)
		case kept[earlier] != m:
			return nil, fmt.Errorf("returned two different moves that go by the name %.60q; tell them apart with move(position, name=...)", name)
		}
	}
	w.names = names
	return kept, nil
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
		return n, nil
	}
	word, _ := result.(starlark.String)
	i := slices.Index(results[:], word)
	if i < 0 {
		return 0, g.fault(g.end.Position(), p, fmt.Sprintf("%s returned %s; return WIN, DRAW or LOSS, for the player who cannot move", endResult, brief(result)))
	}
	return int64(i - 1), nil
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

// Roots has the other player begin too: a partisan game's outcome needs both.
func (g sidedGame) Roots() []games.Position {
	return []games.Position{games.JoinTurn(g.start, g.ToMove(g.start).Other())}
}
