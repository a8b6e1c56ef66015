package tablebase_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// goldenDirs has a folder for each format version, from 1.
var goldenDirs = []string{"testdata/golden/v1", "testdata/golden/v2"}

// A goldenTable is an entry of tables.toml. What is nil there is not claimed.
type goldenTable struct {
	Name, Build, Digest, Source string
	Positions, Losses           *uint64
	Period                      *games.Period
	Answers                     []goldenAnswer

	version int
}

type goldenAnswer struct {
	At                           string
	Result, Moves                *string
	Grundy, Remoteness, Distance *uint64
	Score                        *int64
	// Infinite spells an infinite Grundy value.
	Infinite *string
	// Value spells a canonical form.
	Value *string
}

func (g goldenTable) dir() string  { return goldenDirs[g.version-1] }
func (g goldenTable) path() string { return filepath.Join(g.dir(), g.Name+".tb") }

func goldenTables(t *testing.T) (all []goldenTable) {
	for i, dir := range goldenDirs {
		var file struct{ Table []goldenTable }
		text := must(os.ReadFile(filepath.Join(dir, "tables.toml")))
		if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
			t.Fatal(err)
		}
		for _, golden := range file.Table {
			golden.version = i + 1
			all = append(all, golden)
		}
	}
	return all
}

func asClaimed[T comparable](t *testing.T, what string, got, want *T) {
	t.Helper()
	if want != nil && (got == nil || *got != *want) {
		t.Errorf("%s is %s; want %v", what, show(got), *want)
	}
}

func (a goldenAnswer) compare(t *testing.T, got goldenAnswer) {
	t.Helper()
	asClaimed(t, a.At+": the result", got.Result, a.Result)
	asClaimed(t, a.At+": the Grundy value", got.Grundy, a.Grundy)
	asClaimed(t, a.At+": the infinite value", got.Infinite, a.Infinite)
	asClaimed(t, a.At+": the canonical form", got.Value, a.Value)
	asClaimed(t, a.At+": the score", got.Score, a.Score)
	asClaimed(t, a.At+": the remoteness", got.Remoteness, a.Remoteness)
	asClaimed(t, a.At+": the distance", got.Distance, a.Distance)
	asClaimed(t, a.At+": the list of moves", got.Moves, a.Moves)
}

func TestGoldenTablesAreListedAndCoverEveryGame(t *testing.T) {
	var listed, built []string
	for _, golden := range goldenTables(t) {
		listed, built = append(listed, golden.path()), append(built, strings.Fields(golden.Build)[0])
		if golden.Source == "" || len(golden.Answers) == 0 {
			t.Errorf("%s needs answers, and a source for them", golden.Name)
		}
	}
	slices.Sort(listed)
	if files := must(filepath.Glob(filepath.FromSlash("testdata/golden/v*/*.tb"))); !slices.Equal(files, listed) {
		t.Errorf("the folder has %v, but tables.toml lists %v", files, listed)
	}
	for _, spec := range append(catalog.All(), script.Spec()) {
		if !slices.Contains(built, spec.Name) {
			t.Errorf("%s has no golden table; add one as testdata/golden/README.md says", spec.Name)
		}
	}
}

func TestGoldenTables(t *testing.T) {
	for _, golden := range goldenTables(t) {
		t.Run(golden.Name, func(t *testing.T) {
			table, err := tablebase.Open(golden.path(), catalog.Resolve)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = table.Close() }()
			info := table.Info()
			asClaimed(t, "the digest", &info.Digest, &golden.Digest)
			asClaimed(t, "the format version", &info.FormatVersion, &golden.version)
			asClaimed(t, "the number of positions", &info.Positions, golden.Positions)
			asClaimed(t, "the number of losses", &info.Counts.Loss, golden.Losses)
			asClaimed(t, "the period", info.Period, golden.Period)
			for _, want := range golden.Answers {
				want.compare(t, askGolden(t, table, want))
			}

			depth := solve.VerifyOptions{Deep: true, Workers: 1, Resolve: catalog.Resolve}
			if info.Period == nil && info.Positions > 1e6 && os.Getenv("MEXBASE_LONG") == "" {
				depth.Sample = 2000
			}
			proof, err := solve.Verify(t.Context(), golden.path(), depth)
			if err != nil || proof.Proved == 0 {
				t.Errorf("verifying proved %d positions: %v", proof.Proved, err)
			}

			options := solve.Options{Values: must(games.ParseValues(strings.Join(info.Values, ","))), Workers: 1}
			fresh, err := solve.Build(t.Context(), golden.game(t, info.Rules), filepath.Join(t.TempDir(), "fresh.tb"), options)
			if err != nil {
				t.Fatal(err)
			}
			asClaimed(t, "the digest of a fresh build", &fresh.Digest, &golden.Digest)
		})
	}
}

func askGolden(t *testing.T, table *tablebase.Table, want goldenAnswer) goldenAnswer {
	a, err := table.Lookup(tablebase.Query{Position: want.At, Limit: tablebase.NoMoves})
	if err != nil {
		t.Fatalf("%s: %v", want.At, err)
	}
	got := goldenAnswer{Result: (*string)(&a.Result), Grundy: a.Grundy, Score: a.Score, Remoteness: a.Remoteness, Distance: a.Distance}
	if a.Infinite != nil {
		spelt := a.Infinite.String()
		got.Infinite = &spelt
	}
	if a.Canonical != nil {
		got.Value = &a.Canonical.Value
	}
	if want.Moves != nil {
		var words []string
		for _, m := range must(must(table.Game()).Moves(a.Position)) {
			words = append(words, docLabel{cmp.Or(m.Name, string(m.To)), m.Points, m.Conceded, m.Again}.spell(string(m.To)))
		}
		moves := strings.Join(words, " ")
		got.Moves = &moves
	}
	return got
}

// game makes a golden table's game again from its stored rules.
func (g goldenTable) game(t *testing.T, rules games.Rules) games.Game {
	var made games.Game
	var err error
	switch rules.Game {
	case "script":
		made, err = script.Spec().Make(games.Args{Params: slices.Concat(rules.Params, rules.Extent), Text: rules.Text})
	case "explicit": // its rules hold only a hash of the moves
		_, file, _ := strings.Cut(g.Build, "--file ")
		made = makeGame(rules.Game, append(games.Params{{Name: "file", Value: filepath.Join(g.dir(), file)}}, rules.Params[1:]...))
	default:
		made, err = catalog.Resolve(rules)
	}
	if err != nil {
		t.Fatal(err)
	}
	return made
}
