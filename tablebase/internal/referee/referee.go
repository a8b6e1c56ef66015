// Package referee follows a game by its rules alone, with no table: it reads a
// position and the moves after it, and keeps the turn and the points.
package referee

import (
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

// maxPoints bounds Query.Points, so that no margin overflows.
const maxPoints = 1_000_000_000_000_000

// A Query is a position, with what is known of the game so far, as tablebase.Query describes it.
type Query struct {
	Position, After string
	ToMove          games.Player
	Points          *[2]int64
}

// A Referee knows one game.
type Referee struct {
	Game games.Game
	Kind games.Kind
	// ownNames means that the names of moves come from a user's file or program,
	// where letter case matters.
	ownNames bool
	// The optional sides of the game; nil where it lacks one.
	Tallied    games.Tallied
	Heaps      games.Heaps
	Chronicler games.Chronicler
	sided      games.Sided
	moveParser games.MoveParser
}

// New returns the referee of g.
func New(g games.Game) Referee {
	rules := g.Rules()
	_, indexed := g.(games.Indexed)
	r := Referee{Game: g, Kind: rules.Kind, ownNames: !indexed || rules.Text != ""}
	r.sided, _ = g.(games.Sided)
	r.Tallied, _ = g.(games.Tallied)
	r.Heaps, _ = g.(games.Heaps)
	r.Chronicler, _ = g.(games.Chronicler)
	r.moveParser, _ = g.(games.MoveParser)
	return r
}

// A State is a position with the history that still matters.
type State struct {
	Position games.Position
	ToMove   games.Player
	Points   [2]int64
}

// AsksForStart reports whether text is a way to ask for a game's start.
func AsksForStart(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || strings.EqualFold(text, "start")
}

func (r *Referee) parse(text string) (games.Position, error) {
	if !AsksForStart(text) {
		p, err := r.Game.Parse(text)
		if err != nil {
			return "", fault.BlameInput(err, "illegal position %q: ", fault.Brief(text))
		}
		return p, nil
	}
	// A user's position that is itself called "start" must stay within reach.
	if name := strings.TrimSpace(text); r.ownNames && name != "" {
		p, err := r.Game.Parse(name)
		if err == nil && string(p) == name {
			return p, nil
		}
		if fault.IsDamage(err) {
			return "", err
		}
	}
	return r.Game.Start(), nil
}

// Follow returns the state that q leads to, and the names of the moves on the way.
func (r *Referee) Follow(q Query) (at State, played []string, err error) {
	if at, err = r.Begin(q); err != nil {
		return State{}, nil, err
	}
	if r.Chronicler != nil {
		q.After = strings.Join(slices.DeleteFunc(strings.Fields(q.After), isNumberOrResult), " ")
	}
	for rest := strings.TrimSpace(q.After); rest != ""; rest = strings.TrimSpace(rest) {
		var m games.Move
		if m, rest, err = r.readMove(at.Position, rest, len(played)); err != nil {
			return State{}, nil, err
		}
		at, played = r.Play(at, m), append(played, MoveName(m))
	}
	return at, played, nil
}

// isNumberOrResult reports whether a word of a [games.Transcript]'s movetext is no move.
func isNumberOrResult(word string) bool {
	return strings.HasSuffix(word, ".") && strings.Trim(word, "0123456789.") == "" ||
		slices.Contains([]string{"1-0", "0-1", "1/2-1/2", "*"}, word)
}

// Begin returns the state before q's moves.
func (r *Referee) Begin(q Query) (State, error) {
	p, err := r.parse(q.Position)
	if err != nil {
		return State{}, err
	}
	at := r.StateOf(p)
	if q.ToMove != 0 && q.ToMove != at.ToMove {
		if q.ToMove != 1 && q.ToMove != 2 {
			return State{}, fault.Errorf(fault.ErrIllegal, "the player to move is 1 or 2, not %d", q.ToMove)
		}
		if r.turnIn(p) != 0 {
			if p, err = r.sided.WithToMove(p, q.ToMove); err != nil {
				return State{}, fault.BlameInput(err, "player %d cannot be to move: ", q.ToMove)
			}
			at = r.StateOf(p)
		}
		at.ToMove = q.ToMove
	}
	if q.Points != nil {
		if r.Kind != games.Scoring {
			return State{}, fault.Errorf(fault.ErrIllegal, "%s is not a scoring game; leave the points out", r.Game.Rules().Game)
		}
		if min(q.Points[0], q.Points[1]) < -maxPoints || max(q.Points[0], q.Points[1]) > maxPoints {
			return State{}, fault.Errorf(fault.ErrIllegal, "the points so far must lie within ±%d", int64(maxPoints))
		}
		at.Points = *q.Points
	}
	return at, nil
}

// StateOf has player 1 to move at 0-0, unless the position says otherwise.
func (r *Referee) StateOf(p games.Position) State {
	at := State{Position: p, ToMove: max(r.turnIn(p), 1)}
	if r.Tallied != nil {
		at.Points = r.Tallied.Points(p)
	}
	return at
}

// turnIn returns the player whom p has to move, or 0 if it does not say.
func (r *Referee) turnIn(p games.Position) games.Player {
	if r.sided == nil {
		return 0
	}
	return r.sided.ToMove(p)
}

// Play returns the state after a move.
func (r *Referee) Play(at State, m games.Move) State {
	next := State{Position: m.To, ToMove: at.ToMove.Other(), Points: at.Points}
	if m.Again {
		next.ToMove = at.ToMove
	}
	next.Points[at.ToMove-1] += m.Points
	next.Points[at.ToMove.Other()-1] += m.Conceded
	return next
}

// MoveName returns what a move goes by.
func MoveName(m games.Move) string {
	if m.Name == "" {
		return string(m.To)
	}
	return m.Name
}

// Notice returns the game's warning that text may not mean what its writer meant, or "".
func (r *Referee) Notice(text string) string {
	if noticer, ok := r.Game.(games.Noticer); ok && !AsksForStart(text) {
		return noticer.Notice(text)
	}
	return ""
}
