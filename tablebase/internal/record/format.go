// Package record turns a game that has no index into a table's worth of data.
//
// [Explore] walks the game breadth first, numbers its positions, refuses a
// cycle, and returns a [Graph]: a dense game for the solver, whose positions
// and moves go into the table as blobs. [Open] makes a [Game] of those blobs,
// so the file answers with none of the first game's code.
//
// A position's id is its place in the order of discovery, and its slot is its
// place in the order of (distance, name). Every move leads to a lower slot.
// The blobs are specified in docs/format.md, and the digest covers their bytes.
package record

import (
	"encoding/binary"
	"fmt"

	"github.com/mexbase/mexbase/games"
)

// The series of blobs.
const (
	seriesInfo   = 'I' // one blob: a layout
	seriesNames  = 'N' // names and turns, namesPerBlob slots a blob
	seriesMoves  = 'M' // distances, end values and targets, layout.perBlob slots a blob
	seriesLabels = 'L' // the labels of the moves in the M blob of the same number
	seriesIndex  = 'X' // a bucket of the hash index from names to slots
)

const (
	// maxMoves and maxMoveBytes bound one position's moves, and the bytes of
	// their labels and targets' names.
	maxMoves     = 1 << 20
	maxMoveBytes = 24 << 20
	// maxEntries bounds the positions, and the distinct labels, of one game.
	maxEntries = 3_000_000_000

	namesPerBlob   = 512
	maxPerBlob     = 1024
	namesPerBucket = 2048
)

var errTooManyEntries = fmt.Errorf("%w: no recorded table holds more than %d positions, or as many move names; make the game smaller, or give it an index in Go", games.ErrRules, uint64(maxEntries))

// The flags of a layout.
const (
	flagLiteral  = 1 << iota // names are those of a games.Literal
	flagSided                // every position says whose turn it is
	flagLabelled             // some move has a label that is not plain; there are L blobs
	flagsKnown   = 1<<iota - 1
)

// A layout is the content of the I blob.
type layout struct {
	flags   uint64
	perBlob uint64
}

func (l layout) has(flags uint64) bool { return l.flags&flags == flags }

// defaultName is what a move without a name goes by.
func (l layout) defaultName(to games.Position) string {
	if l.has(flagLiteral | flagSided) {
		to, _ = games.SplitTurn(to)
	}
	return string(to)
}

// move joins a label to its target.
func (l layout) move(lab label, to games.Position) games.Move {
	m := games.Move{Name: string(lab.name), To: to, Points: lab.points, Conceded: lab.conceded, Again: lab.again}
	if m.Name == "" && l.has(flagLiteral|flagSided) {
		m.Name = l.defaultName(to)
	}
	return m
}

// A label is all of a move but its target. The zero label is plain.
type label struct {
	name             []byte
	points, conceded int64
	again            bool
}

func appendLabel(dst []byte, m games.Move) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(m.Name))<<1|bit(m.Again))
	dst = append(dst, m.Name...)
	return binary.AppendVarint(binary.AppendVarint(dst, m.Points), m.Conceded)
}

func (l label) option(slot uint32) games.Option {
	return games.Option{Key: games.Key{Lo: uint64(slot)}, Points: int32(l.points - l.conceded), Again: l.again}
}

// fault says how l breaks the contract in a game of this kind, or returns "".
func (l label) fault(kind games.Kind) string {
	switch {
	case l.again && kind.Impartial():
		return "keeps the turn, which no move of an impartial game may do"
	case (l.points != 0 || l.conceded != 0) && kind != games.Scoring:
		return fmt.Sprintf("has points, but the game's kind is %s and not %s", kind, games.Scoring)
	case !within(l.points, games.MaxPoints) || !within(l.conceded, games.MaxPoints) || !within(l.points-l.conceded, games.MaxPoints):
		return fmt.Sprintf("gains %d points and concedes %d; each, and their difference, must lie within ±%d", l.points, l.conceded, games.MaxPoints)
	}
	return ""
}

// endLimit bounds the size of an end position's value.
func endLimit(kind games.Kind) int64 {
	switch kind {
	case games.Scoring:
		return games.MaxPoints
	case games.WinDrawLoss:
		return 1
	default:
		return 0
	}
}

func within(n, limit int64) bool { return -limit <= n && n <= limit }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// buckets is the number of X blobs of a table. It is odd, so that every bit of a hash counts.
func buckets(size uint64) uint64 { return size/namesPerBucket | 1 }

// place returns the bucket of a name and its tag there, from its 64-bit FNV-1a hash.
func place[T ~string | []byte](name T, buckets uint64) (bucket uint64, tag uint16) {
	hash := uint64(14695981039346656037)
	for i := range len(name) {
		hash = (hash ^ uint64(name[i])) * 1099511628211
	}
	return hash % buckets, uint16(hash / buckets)
}

// guess predicts the target of a position's i-th move; the file holds the
// difference. Neighbouring positions tend to have neighbouring options, so it is
// the same move of the slot before (above), or else this one's last (own).
func guess(above, own []uint32, i int) int64 {
	switch {
	case i < len(above):
		return int64(above[i])
	case i > 0:
		return int64(own[i-1])
	default:
		return 0
	}
}

func appendText[T ~string | []byte](dst []byte, text T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

// A cursor reads bytes that cannot be trusted. After its first failure it
// yields zeros, so a caller may check bad once a record.
type cursor struct {
	rest []byte
	bad  bool
}

func (c *cursor) fail() { c.rest, c.bad = nil, true }

// finished reports whether all was read, and well.
func (c *cursor) finished() bool { return !c.bad && len(c.rest) == 0 }

// upTo reads a uvarint that may not pass limit.
func (c *cursor) upTo(limit uint64) uint64 {
	n, size := binary.Uvarint(c.rest)
	if size <= 0 || n > limit {
		c.fail()
		return 0
	}
	c.rest = c.rest[size:]
	return n
}

// signed reads a zigzag varint within ±limit.
func (c *cursor) signed(limit int64) int64 {
	n := c.upTo(2 * uint64(limit))
	return int64(n>>1) ^ -int64(n&1)
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.rest)) {
		c.fail()
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) text() []byte { return c.take(c.upTo(maxMoveBytes)) }

func (c *cursor) label() label {
	head := c.upTo(games.MaxPositionBytes<<1 | 1)
	return label{again: head&1 == 1, name: c.take(head >> 1), points: c.signed(games.MaxPoints), conceded: c.signed(games.MaxPoints)}
}
