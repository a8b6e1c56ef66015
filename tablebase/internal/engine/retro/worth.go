package retro

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/codec"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A worth is a margin with its remoteness, in one number that the player to move
// wants high: 2^32 times the size of the margin, less the remoteness, with the
// margin's sign. A win or a loss is a margin of 1, and a draw is 0.
//
// Its size is its level. Positions are settled from the highest level down: the
// largest margins first, and for each margin the nearest to the end first.
type worth int64

// ending returns the worth of a position with no moves.
func ending(kind games.Kind, end int32) worth {
	switch kind {
	case games.Scoring:
	case games.WinDrawLoss:
		end = max(min(end, 1), -1)
	case games.Normal:
		end = -1
	default:
		end = 1
	}
	return worth(end) << 32
}

func (w worth) level() worth { return max(w, -w) }

func (w worth) sign() worth { return max(min(w, 1), -1) }

// before returns what a move to such a position is worth to the player who makes it.
func (w worth) before() worth { return w.sign() - w }

func (w worth) margin() int64 { return int64(w.sign() * ((w.level() + 1<<32 - 1) >> 32)) }

func (w worth) remoteness() uint64 { return uint64(uint32(-w.level())) }

// entry returns what a column of scores or of remoteness stores.
func (w worth) entry(column games.Values) uint64 {
	switch {
	case column == games.Score:
		return codec.Zigzag(w.margin())
	case w > 0:
		return 2*w.remoteness() + value.Won
	case w < 0:
		return 2*w.remoteness() + value.Lost
	}
	return value.Drawn
}

// stored undoes entry. Without scores, score is 1.
func stored(score, remoteness uint64) worth {
	if remoteness == value.Drawn {
		return 0
	}
	level := worth((score+1)/2<<32 - (remoteness-1)/2)
	if remoteness&1 == value.Lost {
		return -level
	}
	return level
}
