package recorded

import (
	"encoding/binary"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// A Label is all of a move but its target. The zero label is plain.
type Label struct {
	Name             []byte
	Points, Conceded int64
	Again, Cells     bool
	Tail
}

// A Tail says how a stored target makes up the position that a move leaves.
type Tail struct {
	// Turn leads from the target to the image that the move leaves.
	Turn symmetry.Turn
	// More means that the next entry is another part left by the same move.
	More bool
}

// NeedsTails reports whether a game that declares d has FlagDeclared.
func NeedsTails(d games.Declaration) bool { return d.Board != "" || d.Symmetry != "" || d.Parts }

// DefaultName is what a move without a name goes by.
func (l Layout) DefaultName(to games.Position) string {
	if l.Has(FlagLiteral | FlagSided) {
		to, _ = games.SplitTurn(to)
	}
	return string(to)
}

// Move joins a label to its target.
func (l Layout) Move(lab Label, to games.Position) games.Move { return l.named(lab.move(to)) }

func (l Label) move(to games.Position) games.Move {
	return games.Move{Name: string(l.Name), To: to, Points: l.Points, Conceded: l.Conceded, Again: l.Again, Cells: l.Cells}
}

// named gives a move its default name, where that is not just its target.
func (l Layout) named(m games.Move) games.Move {
	if m.Name == "" && l.Has(FlagLiteral|FlagSided) {
		m.Name = l.DefaultName(m.To)
	}
	return m
}

// AppendLabel appends a label, as [Layout.ReadLabel] reads it.
func (l Layout) AppendLabel(dst []byte, m games.Move, tail Tail) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(m.Name))<<1|Bit(m.Again))
	dst = append(dst, m.Name...)
	dst = binary.AppendVarint(binary.AppendVarint(dst, m.Points), m.Conceded)
	if l.Has(FlagDeclared) {
		dst = append(binary.AppendUvarint(dst, uint64(len(tail.Turn))<<2|Bit(m.Cells)<<1|Bit(tail.More)), tail.Turn...)
	}
	return dst
}

// ReadLabel undoes AppendLabel.
func (l Layout) ReadLabel(c *varint.Cursor) Label {
	head := c.UpTo(games.MaxPositionBytes<<1 | 1)
	label := Label{Again: head&1 == 1, Name: c.Take(head >> 1), Points: c.Signed(games.MaxPoints), Conceded: c.Signed(games.MaxPoints)}
	if l.Has(FlagDeclared) {
		head = c.UpTo(games.MaxPositionBytes<<2 | 3)
		label.Cells, label.More, label.Turn = head&2 != 0, head&1 != 0, symmetry.Turn(c.Take(head>>2))
	}
	return label
}

func (l Label) Option(slot uint32) games.Option {
	return games.Option{Key: games.Key{Lo: uint64(slot)}, Points: int32(l.Points - l.Conceded), Again: l.Again, More: l.More}
}

// Fault says how l breaks the contract in a game of this kind, or returns "".
func (l Label) Fault(kind games.Kind, cyclic bool) string {
	switch {
	case l.Again && kind.Impartial():
		return "keeps the turn, which no move of an impartial game may do"
	case (l.Points != 0 || l.Conceded != 0) && kind != games.Scoring:
		return fmt.Sprintf("has points, but the game's kind is %s and not %s", kind, games.Scoring)
	case (l.Points != 0 || l.Conceded != 0) && cyclic:
		return "has points, which could pile up for ever in a game with cycles; keep the score in the position, and give it at the end"
	case !Within(l.Points, games.MaxPoints) || !Within(l.Conceded, games.MaxPoints) || !Within(l.Points-l.Conceded, games.MaxPoints):
		return fmt.Sprintf("gains %d points and concedes %d; each, and their difference, must lie within ±%d", l.Points, l.Conceded, games.MaxPoints)
	}
	return ""
}

// suits reports whether a table of these rules can hold l.
func (l Label) suits(rules games.Rules) bool {
	return l.Fault(rules.Kind, rules.Cyclic()) == "" && (!l.More || rules.Declared.Parts) && (l.Turn == "" || rules.Declared.Symmetry != "")
}
