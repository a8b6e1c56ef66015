package recorded

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// A Source is a table's file. Its blobs are never changed once returned.
type Source interface {
	Blob(series byte, n uint64) ([]byte, error)
	// Damaged returns the error for a file whose content is impossible.
	Damaged(format string, args ...any) error
}

// ErrUnknown marks a position that is not in the table.
var ErrUnknown = errors.New("no such position")

// A Game is a recorded game, read from its table. It trusts no byte of the
// blobs, and is safe for goroutines.
type Game struct {
	rules  games.Rules
	start  games.Position
	size   uint64
	src    Source
	layout Layout
	// group is nil without a symmetry.
	group *symmetry.Group

	names  blockCache[nameBlock]
	moves  blockCache[moveBlock]
	labels blockCache[labelBlock]
	// recent remembers slots by name, so that valuing the moves just listed reads no index.
	recent [1024]atomic.Pointer[named]
	// listed does the same for the last position that had too many moves for that.
	listed atomic.Pointer[map[games.Position]uint64]
}

type named struct {
	name games.Position
	slot uint64
}

// Open returns the game of size positions that src holds. It reads one tiny blob.
func Open(rules games.Rules, start games.Position, size uint64, src Source) (*Game, error) {
	if size == 0 || size > MaxEntries {
		return nil, src.Damaged("its recorded game claims %d positions", size)
	}
	data, err := src.Blob(SeriesInfo, 0)
	if err != nil {
		return nil, err
	}
	c := varint.Cursor{Rest: data}
	l := Layout{Flags: c.UpTo(flagsKnown), PerBlob: c.UpTo(MaxPerBlob)}
	if !c.Finished() || l.PerBlob == 0 || l.Has(FlagDeclared|FlagLiteral) != NeedsTails(rules.Declared) {
		return nil, malformed(src, SeriesInfo, 0)
	}
	group, err := symmetry.New(rules.Declared)
	if err != nil {
		return nil, src.Damaged("what its game declares is impossible: %v", err)
	}
	return &Game{rules: rules, start: start, size: size, src: src, layout: l, group: group}, nil
}

// Rules returns those of the game that was recorded.
func (g *Game) Rules() games.Rules { return g.rules }

// Size returns the number of positions.
func (g *Game) Size() uint64 { return g.size }

// Shape describes the index of a recorded game of so many positions. With parts a
// layer is one more than the highest that a move leaves, and a distance is their sum.
// With cycles every layer is 0.
func Shape(rules games.Rules, size uint64) games.Shape {
	return games.Shape{Size: size, Parts: rules.Declared.Parts, LayerIsDistance: !rules.Declared.Parts && !rules.Cyclic()}
}

// Start returns that of the game that was recorded.
func (g *Game) Start() games.Position { return g.start }

var hashSeed = maphash.MakeSeed()

func (g *Game) recentCell(p games.Position) *atomic.Pointer[named] {
	return &g.recent[maphash.String(hashSeed, string(p))%uint64(len(g.recent))]
}

// find looks for a single part, in any of its images.
func (g *Game) find(p games.Position) (slot uint64, found bool, err error) {
	cell := g.recentCell(p)
	if hit := cell.Load(); hit != nil && hit.name == p {
		return hit.slot, true, nil
	}
	if listed := g.listed.Load(); listed != nil {
		if slot, found = (*listed)[p]; found {
			return slot, true, nil
		}
	}
	stored := p
	if g.group != nil {
		if stored, _, err = g.group.Fold(p); err != nil {
			return 0, false, nil // a board of another shape
		}
	}
	if slot, found, err = g.search(stored); found {
		cell.Store(&named{p, slot})
	}
	return slot, found, err
}

// Parts returns those of a sum, and of any other position just that.
func (g *Game) Parts(p games.Position) []games.Position {
	if g.rules.Declared.Parts {
		return games.SplitParts(p)
	}
	return []games.Position{p}
}

// Slot returns the slot of a single part, or ErrUnknown.
func (g *Game) Slot(p games.Position) (uint64, error) {
	slot, found, err := g.find(p)
	switch {
	case err != nil || found:
		return slot, err
	case slices.Contains(g.Parts(g.start), p):
		return 0, g.src.Damaged("its recorded game lacks its own start")
	default:
		return 0, g.unknown(p)
	}
}

func (g *Game) checkSlot(slot uint64) error {
	if slot >= g.size {
		return g.src.Damaged("its recorded game has no slot %d", slot)
	}
	return nil
}

// Position returns the name of a slot.
func (g *Game) Position(slot uint64) (games.Position, error) {
	if err := g.checkSlot(slot); err != nil {
		return "", err
	}
	names, i, err := g.nameBlock(slot)
	if err != nil {
		return "", err
	}
	p := games.Position(names.name(i))
	g.recentCell(p).Store(&named{p, slot})
	return p, nil
}

// Distance returns the most moves that the game can still last from a slot, or with parts its layer.
func (g *Game) Distance(slot uint64) (uint64, error) {
	_, h, err := g.moveBlock(slot)
	return uint64(h.distance), err
}

// End returns the recorded value of a position that has no moves.
func (g *Game) End(p games.Position) (int64, error) {
	slot, err := g.Slot(g.Parts(p)[0]) // all the parts of a sum end alike
	if err != nil {
		return 0, err
	}
	_, h, err := g.moveBlock(slot)
	return int64(h.end), err
}

// ToMove returns 0 if the game's positions do not say whose turn it is, or if
// p cannot be read, which Slot reports.
func (g *Game) ToMove(p games.Position) games.Player {
	if !g.layout.Has(FlagSided) {
		return 0
	}
	if g.layout.Has(FlagLiteral) {
		_, player := games.SplitTurn(p)
		return player
	}
	slot, found, err := g.find(p)
	if err != nil || !found {
		return 0
	}
	names, i, err := g.nameBlock(slot)
	if err != nil {
		return 0
	}
	return games.Player(1 + Bit(names.second[i]))
}

// WithToMove returns p with the turn given to player; the table may not hold the result.
func (g *Game) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	switch {
	case !g.layout.Has(FlagSided):
		return p, nil
	case g.layout.Has(FlagLiteral):
		return games.JoinTurn(p, player), nil
	}
	if _, err := g.Slot(p); err != nil {
		return "", err
	}
	if own := g.ToMove(p); own != player {
		return "", fmt.Errorf("in %s it is player %d's turn; name a position in which it is player %d's", Show(p), own, player)
	}
	return p, nil
}

// Show makes a user's text fit for a message: short, and quoted unless it is one printable word.
func Show[T ~string | []byte](text T) string {
	s := games.Excerpt(text, 120)
	if s == "" || !utf8.ValidString(s) || strings.ContainsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
		s = strconv.Quote(s)
	}
	return s
}
