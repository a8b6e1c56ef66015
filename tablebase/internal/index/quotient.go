package index

import (
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Quotient is the index of a misère game on heaps. The slots are single heaps, as
// in a dense index, and a blob holds the quotient that gives the outcomes of sums.
var Quotient = &Kind{
	Name:  "quotient",
	Since: 2,
	takes: func(g games.Game) (games.Shape, bool) {
		shape, _ := keyedShape(g)
		_, ok := g.(games.MisereHeaps)
		return shape, ok
	},
	suits: func(h *store.Header) bool {
		return h.Rules.Kind == games.Misere && h.Columns == games.Outcome && len(h.Layers) == 0 && slices.Equal(h.Blobs, QuotientBlobs())
	},
	holds:    Dense.holds,
	open:     openDense,
	quotient: readQuotient,
}

// QuotientBlobs is what the header of a Quotient lists.
func QuotientBlobs() []store.BlobSeries { return []store.BlobSeries{{Series: monoid.Series, Count: 1}} }

func readQuotient(f *store.File) (*monoid.Quotient, error) {
	h := f.Header()
	blob, err := f.Blob(monoid.Series, 0)
	if err != nil {
		return nil, err
	}
	q, err := monoid.Decode(blob)
	if err != nil {
		return nil, f.Damaged("its misère quotient cannot be one: %v", err)
	}
	if uint64(len(q.Phi)) != h.Slots() {
		return nil, f.Damaged("its misère quotient is of other heaps than it holds")
	}
	q.Period = h.Period
	return q, nil
}
