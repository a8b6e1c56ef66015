package main

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// startJSON is what a table says of its start, and the period if it has one.
type startJSON struct {
	Position   games.Position       `json:"position"`
	Result     tablebase.Result     `json:"result"`
	Outcome    tablebase.Outcome    `json:"outcome"`
	Grundy     *uint64              `json:"grundy"`
	Infinite   *tablebase.Infinite  `json:"infinite_grundy"`
	Score      *int64               `json:"score"`
	Remoteness *uint64              `json:"remoteness"`
	Period     *uint64              `json:"period"`
	Preperiod  *uint64              `json:"preperiod"`
	Canonical  *tablebase.Canonical `json:"canonical"`
}

// withBuilt runs use on the table that has just been built from g.
func withBuilt(path string, g games.Game, use func(*tablebase.Table) error) error {
	t, err := tablebase.Open(path, func(games.Rules) (games.Game, error) { return g, nil })
	if err != nil {
		return err
	}
	defer t.Close()
	return use(t)
}

func startOf(t *tablebase.Table) (startJSON, error) {
	a, err := t.Lookup(tablebase.Query{Limit: tablebase.NoMoves})
	if err != nil {
		return startJSON{}, err
	}
	start := startJSON{Position: a.Position, Result: a.Result, Outcome: a.Outcome, Grundy: a.Grundy, Infinite: a.Infinite, Score: a.Score, Remoteness: a.Remoteness, Canonical: a.Canonical}
	if p := t.Info().Period; p != nil {
		start.Period, start.Preperiod = &p.Period, &p.Preperiod
	}
	return start, nil
}
