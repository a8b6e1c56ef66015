package tablebase_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

func TestOpenFailures(t *testing.T) {
	dir := t.TempDir()
	_, err := tablebase.Open(filepath.Join(dir, "none.tb"), catalog.Resolve)
	wantError(t, err, tablebase.ErrNotFound, "none.tb")
	if !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%v is not the system's error for a missing file", err)
	}

	path := write(filepath.Join(dir, "t.tb"), game("chomp rows=2 cols=3"), 0)
	_, err = tablebase.Open(path, func(r games.Rules) (games.Game, error) {
		return resized{must(catalog.Resolve(r)).(games.Indexed)}, nil
	})
	wantError(t, err, tablebase.ErrDamaged, "10 positions where its rules have 11")

	for _, resolve := range []tablebase.Resolver{
		nil,
		func(games.Rules) (games.Game, error) { return nil, errors.New("never heard of it") },
		func(games.Rules) (games.Game, error) { return game("chomp rows=3 cols=2"), nil },
	} {
		table := must(tablebase.Open(path, resolve))
		// The ten positions of 2x3 Chomp have three that are P.
		if info := table.Info(); info.Game != "chomp" || info.Params["cols"] != "3" || info.Counts != (tablebase.Counts{Win: 7, Loss: 3}) {
			t.Errorf("without the game, Info is %+v", info)
		}
		wantError(t, table.Info().Err, tablebase.ErrUnknownGame, "t.tb")
		_, err := table.Value("2,1")
		wantError(t, err, tablebase.ErrUnknownGame, "t.tb")
		for _, err := range table.List(tablebase.ListOptions{}) {
			wantError(t, err, tablebase.ErrUnknownGame, "t.tb")
		}
		_ = table.Close()
	}
}

type resized struct{ games.Indexed }

func (r resized) Shape() games.Shape {
	s := r.Indexed.Shape()
	s.Size++
	return s
}

func TestRefusals(t *testing.T) {
	chomp, divisors, tictactoe := open(t, "chomp rows=3 cols=4"), open(t, "divisors n=10"), open(t, "mnk rows=2 cols=2 k=2")
	for _, c := range []struct {
		table *tablebase.Table
		query tablebase.Query
		kind  error
		text  string
	}{
		{chomp, tablebase.Query{Position: "1,2"}, tablebase.ErrIllegal, `"1,2"`},
		{chomp, tablebase.Query{Position: "9,9"}, tablebase.ErrNotCovered, "t.tb does not cover 9,9"},
		{chomp, tablebase.Query{After: "r2c2 r3c3"}, tablebase.ErrIllegal, `"r3c3" (move 2) in 4,1,1`},
		{chomp, tablebase.Query{After: "r1c1 r1c1"}, tablebase.ErrIllegal, "over"},
		{chomp, tablebase.Query{Points: &[2]int64{1, 0}}, tablebase.ErrIllegal, "not a scoring game"},
		{chomp, tablebase.Query{ToMove: 3}, tablebase.ErrIllegal, "1 or 2"},
		{chomp, tablebase.Query{Limit: tablebase.MaxLimit + 1}, tablebase.ErrUnsupported, "1000000"},
		{divisors, tablebase.Query{Points: &[2]int64{1 << 62, -1 << 62}}, tablebase.ErrIllegal, "within"},
		{divisors, tablebase.Query{Position: "1-4,6-10"}, tablebase.ErrNotCovered, "1-4,6-10"},
		{tictactoe, tablebase.Query{ToMove: 2}, tablebase.ErrIllegal, "player 2"},
	} {
		_, err := c.table.Lookup(c.query)
		wantError(t, err, c.kind, c.text)
	}

	_, err := chomp.Value("9,9")
	var e *tablebase.NotCoveredError
	if _, want := describe("chomp rows=2 cols=9"); !errors.As(err, &e) || e.Game != "chomp" || !slices.Equal(e.Flags, want) {
		t.Errorf("the advice for 9,9 is %+v", e)
	}
}

func TestHistory(t *testing.T) {
	// Only the position that the moves leave has to be covered, and built-in names ignore case.
	a := must(open(t, "chomp rows=3 cols=4").Lookup(tablebase.Query{Position: "9x9", After: "R1C3  r3c1", ToMove: 2}))
	if a.Position != "2,2" || a.ToMove != 2 || a.Minimax != -1 || !slices.Equal(a.Played, []string{"r1c3", "r3c1"}) {
		t.Errorf("got %+v", a)
	}

	// Player 1's margin in Divisors 6 is 3.
	divisors := open(t, "divisors n=6")
	for _, c := range []struct {
		toMove games.Player
		points [2]int64
		result tablebase.Result
		margin int64
	}{{1, [2]int64{0, 2}, tablebase.Win, 1}, {1, [2]int64{0, 3}, tablebase.Draw, 0}, {2, [2]int64{5, 1}, tablebase.Loss, 1}} {
		a := must(divisors.Lookup(tablebase.Query{ToMove: c.toMove, Points: &c.points}))
		if *a.Score != 3 || a.Result != c.result || *a.FinalMargin != c.margin || a.Moves[0].Result != c.result {
			t.Errorf("%+v: got %s with margin %d", c, a.Result, *a.FinalMargin)
		}
	}
}

func TestUsersNames(t *testing.T) {
	file := filepath.Join(t.TempDir(), "moves.csv")
	if err := os.WriteFile(file, []byte("from,to\nhome,New York\nhome,a\nhome,start\nNew York,A\nstart,a\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	table := openGame(t, makeGame("explicit", games.Params{{Name: "file", Value: file}}), 0, nil)
	for q, want := range map[tablebase.Query]games.Position{
		{}:                      "home",
		{Position: "START"}:     "home",
		{Position: "start"}:     "start",
		{After: `"New York" A`}: "A",
		{After: `New York A`}:   "A",
		{After: `a`}:            "a",
	} {
		if a, err := table.Lookup(q); err != nil || a.Position != want {
			t.Errorf("%+v: got %+v, %v; want %s", q, a, err, want)
		}
	}
	for _, q := range []tablebase.Query{{After: "A"}, {Position: "Home"}} {
		_, err := table.Lookup(q)
		wantError(t, err, tablebase.ErrIllegal, "home")
	}
}

func TestLimit(t *testing.T) {
	chomp, nim := open(t, "chomp rows=2 cols=3"), open(t, "nim max=9")
	for _, c := range []struct {
		table     *tablebase.Table
		position  string
		limit     int
		moves     string
		truncated bool
	}{
		{chomp, "2,2", 1, "r2c2", true},
		{chomp, "2", 2, "r1c2 r1c1", false},
		{chomp, "2", tablebase.NoMoves, "", true},
		{chomp, "0", tablebase.NoMoves, "", false},
		{nim, "3,5,7", 2, "3:2 5:4", true},
		{nim, "1,2", 3, "2:1 1:0 2:0", false},
		{nim, "1,2", 2, "2:1 1:0", true},
		{nim, "1,1", tablebase.NoMoves, "", true},
	} {
		a := must(c.table.Lookup(tablebase.Query{Position: c.position, Limit: c.limit}))
		if names(a.Moves) != c.moves || a.MovesTruncated != c.truncated {
			t.Errorf("%s with limit %d: got %q, %t", c.position, c.limit, names(a.Moves), a.MovesTruncated)
		}
	}
}

// kayles gives a row's value from the published sequence: from 71 on it has period 12.
func kayles(n uint64) uint64 {
	regular := []uint64{4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7}
	exceptions := map[uint64]uint64{0: 0, 3: 3, 6: 3, 9: 4, 11: 6, 15: 7, 18: 3, 21: 4, 22: 6, 28: 5, 34: 6, 39: 3, 57: 4, 70: 6}
	if g, ok := exceptions[n]; ok {
		return g
	}
	return regular[n%12]
}

func TestHugeHeaps(t *testing.T) {
	table := open(t, "kayles max=200")
	const huge = "1000000000000000000"
	a := must(table.Lookup(tablebase.Query{Position: huge, Limit: 50}))
	if *a.Grundy != kayles(1e18) || *a.Distance != 1e18 || len(a.Moves) != 50 || !a.MovesTruncated {
		t.Fatalf("got %+v", a)
	}
	for _, m := range a.Moves {
		if m.Result != tablebase.Win || kaylesSum(m.To) != 0 {
			t.Errorf("%s is listed before the winning moves run out", m.Name)
		}
	}
	if after := must(table.Lookup(tablebase.Query{Position: huge, After: a.Moves[49].Name, Limit: 1})); after.Outcome != tablebase.P {
		t.Errorf("%s leaves %s", a.Moves[49].Name, after.Outcome)
	}

	// An even number of equal heaps cancels, and their distance is past 2^64.
	a = must(table.Lookup(tablebase.Query{Position: strings.Repeat(huge+",", 10_000) + "5", Limit: 3}))
	if *a.Grundy != 4 || a.Distance != nil || len(a.Moves) != 3 || kaylesSum(a.Moves[0].To) != 0 {
		t.Errorf("ten thousand heaps: value %d, distance %s, %d moves", *a.Grundy, show(a.Distance), len(a.Moves))
	}

	step := must(table.Explain(tablebase.Query{Position: "999999999999999999"})).Steps[0]
	if !step.Truncated || len(step.Rows) != 8 || !strings.Contains(step.Conclusion, "the mex is 8") {
		t.Fatalf("got %+v", step)
	}
	for value, row := range step.Rows {
		if kaylesSum(games.Position(row[1])) != uint64(value) {
			t.Errorf("%v does not show the value %d", row, value)
		}
	}

	info := table.Info()
	if *info.Period != (games.Period{Period: 12, Preperiod: 71}) || *info.SearchedTo != 168 || *info.Largest != (tablebase.Largest{Grundy: 8, Position: "27"}) {
		t.Errorf("got %+v", info)
	}
	short := open(t, "kayles max=167")
	_, err := short.Value("168")
	wantError(t, err, tablebase.ErrNotCovered, "168")
	if info := short.Info(); info.Period != nil || *info.SearchedTo != 167 {
		t.Errorf("one heap short of the proof: %+v", info)
	}
}

// forgetful leaves out an option, so that its table has good checksums and wrong values.
type forgetful struct{ games.Indexed }

func (f forgetful) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	options, end := f.Indexed.Options(k, dst)
	if f.Position(k) == "2,2" {
		options = slices.DeleteFunc(options, func(o games.Option) bool { return f.Position(o.Key) == "2,1" })
	}
	return options, end
}

// careless answers every search with the first moves, or with none.
type careless struct {
	games.Heaps
	moves int
}

func (c careless) MovesTo(p games.Position, _ uint64, _ int, _ games.Nimbers) ([]games.Move, error) {
	return c.FirstMoves(p, 9)[:c.moves], nil
}

type panicky struct{ games.Indexed }

func (panicky) Keys(games.Position, []games.Key) ([]games.Key, bool) { panic("out of range") }

func TestNothingIsTakenOnTrust(t *testing.T) {
	forged := openGame(t, forgetful{game("chomp rows=2 cols=3").(games.Indexed)}, 0, catalog.Resolve)
	_, err := forged.Lookup(tablebase.Query{Position: "2,2"})
	wantError(t, err, tablebase.ErrDamaged, "2,2 does not follow")

	nim := game("nim max=9")
	for moves := range 2 {
		table := openGame(t, nim, 0, func(games.Rules) (games.Game, error) { return careless{nim.(games.Heaps), moves}, nil })
		_, err = table.Lookup(tablebase.Query{Position: "7,4"})
		wantError(t, err, tablebase.ErrDamaged, "7,4 does not follow")
	}

	table := openGame(t, nim, 0, func(games.Rules) (games.Game, error) { return panicky{nim.(games.Indexed)}, nil })
	if _, err := table.Value("3"); !errors.Is(err, games.ErrRules) {
		t.Errorf("a panic in the rules came back as %v", err)
	}
}

func TestExplain(t *testing.T) {
	rows := func(s tablebase.Step) string {
		var lines []string
		for _, row := range s.Rows {
			lines = append(lines, strings.Join(row, "|"))
		}
		slices.Sort(lines)
		return strings.Join(lines, "; ")
	}
	for _, c := range []struct {
		game, position   string
		kind             tablebase.StepKind
		rows, conclusion string
	}{
		{"kayles max=9", "4", tablebase.StepMex, "4:1+1|1,1|*1 xor *1 = *0; 4:1+2|1,2|*1 xor *2 = *3; 4:2|2|*2; 4:3|3|*3", "mex{0, 2, 3} = 1"},
		{"nim max=9", "3,5,4", tablebase.StepXor, "3|*3|011|*1 (lower); 4|*4|100|*6 (higher); 5|*5|101|*7 (higher); xor|*2|010|", "The xor is 2"},
		{"chomp rows=2 cols=2", "2,1", tablebase.StepMex, "r1c2|1,1|*1; r2c1|2|*1", "mex{1} = 0"},
		{"nim total=3 misere=true", "2", tablebase.StepOutcome, "2:0|0|N|0; 2:1|1|P|1", "2:1 leaves 1, which is P"},
		{"nim total=3 misere=true", "1", tablebase.StepOutcome, "1:0|0|N|0", "Every option is N"},
		{"divisors n=4", "", tablebase.StepScore, "2|2|1|+0|+1; 3|3|1|+2|+0; 4|4|3|+0|+1", "the score is +1"},
	} {
		step := must(open(t, c.game).Explain(tablebase.Query{Position: c.position})).Steps[0]
		if step.Kind != c.kind || rows(step) != c.rows || !strings.Contains(step.Conclusion, c.conclusion) {
			t.Errorf("%s %s: got %s %q %q", c.game, c.position, step.Kind, rows(step), step.Conclusion)
		}
	}
}

func BenchmarkValue(b *testing.B) {
	table := open(b, "chomp rows=9 cols=9")
	b.ReportAllocs()
	for b.Loop() {
		must(table.Value("9,9,8,6,6,5,3,3,1"))
	}
}

func BenchmarkLookup(b *testing.B) {
	table := open(b, "chomp rows=9 cols=9")
	b.ReportAllocs()
	for b.Loop() {
		must(table.Lookup(tablebase.Query{}))
	}
}
