package games

import (
	"fmt"
	"slices"
	"strings"
)

// Values is a set of the kinds of value that a table can hold.
type Values uint8

// The kinds of value.
const (
	// Outcome is N or P in an impartial game, and otherwise win, draw or loss.
	Outcome Values = 1 << iota
	// Grundy is the mex of the options' Grundy values.
	Grundy
	// Score is the margin that the player to move gains from here to the end.
	Score
	// Remoteness is the moves left when the winner hurries and the loser stalls.
	Remoteness
	// Distance is the most moves that the game can still last.
	Distance
	// round is a column that a file keeps beside Grundy values with cycles. It
	// cannot be asked for, and no answer holds it.
	round
	// Canonical is the canonical form of a partisan game. It is built only when asked for.
	Canonical
)

var valueNames = [...]string{"outcome", "grundy", "score", "remoteness", "distance", "round", "canonical"}

// Has reports whether v holds all of w.
func (v Values) Has(w Values) bool { return v&w == w }

// Names lists the members of v, in the order of the constants.
func (v Values) Names() []string {
	names := []string{}
	for i, name := range valueNames {
		if v.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// String joins the names with commas, as [ParseValues] reads them.
func (v Values) String() string { return strings.Join(v.Names(), ",") }

// ParseValues reads a list such as "outcome,remoteness".
func ParseValues(list string) (Values, error) {
	var v Values
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(valueNames[:], strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return 0, fmt.Errorf("%q is not a kind of value: choose from %s", name, strings.Join((^round).Names(), ", "))
		}
		v |= 1 << i
	}
	return v, nil
}

// MarshalText writes v as String does.
func (v Values) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads v as ParseValues does.
func (v *Values) UnmarshalText(text []byte) (err error) {
	*v, err = ParseValues(string(text))
	return err
}
