// Package tablebase reads tables: the values of a position, its moves best
// first, the line of best play, the working behind an answer, and sums of
// positions from different games.
//
// [Open] reads one file. A table stores its rules but never code, so Open takes
// a [Resolver] that makes the game again; catalog.Resolve knows the built-in
// ones. A [Library] is a folder of tables, and picks the one that covers a position.
//
// [Evaluate] and [Compare] take sums of any terms. [Sum] and [Equiv] are the same for
// terms that have finite Grundy values, and answer in plain numbers.
//
// Positions and moves are text in the game's own notation. Every value is from
// the side of the player to move, and a move's result from the side of the
// player who makes it.
//
// Reading never changes a file, and everything here is safe for many goroutines.
// Errors match one of [ErrIllegal], [ErrNotCovered], [ErrAmbiguous], [ErrNotFound],
// [ErrUnsupported], [ErrUnknownGame] and [ErrDamaged], or come from the system.
package tablebase
