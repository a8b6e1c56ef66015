package games

// A Partisan game is an [Indexed] one whose positions have canonical forms:
// whoever cannot move loses, and play ends even if the players do not alternate.
// Player 1 is Left. A [Sided] and [Literal] game with no index needs no more than that to have them.
type Partisan interface {
	// Regions returns the same game, with the index of a table of canonical values.
	Regions() Regions
}

// Regions is an index whose keys are the independent parts of positions, and carry
// no turn. Its Shape is that of a discovered index with Parts. Position has player 1
// to move. Options lists the moves of both players, each with its mover, 1 or 2, as its Points.
type Regions interface {
	Indexed
	Sided
	// Each yields every key, whether or not play reaches it, in rising order.
	Each(yield func(Key) bool)
	// Negative returns the key of k with the players' roles exchanged, if it has one.
	Negative(k Key) (Key, bool)
}
