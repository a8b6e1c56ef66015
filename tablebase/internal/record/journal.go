package record

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/mexbase/mexbase/games"
)

const (
	// A batch is written when it holds about batchEntries moves and positions, or after batchTime.
	batchEntries = 1 << 15
	batchTime    = 50 * time.Millisecond
	batchBytes   = 256 << 10
)

var errForeignLog = errors.New("the saved work does not fit this game; remove the build's scratch files and run it again")

// A journal copies a growing graph to a Log. A batch is the counts of names,
// labels and nodes before it, and then nodes to its end:
//
//	turn, end value, number of moves, and for each move its target and its label
//
// A target or label is its id, followed by its text if it is the next new one.
// So any prefix of the batches is the state of the walk after some position.
type journal struct {
	log   Log
	graph *Graph
	// These count what the log holds, the seeds included.
	names, labels, nodes int
	written              time.Time
	batch                []byte
}

// open replays the log into a graph that holds only its seeds.
func (j *journal) open(ctx context.Context, log Log, g *Graph) error {
	if log == nil {
		return nil
	}
	if err := log.Replay(func(batch []byte) error { return g.replay(ctx, batch) }); err != nil {
		return err
	}
	if g.expanded() > 0 {
		g.resumed = uint64(g.names.len())
	}
	*j = journal{log: log, graph: g, names: g.names.len(), labels: g.labels.len(), nodes: g.expanded(), written: time.Now()}
	return nil
}

func (j *journal) flushIfDue() error {
	if j.log == nil {
		return nil
	}
	entries := j.graph.expanded() - j.nodes + len(j.graph.targets.items) - j.graph.firstMove(j.nodes)
	if entries < batchEntries && time.Since(j.written) < batchTime {
		return nil
	}
	return j.flush()
}

// flush writes every expanded position that the log lacks.
func (j *journal) flush() error {
	for j.log != nil && j.nodes < j.graph.expanded() {
		j.batch = j.batch[:0]
		for _, count := range []int{j.names, j.labels, j.nodes} {
			j.batch = binary.AppendUvarint(j.batch, uint64(count))
		}
		for ; j.nodes < j.graph.expanded() && len(j.batch) < batchBytes; j.nodes++ {
			j.appendNode()
		}
		if err := j.log.Append(j.batch); err != nil {
			j.log = nil // a later batch would leave a gap
			return err
		}
	}
	j.written = time.Now()
	return nil
}

func (j *journal) appendNode() {
	g := j.graph
	n := g.nodes.items[j.nodes]
	first, targets := g.movesOf(uint32(j.nodes))
	j.batch = binary.AppendVarint(binary.AppendUvarint(j.batch, bit(n.second)), int64(n.end))
	j.batch = binary.AppendUvarint(j.batch, uint64(len(targets)))
	for i, target := range targets {
		j.appendID(&g.names, &j.names, target)
		j.appendID(&g.labels, &j.labels, g.labelID(first+i))
	}
}

func (j *journal) appendID(d *dictionary, logged *int, id uint32) {
	j.batch = binary.AppendUvarint(j.batch, uint64(id))
	if int(id) == *logged {
		j.batch = appendText(j.batch, d.at(id))
		*logged++
	}
}

func (g *Graph) replay(ctx context.Context, batch []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := cursor{rest: batch}
	for _, count := range []int{g.names.len(), g.labels.len(), g.expanded()} {
		if c.upTo(math.MaxUint64) != uint64(count) || c.bad {
			return errForeignLog
		}
	}
	id := func(d *dictionary) (uint32, error) {
		want := uint32(c.upTo(uint64(d.len())))
		if int(want) < d.len() {
			return want, nil
		}
		got, err := d.add(ctx, g.arena, c.text())
		if err == nil && got != want {
			err = errForeignLog
		}
		return got, err
	}
	for len(c.rest) > 0 {
		if g.expanded() == g.names.len() {
			return errForeignLog
		}
		if err := g.addNode(&c, id); err != nil {
			return err
		}
	}
	if c.bad {
		return errForeignLog
	}
	return nil
}

// addRecord adds the next position from an expander's record.
func (g *Graph) addRecord(ctx context.Context, c *cursor) error {
	return g.addNode(c, func(d *dictionary) (uint32, error) {
		if text := c.text(); len(text) > 0 {
			return d.add(ctx, g.arena, text)
		}
		return plainLabel, nil
	})
}

// addNode expands the next position. It calls id to read each target and each label.
func (g *Graph) addNode(c *cursor, id func(*dictionary) (uint32, error)) error {
	n := node{second: c.upTo(1) == 1, end: int32(c.signed(games.MaxPoints))}
	count := int(c.upTo(maxMoves))
	if err := g.targets.reserve(g.arena, count); err != nil {
		return err
	}
	for range count {
		target, err := id(&g.names)
		if err != nil {
			return err
		}
		label, err := id(&g.labels)
		if err != nil {
			return err
		}
		if label != plainLabel {
			move := len(g.targets.items)
			if err := g.moveLabels.reserve(g.arena, move+1-len(g.moveLabels.items)); err != nil {
				return err
			}
			g.moveLabels.items = append(g.moveLabels.items[:move], label)
		}
		g.targets.items = append(g.targets.items, target)
		g.turnsBack = g.turnsBack || int(target) <= g.expanded()
	}
	n.movesEnd = len(g.targets.items)
	return g.nodes.push(g.arena, n)
}
