package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

// An expander asks a game for moves and holds it to the contract. It is one
// worker's own, and touches no arena.
type expander struct {
	game   games.Game
	kind   games.Kind
	layout recorded.Layout

	label []byte
	names map[string]int // one position's move names, when they are many
}

// expand appends p's record: its turn, its end value, the number of its moves,
// and each move's target and label as texts, a plain label as an empty one.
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

func (x *expander) record(dst []byte, p games.Position) ([]byte, error) {
	moves, err := x.game.Moves(p)
	if err != nil {
		return nil, err
	}
	if len(moves) > recorded.MaxMoves {
		return nil, fmt.Errorf("it has %d moves, and the limit is %d", len(moves), recorded.MaxMoves)
	}
	var turn games.Player
	sided, isSided := x.game.(games.Sided)
	if isSided {
		if turn = sided.ToMove(p); turn != 1 && turn != 2 {
			return nil, fmt.Errorf("ToMove gives player %d; the players are 1 and 2", turn)
		}
	}
	var end int64
	if len(moves) == 0 {
		if end, err = x.end(p); err != nil {
			return nil, err
		}
	}
	dst = binary.AppendVarint(binary.AppendUvarint(dst, recorded.Bit(turn == 2)), end)
	dst = binary.AppendUvarint(dst, uint64(len(moves)))
	size := 0
	for _, m := range moves {
		if m.Name == x.layout.DefaultName(m.To) {
			m.Name = ""
		}
		if fault := x.fault(m); fault != "" {
			return nil, fmt.Errorf("the move %s %s", recorded.Show(x.name(m)), fault)
		}
		if isSided && (sided.ToMove(m.To) == turn) != m.Again {
			return nil, fmt.Errorf("the move %s has Again %t, but ToMove gives player %d before it and player %d after", recorded.Show(x.name(m)), m.Again, turn, sided.ToMove(m.To))
		}
		x.label = x.label[:0]
		if m != (games.Move{To: m.To}) {
			x.label = recorded.AppendLabel(x.label, m)
		}
		if size += len(m.To) + len(x.label); size > recorded.MaxMoveBytes {
			return nil, fmt.Errorf("its moves and the positions they leave pass the limit of %d bytes in all", recorded.MaxMoveBytes)
		}
		dst = recorded.AppendText(recorded.AppendText(dst, m.To), x.label)
	}
	if name, ok := x.repeatedName(moves); ok {
		return nil, fmt.Errorf("two moves go by the name %s; give each move a name of its own", recorded.Show(name))
	}
	return dst, nil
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

func (x *expander) name(m games.Move) string {
	if m.Name == "" {
		return x.layout.DefaultName(m.To)
	}
	return m.Name
}

func (x *expander) fault(m games.Move) string {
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
	return recorded.Label{Points: m.Points, Conceded: m.Conceded, Again: m.Again}.Fault(x.kind)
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
	var few [16]string
	if len(moves) <= len(few) {
		for i, m := range moves {
			few[i] = x.name(m)
			for _, earlier := range few[:i] {
				if earlier == few[i] {
					return earlier, true
				}
			}
		}
		return "", false
	}
	// Clearing costs a map's greatest size, so a large one is not kept.
	if x.names == nil || len(x.names) > 1<<10 {
		x.names = map[string]int{}
	}
	clear(x.names)
	for i, m := range moves {
		if x.names[x.name(m)] = i; len(x.names) <= i {
			return x.name(m), true
		}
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
