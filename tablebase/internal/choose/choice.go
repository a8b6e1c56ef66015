package choose

import (
	"slices"

	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// A Choice hands out the tables that may answer one question, best first.
type Choice struct {
	selection *Selection
	query     referee.Query
	tables    []*volume
	// agreed means that the tables take the question for one position.
	agreed bool
	// next is the place of the next table. The namesake is at -1.
	next int
	// failure is the first that lay with a table, and not with the question.
	failure error
}

// Choose begins the choice of a table for q.
func (s *Selection) Choose(q referee.Query) *Choice {
	tables := s.holding(s.tables)
	if len(s.resized) > 0 && !referee.AsksForStart(q.Position) {
		tables = slices.Concat(tables, s.holding(s.resized))
	}
	c := &Choice{selection: s, query: q}
	if c.tables, c.agreed = byReading(tables, q); slices.Contains(c.tables, s.namesake) {
		c.next = -1
	}
	return c
}

// Next returns the next table to ask. It is given why the one before did not answer. Its
// error ends the choice: the tables that cover the question would answer differently, or none is left.
func (c *Choice) Next(why error) (*probe.Table, error) {
	for {
		if c.failure == nil && !refused(why) {
			c.failure = why
		}
		v, err := c.advance()
		if err != nil {
			return nil, err
		}
		var t *probe.Table
		if t, why = v.open(); why == nil {
			return t, nil
		}
	}
}

func (c *Choice) advance() (*volume, error) {
	s, q := c.selection, c.query
	if c.next < 0 {
		c.next++
		return s.namesake, nil
	}
	if c.next == 0 {
		if disagree(c.tables, q) {
			// A damaged table keeps its say, so that damage never changes the rules in force.
			c.tables = slices.DeleteFunc(slices.Clone(c.tables), func(v *volume) bool { return refused(v.covers(q)) })
		}
		if !c.agreed || disagree(c.tables, q) {
			return nil, s.ambiguous(q.Position, c.tables)
		}
	}
	for c.next < len(c.tables) {
		v := c.tables[c.next]
		if c.next++; c.next <= openedFirst || !refused(v.foresee(q)) {
			return v, nil
		}
	}
	if c.failure != nil {
		return nil, c.failure
	}
	return nil, s.diagnose(q)
}
