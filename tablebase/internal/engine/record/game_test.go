package record

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

// sameAs checks the stored game against a plain recursion over the first one.
func sameAs(t interface{ Fatalf(string, ...any) }, got *recorded.Game, want games.Game, roots ...games.Position) {
	distances := map[games.Position]uint64{}
	var visit func(p games.Position) uint64
	visit = func(p games.Position) uint64 {
		if d, ok := distances[p]; ok {
			return d
		}
		moves, _ := want.Moves(p)
		var distance uint64
		var end int64
		var options []games.Option
		for _, m := range moves {
			distance = max(distance, visit(m.To)+1)
			slot, _ := got.Slot(m.To)
			options = append(options, games.Option{Key: games.Key{Lo: slot}, Points: int32(m.Points - m.Conceded), Again: m.Again})
		}
		if ender, ok := want.(games.Ender); ok && len(moves) == 0 {
			end, _ = ender.End(p)
		}
		slot, errSlot := got.Slot(p)
		gotMoves, errMoves := got.Moves(p)
		gotOptions, gotEnd, errOptions := got.Options(slot, nil)
		gotDistance, errDistance := got.Distance(slot)
		if err := errors.Join(errSlot, errMoves, errOptions, errDistance, got.Check(slot)); err != nil {
			t.Fatalf("%.40s: %v", p, err)
		}
		if !slices.Equal(gotMoves, moves) || !slices.Equal(gotOptions, options) || int64(gotEnd) != end || gotDistance != distance {
			t.Fatalf("%.40s: got %.40v %v end %d distance %d, want %.40v %v %d %d", p, gotMoves, gotOptions, gotEnd, gotDistance, moves, options, end, distance)
		}
		distances[p] = distance
		return distance
	}
	for _, p := range append(roots, want.Start()) {
		visit(p)
	}
	order := slices.SortedFunc(maps.Keys(distances), func(a, b games.Position) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	for slot, p := range order {
		if name, err := got.Position(uint64(slot)); name != p || got.Size() != uint64(len(order)) {
			t.Fatalf("slot %d of %d is %.40q (%v), want %.40q of %d", slot, got.Size(), name, err, p, len(order))
		}
	}
}

func TestStoredRandomGames(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringN(1, 5, -1), 1, 25, rapid.ID).Draw(r, "names")
		points := rapid.Int64Range(-games.MaxPoints/2, games.MaxPoints/2)
		moves, g := moveTable{}, endedGame{ends: map[games.Position]int64{}}
		for i, name := range names {
			p := games.Position(name)
			g.ends[p], g.roots = points.Draw(r, "end"), append(g.roots, p)
			for j, to := range rapid.SliceOfN(rapid.IntRange(0, max(i-1, 0)), 0, min(i, 4)).Draw(r, "targets") {
				moves[p] = append(moves[p], games.Move{
					Name: fmt.Sprint("move no. ", j), To: games.Position(names[to]),
					Points: points.Draw(r, "points"), Conceded: points.Draw(r, "conceded"), Again: rapid.Bool().Draw(r, "again"),
				})
			}
		}
		g.funcGame = tableGame(games.Scoring, rapid.SampledFrom(g.roots).Draw(r, "start"), moves)
		sameAs(r, stored(t, g), g, g.roots...)
	})
}

func TestStoredAcrossManyBlobs(t *testing.T) {
	g := wideGame(70)
	sameAs(t, stored(t, g), g)
}

func TestHeavyPositionsSplitTheirBlob(t *testing.T) {
	// Four positions have 12 MiB of move names each; the average position has few moves.
	heavy := make([]games.Move, 3000)
	for i := range heavy {
		heavy[i] = games.Move{Name: fmt.Sprintf("%04000d", i), To: number(i)}
	}
	g := tableGame(games.Normal, "top", moveTable{"top": {{To: "a"}, {To: "b"}, {To: "c"}, {To: "d"}}, "a": heavy, "b": heavy, "c": heavy, "d": heavy})
	if per := explore(t, g, Config{}).layout.PerBlob; per != 2 {
		t.Errorf("%d positions a blob, want 2", per)
	}
	if moves, err := stored(t, g).Moves("c"); err != nil || !slices.Equal(moves, heavy) {
		t.Errorf("the moves differ: %v", err)
	}
}

func TestGraphKeepsTheContract(t *testing.T) {
	for _, g := range []games.Game{wideGame(12), numberGame(9, func(n int) []int { return []int{n - 1, n - 2}[:min(n, 2)] })} {
		if err := gametest.Check(explore(t, g, Config{})); err != nil {
			t.Error(err)
		}
	}
}

// The bytes are worked out from the format's page, and may never change.
func TestBytes(t *testing.T) {
	g := endedGame{
		funcGame: tableGame(games.Scoring, "top", moveTable{
			"top": {{Name: "x", To: "to", Points: 2, Again: true}, {To: "end"}},
			"to":  {{To: "end"}},
		}),
		ends: map[games.Position]int64{"end": -2},
	}
	index := []byte{3}
	for _, name := range []string{"end", "to", "top"} {
		hash := fnv.New64a()
		hash.Write([]byte(name))
		index = append(index, byte(hash.Sum64()), byte(hash.Sum64()>>8))
	}
	want := blobs{
		'I': {{4, 0x80, 8}},
		'N': {[]byte("\x00\x03end" + "\x00\x02to" + "\x04\x01p")},
		'M': {{0 /* distance */, 0, 3 /* end */, 3 /* to */, 5 /* top */, 0 /* to's target */, 2, 1 /* top's */}},
		'L': {{0, 0, 0, 0 /* plain */, 0, 3, 'x', 4, 0 /* x */, 1 /* plain */}},
		'X': {append(index, 0, 1, 1)},
	}
	if got := blobsOf(t, explore(t, g, Config{})); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// countingSource counts the blobs read.
type countingSource struct {
	recorded.Source
	reads int
}

func (s *countingSource) Blob(series byte, n uint64) ([]byte, error) {
	s.reads++
	return s.Source.Blob(series, n)
}

func TestALookupReadsFewBlobs(t *testing.T) {
	graph := explore(t, wideGame(150), Config{Workers: 2})
	src := &countingSource{Source: blobsOf(t, graph)}
	game, err := recorded.Open(graph.Rules(), graph.Start(), graph.Shape().Size, src)
	if err != nil {
		t.Fatal(err)
	}
	moves, err := game.Moves("70070")
	for _, m := range moves {
		_, slotErr := game.Slot(m.To)
		err = errors.Join(err, slotErr)
	}
	if err != nil || len(moves) != 6 || src.reads > 7 {
		t.Errorf("%d moves took %d blobs: %v", len(moves), src.reads, err)
	}
}

type literalGame struct{ endedGame }

func (literalGame) LiteralPositions() {}

type sidedLiteralGame struct{ literalGame }

func (sidedLiteralGame) ToMove(p games.Position) games.Player {
	_, player := games.SplitTurn(p)
	return player
}

func (sidedLiteralGame) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	return games.JoinTurn(p, player), nil
}

func TestSpellings(t *testing.T) {
	g := endedGame{
		funcGame: tableGame(games.Normal, "(3,4)", moveTable{"(3,4)": {{To: "(1,2)"}, {Name: "Go", To: "a"}}}),
		roots:    []games.Position{"7", `"7"`, `"1010"`, "(5,)", `"x o"`, `"start"`, "A"},
	}
	exact, literal := stored(t, g), stored(t, literalGame{g})
	for text, want := range map[string]games.Position{
		"(3, 4)": "(3,4)", "3,4": "(3,4)", "3 4": "(3,4)", "[3, 4]": "(3,4)", "'a'": "a", `"a"`: "a",
		"'7'": `"7"`, "1010": `"1010"`, "5": "(5,)", "x o": `"x o"`, "'start'": `"start"`,
	} {
		if got, err := literal.Parse(text); got != want {
			t.Errorf("a literal table reads %s as %s (%v), want %s", text, got, err, want)
		}
		if _, err := exact.Parse(text); !errors.Is(err, recorded.ErrUnknown) {
			t.Errorf("an exact table reads %s: %v", text, err)
		}
	}
	for _, game := range []*recorded.Game{exact, literal} {
		for _, name := range []games.Position{"7", "a", "A", "(3,4)"} {
			if got, err := game.Parse(" " + string(name)); got != name {
				t.Errorf("%s is read as %s (%v)", name, got, err)
			}
		}
		if _, err := game.ParseMove("(3,4)", "go"); err == nil || !strings.Contains(err.Error(), "are (1,2) Go") {
			t.Errorf("a move in the wrong case gave %v", err)
		}
		if game.ToMove("a") != 0 {
			t.Error("a position without a turn has one")
		}
	}
	if m, err := literal.ParseMove("(3,4)", "1, 2"); m.To != "(1,2)" {
		t.Errorf("got the move %v (%v)", m, err)
	}
	if _, err := literal.Parse("(3, 4"); err == nil || errors.Is(err, recorded.ErrUnknown) {
		t.Errorf("bad syntax gave %v", err)
	}
	if _, err := literal.Parse("9 9"); !errors.Is(err, recorded.ErrUnknown) || literal.Cover("9 9").Get("start") != "(9,9)" || exact.Cover("9 9") != nil {
		t.Errorf("a position out of reach gave %v, and the covers %v and %v", err, literal.Cover("9 9"), exact.Cover("9 9"))
	}
}

// parityGame gives player 2 the positions whose names end in 2.
type parityGame struct{ turnGame }

func (parityGame) ToMove(p games.Position) games.Player {
	return games.Player(1 + recorded.Bit(strings.HasSuffix(string(p), "2")))
}

func TestTurns(t *testing.T) {
	g := tableGame(games.WinDrawLoss, "a", moveTable{"a": {{To: "b@2"}}, "b@2": {{To: "c@2", Again: true}}})
	literal := stored(t, sidedLiteralGame{literalGame{endedGame{funcGame: g}}})
	p, err := literal.Parse("'b'")
	if _, slotErr := literal.Slot(p); err != nil || !errors.Is(slotErr, recorded.ErrUnknown) || !strings.Contains(slotErr.Error(), "--to-move 2") {
		t.Errorf("b with player 1 to move gave %v and %v", err, slotErr)
	}
	p, _ = literal.WithToMove(p, 2)
	if moves, err := literal.Moves(p); !slices.Equal(moves, []games.Move{{Name: "c", To: "c@2", Again: true}}) {
		t.Errorf("b with player 2 to move has %v (%v)", moves, err)
	}

	exact := stored(t, parityGame{turnGame{g}})
	if exact.ToMove("a") != 1 || exact.ToMove("b@2") != 2 {
		t.Error("the turns were not kept")
	}
	if end, _ := exact.End("c@2"); end != -1 {
		t.Errorf("without an Ender the end is worth %d", end)
	}
	if _, err := exact.WithToMove("b@2", 1); err == nil {
		t.Error("the turn was taken from its player")
	}
}

// exercise reads all of a game that may be damaged, and returns the first error.
func exercise(t *testing.T, size uint64, src blobs) error {
	game, err := recorded.Open(games.Rules{Kind: games.Scoring}, "2002", size, src)
	if err != nil {
		return err
	}
	var errs []error
	for slot := range size {
		options, _, errOptions := game.Options(slot, nil)
		for _, o := range options {
			if o.Key.Lo >= slot || !recorded.Within(int64(o.Points), games.MaxPoints) {
				t.Fatalf("slot %d has the option %v", slot, o)
			}
		}
		p, errName := game.Position(slot)
		if errs = append(errs, errOptions, errName, game.Check(slot)); errName == nil {
			_, errMoves := game.Moves(p)
			errs = append(errs, errMoves)
		}
	}
	for _, err := range errs {
		if err != nil && !errors.Is(err, errDamaged) {
			t.Fatalf("an error that is not damage: %v", err)
		}
	}
	return cmp.Or(errs...)
}

func TestHostileBlobs(t *testing.T) {
	good := blobsOf(t, explore(t, wideGame(2), Config{}))
	if err := exercise(t, 9, good); err != nil {
		t.Fatal(err)
	}
	with := func(series byte, data []byte) blobs { b := maps.Clone(good); b[series] = [][]byte{data}; return b }
	for series, list := range good {
		data := list[0]
		for i := range data {
			if exercise(t, 9, with(series, data[:i])) == nil {
				t.Errorf("blob %c passes when cut to %d bytes", series, i)
			}
			for _, flip := range []byte{1, 2, 0x40, 0x80, 0xff} {
				changed := slices.Clone(data)
				changed[i] ^= flip
				// Other moves or points may still be a game; other names never fit the index.
				if err := exercise(t, 9, with(series, changed)); err == nil && (series == recorded.SeriesIndex || series == recorded.SeriesNames) {
					t.Errorf("blob %c passes with byte %d changed by %#x", series, i, flip)
				}
			}
		}
	}
	for _, size := range []uint64{0, 8, 10} {
		if exercise(t, size, good) == nil {
			t.Errorf("9 positions pass for %d", size)
		}
	}
}

func FuzzBlobs(f *testing.F) {
	good := blobsOf(f, explore(f, wideGame(2), Config{}))
	f.Add(uint8(9), good['I'][0], good['N'][0], good['M'][0], good['L'][0], good['X'][0])
	f.Fuzz(func(t *testing.T, size uint8, info, names, moves, labels, index []byte) {
		_ = exercise(t, uint64(size), blobs{'I': {info}, 'N': {names}, 'M': {moves}, 'L': {labels}, 'X': {index}})
	})
}
