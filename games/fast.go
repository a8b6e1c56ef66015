package games

// A FastSolver is a dense game's own way to fill a table. It must give exactly
// the general solver's values.
type FastSolver interface {
	// FastCost reports whether Solve can compute these values with at most
	// memory bytes of its own (Workspace arrays aside), and at what cost.
	// The set holds only values that have a column; see Workspace.Column.
	FastCost(values Values, memory int64) (Cost, bool)
	// Solve fills the columns from ws.Cursor() to the last key.
	Solve(ws Workspace) error
}

// Cost is a rough forecast for a fast solver.
type Cost struct {
	// Seconds is processor time, over all workers, on a current desktop core.
	Seconds float64
	// Serial says that one worker spends it all.
	Serial bool
	// Memory is the bytes that it takes from the Go heap.
	Memory int64
	// Scratch is the bytes that it takes from Workspace.Scratch.
	Scratch int64
	// Window, unless 0, says that the solver fills outcomes alone, and keeps what it
	// needs of the final ones itself, so the column need hold only about this many.
	// Workspace.Column then slides: it holds the keys from the cursor on, or from the
	// keys of the call before if those are fewer. So a solver that resumes asks for
	// the final keys a window at a time.
	Window uint64
}

// A Workspace is what a fast solver works in. Keys become final in rank order,
// and the values below the cursor are the whole checkpoint: a resumed or grown
// build finds them in the columns, with zeros above, and must rebuild any other
// state from them. A final entry may be written again, but only with the value
// that it has. The methods are for one goroutine at a time.
type Workspace interface {
	// Values are those that have a column.
	Values() Values
	Workers() int
	// Memory is the bytes that the solver may take from the Go heap.
	Memory() int64
	// Cursor is the number of keys that are final. It may be any number.
	Cursor() uint64
	// Column returns the array of one kind of value, made to hold at least keys
	// entries of at least bits bits (1, 8, 16, 32 or 64). Entries survive growth
	// and widening; arrays returned earlier for that value do not. The entries:
	//
	//	Outcome     1 for P, 0 for N; a column only without Grundy and Remoteness
	//	Grundy      the value; in a Poisoned game the value plus 1, or 0 for none
	//	Remoteness  2r+1 for a loss in r moves, 2r+2 for a win in r moves
	//	Distance    the distance; a column only without Shape.LayerIsDistance
	Column(v Values, bits int, keys uint64) (Array, error)
	// Scratch returns zeroed bytes that last until Solve returns. They are in
	// memory while the budget allows, and otherwise in a mapped file.
	Scratch(size int64) (Array, error)
	// Advance declares the keys below cursor final. Call it several times a
	// second, and return its error at once: that is how a build is interrupted,
	// and how it stops at a proved period. Other goroutines may go on reading
	// the columns meanwhile, and changing entries at or above the cursor.
	Advance(cursor uint64) error
}
