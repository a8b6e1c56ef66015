package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// An expander asks a game for moves and holds it to the contract. It is one
// worker's own, and touches no arena.
type expander struct {
	game     games.Game
	kind     games.Kind
	cyclic   bool
	declared games.Declaration
	layout   recorded.Layout
	group    *symmetry.Group

	label, entries []byte
	places         []uint32 // a hash table of one position's move names
	parts          []target
	board          games.Grid
	cells          []int
	// own are a position's moves with no default names, and wanted and got those of an image.
	own, wanted, got []games.Move
}

func (g *Graph) newExpander(game games.Game) *expander {
	return &expander{game: game, kind: g.rules.Kind, cyclic: g.rules.Cyclic(), declared: g.rules.Declared, layout: g.layout, group: g.group}
}

// expand appends p's record: its turn, its end value, the number of its entries,
// and each one's target and label as texts, a plain label as an empty one. A move
// has an entry for each part that it leaves.
func (x *expander) expand(dst []byte, p games.Position) (out []byte, err error) {
	defer func() {
		if r := recover(); r != nil {
			out, err = dst, panicked(r, "at position "+recorded.Show(p))
		}
	}()
	if out, err = x.record(dst, p); err != nil {
		if !errors.Is(err, games.ErrRules) {
			err = fmt.Errorf("%w: at position %s: %w", games.ErrRules, recorded.Show(p), err)
		}
		return dst, err
	}
	return out, nil
}

func (x *expander) record(dst []byte, p games.Position) (_ []byte, err error) {
	if x.own, err = x.moves(x.own[:0], p); err != nil {
		return nil, err
	}
	var turn games.Player
	sided, isSided := x.game.(games.Sided)
	if isSided {
		if turn = sided.ToMove(p); turn != 1 && turn != 2 {
			return nil, fmt.Errorf("ToMove gives player %d; the players are 1 and 2", turn)
		}
	}
	var end int64
	if len(x.own) == 0 {
		if end, err = x.end(p); err != nil {
			return nil, err
		}
	}
	entries, size := 0, 0
	x.entries = x.entries[:0]
	for i := range x.own {
		m := &x.own[i]
		if fault := x.fault(m); fault != "" {
			return nil, fmt.Errorf("the move %s %s", recorded.Show(x.name(m)), fault)
		}
		if isSided && (sided.ToMove(m.To) == turn) != m.Again {
			return nil, fmt.Errorf("the move %s has Again %t, but ToMove gives player %d before it and player %d after", recorded.Show(x.name(m)), m.Again, turn, sided.ToMove(m.To))
		}
		bytes, err := x.appendEntries(m)
		if err != nil {
			return nil, err
		}
		if entries, size = entries+len(x.parts), size+bytes; size > recorded.MaxMoveBytes || entries > recorded.MaxMoves {
			return nil, fmt.Errorf("its moves and the positions they leave pass the limit of %d bytes in all, or of %d parts", recorded.MaxMoveBytes, recorded.MaxMoves)
		}
	}
	if name, ok := x.repeatedName(x.own); ok {
		return nil, fmt.Errorf("two moves go by the name %s; give each move a name of its own", recorded.Show(name))
	}
	if err := x.checkDeclaration(p, end); err != nil {
		return nil, err
	}
	dst = binary.AppendVarint(binary.AppendUvarint(dst, recorded.Bit(turn == 2)), end)
	return append(binary.AppendUvarint(dst, uint64(entries)), x.entries...), nil
}

// moves appends the moves of p, each with an empty name if it has the default one.
func (x *expander) moves(dst []games.Move, p games.Position) ([]games.Move, error) {
	moves, err := x.game.Moves(p)
	if err != nil {
		return nil, err
	}
	if len(moves) > recorded.MaxMoves {
		return nil, fmt.Errorf("it has %d moves, and the limit is %d", len(moves), recorded.MaxMoves)
	}
	dst = append(dst, moves...)
	for i := range dst {
		m := &dst[i]
		if m.Cells = m.Cells && x.layout.Has(recorded.FlagDeclared); m.Name != "" && !m.Cells && m.Name == x.layout.DefaultName(m.To) {
			m.Name = ""
		}
	}
	return dst, nil
}

// appendEntries adds a move to x.entries, and returns the bytes of its targets and labels.
func (x *expander) appendEntries(m *games.Move) (bytes int, _ error) {
	targets, err := x.targets(m.To)
	for i, t := range targets {
		// Only a move's first entry says more than where it leads.
		labelled, tail := *m, recorded.Tail{Turn: t.turn, More: i < len(targets)-1}
		if x.label = x.label[:0]; i > 0 {
			labelled = games.Move{}
		}
		if labelled != (games.Move{To: labelled.To}) || tail != (recorded.Tail{}) {
			x.label = x.layout.AppendLabel(x.label, labelled, tail)
		}
		x.entries, bytes = varint.AppendText(varint.AppendText(x.entries, t.stored), x.label), bytes+len(t.stored)+len(x.label)
	}
	return bytes, err
}

func (x *expander) end(p games.Position) (int64, error) {
	ender, ok := x.game.(games.Ender)
	switch {
	case x.kind.Impartial(), !ok && x.kind == games.Scoring:
		return 0, nil
	case !ok:
		return -1, nil
	}
	end, err := ender.End(p)
	if limit := recorded.EndLimit(x.kind); err == nil && !recorded.Within(end, limit) {
		err = fmt.Errorf("its end value is %d, and in a %s game must lie within ±%d", end, x.kind, limit)
	}
	return end, err
}

func (x *expander) name(m *games.Move) string {
	if m.Name == "" {
		return x.layout.DefaultName(m.To)
	}
	return m.Name
}

func (x *expander) fault(m *games.Move) string {
	if fault := positionFault(m.To); fault != "" {
		return "leads to a position that " + fault
	}
	switch {
	case m.Name == "":
	case len(m.Name) > games.MaxPositionBytes:
		return fmt.Sprintf("has a name of %d bytes, and the limit is %d", len(m.Name), games.MaxPositionBytes)
	case !utf8.ValidString(m.Name) || strings.ContainsFunc(m.Name, unicode.IsControl) || strings.TrimSpace(m.Name) != m.Name:
		return "has a name that cannot be typed: use UTF-8 with no control characters and no space at either end"
	}
	return recorded.Label{Points: m.Points, Conceded: m.Conceded, Again: m.Again}.Fault(x.kind, x.cyclic)
}

func positionFault(p games.Position) string {
	switch {
	case p == "":
		return `is empty text, which cannot be typed; spell it some other way, such as "-"`
	case len(p) > games.MaxPositionBytes:
		return fmt.Sprintf("is %d bytes long, and the limit is %d", len(p), games.MaxPositionBytes)
	case !utf8.ValidString(string(p)):
		return "is not UTF-8 text"
	}
	return ""
}

func (x *expander) repeatedName(moves []games.Move) (string, bool) {
	size := 1 << bits.Len(uint(2*len(moves)))
	x.places = slices.Grow(x.places[:0], size)[:size]
	clear(x.places)
	for i := range moves {
		name := x.name(&moves[i])
		at := maphash.String(hashSeed, name) & uint64(size-1)
		for ; x.places[at] != 0; at = (at + 1) & uint64(size-1) {
			if x.name(&moves[x.places[at]-1]) == name {
				return name, true
			}
		}
		x.places[at] = uint32(i + 1)
	}
	return "", false
}

// panicked turns a game's panic into an error that names its line. Call it from
// the deferred function that recovered.
func panicked(value any, when string) error {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	frame, more := frames.Next()
	for more && (strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/")) {
		frame, more = frames.Next()
	}
	return fmt.Errorf("%w: the game panicked %s: %v (%s:%d)", games.ErrRules, when, value, frame.File, frame.Line)
}
