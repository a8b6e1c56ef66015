package web

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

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
