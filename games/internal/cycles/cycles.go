// Package cycles is the flag of the games whose user says whether positions can repeat.
package cycles

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Flag returns --cycles.
func Flag() games.Flag {
	return games.Flag{Name: games.CyclesParam().Name, Type: games.TextFlag, Usage: "draw: positions may repeat, and endless play is a draw"}
}

// Asked reports whether the flag is given, and refuses any rule but draw.
func Asked(args games.Args) (bool, error) {
	rule, given := args.Lookup(games.CyclesParam().Name)
	if given && !strings.EqualFold(rule, games.CyclesParam().Value) {
		return false, fmt.Errorf("--cycles %q is no rule for endless play; the one rule is --cycles draw", games.Excerpt(rule, 40))
	}
	return given, nil
}
