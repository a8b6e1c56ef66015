package games

import "iter"

// A Chronicler puts answers in the words and forms of its game's own players.
type Chronicler interface {
	// Gloss says in a short sentence what a result means, such as "White gives mate in 3.",
	// or returns "". The result is +1, 0 or -1 for the player to move, in so many plies.
	Gloss(p Position, result int, plies uint64) string
	// Caveat returns one sentence if best play, which lasts so many plies, runs
	// into a rule that the values ignore; otherwise "". It reads the line only if it may.
	Caveat(h History, plies uint64, line iter.Seq[string]) string
	// Transcript writes a line of moves as the game's programs read it.
	Transcript(h History, line []string) Transcript
	// Obstacle says why no table can hold a position for which [Coverer] names none.
	Obstacle(p Position) string
}

// A History is how a user came to a position. It may tell more than the position
// does, such as the number of the move.
type History struct {
	// Text is the first position as it was typed, and Played names the moves from there.
	Text   string
	Played []string
	// Position is where they lead.
	Position Position
}

// A Transcript is a line of play in the manner of PGN.
type Transcript struct {
	// Tags are the lines that set the position up, and Movetext the numbered moves and the result.
	Tags     []string
	Movetext string
}
