package tablebase

import (
	"iter"

	"github.com/mexbase/mexbase/games"
)

// Gloss says what the result means in the game's own words, such as "White gives
// mate in 3." Most games have none.
func (a *Answer) Gloss() string {
	if a.chronicler == nil {
		return ""
	}
	return a.chronicler.Gloss(a.Position, a.Result.Sign(), a.entry.Remoteness)
}

// Transcript writes at most so many plies of best play from an answer of t's, as the
// game's own programs read it: in chess, as PGN. It is nil if the game has no such form.
func (t *Table) Transcript(a *Answer, plies int) (*games.Transcript, error) {
	if a.chronicler == nil {
		return nil, nil
	}
	var names []string
	for m, err := range t.lineFrom(a) {
		if err != nil {
			return nil, err
		}
		if len(names) == plies {
			break
		}
		names = append(names, m.Name)
	}
	return pointerTo(a.chronicler.Transcript(a.history(), names)), nil
}

func (t *Table) lineFrom(a *Answer) iter.Seq2[Move, error] {
	return t.Line(Query{Position: string(a.Position), ToMove: a.ToMove, Points: a.Points})
}

func (a *Answer) history() games.History {
	return games.History{Text: a.asked, Played: a.Played, Position: a.Position}
}

// addCaveat adds the game's warning, if best play from a runs into a rule that the table ignores.
func (t *Table) addCaveat(a *Answer) (err error) {
	if a.chronicler == nil || a.Remoteness == nil {
		return nil
	}
	caveat := a.chronicler.Caveat(a.history(), *a.Remoteness, func(yield func(string) bool) {
		for m, failure := range t.lineFrom(a) {
			if err = failure; err != nil || !yield(m.Name) {
				return
			}
		}
	})
	if a.Notice != "" && caveat != "" {
		a.Notice += "; also, "
	}
	a.Notice += caveat
	return err
}
