package nodekayles_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/games/nodekayles"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

// newGame makes the game from flags such as "family=path:5 misere=true".
func newGame(t testing.TB, flags string) games.Game {
	t.Helper()
	g, err := nodekayles.Spec().Make(ruletest.Args(flags))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestContract(t *testing.T) {
	for _, flags := range []string{
		"family=path:1", "family=cycle:9", "family=grid:3x4 misere=true", "family=queens:4x5 symmetry=false", "family=petersen:7,2",
		"family=grid:2x64 start=a1,a2,af1,af2,ag1,bl2", "file=../../data/graphs/australia.csv",
	} {
		if err := (gametest.Checker{MaxPositions: 100}).Check(newGame(t, flags)); err != nil {
			t.Error(flags, err)
		}
	}
}

func TestPublishedValues(t *testing.T) {
	text, err := os.ReadFile("testdata/node_kayles.tsv")
	if err != nil {
		t.Fatal(err)
	}
	published := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); line[0] != '#' {
			published[fields[0]] = strings.Split(fields[3], ",")
		}
	}
	check := func(table *tablebase.Table, position, want string) {
		t.Helper()
		if got, err := table.Value(position); err != nil || strconv.FormatUint(got.Grundy, 10) != want {
			t.Errorf("%s, %s: *%d, %v; want *%s", table.Name(), position, got.Grundy, err, want)
		}
	}
	// No move on a path leaves all but one vertex, so it takes two tables to hold every length.
	for _, longest := range []int{127, 128} {
		paths := tabletest.Build(t, newGame(t, fmt.Sprint("family=path:", longest)), solve.Options{})
		for n, want := range published["path"] {
			if n > 0 && n <= longest && n != longest-1 {
				check(paths, fmt.Sprintf("%d-%d", longest-n+1, longest), want)
			}
		}
	}
	largest := 8
	if os.Getenv("MEXBASE_LONG") != "" {
		largest = 11
	}
	for n := 1; n <= largest; n++ {
		check(tabletest.Build(t, newGame(t, fmt.Sprint("family=queens:", n)), solve.Options{}), "all", published["queens"][n])
	}
}

// plain plays on whole positions, with neither parts nor symmetry. It knows the
// graph only from the drawing.
type plain struct {
	labels []string
	taken  []uint32
	memo   map[uint32]plainValue
}

type plainValue struct {
	grundy, distance uint64
	misereWin        bool
}

func newPlain(g games.Game) *plain {
	d, _ := g.(games.Drawer).Draw(g.Start())
	p := &plain{memo: map[uint32]plainValue{}}
	for v, cell := range d.Cells {
		p.labels, p.taken = append(p.labels, cell.Label), append(p.taken, 1<<v)
	}
	for _, e := range d.Edges {
		p.taken[e[0]] |= 1 << e[1]
		p.taken[e[1]] |= 1 << e[0]
	}
	return p
}

func (p *plain) value(left uint32) plainValue {
	value, ok := p.memo[left]
	if ok {
		return value
	}
	value.misereWin = left == 0
	var seen []uint64
	for v, taken := range p.taken {
		if left>>v&1 == 1 {
			option := p.value(left &^ taken)
			seen = append(seen, option.grundy)
			value.distance, value.misereWin = max(value.distance, option.distance+1), value.misereWin || !option.misereWin
		}
	}
	for slices.Contains(seen, value.grundy) {
		value.grundy++
	}
	p.memo[left] = value
	return value
}

func (p *plain) position(left uint32) string {
	text := "none"
	for v, label := range p.labels {
		if left>>v&1 == 1 {
			text += "," + strconv.Quote(label)
		}
	}
	return text
}

func TestEveryPositionAgainstPlainRecursion(t *testing.T) {
	for _, flags := range []string{
		"family=path:11", "family=cycle:12", "family=complete:4", "family=grid:4x4", "family=grid:3x5", "family=grid:5x2 symmetry=false",
		"family=queens:5", "family=queens:4x6", "family=petersen", "family=petersen:8,3", "file=../../data/graphs/australia.csv",
	} {
		g := newGame(t, flags)
		normal := tabletest.Build(t, g, solve.Options{})
		misere := tabletest.Build(t, newGame(t, flags+" misere=true"), solve.Options{})
		p := newPlain(g)
		p.value(1<<len(p.labels) - 1)
		for left, want := range p.memo {
			position := p.position(left)
			if got, err := normal.Value(position); err != nil || got.Grundy != want.grundy || got.Distance != want.distance {
				t.Fatalf("%s, %s: %+v, %v; want %+v", flags, position, got, err, want)
			}
			if got, err := misere.Value(position); err != nil || (got.Outcome == tablebase.N) != want.misereWin {
				t.Fatalf("%s, misère, %s: %+v, %v; want %+v", flags, position, got, err, want)
			}
		}
	}
}

func TestCoverNamesAStartExactlyWherePlayDoesNotReach(t *testing.T) {
	g := newGame(t, "family=grid:3x3")
	p := newPlain(g)
	p.value(1<<9 - 1)
	for left := range uint32(1 << 9) {
		position, err := g.Parse(p.position(left))
		if err != nil {
			t.Fatal(err)
		}
		_, reached := p.memo[left]
		if extent := g.(games.Coverer).Cover(position); extent == nil || extent.Has("start") == reached {
			t.Errorf("%s: %v, but reached is %v", position, extent, reached)
		}
	}
}

func TestStartCoversWhatPlayDoesNot(t *testing.T) {
	if _, err := tabletest.Build(t, newGame(t, "family=path:7"), solve.Options{}).Value("2-7"); !errors.Is(err, tablebase.ErrNotCovered) {
		t.Errorf("got %v, want not covered", err)
	}
	table := tabletest.Build(t, newGame(t, "family=path:7 start=2-7"), solve.Options{})
	g := newGame(t, "family=path:6")
	if got, err := table.Value("start"); err != nil || got.Grundy != newPlain(g).value(1<<6-1).grundy {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := table.Lookup(tablebase.Query{After: "4 5"}); err == nil || !strings.Contains(err.Error(), "is gone") {
		t.Errorf("taking a vertex that is gone: %v", err)
	}
	if rules := newGame(t, "family=path:7 start=all").Rules(); !rules.Equal(newGame(t, "family=path:7").Rules()) {
		t.Errorf("the usual start is recorded: %v", rules.Extent)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("A1-a11 k11")
	g := newGame(f, "family=queens:11")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := g.Parse(text); err == nil {
			if again, err := g.Parse(string(p)); again != p {
				t.Errorf("%q reads back as %q, %v", p, again, err)
			}
		}
	})
}
