package quotient

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine/dense"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// An OutgrownError says that a quotient passes a limit, as solve.OutgrownError describes.
type OutgrownError struct {
	Reached uint64
	Order   int
	Limit   string
}

func (e *OutgrownError) Error() string {
	return fmt.Sprintf("the misère quotient reached heap %d, where it has %d elements; heap %d passes the limit of %s", e.Reached, e.Order, e.Reached+1, e.Limit)
}

// recordQuotient is the kind of the journal's records that hold the quotient of some heaps.
const recordQuotient = 'Q'

// bytesPerPair is the most memory that a search takes for each pair of elements.
const bytesPerPair = 16

type solver struct {
	*work.Build
	game games.Heaps
	// known is the proved quotient of the most heaps so far, and kept how many of those the journal has.
	known monoid.Quotient
	kept  int
}

// Begin returns the solver of a misère game on heaps.
func Begin(b *work.Build) work.Solver {
	trivial, _ := monoid.New(nil, []bool{false})
	return &solver{Build: b, game: b.Game.(games.Heaps), known: monoid.Quotient{Monoid: trivial, Phi: []element{0}}, kept: 1}
}

func (s *solver) Replay(kind byte, payload []byte, _ journal.Ref) error {
	q, err := monoid.Decode(payload)
	if kind != recordQuotient || err != nil || uint64(len(q.Phi)) > s.Header.Positions {
		return work.ErrRecord
	}
	s.known, s.kept = *q, len(q.Phi)
	return nil
}

func (s *solver) Solve(ctx context.Context) error {
	if err := s.inherit(); err != nil {
		return err
	}
	if len(s.known.Phi) > 1 {
		s.Resumed = uint64(len(s.known.Phi))
	}
	// What is taken over is proved again, which also gives the search its pairs.
	p, err := resume(ctx, optionsOf(s.game), s.known)
	if err != nil {
		return err
	}
	if err := s.grow(ctx, p); err != nil {
		return errors.Join(err, s.keep())
	}
	return s.store(ctx)
}

// inherit takes over the quotient of the table to grow from. Under a period that
// is of as many heaps as prove it, so that it is proved here again.
func (s *solver) inherit() error {
	if s.From == nil {
		return nil
	}
	q, err := s.Kind.Quotient(s.From)
	if err != nil {
		return err
	}
	last := min(s.From.Header().Positions-1, monoid.MaxHeap)
	if q.Period != nil {
		bound, _ := s.game.ProofBound(*q.Period)
		last = min(last, bound)
	}
	if last >= uint64(len(s.known.Phi)) {
		s.known = q.Through(last)
	}
	return nil
}

// grow adds heaps until the last, or until they prove a period. It looks for one
// whenever they have grown by an eighth and before it stops, so that the table does
// not depend on when it looked: no heap after a proof changes the quotient.
func (s *solver) grow(ctx context.Context, p proof) (err error) {
	limit := min(monoid.MaxOrder, int(math.Sqrt(float64(s.Memory/bytesPerPair))))
	progress := s.Meter.Counter("solving", "heaps")
	_, mayRepeat := index.MayRepeat(s.game)
	for searched := 0; ; {
		heaps := len(s.known.Phi)
		progress(uint64(heaps), min(s.Header.Positions, monoid.MaxHeap+1))
		done := uint64(heaps) == s.Header.Positions
		if mayRepeat && (done || heaps > monoid.MaxHeap || heaps > searched+searched/8) {
			searched = heaps
			if s.Header.Period, err = dense.LeastPeriod(ctx, s.game, s.known.Phi, s.Arena); err != nil {
				return err
			}
		}
		switch {
		case done || s.Header.Period != nil:
			return nil
		case heaps > monoid.MaxHeap:
			return s.outgrown(fmt.Sprintf("%d heaps without a proved period", monoid.MaxHeap))
		case ctx.Err() != nil:
			return ctx.Err()
		}
		if err := p.next(ctx, limit); errors.Is(err, errOutgrown) && limit < monoid.MaxOrder {
			return s.outgrown(fmt.Sprintf("%d elements while it is worked out, which --memory %dMiB would raise to %d", limit, (bytesPerPair*monoid.MaxOrder*monoid.MaxOrder)>>20+1, monoid.MaxOrder))
		} else if errors.Is(err, errOutgrown) {
			return s.outgrown(fmt.Sprintf("%d elements while it is worked out, and may make it infinite", limit))
		} else if err != nil {
			return err
		}
		// A new monoid is dear, and the next may be far dearer, so it is kept at once.
		changed := p.Monoid != s.known.Monoid
		if s.known = p.Quotient; changed || s.Blocks.Journal.Due() {
			if err := s.keep(); err != nil {
				return err
			}
		}
	}
}

func (s *solver) outgrown(limit string) error {
	return &OutgrownError{Reached: uint64(len(s.known.Phi) - 1), Order: s.known.Order(), Limit: limit}
}

// keep journals the quotient so far.
func (s *solver) keep() error {
	if s.kept < len(s.known.Phi) {
		if _, err := s.Blocks.Journal.Append(recordQuotient, s.known.Encode()); err != nil {
			return err
		}
		s.kept = len(s.known.Phi)
	}
	return s.Blocks.Journal.SyncIfDue()
}

// store makes the table's blocks: the quotient, and the outcomes of the single heaps.
func (s *solver) store(ctx context.Context) error {
	slots := s.Header.Slots()
	q := s.known.Through(slots - 1)
	s.Header.Blobs = index.QuotientBlobs()
	blob, err := store.BlobBlock(monoid.Series, 0, q.Encode())
	if err != nil {
		return err
	}
	if err := errors.Join(s.Blocks.Add(blob), s.Columns.Reserve(ctx, slots)); err != nil {
		return err
	}
	lost := newSet(len(q.Phi))
	for heap, x := range q.Phi {
		if q.P[x] {
			lost.add(heap)
		}
	}
	s.Columns.Get(games.Outcome).Store(0, lost)
	if err := s.Advance(ctx, slots); err != nil {
		return err
	}
	return s.Finish(ctx)
}

// Forecast has only lower bounds to give: nothing tells a quotient's size but finding it.
func Forecast(_ context.Context, r *work.Request, _ forecast.Effort) (forecast.Cost, error) {
	return forecast.Survey{Positions: float64(min(r.Header.Positions, monoid.MaxHeap+1)), Certainty: forecast.Unknown, Serial: true}.Cost(r), nil
}
