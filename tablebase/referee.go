package tablebase

import (
	"strings"

	"github.com/mexbase/mexbase/games"
)

// maxPoints bounds Query.Points, so that no margin overflows.
const maxPoints = 1_000_000_000_000_000

// A referee follows a game by its rules alone, with no table.
type referee struct {
	game games.Game
	kind games.Kind
	// ownNames means that the names of moves come from a user's file or program,
	// where letter case matters.
	ownNames bool
	// The optional sides of the game; nil where it lacks one.
	sided      games.Sided
	tallied    games.Tallied
	heaps      games.Heaps
	moveParser games.MoveParser
}

func newReferee(g games.Game) referee {
	rules := g.Rules()
	_, indexed := g.(games.Indexed)
	r := referee{game: g, kind: rules.Kind, ownNames: !indexed || rules.Text != ""}
	r.sided, _ = g.(games.Sided)
	r.tallied, _ = g.(games.Tallied)
	r.heaps, _ = g.(games.Heaps)
	r.moveParser, _ = g.(games.MoveParser)
	return r
}

// A state is a position with the history that still matters.
type state struct {
	position games.Position
	toMove   games.Player
	points   [2]int64
}

func (v *Value) state() state { return state{v.Position, v.ToMove, v.Points} }

// asksForStart reports whether text is a way to ask for a game's start.
func asksForStart(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || strings.EqualFold(text, "start")
}

func (r *referee) parse(text string) (games.Position, error) {
	if !asksForStart(text) {
		p, err := r.game.Parse(text)
		if err != nil {
			return "", blameInput(err, "illegal position %q: ", brief(text))
		}
		return p, nil
	}
	// A user's position that is itself called "start" must stay within reach.
	if name := strings.TrimSpace(text); r.ownNames && name != "" {
		p, err := r.game.Parse(name)
		if err == nil && string(p) == name {
			return p, nil
		}
		if isDamage(err) {
			return "", err
		}
	}
	return r.game.Start(), nil
}

// follow returns the state that q leads to, and the names of the moves on the way.
func (r *referee) follow(q Query) (at state, played []string, err error) {
	if at, err = r.begin(q); err != nil {
		return state{}, nil, err
	}
	for rest := strings.TrimSpace(q.After); rest != ""; rest = strings.TrimSpace(rest) {
		var m games.Move
		if m, rest, err = r.readMove(at.position, rest, len(played)); err != nil {
			return state{}, nil, err
		}
		at, played = r.play(at, m), append(played, moveName(m))
	}
	return at, played, nil
}

// begin returns the state before q's moves.
func (r *referee) begin(q Query) (state, error) {
	p, err := r.parse(q.Position)
	if err != nil {
		return state{}, err
	}
	at := r.stateOf(p)
	if q.ToMove != 0 && q.ToMove != at.toMove {
		if q.ToMove != 1 && q.ToMove != 2 {
			return state{}, errorf(ErrIllegal, "the player to move is 1 or 2, not %d", q.ToMove)
		}
		if r.turnIn(p) != 0 {
			if p, err = r.sided.WithToMove(p, q.ToMove); err != nil {
				return state{}, blameInput(err, "player %d cannot be to move: ", q.ToMove)
			}
			at = r.stateOf(p)
		}
		at.toMove = q.ToMove
	}
	if q.Points != nil {
		if r.kind != games.Scoring {
			return state{}, errorf(ErrIllegal, "%s is not a scoring game; leave the points out", r.game.Rules().Game)
		}
		if min(q.Points[0], q.Points[1]) < -maxPoints || max(q.Points[0], q.Points[1]) > maxPoints {
			return state{}, errorf(ErrIllegal, "the points so far must lie within ±%d", int64(maxPoints))
		}
		at.points = *q.Points
	}
	return at, nil
}

// stateOf has player 1 to move at 0-0, unless the position says otherwise.
func (r *referee) stateOf(p games.Position) state {
	at := state{position: p, toMove: max(r.turnIn(p), 1)}
	if r.tallied != nil {
		at.points = r.tallied.Points(p)
	}
	return at
}

// turnIn returns the player whom p has to move, or 0 if it does not say.
func (r *referee) turnIn(p games.Position) games.Player {
	if r.sided == nil {
		return 0
	}
	return r.sided.ToMove(p)
}

func (r *referee) play(at state, m games.Move) state {
	next := state{position: m.To, toMove: at.toMove.Other(), points: at.points}
	if m.Again {
		next.toMove = at.toMove
	}
	next.points[at.toMove-1] += m.Points
	next.points[at.toMove.Other()-1] += m.Conceded
	return next
}

func moveName(m games.Move) string {
	if m.Name == "" {
		return string(m.To)
	}
	return m.Name
}
