package tablebase

import (
	"fmt"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// An Explanation is the working behind an answer. Every figure in it comes from the table.
type Explanation struct {
	Steps []Step `json:"steps"`
}

// A Step is one argument: a sentence, a table of figures, and what follows from them.
type Step struct {
	Kind StepKind `json:"kind"`
	Text string   `json:"text"`
	// Rows have a cell for each of Columns. There may be none.
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// Truncated means that rows were left out.
	Truncated  bool   `json:"truncated"`
	Conclusion string `json:"conclusion"`
}

// StepKind says what a step works out.
type StepKind string

// The kinds of step.
const (
	// StepMex finds a Grundy value from those of the options.
	StepMex StepKind = "mex"
	// StepXor adds the Grundy values of independent parts.
	StepXor StepKind = "xor"
	// StepOutcome finds who wins from the results of the options.
	StepOutcome StepKind = "outcome"
	// StepScore finds the margin from each move's points and the reply's margin.
	StepScore StepKind = "score"
	// StepSum adds the canonical forms of independent parts.
	StepSum StepKind = "sum"
	// StepCanonical finds a canonical form by dropping dominated options and bypassing reversible ones.
	StepCanonical StepKind = "canonical"
	// StepQuotient multiplies the heaps' elements in a misère quotient.
	StepQuotient StepKind = "quotient"
)

// maxRows bounds the table of a step.
const maxRows = 40

func newStep(kind StepKind, text string, columns ...string) Step {
	return Step{Kind: kind, Text: text, Columns: append([]string{}, columns...), Rows: [][]string{}}
}

// add appends a row if there is room.
func (s *Step) add(cells ...string) {
	if len(s.Rows) == maxRows {
		s.Truncated = true
		return
	}
	s.Rows = append(s.Rows, cells)
}

// Explain shows why q's position has its value. Long tables of figures are cut short.
func (t *Table) Explain(q Query) (e *Explanation, err error) {
	defer fault.GuardReading(&err)
	v, _, err := t.reach(q)
	if err != nil {
		return nil, err
	}
	options, truncated, err := t.bestOptions(&v, maxRows)
	if err != nil {
		return nil, err
	}
	e = &Explanation{}
	if v.Held.Has(games.Grundy) || v.Infinite != nil {
		step, err := t.grundyStep(&v)
		if err != nil {
			return nil, err
		}
		e.Steps = append(e.Steps, step)
	}
	if t.probe.Quotient != nil {
		step, err := t.quotientStep(&v)
		if err != nil {
			return nil, err
		}
		e.Steps = append(e.Steps, step)
	}
	if v.Canonical != nil {
		if e.Steps, err = t.canonicalSteps(&v); err != nil {
			return nil, err
		}
	}
	var last Step
	switch {
	case t.probe.Kind == games.Scoring:
		last = scoreStep(&v, options)
	case len(options) == 0:
		last = t.endStep(&v)
	case v.Held.Has(games.Grundy):
		last = outcomeStep(&v, options[0])
	default:
		last = optionsStep(&v, options)
	}
	if misere := t.probe.Kind == games.Misere || t.probe.Kind == games.Poisoned; misere && len(options) > 0 {
		last.Text = "Whoever moves last loses, so a position is N exactly when it has no option at all, or one that is P."
	}
	if t.Cyclic() && !v.Held.Has(games.Remoteness) && len(options) > 0 {
		if t.probe.Kind == games.Scoring {
			last.Conclusion += " Endless play adds no points."
		} else {
			last.Conclusion += " Endless play counts as a draw."
		}
	}
	last.Truncated = truncated && len(last.Rows) > 0
	e.Steps = append(e.Steps, last)
	return e, nil
}

func (t *Table) endStep(v *Value) Step {
	s := newStep(StepOutcome, "There is no move, so the game is over.")
	switch t.probe.Kind {
	case games.Normal:
		s.Conclusion = "In normal play whoever cannot move loses: this is a P-position."
	case games.Misere, games.Poisoned:
		s.Conclusion = "Whoever moved last has lost: this is an N-position."
	default:
		s.Conclusion = fmt.Sprintf("By the rules it is a %s for player %d.", v.Result, v.ToMove)
	}
	return s
}

// outcomeStep argues from the best move alone.
func outcomeStep(v *Value, best *option) Step {
	s := newStep(StepOutcome, "A position is N exactly when it has an option that is P.")
	move := fmt.Sprintf("%s leaves %s", fault.Brief(referee.MoveName(best.Move)), fault.Brief(best.To))
	if best.Name == "" {
		move = "One option is " + fault.Brief(best.To)
	}
	switch v.Outcome {
	case N:
		s.Conclusion = move + ", which is P. So this is an N-position: the player to move wins."
	case P:
		s.Conclusion = "Every option is N. So this is a P-position: the player to move loses."
	case D:
		s.Conclusion = fmt.Sprintf("No option is P, and %s is D. So this is a D-position: neither player can force a win.", fault.Brief(best.To))
	default:
		s.Text = fmt.Sprintf("Player %d takes the move with the best result.", v.ToMove)
		s.Conclusion = map[Result]string{
			Win:  fmt.Sprintf("%s wins, so player %d wins.", fault.Brief(referee.MoveName(best.Move)), v.ToMove),
			Draw: fmt.Sprintf("No move wins, and %s draws, so the game is a draw.", fault.Brief(referee.MoveName(best.Move))),
			Loss: fmt.Sprintf("Every move loses, so player %d loses.", v.ToMove),
		}[v.Result]
	}
	if v.Held.Has(games.Remoteness) {
		which := map[Result]string{Win: "winner hurries, and the quickest win", Loss: "loser stalls, and the slowest loss"}[v.Result]
		s.Conclusion += fmt.Sprintf(" The %s leaves remoteness %d, so here it is %d.", which, best.left.Remoteness, v.Remoteness)
	}
	return s
}

// optionsStep is outcomeStep with the options shown.
func optionsStep(v *Value, options []*option) Step {
	s := outcomeStep(v, options[0])
	s.Columns = []string{"move", "leaves", "outcome"}
	if v.Outcome == "" {
		s.Columns[2] = "result"
	}
	timed := false
	for _, o := range options {
		timed = timed || o.left.Held.Has(games.Remoteness)
	}
	if timed {
		s.Columns = append(s.Columns, "remoteness")
	}
	for _, o := range options {
		row := []string{fault.Brief(referee.MoveName(o.Move)), fault.Brief(o.To), string(o.left.Outcome), ""}
		if v.Outcome == "" {
			row[2] = string(resultOf(o.rank))
		}
		if o.left.Held.Has(games.Remoteness) {
			row[3] = strconv.FormatUint(o.left.Remoteness, 10)
		}
		s.add(row[:len(s.Columns)]...)
	}
	return s
}

func scoreStep(v *Value, options []*option) Step {
	s := newStep(StepScore, "There is no move, so the game is over.")
	if v.Score != 0 {
		s.Conclusion = fmt.Sprintf("The end position is worth %+d to player %d. ", v.Score, v.ToMove)
	}
	if len(options) > 0 {
		s = newStep(StepScore, "A move is worth the points that it gains, less those that it gives away, less the margin of the opponent's best reply.",
			"move", "gains", "gives", "reply's margin", "worth")
		s.Conclusion = fmt.Sprintf("The best is %s, so the score is %+d for player %d. ", fault.Brief(referee.MoveName(options[0].Move)), v.Score, v.ToMove)
	}
	again := false
	for _, o := range options {
		reply, worth := fmt.Sprintf("%+d", o.left.Score), o.Points-o.Conceded-o.left.Score
		if o.Again {
			reply, worth, again = reply+" (own)", o.Points-o.Conceded+o.left.Score, true
		}
		s.add(fault.Brief(referee.MoveName(o.Move)), strconv.FormatInt(o.Points, 10), strconv.FormatInt(o.Conceded, 10), reply, fmt.Sprintf("%+d", worth))
	}
	if again {
		s.Text += " A player who moves again adds their own next margin instead."
	}
	if v.Held.Has(games.Remoteness) && len(options) > 0 {
		s.Conclusion += fmt.Sprintf("Among the moves worth that, the side that gains hurries and the other stalls: the best leaves remoteness %d, so here it is %d. ",
			options[0].left.Remoteness, v.Remoteness)
	}
	s.Conclusion += fmt.Sprintf("With the points at %d to %d, player 1's final margin is %+d.", v.Points[0], v.Points[1], v.FinalMargin())
	return s
}
