package record

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

const (
	// A batch is written when it holds about batchEntries moves and positions, or after batchTime.
	batchEntries = 1 << 15
	batchTime    = 50 * time.Millisecond
	batchBytes   = 256 << 10
)

var errForeignLog = errors.New("the saved work does not fit this game; remove the build's scratch files and run it again")

// A logger copies a growing graph to a Log. A batch is the counts of names,
// labels and nodes before it, and then nodes to its end:
//
//	turn, end value, number of moves, and for each move its target and its label
//
// A target or label is its id, followed by its text if it is the next new one.
// So any prefix of the batches is the state of the walk after some position.
type logger struct {
	log   Log
	graph *Graph
	// These count what the log holds, the seeds included.
	names, labels, nodes int
	written              time.Time
	batch                []byte
}

// open replays the log into a graph that holds only its seeds.
func (l *logger) open(ctx context.Context, log Log, g *Graph) error {
	if log == nil {
		return nil
	}
	if err := log.Replay(func(batch []byte) error { return g.replay(ctx, batch) }); err != nil {
		return err
	}
	if g.expanded() > 0 {
		g.resumed = uint64(g.names.len())
	}
	*l = logger{log: log, graph: g, names: g.names.len(), labels: g.labels.len(), nodes: g.expanded(), written: time.Now()}
	return nil
}

func (l *logger) flushIfDue() error {
	if l.log == nil {
		return nil
	}
	entries := l.graph.expanded() - l.nodes + len(l.graph.targets.items) - l.graph.firstMove(l.nodes)
	if entries < batchEntries && time.Since(l.written) < batchTime {
		return nil
	}
	return l.flush()
}

// flush writes every expanded position that the log lacks.
func (l *logger) flush() error {
	for l.log != nil && l.nodes < l.graph.expanded() {
		l.batch = l.batch[:0]
		for _, count := range []int{l.names, l.labels, l.nodes} {
			l.batch = binary.AppendUvarint(l.batch, uint64(count))
		}
		for ; l.nodes < l.graph.expanded() && len(l.batch) < batchBytes; l.nodes++ {
			l.appendNode()
		}
		if err := l.log.Append(l.batch); err != nil {
			l.log = nil // a later batch would leave a gap
			return err
		}
	}
	l.written = time.Now()
	return nil
}

func (l *logger) appendNode() {
	g := l.graph
	n := g.nodes.items[l.nodes]
	// A twin needs no logging, since replay adds it again.
	if g.bothTurns {
		if twin, _ := g.names.find(g.twin(l.nodes)); int(twin) == l.names {
			l.names++
		}
	}
	first, targets := g.movesOf(uint32(l.nodes))
	l.batch = binary.AppendVarint(binary.AppendUvarint(l.batch, recorded.Bit(n.second)), int64(n.end))
	l.batch = binary.AppendUvarint(l.batch, uint64(len(targets)))
	for i, target := range targets {
		l.appendID(&g.names, &l.names, target)
		l.appendID(&g.labels, &l.labels, g.labelID(first+i))
	}
}

func (l *logger) appendID(d *dictionary, logged *int, id uint32) {
	l.batch = binary.AppendUvarint(l.batch, uint64(id))
	if int(id) == *logged {
		l.batch = varint.AppendText(l.batch, d.at(id))
		*logged++
	}
}

func (g *Graph) replay(ctx context.Context, batch []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := varint.Cursor{Rest: batch}
	for _, count := range []int{g.names.len(), g.labels.len(), g.expanded()} {
		if c.UpTo(math.MaxUint64) != uint64(count) || c.Bad {
			return errForeignLog
		}
	}
	id := func(d *dictionary) (uint32, error) {
		want := uint32(c.UpTo(uint64(d.len())))
		if int(want) < d.len() {
			return want, nil
		}
		got, err := d.add(ctx, g.arena, c.Text())
		if err == nil && got != want {
			err = errForeignLog
		}
		return got, err
	}
	for len(c.Rest) > 0 {
		if g.expanded() == g.names.len() {
			return errForeignLog
		}
		if err := g.addNode(ctx, &c, id); err != nil {
			return err
		}
	}
	if c.Bad {
		return errForeignLog
	}
	return nil
}

// twin returns the name of a position with the other player to move.
func (g *Graph) twin(id int) []byte {
	p, player := games.SplitTurn(games.Position(g.names.at(uint32(id))))
	return []byte(games.JoinTurn(p, player.Other()))
}

// addRecord adds the next position from an expander's record.
func (g *Graph) addRecord(ctx context.Context, c *varint.Cursor) error {
	return g.addNode(ctx, c, func(d *dictionary) (uint32, error) {
		if text := c.Text(); len(text) > 0 {
			return d.add(ctx, g.arena, text)
		}
		return plainLabel, nil
	})
}

// addNode expands the next position. It calls id to read each target and each label.
func (g *Graph) addNode(ctx context.Context, c *varint.Cursor, id func(*dictionary) (uint32, error)) error {
	if g.bothTurns {
		if _, err := g.names.add(ctx, g.arena, g.twin(g.expanded())); err != nil {
			return err
		}
	}
	n := node{second: c.UpTo(1) == 1, end: int32(c.Signed(games.MaxPoints))}
	count := int(c.UpTo(recorded.MaxMoves))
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
