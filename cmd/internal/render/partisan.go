package render

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

var winners = map[tablebase.Outcome]string{
	tablebase.L: "Left (player 1) wins, whoever begins",
	tablebase.R: "Right (player 2) wins, whoever begins",
	tablebase.N: "the player to move wins",
	tablebase.P: "the player to move loses",
}

func partisanVerdict(c *tablebase.Canonical) string {
	return fmt.Sprintf("The sum is %s, with temperature %v and mean %v. Its outcome is %s: %s.", c.Value, c.Temperature, c.Mean, c.Outcome, winners[c.Outcome])
}

func winningMoves(player *games.Player) string {
	if player == nil {
		return "Winning moves:"
	}
	return conway.Side(*player-1).String() + "'s winning moves:"
}

func partisanRelation(c *tablebase.Comparison) string {
	first, second := c.Sums[0].Canonical.Value, c.Sums[1].Canonical.Value
	if c.Equivalent {
		return "Equivalent: both are " + first + "."
	}
	return fmt.Sprintf("Not equivalent: %s %s %s. %s", first, c.Relation, second, map[conway.Relation]string{
		conway.Less:     "In every sum the second is at least as good for Left.",
		conway.Greater:  "In every sum the first is at least as good for Left.",
		conway.Confused: "They are confused: whoever begins wins their difference.",
	}[c.Relation])
}
