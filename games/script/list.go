package script

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// maxMovesText bounds the text of the positions that one position's moves leave.
const maxMovesText = 16 << 20

// list turns what moves returned into moves. Its error completes "moves ...".
func (g *game) list(w *worker, result starlark.Value, from games.Position) ([]games.Move, error) {
	w.text, w.ends = w.text[:0], w.ends[:0]
	moves := make([]games.Move, 0, min(max(starlark.Len(result), 0), 1<<10))
	_, mover := games.SplitTurn(from)
	add := func(name, item starlark.Value) (err error) {
		moves = append(moves, games.Move{})
		m, spell := &moves[len(moves)-1], appendPosition
		if full, ok := item.(*move); ok {
			m.Name, m.Points, m.Conceded, m.Again, m.Cells = full.name, int64(full.points), int64(full.conceded), full.again, full.cells
			if item = full.to; full.parts {
				spell = appendSum
			}
		}
		if name != nil {
			if m.Name != "" {
				return fmt.Errorf("names the move %q twice, as a key and with name= or cells=; keep one", m.Name)
			}
			if m.Name, err = moveName(name); err != nil {
				return fmt.Errorf("returned a dict with a bad key: %w", err)
			}
		}
		if w.text, err = spell(w.text, item); err != nil {
			return fmt.Errorf("returned a position that %w", err)
		}
		if g.sided && (mover == 2) == m.Again {
			w.text = append(w.text, games.JoinTurn("", 2)...)
		}
		if len(w.text) > maxMovesText {
			return fmt.Errorf("returned positions of more than %d bytes in all, which is the limit", maxMovesText)
		}
		w.ends = append(w.ends, len(w.text))
		return nil
	}
	if err := eachMove(result, add); err != nil {
		return nil, err
	}
	// One string backs all the positions.
	text, begin := games.Position(w.text), 0
	for i, end := range w.ends {
		m := &moves[i]
		if m.To, begin = text[begin:end], end; g.sided && m.Name == "" {
			to, _ := games.SplitTurn(m.To)
			m.Name = string(to)
		}
	}
	return distinct(moves)
}

// appendSum appends the sum of a tuple of positions.
func appendSum(dst []byte, parts starlark.Value) (_ []byte, err error) {
	if !parts.Truth() {
		return append(dst, games.NoParts...), nil
	}
	limit := len(dst) + maxLiteral
	for _, part := range parts.(starlark.Tuple) {
		if dst, err = appendValue(dst, part, limit); err != nil {
			return dst, err
		}
		dst = append(dst, '+')
	}
	return dst[:len(dst)-1], nil
}

// eachMove calls add on every item of a list, or with its key of a dict.
func eachMove(result starlark.Value, add func(name, item starlark.Value) error) error {
	switch r := result.(type) {
	case *starlark.Dict:
		for _, item := range r.Items() {
			if err := add(item[0], item[1]); err != nil {
				return err
			}
		}
	case *starlark.List:
		for i := range r.Len() {
			if err := add(nil, r.Index(i)); err != nil {
				return err
			}
		}
	case starlark.Iterable:
		for _, item := range slices.Collect(starlark.Elements(r)) {
			if err := add(nil, item); err != nil {
				return err
			}
		}
	case starlark.NoneType:
		return errors.New("returned None; return a list of positions, and [] when the game is over")
	default:
		return fmt.Errorf("returned a value of type %s; return a list of positions, even if there is only one", result.Type())
	}
	return nil
}

var nameSeed = maphash.MakeSeed()

// distinct drops each move that repeats an earlier one, and refuses two
// different moves of one name.
func distinct(moves []games.Move) ([]games.Move, error) {
	nameOf := func(m *games.Move) string { return cmp.Or(m.Name, string(m.To)) }
	// places is an open hash table of the kept moves' numbers, from 1.
	var few [128]uint32
	places := few[:]
	if 2*len(moves) > len(few) {
		places = make([]uint32, 2*len(moves))
	}
	kept := moves[:0]
	for i := range moves {
		name := nameOf(&moves[i])
		at := int(maphash.String(nameSeed, name) >> 32 * uint64(len(places)) >> 32)
		for places[at] != 0 && nameOf(&kept[places[at]-1]) != name {
			at = (at + 1) % len(places)
		}
		if places[at] == 0 {
			kept = append(kept, moves[i])
			places[at] = uint32(len(kept))
		} else if kept[places[at]-1] != moves[i] {
			return nil, fmt.Errorf("returned two different moves that go by the name %.60q; tell them apart with move(position, name=...), or by their cells", name)
		}
	}
	return kept, nil
}
