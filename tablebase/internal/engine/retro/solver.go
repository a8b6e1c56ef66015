// Package retro solves games with cycles, backwards from their ends.
//
// A tiered game is solved a tier at a time, with no counters and no queue. First
// each exit is read once, and each slot waits for the level of its best. Then the
// levels are taken in turn. A loss marks the slots that can move to it as won. A
// win only makes them doubtful, and a doubtful slot is lost if none of its moves
// escapes. All of this is done on bitsets, 64 slots at a time. A finished tier
// goes into the journal, which is the checkpoint, and from which it is read again
// if memory was too short to keep it.
//
// A recorded game has its moves at hand, and no un-moves: see [SolveGraph].
package retro

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// recordTiers is the kind of the journal's records that hold a finished, after its blocks.
const recordTiers = 'T'

// A finished says that some consecutive tiers of one group are in the journal.
type finished struct {
	First, End int
	Facts      store.Group
}

// A shelf keeps the blocks of finished tiers: a build's journal, or a cluster's shards.
type shelf interface {
	Put(*store.Scratch, store.Block) error
	Block(*store.Scratch, store.Series, uint64) (store.Block, error)
}

type solver struct {
	*work.Build
	shelf shelf
	// record is told when a tier's blocks are all on the shelf.
	record func(finished) error

	game       games.Tiered
	tiers      []games.Tier
	firstBlock []uint64

	done    []bool
	records []finished
	// solved counts the slots of the finished tiers.
	solved atomic.Uint64
	// kept has the finished tiers that are in memory, and users how many unfinished tiers need each.
	kept    map[int]*codes
	users   []int
	workers []workerState
}

// Begin returns the solver of a tiered game.
func Begin(b *work.Build) work.Solver {
	s := newSolver(b)
	s.shelf, s.record = b.Blocks, s.journal
	b.Blocks.InAnyOrder()
	return s
}

func newSolver(b *work.Build) *solver {
	b.Header.TieredSlots = b.Shape.Size
	return &solver{Build: b, game: b.Game.(games.Tiered), kept: map[int]*codes{}, workers: make([]workerState, b.Workers)}
}

func (s *solver) listTiers() {
	s.tiers = s.game.Tiers()
	s.done, s.users, s.firstBlock = make([]bool, len(s.tiers)), make([]int, len(s.tiers)), []uint64{0}
	for i, t := range s.tiers {
		s.firstBlock = append(s.firstBlock, s.firstBlock[i]+t.Size/games.TierAlign)
	}
}

func (s *solver) Replay(kind byte, payload []byte, _ journal.Ref) error {
	var f finished
	if kind != recordTiers || json.Unmarshal(payload, &f) != nil {
		return work.ErrRecord
	}
	s.records = append(s.records, f)
	return nil
}

func (s *solver) Solve(ctx context.Context) error {
	s.listTiers()
	order, err := games.SolvingOrder(s.tiers, s.Shape.Size)
	if err != nil {
		return err
	}
	for _, t := range s.tiers {
		for _, n := range t.Needs {
			s.users[n]++
		}
	}
	for _, f := range s.records {
		if f.First < 0 || f.End <= f.First || f.End > len(s.tiers) || slices.Contains(s.done[f.First:f.End], true) {
			return work.ErrRecord
		}
		s.retire(f)
		s.solved.Add(s.slots(f))
	}
	if err := s.inherit(ctx); err != nil {
		return err
	}
	for _, f := range s.records {
		s.Resumed += f.Facts.Positions()
	}
	for order = s.unfinished(order); len(order) > 0; order = s.unfinished(order) {
		if err := s.solveWave(ctx, s.nextWave(order)); err != nil {
			return err
		}
	}
	s.describe()
	return nil
}

// lookahead is how far down the order a wave takes tiers from. Tiers that are
// near in the order need much the same others, so few are in memory at once.
const lookahead = 256

// unfinished drops the finished tiers from the front of the order.
func (s *solver) unfinished(order []int) []int {
	for len(order) > 0 && s.done[order[0]] {
		order = order[1:]
	}
	return order
}

// smallTier is the most slots that are solved by one worker, beside other tiers.
const smallTier = 1 << 24

// nextWave returns the first tier of the order, and if that is small, others that
// can be solved beside it, the largest first.
func (s *solver) nextWave(order []int) []int {
	wave := []int{order[0]}
	if s.tiers[order[0]].Size > smallTier {
		return wave
	}
	room := uint64(work.ArrayShare(s.Memory)) / 2
	slots := s.tiers[order[0]].Size
	for _, number := range order[1:min(len(order), lookahead)] {
		t := s.tiers[number]
		ready := !s.done[number] && !slices.ContainsFunc(t.Needs, func(n int) bool { return !s.done[n] })
		if ready && t.Size <= smallTier && bytesPerSlot*(slots+t.Size) <= room {
			wave, slots = append(wave, number), slots+t.Size
		}
	}
	slices.SortStableFunc(wave, func(a, b int) int { return cmp.Compare(s.tiers[b].Size, s.tiers[a].Size) })
	return wave
}

// bytesPerSlot is the memory that a tier usually takes while it is solved.
const bytesPerSlot = 1 + workBits/8

func (s *solver) solveWave(ctx context.Context, wave []int) error {
	if err := s.gatherNeeds(ctx, wave); err != nil {
		return err
	}
	solved, records := make([]*codes, len(wave)), make([]finished, len(wave))
	abreast := s.Workers
	if len(wave) < s.Workers {
		abreast = 1
	}
	err := parallel.Each(ctx, abreast, len(wave), func(worker, i int) (err error) {
		first, end := worker, worker+1
		if abreast == 1 {
			// A worker is worth waking only for several blocks.
			end = int(min(uint64(s.Workers), s.tiers[wave[i]].Size/(8*games.TierAlign)+1))
		}
		solved[i], records[i], err = s.solveTier(ctx, wave[i], s.workers[first:end], s.Blocks.Scratch[first:end])
		return err
	})
	if err != nil {
		return err
	}
	for i, number := range wave {
		s.kept[number], s.records = solved[i], append(s.records, records[i])
		s.retire(records[i])
		s.release(number)
	}
	return nil
}

// gatherNeeds has in memory the tiers that a wave needs, and if room is short, no others.
func (s *solver) gatherNeeds(ctx context.Context, wave []int) error {
	var bytes uint64
	needed := map[int]bool{}
	for _, number := range wave {
		bytes += (bytesPerSlot + 1) * s.tiers[number].Size
		for _, n := range s.tiers[number].Needs {
			if !needed[n] && s.kept[n] == nil {
				bytes += s.tiers[n].Size
			}
			needed[n] = true
		}
	}
	for number, c := range s.kept {
		if !needed[number] && bytes > uint64(s.Arena.Available()) {
			c.buffer.Free()
			delete(s.kept, number)
		}
	}
	for number := range needed {
		if s.kept[number] == nil {
			c, err := s.load(ctx, number)
			if err != nil {
				return err
			}
			s.kept[number] = c
		}
	}
	return nil
}

// solveTier solves one tier, from tiers that are in memory, and journals it.
func (s *solver) solveTier(ctx context.Context, number int, workers []workerState, scratch []store.Scratch) (*codes, finished, error) {
	spec, report := s.tiers[number], s.Meter.Counter("solving", "slots")
	var counted uint64
	t := &tier{game: s.game, kind: s.Header.Rules.Kind, number: number, size: spec.Size, arena: s.Arena, workers: workers, codes: newCodes()}
	t.progress = func(share float64) {
		now := uint64(share * float64(spec.Size))
		report(s.solved.Add(now-counted), s.Shape.Size)
		counted = now
	}
	t.progress(0)
	defer func() { s.solved.Add(-counted) }()
	var needs []need
	for _, n := range spec.Needs {
		needs = append(needs, need{number: int32(n), codes: s.kept[n]})
	}
	if err := t.allocate(); err != nil {
		return nil, finished{}, err
	}
	defer t.work.Free()
	if err := t.solve(ctx, needs); err != nil {
		return nil, finished{}, err
	}
	facts, err := s.seal(ctx, t, scratch)
	if err != nil {
		return nil, finished{}, err
	}
	f := finished{number, number + 1, facts}
	return t.codes, f, s.record(f)
}

// journal records that some tiers' blocks are all in the journal.
func (s *solver) journal(f finished) error {
	payload, err := json.Marshal(f)
	if err == nil {
		_, err = s.Blocks.Journal.Append(recordTiers, payload)
	}
	if err != nil {
		return err
	}
	s.solved.Add(s.slots(f))
	return s.Blocks.Journal.SyncIfDue()
}

func (s *solver) slots(f finished) uint64 {
	return (s.firstBlock[f.End] - s.firstBlock[f.First]) * games.TierAlign
}

// retire marks tiers as finished, and frees those that only they needed.
func (s *solver) retire(f finished) {
	for number := f.First; number < f.End; number++ {
		s.done[number] = true
		for _, n := range s.tiers[number].Needs {
			s.users[n]--
			s.release(n)
		}
	}
}

func (s *solver) release(number int) {
	if c := s.kept[number]; c != nil && s.users[number] == 0 {
		c.buffer.Free()
		delete(s.kept, number)
	}
}

// describe completes the header.
func (s *solver) describe() {
	h := s.Header
	slices.SortFunc(s.records, func(a, b finished) int { return a.First - b.First })
	h.Positions = 0
	for _, f := range s.records {
		if name := s.tiers[f.First].Group; len(h.Groups) == 0 || h.Groups[len(h.Groups)-1].Name != name {
			h.Groups = append(h.Groups, store.Group{Name: name})
		}
		group := &h.Groups[len(h.Groups)-1]
		group.Merge(f.Facts)
		group.Slots += s.slots(f)
		h.Positions += f.Facts.Positions()
	}
}
