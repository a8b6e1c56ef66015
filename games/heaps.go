package games

// A Period says that g(n + Period) = g(n) for every heap n >= Preperiod.
type Period struct {
	Period    uint64 `json:"period"`
	Preperiod uint64 `json:"preperiod"`
}

// Reduce returns the least heap that the period gives the same value as n.
func (p Period) Reduce(n uint64) uint64 {
	if n < p.Preperiod {
		return n
	}
	return p.Preperiod + (n-p.Preperiod)%p.Period
}

// Nimbers are the Grundy values of single heaps, as a table holds them.
type Nimbers interface {
	// Read fills dst with the values of the heaps from first on.
	Read(first uint64, dst []uint64) error
	// Period returns the proved period, if there is one.
	Period() (Period, bool)
}

// Heaps is a game on heaps, tabulated one heap at a time: its index is dense,
// has Parts, and the key of a heap is its size. Layer never falls as a heap grows.
//
// A proved period answers heaps far beyond the extent, so Keys reports true for
// every legal position, and the reader decides what is covered. Such heaps have
// too many moves to list (Moves may refuse them), so the game searches instead.
type Heaps interface {
	Indexed
	MoveParser
	// ProofBound returns the last heap that must agree with p for a theorem to
	// make p certain, or false if the game has no such theorem. The bound never
	// falls as the period or the preperiod grows.
	ProofBound(p Period) (last uint64, ok bool)
	// FirstMoves returns the first limit moves of p, in the order of Moves.
	FirstMoves(p Position, limit int) []Move
	// MovesTo returns the first limit moves of p that leave the Grundy value
	// target. Fewer than limit means that there are no others.
	MovesTo(p Position, target uint64, limit int, values Nimbers) ([]Move, error)
}
