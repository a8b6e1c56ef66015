package claim

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// Options steer a check.
type Options struct {
	// Limit is the most counterexamples to keep, and Workers the goroutines.
	Limit, Workers int
	// Progress is told how many positions have been checked.
	Progress func(checked uint64)
	// Notice receives what the claim prints.
	Notice func(string)
}

// A Verdict is how a claim fared.
type Verdict struct {
	Checked, Failed uint64
	// Counterexamples are the smallest, in order.
	Counterexamples []tablebase.Value
}

// smaller goes by the distance to the end where that is known, else by remoteness,
// and then by the text. It orders all positions, so the workers cannot change a verdict.
func smaller(a, b tablebase.Value) int {
	if a.Distance != b.Distance {
		return cmp.Compare(a.Distance, b.Distance)
	}
	if !a.Held.Has(games.Distance) {
		if order := cmp.Compare(plies(&a), plies(&b)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(a.Position), len(b.Position)), cmp.Compare(a.Position, b.Position))
}

// plies puts draws, which have no remoteness, last.
func plies(v *tablebase.Value) uint64 {
	if !v.Held.Has(games.Remoteness) {
		return math.MaxUint64
	}
	return v.Remoteness
}

// keep takes in counterexamples, and holds about twice limit at most.
func (v *Verdict) keep(limit int, found ...tablebase.Value) {
	if v.Counterexamples = append(v.Counterexamples, found...); len(v.Counterexamples) > 2*limit {
		v.trim(limit)
	}
}

func (v *Verdict) trim(limit int) {
	slices.SortFunc(v.Counterexamples, smaller)
	v.Counterexamples = v.Counterexamples[:min(limit, len(v.Counterexamples))]
}

// Check tries the claim at every position that the table lists. Of several faults
// it returns the first in the table's order.
func (c *Claim) Check(ctx context.Context, o Options) (Verdict, error) {
	var (
		workers errgroup.Group
		mu      sync.Mutex
		all     Verdict
		fault   error
		faulty  = math.MaxInt // the section that has the fault
	)
	workers.SetLimit(o.Workers)
	sections := 0
	for section := range c.table.Sections() {
		number := sections
		sections++
		workers.Go(func() error {
			own, err := c.checkSection(ctx, section, o)
			mu.Lock()
			defer mu.Unlock()
			if err != nil && number < faulty {
				fault, faulty = err, number
			}
			all.Checked, all.Failed = all.Checked+own.Checked, all.Failed+own.Failed
			all.keep(o.Limit, own.Counterexamples...)
			o.Progress(all.Checked)
			return nil
		})
		mu.Lock()
		stopped := fault != nil
		mu.Unlock()
		if stopped {
			break
		}
	}
	_ = workers.Wait() // faults are ranked above
	all.trim(o.Limit)
	return all, cmp.Or(ctx.Err(), fault)
}

func (c *Claim) checkSection(ctx context.Context, section iter.Seq2[tablebase.Value, error], o Options) (own Verdict, _ error) {
	t := c.newTrial(o.Notice)
	defer context.AfterFunc(ctx, func() { t.thread.Cancel("interrupted") })()
	for v, err := range section {
		if err != nil {
			return own, err
		}
		holds, err := t.holds(v)
		if err != nil {
			return own, err
		}
		if own.Checked++; !holds {
			own.Failed++
			own.keep(o.Limit, v)
		}
	}
	return own, ctx.Err()
}
