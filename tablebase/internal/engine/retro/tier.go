package retro

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
)

const (
	blockWords = games.TierAlign / 64
	// workBits is the memory that solving takes for each slot, beside its code.
	workBits = 8
)

// A cell is the state of a word's slots, in one cache line so that an un-move touches no other.
type cell struct {
	// unsettled are those that a move within the tier may still decide.
	unsettled uint64
	// waiting are those whose code is that of their best exit, or of their end. They
	// cannot be lost before its level comes, and never if it is a draw or a win.
	waiting uint64
	// winning have a move to a loss of the last level, and doubtful one to a win.
	winning, doubtful uint64
}

// A front is the slots of a word that the last level settled.
type front struct{ won, lost uint64 }

// A block lets a level pass over the parts of a tier where nothing happens.
type block struct {
	// awaited has a bit for the low byte of each code that a slot waits for.
	awaited [4]uint64
	// marked says that a cell has winning or doubtful slots, and fresh that a front has any.
	marked, fresh uint32
}

func (b *block) awaits(code uint32) bool { return b.awaited[code/64%4]>>(code%64)&1 != 0 }

// A workerState is one worker's scratch space.
type workerState struct {
	exits   []games.Exit
	origins []games.SlotSet
	// live and settled count slots.
	live, settled uint64
	_             [64]byte // keeps neighbours in a slice off this cache line
}

// A tier is one tier while it is solved.
type tier struct {
	game    games.Tiered
	kind    games.Kind
	number  int
	size    uint64
	arena   *memory.Arena
	workers []workerState
	// progress receives the share of the work that is done, from one goroutine at a time.
	progress func(share float64)

	*codes
	cells  []cell
	fronts []front
	blocks []block
	// open are the slots that are not void, and not won at any level before the last.
	open      []uint64
	positions []uint64
	work      *memory.Buffer
}

func (t *tier) allocate() (err error) {
	words := t.size / 64
	const blockBytes = 40
	if t.work, err = t.arena.Alloc(int64(words*8*workBits + words/blockWords*blockBytes)); err != nil {
		return err
	}
	rest := *t.work
	t.cells, t.fronts = carve[cell](&rest, words, 32), carve[front](&rest, words, 16)
	t.open, t.positions = carve[uint64](&rest, words, 8), carve[uint64](&rest, words, 8)
	t.blocks = carve[block](&rest, words/blockWords, blockBytes)
	return nil
}

// carve takes n entries of that many bytes from the front of a buffer.
func carve[T comparable](b *memory.Buffer, n, bytes uint64) []T {
	entries := memory.View[T](b)[:n]
	b.Bytes = b.Bytes[n*bytes:]
	return entries
}

// eachBlock shares the blocks out among the workers.
func (t *tier) eachBlock(ctx context.Context, do func(worker, block int) error) error {
	run := min(max(len(t.blocks)/(16*len(t.workers)), 1), 64)
	return parallel.Each(ctx, len(t.workers), parallel.Chunks(len(t.blocks), run), func(worker, chunk int) error {
		for b := chunk * run; b < min((chunk+1)*run, len(t.blocks)); b++ {
			if err := do(worker, b); err != nil {
				return err
			}
		}
		return nil
	})
}

// The shares of a tier's work that are done after its survey, and before it is sealed.
const surveyShare, sealShare = 0.2, 0.85

// pass is eachBlock for a step that takes the work from one share to another.
func (t *tier) pass(ctx context.Context, from, to float64, do func(worker, block int) error) error {
	return t.eachBlock(ctx, func(worker, b int) error {
		if worker == 0 {
			t.progress(from + (to-from)*float64(b)/float64(len(t.blocks)))
		}
		return do(worker, b)
	})
}

// solve settles the slots a level at a time. What is never settled is a draw.
func (t *tier) solve(ctx context.Context, needs []need) error {
	if err := t.survey(ctx, needs); err != nil {
		return err
	}
	// An empty level does not end the work, since exits and ends wait at later ones.
	var awaited []worth
	var all block
	for _, b := range t.blocks {
		for i, set := range b.awaited {
			all.awaited[i] |= set
		}
	}
	for code, w := range t.worths {
		if w != 0 && all.awaits(uint32(code)) {
			awaited = append(awaited, w.level())
		}
	}
	slices.Sort(awaited)
	awaited = slices.Compact(awaited)
	for level := worth(0); level > 0 || len(awaited) > 0; {
		if last := len(awaited) - 1; last >= 0 && awaited[last] >= level {
			level, awaited = awaited[last], awaited[:last]
		}
		found, err := t.step(ctx, level)
		if err != nil {
			return err
		}
		if level--; !found {
			level = 0
		}
	}
	return nil
}

// An outcome is the code of the wins or of the losses of a level, if slots may be
// waiting for it. Any other worth gets a code only once some slot has it.
type outcome struct {
	code    uint32
	awaited bool
}

// step settles one level, takes back the moves to it, and reports whether it has any slot.
func (t *tier) step(ctx context.Context, level worth) (found bool, err error) {
	var win, loss outcome
	win.code, win.awaited = t.places[level]
	loss.code, loss.awaited = t.places[-level]
	var seen atomic.Uint32
	const wins, losses = 1, 2
	err = t.eachBlock(ctx, func(worker, b int) error {
		won, lost := t.settle(&t.workers[worker], b, win, loss)
		if now := min(won, 1)*wins | min(lost, 1)*losses; seen.Load()&uint32(now) != uint32(now) {
			seen.Or(uint32(now))
		}
		return nil
	})
	if err != nil || seen.Load() == 0 {
		return false, err
	}
	if seen.Load()&wins != 0 {
		win.code = t.code(level)
	}
	if seen.Load()&losses != 0 {
		loss.code = t.code(-level)
	}
	if err := t.fit(t.arena, t.size); err != nil {
		return false, err
	}
	var live, settled uint64
	for i := range t.workers {
		live, settled = live+t.workers[i].live, settled+t.workers[i].settled
	}
	t.progress(surveyShare + (sealShare-surveyShare)*float64(settled)/float64(live))
	return true, t.eachBlock(ctx, func(worker, b int) error {
		t.spread(&t.workers[worker], b, win.code, loss.code)
		return nil
	})
}

// settle finds a block's wins and losses of one level, and returns how many there are.
// It only reads open, so every block sees the same.
func (t *tier) settle(h *workerState, number int, win, loss outcome) (wins, losses int) {
	b := &t.blocks[number]
	winsDue, lossesDue := win.awaited && b.awaits(win.code), loss.awaited && b.awaits(loss.code)
	if b.marked == 0 && !winsDue && !lossesDue {
		return 0, 0
	}
	first := number * blockWords
	cells := (*[blockWords]cell)(t.cells[first:])
	for i := range cells {
		c, word := &cells[i], first+i
		if c.winning|c.doubtful == 0 && (c.waiting == 0 || !winsDue && !lossesDue) {
			continue
		}
		won, doubtful := c.winning, c.doubtful&^c.waiting
		if winsDue && c.waiting != 0 {
			won |= t.having(word, c.waiting, win.code)
		}
		if lossesDue && c.waiting != 0 {
			due := t.having(word, c.waiting, loss.code)
			t.fill(word, due, 0)
			doubtful, c.waiting = doubtful|due, c.waiting&^due
		}
		lost := doubtful &^ won
		if ask := lost & c.unsettled; ask != 0 {
			lost &^= t.game.Escapes(t.number, uint32(word), ask, t.open) & ask
		}
		*c = cell{unsettled: c.unsettled &^ (won | lost), waiting: c.waiting &^ won}
		if won|lost != 0 {
			t.fronts[word] = front{won, lost}
			wins, losses = wins+bits.OnesCount64(won), losses+bits.OnesCount64(lost)
		}
	}
	b.marked, b.fresh = 0, uint32(wins+losses)
	h.settled += uint64(wins + losses)
	return wins, losses
}

// spread gives a block's newest slots their codes, and marks the slots that can move to them.
func (t *tier) spread(h *workerState, number int, win, loss uint32) {
	if t.blocks[number].fresh == 0 {
		return
	}
	t.blocks[number].fresh = 0
	first := number * blockWords
	fronts := (*[blockWords]front)(t.fronts[first:])
	for i := range fronts {
		f, word := fronts[i], first+i
		if f.won|f.lost == 0 {
			continue
		}
		fronts[i] = front{}
		if f.lost != 0 {
			t.fill(word, f.lost, loss)
			h.origins = t.game.Unmoves(t.number, uint32(word), f.lost, h.origins[:0])
			for _, o := range h.origins {
				c := &t.cells[o.Word]
				t.mark(&c.winning, o.Word, o.Bits&c.unsettled)
			}
		}
		if f.won != 0 {
			t.fill(word, f.won, win)
			t.open[word] &^= f.won
			h.origins = t.game.Unmoves(t.number, uint32(word), f.won, h.origins[:0])
			for _, o := range h.origins {
				c := &t.cells[o.Word]
				t.mark(&c.doubtful, o.Word, o.Bits&c.unsettled&^c.waiting)
			}
		}
	}
}

func (t *tier) mark(marks *uint64, word uint32, set uint64) {
	if set&^atomic.LoadUint64(marks) != 0 {
		t.markNew(marks, &t.blocks[word/blockWords].marked, set)
	}
}

func (t *tier) markNew(marks *uint64, marked *uint32, set uint64) {
	if len(t.workers) == 1 {
		*marks, *marked = *marks|set, 1
		return
	}
	atomic.OrUint64(marks, set)
	if atomic.LoadUint32(marked) == 0 {
		atomic.StoreUint32(marked, 1)
	}
}
