package web

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/chart"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// A view is all that the page shows of a position.
type view struct {
	Answer  *tablebase.Answer `json:"answer"`
	Notice  string            `json:"notice"`
	Drawing *games.Drawing    `json:"drawing"`
	// Before is the drawing before the last move.
	Before      *games.Drawing         `json:"before"`
	Trail       []step                 `json:"trail"`
	Explanation *tablebase.Explanation `json:"explanation"`
	Thermograph *conway.Thermograph    `json:"thermograph"`
	Info        tablebase.Info         `json:"info"`
	Seen        []string               `json:"seen"`
	About       []string               `json:"about"`
	Plots       []chart.Kind           `json:"plots"`
	// Example is a better place to begin than a start too large to click on.
	Example games.Position `json:"example,omitempty"`
}

// A step is where play began, or where a move led.
type step struct {
	Position games.Position `json:"position"`
	ToMove   games.Player   `json:"to_move"`
	// Move is the move's name, and Label what players call it.
	Move  string `json:"move"`
	Label string `json:"label"`
}

func (h *handler) view(out *bytes.Buffer, params url.Values) error {
	return h.answer(params, func(t *tablebase.Table, q tablebase.Query, a *tablebase.Answer) (err error) {
		v := view{Answer: a, Notice: a.Notice, Drawing: draw(t, a.Position), Info: t.Info(), About: []string{}, Plots: chart.Kinds(t)}
		v.Seen, v.Thermograph = []string{stamp(v.Info)}, thermograph(a.Canonical)
		// The page draws each position's own, beside the working.
		v.Plots = slices.DeleteFunc(v.Plots, func(kind chart.Kind) bool { return kind == chart.Thermograph })
		if v.Explanation, err = t.Explain(q); err != nil {
			return err
		}
		if v.Trail = trail(t, params); len(v.Trail) > 1 {
			v.Before = draw(t, v.Trail[len(v.Trail)-2].Position)
		}
		if about := v.Info.Rules.Declared.About; about != "" {
			v.About = strings.Split(about, "\n\n")
		} else if spec := h.spec(a.Game); spec.Name != "" {
			v.About = append(v.About, spec.About, spec.Notation)
			if v.Drawing != nil && len(v.Drawing.Clicks) == 0 && len(a.Moves) > 0 && q.Position == "" {
				example, _ := t.Value(spec.ExamplePosition) // stays empty if the table lacks it
				v.Example = example.Position
			}
		}
		return json.NewEncoder(out).Encode(v)
	})
}

func draw(t *tablebase.Table, p games.Position) *games.Drawing {
	if drawing, ok := t.Draw(p); ok {
		return &drawing
	}
	return nil
}

// trail follows the moves of move= one by one. It is nil if they only come within
// the table on the way.
func trail(t *tablebase.Table, params url.Values) []step {
	a, err := t.Lookup(tablebase.Query{Position: params.Get("position"), After: strings.Join(params["after"], " ")})
	if err != nil {
		return nil
	}
	// A label is found among the moves, which are worth listing only in a game that has labels.
	limit := tablebase.NoMoves
	if len(a.Moves) > 0 && a.Moves[0].SAN != nil {
		limit = tablebase.DefaultLimit
	}
	steps := []step{{Position: a.Position, ToMove: a.ToMove}}
	for _, move := range params["move"] {
		moves := a.Moves
		if a, err = t.Lookup(tablebase.Query{Position: string(a.Position), ToMove: a.ToMove, After: tablebase.QuoteMove(move), Limit: limit}); err != nil {
			return nil
		}
		next := step{a.Position, a.ToMove, a.Played[0], a.Played[0]}
		if i := slices.IndexFunc(moves, func(m tablebase.Move) bool { return m.Name == next.Move }); i >= 0 {
			next.Label = moves[i].Label()
		}
		steps = append(steps, next)
	}
	return steps
}

// spell writes a position that was set up on the drawing of position=. For each
// cell, pieces= has the number of a piece, from 1, or 0 for none.
func (h *handler) spell(out *bytes.Buffer, params url.Values) error {
	base := url.Values{"table": params["table"], "position": params["position"], "limit": {"0"}}
	return h.answer(base, func(t *tablebase.Table, _ tablebase.Query, a *tablebase.Answer) error {
		d := draw(t, a.Position)
		if d == nil || d.Setup == nil {
			return badRequest(a.Game + " has no pieces to place; type a position")
		}
		placed, toMove := strings.Split(params.Get("pieces"), ","), slices.Index([]string{"1", "2"}, params.Get("to_move"))+1
		if len(placed) != len(d.Cells) || toMove == 0 {
			return badRequest("pieces= needs a number for each cell, and to_move= is 1 or 2")
		}
		pieces := append([]games.Cell{{State: games.Empty}}, d.Setup.Pieces...)
		for i, text := range placed {
			n, err := strconv.Atoi(text)
			if err != nil || n < 0 || n >= len(pieces) {
				return badRequest("pieces= has a number that is no piece's")
			}
			d.Cells[i].State, d.Cells[i].Owner, d.Cells[i].Label = pieces[n].State, pieces[n].Owner, pieces[n].Label
		}
		return json.NewEncoder(out).Encode(struct {
			Position string `json:"position"`
		}{d.Setup.Spell(d.Cells, games.Player(toMove))})
	})
}
