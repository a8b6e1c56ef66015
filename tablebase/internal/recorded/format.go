// Package recorded reads a game whose positions and moves are in its table, as
// blobs, so that the file answers with none of the first game's code. It also
// holds what the writer of those blobs, engine/record, must agree on.
//
// A position's slot is its place in the order of (distance, name), so every move
// leads to a lower slot. The blobs are specified in docs/format.md, and the digest
// covers their bytes.
package recorded

import (
	"github.com/mexbase/mexbase/games"
)

// The series of blobs.
const (
	SeriesInfo   = 'I' // one blob: a layout
	SeriesNames  = 'N' // names and turns, NamesPerBlob slots a blob
	SeriesMoves  = 'M' // distances, end values and targets, Layout.PerBlob slots a blob
	SeriesLabels = 'L' // the labels of the moves in the M blob of the same number
	SeriesIndex  = 'X' // a bucket of the hash index from names to slots
)

const (
	// MaxMoves and MaxMoveBytes bound one position's moves, and the bytes of
	// their labels and targets' names.
	MaxMoves     = 1 << 20
	MaxMoveBytes = 24 << 20
	// MaxEntries bounds the positions, and the distinct labels, of one game.
	MaxEntries = 3_000_000_000

	// MaxBlobWeight bounds the sum, over a blob's moves, of the label's bytes and
	// 5 more. One position always fits, and the blob stays below the store's limit.
	MaxBlobWeight = 32 << 20
	// minMoveWeight is the weight of a move with a plain label.
	minMoveWeight = 8

	NamesPerBlob   = 512
	MaxPerBlob     = 1024
	namesPerBucket = 2048
)

// The flags of a layout.
const (
	FlagLiteral  = 1 << iota // names are those of a games.Literal
	FlagSided                // every position says whose turn it is
	FlagLabelled             // some move has a label that is not plain; there are L blobs
	FlagDeclared             // labels have a tail, for a board, a symmetry or parts
	flagsKnown   = 1<<iota - 1
)

// A Layout is the content of the I blob.
type Layout struct {
	Flags   uint64
	PerBlob uint64
}

// Has reports whether all these flags are set.
func (l Layout) Has(flags uint64) bool { return l.Flags&flags == flags }

// EndLimit bounds the size of an end position's value.
func EndLimit(kind games.Kind) int64 {
	switch kind {
	case games.Scoring:
		return games.MaxPoints
	case games.WinDrawLoss:
		return 1
	default:
		return 0
	}
}

// Within reports whether n lies within ±limit.
func Within(n, limit int64) bool { return -limit <= n && n <= limit }

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Buckets is the number of X blobs of a table. It is odd, so that every bit of a hash counts.
func Buckets(size uint64) uint64 { return size/namesPerBucket | 1 }

// Locate returns the bucket of a name and its tag there, from its 64-bit FNV-1a hash.
func Locate[T ~string | []byte](name T, buckets uint64) (bucket uint64, tag uint16) {
	hash := uint64(14695981039346656037)
	for i := range len(name) {
		hash = (hash ^ uint64(name[i])) * 1099511628211
	}
	return hash % buckets, uint16(hash / buckets)
}

// Guess predicts the target of a position's i-th move; the file holds the
// difference. Neighbouring positions tend to have neighbouring options, so it is
// the same move of the slot before (above), or else this one's last (own).
func Guess(above, own []uint32, i int) int64 {
	switch {
	case i < len(above):
		return int64(above[i])
	case i > 0:
		return int64(own[i-1])
	default:
		return 0
	}
}
