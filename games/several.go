package games

import "strings"

// Several is the error with which a [MoveParser] says that a name stands for these
// moves in turn, as 4453 does for four columns of Connect Four.
type Several []string

func (s Several) Error() string {
	return "it is several moves; give them one at a time, as in " + Excerpt(strings.Join(s, " "), 40)
}
