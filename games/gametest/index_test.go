package gametest_test

import (
	"errors"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
)

// The types below each change what one method of an index returns.

type reshaped struct {
	games.Indexed
	edit func(*games.Shape)
}

func (r reshaped) Shape() games.Shape {
	s := r.Indexed.Shape()
	r.edit(&s)
	return s
}

type relayered struct {
	games.Indexed
	edit func(uint64) uint64
}

func (r relayered) Layer(k games.Key) uint64 { return r.edit(r.Indexed.Layer(k)) }

type rekeyed struct {
	games.Indexed
	edit func(keys []games.Key, last *games.Key) ([]games.Key, bool)
}

func (r rekeyed) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	keys, _ := r.Indexed.Keys(p, dst)
	return r.edit(keys, &keys[len(keys)-1])
}

// misled edits the last option of every key that has one.
type misled struct {
	games.Indexed
	edit func(k games.Key, last *games.Option)
}

func (m misled) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	options, end := m.Indexed.Options(k, dst)
	if len(options) > len(dst) {
		m.edit(k, &options[len(options)-1])
	}
	return options, end
}

type misended struct{ games.Indexed }

func (m misended) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	options, end := m.Indexed.Options(k, dst)
	return options, end + 1
}

type overwriting struct{ games.Indexed }

func (o overwriting) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	return o.Indexed.Options(k, dst[:0])
}

func TestBrokenIndexes(t *testing.T) {
	chomp := builtIn(t, "chomp", "rows=2 cols=3")
	divisors := builtIn(t, "divisors", "n=8")
	kayles := builtIn(t, "kayles", "max=6")
	// In 2x3, rank 3 is the row 2, a win, and rank 4 is 2,1, a loss.
	merged := rekeyed{chomp, func(keys []games.Key, last *games.Key) ([]games.Key, bool) {
		if last.Lo == 4 {
			last.Lo = 3
		}
		return keys, true
	}}
	expect(t, map[string]games.Game{
		"only normal play splits":          reshaped{chomp, func(s *games.Shape) { s.Parts = true }},
		"not an extent":                    reshaped{chomp, func(s *games.Shape) { s.Grows = "width" }},
		`a key of "3,3" is outside`:        reshaped{chomp, func(s *games.Shape) { s.Size-- }},
		"Shape.KeyBits":                    reshaped{divisors, func(s *games.Shape) { s.KeyBits = 2 }},
		"128 bits at most":                 reshaped{divisors, func(s *games.Shape) { s.KeyBits = 129 }},
		"the layer does not fall":          relayered{chomp, func(n uint64) uint64 { return n / 2 }},
		"has layer 2 and distance 1":       relayered{chomp, func(n uint64) uint64 { return 2 * n }},
		"not below MaxLayers":              relayered{divisors, func(n uint64) uint64 { return n + games.MaxLayers }},
		"share a key but not their":        merged,
		"does not have just that key":      merged,
		"beyond the extent":                rekeyed{chomp, func(k []games.Key, _ *games.Key) ([]games.Key, bool) { return k, false }},
		"has 2 keys":                       rekeyed{chomp, func(k []games.Key, last *games.Key) ([]games.Key, bool) { return append(k, *last), true }},
		`Keys("0") does not append`:        rekeyed{chomp, func(k []games.Key, _ *games.Key) ([]games.Key, bool) { return k[len(k)-1:], true }},
		"Options(0) does not append":       overwriting{chomp},
		"the rank does not fall":           misled{chomp, func(k games.Key, o *games.Option) { o.Key = k }},
		"Options lacks move":               misled{chomp, func(_ games.Key, o *games.Option) { o.Key.Lo = 0 }},
		"no part can follow":               misled{kayles, func(_ games.Key, o *games.Option) { o.More = true }},
		"none of its moves":                misled{kayles, func(_ games.Key, o *games.Option) { o.Key.Lo /= 2 }},
		"points 100":                       misled{divisors, func(_ games.Key, o *games.Option) { o.Points = 100 }},
		"again true":                       misled{divisors, func(_ games.Key, o *games.Option) { o.Again = true }},
		"is 0, but Options says 1":         misended{divisors},
		"end value 1 in an impartial game": misended{chomp},
	})
}

// sabotaged runs after a game's fast solver.
type sabotaged struct {
	games.Indexed
	after func(ws games.Workspace, resumed bool) error
}

func (s sabotaged) FastCost(values games.Values, memory int64) (games.Cost, bool) {
	return s.Indexed.(games.FastSolver).FastCost(values, memory)
}

func (s sabotaged) Solve(ws games.Workspace) error {
	resumed := ws.Cursor() > 0
	return errors.Join(s.Indexed.(games.FastSolver).Solve(ws), s.after(ws, resumed))
}

func TestBrokenFastSolvers(t *testing.T) {
	chomp := builtIn(t, "chomp", "rows=2 cols=3")
	flip := func(v games.Values, onResume bool) sabotaged {
		return sabotaged{chomp, func(ws games.Workspace, resumed bool) error {
			if column, err := ws.Column(v, 1, 10); err == nil && resumed == onResume {
				column.Data[1] ^= 1
			}
			return nil
		}}
	}
	if err := gametest.Check(sabotaged{chomp, func(games.Workspace, bool) error { return nil }}); err != nil {
		t.Error(err)
	}
	expect(t, map[string]games.Game{
		"cursor 0: the outcome entry of key 8 is 0, not 1":    flip(games.Outcome, false),
		"cursor 0: the grundy entry of key 1 is 0, not 1":     flip(games.Grundy, false),
		"cursor 6: the remoteness entry of key 1 is 2, not 3": flip(games.Remoteness, true),
		"moves the cursor from 10 to 0":                       sabotaged{chomp, func(ws games.Workspace, _ bool) error { return ws.Advance(0) }},
	})
}
