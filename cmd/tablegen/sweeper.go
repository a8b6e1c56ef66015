package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/semaphore"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

const (
	// A build of more than smallPositions runs alone, with the whole budget. Smaller
	// ones run side by side, with smallMemory or more each.
	smallPositions = 1 << 21
	smallMemory    = 256 << 20
	// rowsAhead is how far the builds may run ahead of a slow one, whose row comes first.
	rowsAhead = 1024
)

// A sweeper runs the builds of a sweep.
type sweeper struct {
	spec    games.Spec
	options solve.Options
	// library takes the tables; if it is empty, none is kept.
	library string
	// repeats means that rules which come again give their row again.
	repeats bool
	lanes   int64
	// grown means that the last build to end was large, and so the next may be.
	grown atomic.Bool
}

// A sweepRow is one combination of flags, with what came of building it.
type sweepRow struct {
	plan.Point
	place int
	*sweepBuild
}

// A sweepBuild's other fields are set once done is closed.
type sweepBuild struct {
	done      chan struct{}
	start     startJSON
	positions uint64
	// added holds the start's cells in the columns that only some tables have.
	added []sweepField
	err   error
}

func newSweeper(c *cli.Context, spec games.Spec, notice func(string), repeats bool) (*sweeper, error) {
	given, err := givenSettings(c)
	if err != nil {
		return nil, err
	}
	o, _ := options(given) // givenSettings has checked them
	o.Workers, o.Memory = cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), cmp.Or(o.Memory, solve.DefaultMemory())
	limitHeap(o.Memory)
	var told sync.Map
	o.Notice = func(text string) {
		if _, again := told.LoadOrStore(text, true); !again {
			notice(text)
		}
	}
	s := &sweeper{spec: spec, options: o, repeats: repeats, lanes: max(1, min(int64(o.Workers), o.Memory/smallMemory))}
	if c.Bool("keep") {
		s.library = kit.Dir(c)
	}
	return s, nil
}

// run calls use for each row in order, and returns when no build is left running.
func (s *sweeper) run(ctx context.Context, points *plan.Sweep, use func(*sweepRow) error) (err error) {
	dir := s.library
	if dir == "" {
		if dir, err = os.MkdirTemp("", "tablegen-sweep-"); err != nil {
			return fmt.Errorf("%w; set TMPDIR to a folder that you can write to", err)
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	rows := make(chan *sweepRow, rowsAhead)
	go func() {
		defer close(rows)
		s.start(ctx, points, dir, rows)
	}()
	for r := range rows {
		if <-r.done; err == nil && ctx.Err() == nil {
			if err = use(r); err != nil {
				stop()
			}
		}
	}
	return cmp.Or(err, ctx.Err())
}

// start makes each game in turn, and starts its build as soon as there is room.
func (s *sweeper) start(ctx context.Context, points *plan.Sweep, dir string, rows chan<- *sweepRow) {
	room := semaphore.NewWeighted(s.lanes)
	seen := map[string]*sweepBuild{}
	for i := 0; i < points.Len() && ctx.Err() == nil; i++ {
		r := &sweepRow{points.At(i), i, &sweepBuild{done: make(chan struct{})}}
		g, err := makeGame(ctx, s.spec, games.Args{Params: r.Params, Notice: s.options.Notice})
		if r.err = err; err != nil {
			close(r.done)
			rows <- r
			continue
		}
		rules := g.Rules().Fingerprint()
		if earlier := seen[rules]; earlier != nil {
			if r.sweepBuild = earlier; s.repeats {
				rows <- r
			}
			continue
		}
		lanes := s.lanesFor(g)
		if room.Acquire(ctx, lanes) != nil {
			return
		}
		seen[rules] = r.sweepBuild
		go func() {
			defer close(r.done)
			defer room.Release(lanes)
			r.err = kit.Guard(func() error { return s.build(ctx, g, dir, lanes, r) })
		}()
		rows <- r
	}
}

func (s *sweeper) lanesFor(g games.Game) int64 {
	var size uint64
	if indexed, ok := g.(games.Indexed); ok {
		size = indexed.Shape().Size
	}
	if size > smallPositions || size == 0 && s.grown.Load() {
		return s.lanes
	}
	return 1
}

func (s *sweeper) build(ctx context.Context, g games.Game, dir string, lanes int64, r *sweepRow) error {
	name, err := solve.FileName(g, s.options.Values)
	if err != nil {
		return err
	}
	o, path := s.options, filepath.Join(dir, name)
	o.Memory = o.Memory / s.lanes * lanes
	read := func(t *tablebase.Table) (err error) {
		r.positions = t.Info().Positions
		s.grown.Store(r.positions > smallPositions/4)
		if r.start, err = startOf(t); err != nil {
			return err
		}
		for _, c := range render.AddedColumns(t) {
			r.added = append(r.added, field(c.Name, c.Cell(&tablebase.Value{Infinite: r.start.Infinite, Canonical: r.start.Canonical})))
		}
		return nil
	}
	if s.library == "" {
		return solve.Peek(ctx, g, path, o, read)
	}
	if _, err := solve.Build(ctx, g, path, o); err != nil {
		return err
	}
	return withBuilt(path, g, read)
}
