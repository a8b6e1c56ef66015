package recorded

import (
	"cmp"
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

	names  blockCache[nameBlock]
	moves  blockCache[moveBlock]
	labels blockCache[labelBlock]
	// recent remembers slots by name, so that valuing the moves just listed reads no index.
	recent [1024]atomic.Pointer[named]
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
	c := Cursor{Rest: data}
	l := Layout{Flags: c.UpTo(flagsKnown), PerBlob: c.UpTo(MaxPerBlob)}
	if !c.Finished() || l.PerBlob == 0 {
		return nil, malformed(src, SeriesInfo, 0)
	}
	return &Game{rules: rules, start: start, size: size, src: src, layout: l}, nil
}

// Rules returns those of the game that was recorded.
func (g *Game) Rules() games.Rules { return g.rules }

// Size returns the number of positions.
func (g *Game) Size() uint64 { return g.size }

// Start returns that of the game that was recorded.
func (g *Game) Start() games.Position { return g.start }

// Parse finds the position that text names: exactly, or in any spelling of a
// literal if the game was a games.Literal. A literal that is held only with the
// other player to move is accepted too, since WithToMove may follow.
func (g *Game) Parse(text string) (games.Position, error) {
	readings, err := g.readings(text)
	if err != nil {
		return "", err
	}
	for _, p := range readings {
		_, found, err := g.find(p)
		if err == nil && !found {
			found, err = g.holdsOtherTurn(p)
		}
		if err != nil {
			return "", err
		}
		if found {
			return p, nil
		}
	}
	return "", g.unknown(readings[0])
}

func (g *Game) readings(text string) ([]games.Position, error) {
	if !g.layout.Has(FlagLiteral) {
		if trimmed := strings.TrimSpace(text); trimmed != text {
			return []games.Position{games.Position(text), games.Position(trimmed)}, nil
		}
		return []games.Position{games.Position(text)}, nil
	}
	readings, err := games.ReadLiteral(text, g.layout.Has(FlagSided))
	if err != nil {
		return nil, fmt.Errorf("%w; write a position like the start, %s", err, Show(g.start))
	}
	return readings, nil
}

func (g *Game) holdsOtherTurn(p games.Position) (bool, error) {
	if !g.layout.Has(FlagLiteral | FlagSided) {
		return false, nil
	}
	_, found, err := g.find(games.JoinTurn(p, g.ToMove(p).Other()))
	return found, err
}

func (g *Game) unknown(p games.Position) error {
	other, err := g.holdsOtherTurn(p)
	switch {
	case err != nil:
		return err
	case other:
		return fmt.Errorf("%w: play reaches %s only with --to-move %d", ErrUnknown, Show(g.layout.DefaultName(p)), g.ToMove(p).Other())
	case g.layout.Has(FlagLiteral):
		return fmt.Errorf("%w: play from %s never reaches %s", ErrUnknown, Show(g.start), Show(p))
	default:
		return fmt.Errorf("%w: none is named %s; names are matched exactly, like the start, %s", ErrUnknown, Show(p), Show(g.start))
	}
}

// Cover returns the extent of a table that starts at p, which may be any text
// that a person typed. It is nil unless names are literals: other games' tables
// hold every position that has a name.
func (g *Game) Cover(p games.Position) games.Params {
	if !g.layout.Has(FlagLiteral) {
		return nil
	}
	readings, err := g.readings(string(p))
	if err != nil {
		return nil
	}
	return g.rules.Extent.With(games.Param{Name: games.StartFlag().Name, Value: string(readings[0])})
}

var hashSeed = maphash.MakeSeed()

func (g *Game) recentCell(p games.Position) *atomic.Pointer[named] {
	return &g.recent[maphash.String(hashSeed, string(p))%uint64(len(g.recent))]
}

func (g *Game) find(p games.Position) (slot uint64, found bool, err error) {
	cell := g.recentCell(p)
	if hit := cell.Load(); hit != nil && hit.name == p {
		return hit.slot, true, nil
	}
	if slot, found, err = g.search(p); found {
		cell.Store(&named{p, slot})
	}
	return slot, found, err
}

// Slot returns the slot of p, or ErrUnknown.
func (g *Game) Slot(p games.Position) (uint64, error) {
	slot, found, err := g.find(p)
	switch {
	case err != nil || found:
		return slot, err
	case p == g.start:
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

// Distance returns the most moves that the game can still last from a slot.
func (g *Game) Distance(slot uint64) (uint64, error) {
	_, h, err := g.moveBlock(slot)
	return uint64(h.distance), err
}

// Options appends a slot's options, in the order of its moves. Their keys are lower slots.
func (g *Game) Options(slot uint64, dst []games.Option) (options []games.Option, end int32, err error) {
	moves, h, err := g.moveBlock(slot)
	if err != nil {
		return dst, 0, err
	}
	var labels *labelBlock
	if !g.rules.Kind.Impartial() {
		if labels, err = g.labelBlock(slot, moves); err != nil {
			return dst, 0, err
		}
	}
	for i, target := range moves.targetsOf(h) {
		dst = append(dst, labels.label(h.first+uint32(i)).Option(target))
	}
	return dst, h.end, nil
}

// Moves returns the recorded moves of p.
func (g *Game) Moves(p games.Position) ([]games.Move, error) {
	slot, err := g.Slot(p)
	if err != nil {
		return nil, err
	}
	block, h, err := g.moveBlock(slot)
	if err != nil {
		return nil, err
	}
	labels, err := g.labelBlock(slot, block)
	if err != nil {
		return nil, err
	}
	moves, listed := make([]games.Move, h.count), 0
	for i, target := range block.targetsOf(h) {
		to, err := g.Position(uint64(target))
		if err != nil {
			return nil, err
		}
		if listed += len(to); listed > MaxMoveBytes {
			return nil, malformed(g.src, SeriesMoves, slot/g.layout.PerBlob)
		}
		moves[i] = g.layout.Move(labels.label(h.first+uint32(i)), to)
	}
	return moves, nil
}

// ParseMove returns the move of p that has this name. Where positions are
// literals, so may the name be, in any spelling.
func (g *Game) ParseMove(p games.Position, name string) (games.Move, error) {
	moves, err := g.Moves(p)
	if err != nil {
		return games.Move{}, err
	}
	nameOf := func(m games.Move) string { return cmp.Or(m.Name, string(m.To)) }
	spellings := []games.Position{games.Position(name)}
	if readings, err := g.readings(name); err == nil {
		spellings = append(spellings, readings...)
	}
	for _, spelling := range spellings {
		if i := slices.IndexFunc(moves, func(m games.Move) bool { return nameOf(m) == string(spelling) }); i >= 0 {
			return moves[i], nil
		}
	}
	if len(moves) == 0 {
		return games.Move{}, errors.New("the game is over")
	}
	const listed = 12
	var names []string
	for _, m := range moves[:min(len(moves), listed)] {
		names = append(names, Show(nameOf(m)))
	}
	if len(moves) > listed {
		names = append(names, fmt.Sprintf("and %d more", len(moves)-listed))
	}
	return games.Move{}, fmt.Errorf("the moves are %s", strings.Join(names, " "))
}

// End returns the recorded value of a position that has no moves.
func (g *Game) End(p games.Position) (int64, error) {
	slot, err := g.Slot(p)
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

// Check proves what Options does not show of a slot: that the index finds it by
// its name, that its labels can be read, and that its distance is right, given
// that the lower slots pass too.
func (g *Game) Check(slot uint64) error {
	p, err := g.Position(slot)
	if err != nil {
		return err
	}
	indexed, found, err := g.search(p)
	if err != nil {
		return err
	}
	if !found || indexed != slot {
		return g.src.Damaged("its index does not find the position %s", Show(p))
	}
	block, h, err := g.moveBlock(slot)
	if err != nil {
		return err
	}
	if _, err := g.labelBlock(slot, block); err != nil || slot == 0 {
		return err
	}
	// Distances never fall from slot to slot, so the highest target is the farthest.
	before, err := g.Distance(slot - 1)
	if err != nil {
		return err
	}
	var want uint64
	if h.count > 0 {
		if want, err = g.Distance(uint64(slices.Max(block.targetsOf(h)))); err != nil {
			return err
		}
		want++
	}
	if uint64(h.distance) != want || want < before {
		return g.src.Damaged("the position %s has the wrong distance, or is out of order", Show(p))
	}
	return nil
}

// Show makes a user's text fit for a message: short, and quoted unless it is one printable word.
func Show[T ~string | []byte](text T) string {
	s := games.Excerpt(text, 120)
	if s == "" || !utf8.ValidString(s) || strings.ContainsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
		s = strconv.Quote(s)
	}
	return s
}
