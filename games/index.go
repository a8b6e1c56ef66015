package games

import "cmp"

// A Key stands for one or more positions of equal value. In a dense index it is
// a rank, in Lo. In a discovered index it is any 128 bits; keys compress best
// when they use the low bits only.
type Key struct{ Hi, Lo uint64 }

// Less orders keys as 128-bit numbers.
func (k Key) Less(o Key) bool { return k.Hi < o.Hi || k.Hi == o.Hi && k.Lo < o.Lo }

// Compare returns -1, 0 or +1 as k is less than, equal to or greater than o.
func (k Key) Compare(o Key) int { return cmp.Or(cmp.Compare(k.Hi, o.Hi), cmp.Compare(k.Lo, o.Lo)) }

// An Option is where a move leads, as the solver sees it.
type Option struct {
	Key Key
	// Points is the mover's gain less the opponent's, in a Scoring game. In [Regions] it is the mover.
	Points int32
	// Again means that the mover keeps the turn.
	Again bool
	// More means that the next Option is another part left by the same move.
	// Only an index with Shape.Parts sets it.
	More bool
	// The compiler keeps a struct of four fields in registers. A fifth would slow every solver.
}

// Shape describes an index.
type Shape struct {
	// Size is the number of keys of a dense index: they are 0 to Size-1, and
	// every option has a lower rank than its position. Zero means a discovered
	// index, whose keys are found by walking forward from the start.
	Size uint64
	// KeyBits is how many low bits a discovered key can use, 128 at most.
	KeyBits int
	// Estimate is roughly how many keys a discovered index has, on the low side,
	// or 0 if the game cannot say. Sampling measures games of up to a billion
	// keys or so; this lets a far larger one be refused before it starts.
	Estimate float64
	// Parts means that positions fall into independent parts, whose Grundy
	// values are combined by xor. Only a Normal game may set it, or [MisereHeaps] or [Regions].
	Parts bool
	// LayerIsDistance means that Layer is exactly the distance to the end, which
	// then need not be stored.
	LayerIsDistance bool
	// Grows names the Extent parameter, if any, whose increase only appends
	// keys to a dense index, so that a smaller table is a prefix of a larger.
	Grows string
}

// MaxLayers bounds the layers of a discovered index.
const MaxLayers = 1 << 16

// An Indexed game maps its positions to keys and generates moves on the keys.
// Layer and Options are the solver's inner loop: they should not allocate.
type Indexed interface {
	Game
	Shape() Shape
	// Keys appends p's key to dst, or with Shape.Parts the keys of its parts: at
	// least one, so "nothing left" has a key too. It reports false if p is beyond
	// the extent.
	Keys(p Position, dst []Key) ([]Key, bool)
	// Position returns a position whose only key is k.
	Position(k Key) Position
	// Layer is a measure that every move lowers, such as the tokens left.
	Layer(k Key) uint64
	// Options appends k's options to dst, in any order, repeats allowed. When
	// there are none, end is what Ender.End says; impartial games return 0.
	Options(k Key, dst []Option) (options []Option, end int32)
}

// A Coverer can say which table would hold a position.
type Coverer interface {
	// Cover returns the Extent of the smallest table that holds p, or nil if p
	// is past the game's limits. A discovered game names its start parameter
	// only where play from the usual start may not reach p.
	Cover(p Position) Params
}
