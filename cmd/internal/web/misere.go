package web

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// Misère games have no values that add in general. But within one quotient, a sum
// of positions is just the position that has all their heaps.
var misereAdder = adder{evaluateMisere, func(terms []tablebase.Term, _ *tablebase.Evaluation) (*tablebase.Explanation, error) {
	return terms[0].Table.Explain(joined(terms, 0))
}}

// misereTerms reads terms of one table of a misère quotient. They are nil, with no
// error, if the first term names no such table.
func (h *handler) misereTerms(texts []string) (terms []tablebase.Term, release func(), err error) {
	if len(texts) == 0 {
		return nil, nil, nil
	}
	name, _ := cutHeaps(texts[0])
	selection, err := h.Library.Select(tablebase.Selector{Name: name})
	if err != nil {
		return nil, nil, nil //nolint:nilerr // Library.Terms says what is wrong
	}
	t, _ := selection.Only()
	if t == nil || t.Info().Quotient == nil {
		selection.Close()
		return nil, nil, nil
	}
	for i, text := range texts {
		table, heaps := cutHeaps(text)
		if strings.TrimSuffix(table, ".tb") != strings.TrimSuffix(name, ".tb") {
			selection.Close()
			return nil, nil, badRequest(fmt.Sprintf("term %d is not of %s: a misère quotient adds only positions of its own game", i+1, name))
		}
		terms = append(terms, tablebase.Term{Table: t, Position: heaps})
	}
	return terms, selection.Close, nil
}

// cutHeaps takes apart a term whose position, being heaps, has no colon.
func cutHeaps(term string) (table, heaps string) {
	colon := strings.LastIndexByte(term, ':')
	return strings.Trim(term[:max(colon, 0)], `"`), term[colon+1:]
}

func joined(terms []tablebase.Term, limit int) tablebase.Query {
	var heaps []string
	for _, term := range terms {
		heaps = append(heaps, term.Position)
	}
	return tablebase.Query{Position: strings.Join(heaps, ","), Limit: limit}
}

func evaluateMisere(terms []tablebase.Term, limit int) (*tablebase.Evaluation, error) {
	a, err := terms[0].Table.Lookup(joined(terms, limit))
	if err != nil {
		return nil, err
	}
	e := &tablebase.Evaluation{Outcome: a.Outcome, Moves: []tablebase.EvaluatedMove{}, Notes: []string{"This sum is in misère play: whoever moves last loses."}}
	for i, term := range terms {
		e.Terms = append(e.Terms, tablebase.EvaluatedTerm{Table: &a.Table, Position: games.Position(term.Position)})
		for _, m := range a.Moves {
			if m.Result != tablebase.Win {
				break
			}
			// A move is named by its heap, so it wins in any term that has that heap.
			if own, err := readSumMove(terms, fmt.Sprintf("%d:%s", i+1, m.Name), 0); err == nil {
				e.Moves = append(e.Moves, tablebase.EvaluatedMove{Term: own.Term, Name: own.Name, To: own.To})
			}
		}
	}
	return e, nil
}
