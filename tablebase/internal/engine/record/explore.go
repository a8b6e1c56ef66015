package record

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// A Log is the solver's journal. Each appended batch is a point to resume from.
// Its methods are called one at a time, and never after Explore returns.
type Log interface {
	// Replay yields the batches that an earlier run kept, in order.
	Replay(func(batch []byte) error) error
	// Append keeps a batch, whose bytes are valid only during the call.
	Append(batch []byte) error
}

// Config is what Explore works with. Only Arena is required.
type Config struct {
	Workers int
	// MaxPositions stops a game that grows past it; 0 is no limit but the format's.
	MaxPositions uint64
	// BothTurns walks on from each position with either player to move, in a games.Literal.
	BothTurns bool
	// Arena holds the Graph, which dies with it.
	Arena *memory.Arena
	Log   Log
	// Progress is called often, by one goroutine at a time.
	Progress func(found, expanded uint64)
}

// ErrTooLarge marks a game that passed Config.MaxPositions. The log is good for
// another run with a higher limit.
var ErrTooLarge = errors.New("too many positions")

const (
	// A parcel is sized to take about parcelTime, within these bounds.
	parcelPositions = 512
	parcelBytes     = 64 << 10
	parcelTime      = 4 * time.Millisecond
	// firstCycleCheck is the number of expanded positions at the first look for
	// a cycle. The number then doubles, so all the looks cost as much as two.
	firstCycleCheck = 16
)

// A parcel is a run of positions that one worker expands.
type parcel struct {
	first     int // the id of the first record
	positions []games.Position
	records   []byte
	err       error // the fault at the position after the records
}

// An explorer is the workers' shared state. They expand parcels in any order,
// but records join the graph in the order of their ids, so the numbering is
// that of one worker's breadth-first search.
//
// A worker holds mu for all but calls to the game, and touches nothing once
// stopped is set. So Explore need not wait for a game that is slow to return.
type explorer struct {
	Config
	graph   *Graph
	logger  logger
	stopped atomic.Bool
	done    chan struct{}

	mu        sync.Mutex
	changed   sync.Cond
	claimed   int             // positions handed to workers
	waiting   map[int]*parcel // expanded out of turn, by first id
	spare     []*parcel
	nextCheck int
	err       error
}

// Explore walks g from its start and its roots. The result is the same for any
// workers and any interruption. A fault of the game wraps games.ErrRules.
func Explore(ctx context.Context, g games.Game, c Config) (*Graph, error) {
	graph, err := seed(ctx, g, c.Arena)
	if err != nil {
		return nil, err
	}
	if err := graph.walk(ctx, g, c); err != nil {
		return nil, err
	}
	if err := graph.arrange(ctx, max(c.Workers, 1)); err != nil {
		return nil, err
	}
	return graph, nil
}

// walk expands the seeds and all that they lead to. When it is stopped, the graph
// holds what was found so far.
func (g *Graph) walk(ctx context.Context, game games.Game, c Config) error {
	c.Workers = max(c.Workers, 1)
	if c.MaxPositions == 0 {
		c.MaxPositions = math.MaxUint64
	}
	g.bothTurns = c.BothTurns
	e := &explorer{Config: c, graph: g, done: make(chan struct{}), waiting: map[int]*parcel{}}
	e.changed.L = &e.mu
	if err := e.logger.open(ctx, c.Log, g); err != nil {
		return err
	}
	e.claimed = g.expanded()
	e.nextCheck = max(e.claimed, firstCycleCheck)
	if err := e.review(ctx); err != nil {
		return err
	}
	if e.settle(nil); !e.stopped.Load() {
		for range c.Workers {
			go e.work(ctx, g.newExpander(game))
		}
	}
	return e.wait(ctx)
}

// wait returns when the walk is over, with all that was found in the log.
func (e *explorer) wait(ctx context.Context) error {
	select {
	case <-e.done:
	case <-ctx.Done():
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.settle(ctx.Err())
	if err := e.logger.flush(); err != nil && e.err == nil {
		return err
	}
	return e.err
}

// settle stops the walk on an error, or when no position is left.
func (e *explorer) settle(err error) {
	if e.stopped.Load() || err == nil && e.graph.expanded() < e.graph.names.len() {
		return
	}
	e.err = err
	e.stopped.Store(true)
	e.changed.Broadcast()
	close(e.done)
}

func (e *explorer) work(ctx context.Context, x *expander) {
	size := 1
	for p := e.claim(size); p != nil; p = e.claim(size) {
		began, count, overflowed := time.Now(), len(p.positions), false
		for i := 0; i < count && p.err == nil; i++ {
			if len(p.records) > parcelBytes {
				e.unload(ctx, p)
				overflowed = true
			}
			if e.stopped.Load() {
				return
			}
			p.records, p.err = x.expand(p.records, p.positions[i])
		}
		if took := time.Since(began); overflowed || took > 2*parcelTime {
			size = max(count/2, 1)
		} else if took < parcelTime && len(p.records) < parcelBytes/2 {
			size = min(max(size, 2*count), parcelPositions)
		}
		e.deliver(ctx, p)
	}
}

// claim returns up to size positions to expand, or nil when the walk is over.
func (e *explorer) claim(size int) *parcel {
	e.mu.Lock()
	defer e.mu.Unlock()
	names := &e.graph.names
	for !e.stopped.Load() && (e.claimed == names.len() || len(e.waiting) > 2*e.Workers) {
		e.changed.Wait()
	}
	if e.stopped.Load() {
		return nil
	}
	var p *parcel
	if last := len(e.spare) - 1; last >= 0 {
		p, e.spare = e.spare[last], e.spare[:last]
	} else {
		p = new(parcel)
	}
	*p = parcel{first: e.claimed, positions: p.positions[:0], records: p.records[:0]}
	size = min(size, (names.len()-e.claimed+e.Workers-1)/e.Workers)
	for bytes := 0; len(p.positions) < size && bytes < parcelBytes; e.claimed++ {
		name := names.at(uint32(e.claimed))
		p.positions, bytes = append(p.positions, games.Position(name)), bytes+len(name)
	}
	// Others are woken only for what is left over, so one worker walks a long
	// chain without a switch of threads at every step.
	if e.claimed < names.len() {
		e.changed.Broadcast()
	}
	return p
}

// unload waits for the turn of a parcel that has grown too large, and empties it.
func (e *explorer) unload(ctx context.Context, p *parcel) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for !e.stopped.Load() && e.graph.expanded() != p.first {
		e.changed.Wait()
	}
	if !e.stopped.Load() {
		e.settle(e.absorb(ctx, p))
		p.first, p.records = e.graph.expanded(), p.records[:0]
		e.changed.Broadcast()
	}
}

// deliver hands in a finished parcel, and absorbs those whose turn has come.
func (e *explorer) deliver(ctx context.Context, p *parcel) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.waiting[p.first] = p
	for !e.stopped.Load() {
		if p = e.waiting[e.graph.expanded()]; p == nil {
			break
		}
		delete(e.waiting, p.first)
		e.settle(e.absorb(ctx, p))
		if cap(p.records) <= 4*parcelBytes {
			e.spare = append(e.spare, p)
		}
	}
	if e.claimed > e.graph.expanded() {
		e.changed.Broadcast() // the next parcel may be waiting to unload
	}
}

// absorb adds a parcel's records to the graph.
func (e *explorer) absorb(ctx context.Context, p *parcel) error {
	for c := (varint.Cursor{Rest: p.records}); len(c.Rest) > 0; {
		if err := e.graph.addRecord(ctx, &c); err != nil {
			return err
		}
		if err := e.review(ctx); err != nil {
			return err
		}
	}
	if p.err != nil {
		return p.err
	}
	if e.Progress != nil {
		e.Progress(uint64(e.graph.names.len()), uint64(e.graph.expanded()))
	}
	return e.logger.flushIfDue()
}

// review looks for a cycle when one is due, and applies the limit. It runs after
// every position, so that which fault is reported does not depend on the parcels.
func (e *explorer) review(ctx context.Context) error {
	tooLarge := uint64(e.graph.names.len()) > e.MaxPositions
	if tooLarge || e.graph.expanded() == e.nextCheck {
		e.nextCheck *= 2
		if err := e.graph.checkCycles(ctx); err != nil {
			return err
		}
	}
	if tooLarge {
		return fmt.Errorf("%w: the game has more than %d, the latest being %s; if it does end, raise --max-positions and the build goes on from here",
			ErrTooLarge, e.MaxPositions, recorded.Show(e.graph.names.at(uint32(e.graph.names.len()-1))))
	}
	return nil
}
