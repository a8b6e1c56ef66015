package choose

import (
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// reading returns the position that the table's game takes text for, or "".
func (v *volume) reading(text string) games.Position {
	if g := v.rules(); g != nil {
		p, _ := g.Parse(text)
		return p
	}
	return ""
}

// byReading narrows the tables where they take q's text for different positions,
// as boards of two sizes do a list of moves. It reports false if that leaves doubt.
func byReading(tables []*volume, q referee.Query) (_ []*volume, agreed bool) {
	text := strings.TrimSpace(q.Position)
	if referee.AsksForStart(text) || !slices.ContainsFunc(tables, func(v *volume) bool { return v.Start != tables[0].Start }) ||
		string(tables[0].reading(text)) == text && !disagree(tables, q) || len(readings(tables, text)) < 2 {
		return tables, true
	}
	covering := slices.DeleteFunc(slices.Clone(tables), func(v *volume) bool { return refused(v.covers(q)) })
	positions := readings(covering, text)
	if len(positions) < 2 {
		return covering, true
	}
	// A position whose own spelling is read otherwise elsewhere has no other way to be asked for.
	for _, p := range positions {
		if len(readings(covering, string(p))) > 1 {
			return slices.DeleteFunc(covering, func(v *volume) bool { return v.reading(text) != p }), true
		}
	}
	return covering, false
}

// readings returns the different positions that the tables take text for.
func readings(tables []*volume, text string) (positions []games.Position) {
	for _, v := range tables {
		if p := v.reading(text); p != "" && !slices.Contains(positions, p) {
			positions = append(positions, p)
		}
	}
	return positions
}
