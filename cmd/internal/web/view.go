package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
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
	Name        string                 `json:"name"`
	About       []string               `json:"about"`
	Plots       []chart.Kind           `json:"plots"`
	// Example is a better place to begin than a start too large to click on.
	Example games.Position `json:"example,omitempty"`
	// Elsewhere means that the table that was named lacks the position, and another has answered.
	Elsewhere bool `json:"elsewhere"`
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
	v, err := h.viewOf(params)
	if errors.Is(err, tablebase.ErrNotCovered) && params.Get("position") != "" {
		v, err = h.viewElsewhere(params, err)
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(v)
}

func (h *handler) viewOf(params url.Values) (v view, err error) {
	err = h.answer(params, func(t *tablebase.Table, q tablebase.Query, a *tablebase.Answer) (err error) {
		v = view{Answer: a, Notice: a.Notice, Drawing: draw(t, a.Position), Thermograph: thermograph(a.Canonical), Info: t.Info()}
		b := h.blurb(v.Info.Rules)
		v.Name, v.About, v.Seen = b.title, b.about, []string{stamp(v.Info)}
		// The page draws each position's own, beside the working.
		v.Plots = slices.DeleteFunc(chart.Kinds(t), func(kind chart.Kind) bool { return kind == chart.Thermograph })
		if v.Trail = trail(t, params); len(v.Trail) > 1 {
			v.Before = draw(t, v.Trail[len(v.Trail)-2].Position)
		}
		if v.Drawing != nil && len(v.Drawing.Clicks) == 0 && len(a.Moves) > 0 && q.Position == "" && v.Info.Rules.Text == "" {
			example, _ := t.Value(h.spec(a.Game).ExamplePosition) // stays empty if the table lacks it
			v.Example = example.Position
		}
		v.Explanation, err = t.Explain(q)
		return err
	})
	return v, err
}

// viewElsewhere asks the library's other tables of the same rules, such as other
// endings of chess. If none answers, the error is still notCovered.
func (h *handler) viewElsewhere(params url.Values, notCovered error) (view, error) {
	infos, _, _ := h.Library.Tables() // none, if the folder cannot be read
	name, params := params.Get("table"), maps.Clone(params)
	named := slices.IndexFunc(infos, func(info tablebase.Info) bool { return info.Table == name || info.Table == name+".tb" })
	for i, info := range infos {
		if named < 0 || i == named || !info.Rules.SameGame(infos[named].Rules) {
			continue
		}
		params.Set("table", info.Table)
		if v, err := h.viewOf(params); err == nil {
			v.Elsewhere = true
			return v, nil
		}
	}
	return view{}, notCovered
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
