package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/tablebase"
)

// maxLimit is the most moves that a request may have listed.
const maxLimit = 10_000

// maxMoveText bounds the bytes of their positions, whatever the limit.
const maxMoveText = 4 << 20

func (h *handler) selection(params url.Values) (*tablebase.Selection, error) {
	name := params.Get("table")
	if name == "" {
		return nil, badRequest("table= is missing; give a game's name, or a file's from /api/tables")
	}
	return h.Library.Select(tablebase.Selector{Name: name})
}

// limitParam reads limit= as a tablebase.Query takes it.
func limitParam(params url.Values) (int, error) {
	text := params.Get("limit")
	if text == "" {
		return tablebase.DefaultLimit, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxLimit {
		return 0, badRequest(fmt.Sprintf("limit=%.24q is not a whole number from 0 to %d", text, maxLimit))
	}
	return cmp.Or(n, tablebase.NoMoves), nil
}

// checkLookup refuses what a lookup would ignore, such as misere=true or a second
// position, since the answer would be to another question.
func checkLookup(params url.Values) error {
	for name, values := range params {
		switch name {
		case "after", "move", "_": // scripts add the last to defeat caches
		case "table", "position", "limit":
			if len(values) > 1 {
				return badRequest(name + "= is there more than once; give one")
			}
		default:
			return badRequest(fmt.Sprintf("%.40q is not a parameter; give table, position, after, move or limit, "+
				"and choose other rules by a file's name from /api/tables", name))
		}
	}
	return nil
}

// queryOf reads a lookup. Each move= is one more move after those of after=, and needs no quotes.
func queryOf(params url.Values) (q tablebase.Query, err error) {
	if err := checkLookup(params); err != nil {
		return q, err
	}
	q.Position = params.Get("position")
	moves := params["after"]
	for _, move := range params["move"] {
		moves = append(moves, tablebase.QuoteMove(move))
	}
	q.After = strings.Join(moves, " ")
	q.MaxText = maxMoveText
	q.Limit, err = limitParam(params)
	return q, err
}

// answer looks a request's position up, and calls use while its table is open.
func (h *handler) answer(params url.Values, use func(*tablebase.Table, tablebase.Query, *tablebase.Answer) error) error {
	q, err := queryOf(params)
	if err != nil {
		return err
	}
	selection, err := h.selection(params)
	if err != nil {
		return err
	}
	defer selection.Close()
	t, a, err := selection.Lookup(q)
	if err != nil {
		return err
	}
	return use(t, q, a)
}

func (h *handler) lookup(out *bytes.Buffer, params url.Values) error {
	return h.answer(params, func(_ *tablebase.Table, _ tablebase.Query, a *tablebase.Answer) error {
		return render.WriteLookup(out, a, a)
	})
}

func (h *handler) tables(out *bytes.Buffer, _ url.Values) error {
	infos, _, err := h.Library.Tables()
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(append([]tablebase.Info{}, infos...))
}
