package tablebase_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// shelf builds a library from pairs of a file's name and its game.
func shelf(t *testing.T, files ...string) (library *tablebase.Library, dir string) {
	t.Helper()
	dir = t.TempDir()
	for i := 0; i < len(files); i += 2 {
		write(filepath.Join(dir, files[i]), game(files[i+1]), 0)
	}
	library = tablebase.NewLibrary(tablebase.LibraryConfig{Dir: dir, Specs: catalog.All(), Resolve: catalog.Resolve})
	t.Cleanup(func() { _ = library.Close() })
	return library, dir
}

// ask returns the name of the table that answers.
func ask(library *tablebase.Library, description, position string) (string, error) {
	name, flags := describe(description)
	sel, err := library.Select(tablebase.Selector{Name: name, Flags: flags})
	if err != nil {
		return "", err
	}
	defer sel.Close()
	_, a, err := sel.Lookup(tablebase.Query{Position: position})
	if err != nil {
		return "", err
	}
	return a.Table, nil
}

func wantTable(t *testing.T, library *tablebase.Library, description, position, want string) {
	t.Helper()
	if got, err := ask(library, description, position); got != want {
		t.Errorf("%s, position %q: got %q, %v; want %s", description, position, got, err, want)
	}
}

func TestChoosingATable(t *testing.T) {
	library, dir := shelf(t,
		"large.tb", "chomp rows=4 cols=5", "small.tb", "chomp rows=3 cols=3",
		"pins.tb", "kayles max=30", "whole.tb", "kayles total=6", "sad.tb", "kayles total=6 misere=true",
		"o1.tb", "octal code=0.161 max=20", "o2.tb", "octal code=0.16 max=40",
		"any.tb", "graph family=path:3", "first.tb", "graph family=path:3 cover=first", "house.tb", "graph file=../data/graphs/house.txt",
		"take.tb", "explicit file=../data/graphs/take-away.csv", "coins.tb", "explicit file=../data/graphs/coins.csv",
		"folded.tb", "domineering rows=2 cols=2", "apart.tb", "domineering rows=2 cols=2 symmetry=false",
		"frogs.tb", "script file=../data/rules/toads-and-frogs.star")
	write(filepath.Join(dir, "bare.tb"), game("chomp rows=2 cols=9"), games.Outcome)

	for _, c := range [][3]string{
		{"chomp", "2,1", "small.tb"}, {"CHOMP", "5,1", "large.tb"}, {"chomp", "9,1", "bare.tb"},
		{"chomp rows=04", "2,1", "large.tb"}, {"chomp cols=9", "", "bare.tb"},
		{"large", "2,1", "large.tb"}, {"large.tb rows=4", "", "large.tb"}, {"sad total=6", "", "sad.tb"},
		{"kayles", "2,3", "whole.tb"}, {"kayles", "7", "pins.tb"}, {"kayles max=30", "3", "pins.tb"},
		{"kayles misere=true", "3", "sad.tb"}, {"kayles misere=false", "3", "whole.tb"},
		{"octal code=.770", "20", "pins.tb"}, {"octal code=0.161", "3", "o1.tb"}, {"octal", "35", "o2.tb"},
		{"graph cover=first", "", "first.tb"}, {"graph cover=any family=path:3", "", "any.tb"}, {"graph file=../data/graphs/house.txt", "", "house.tb"},
		{"domineering symmetry=false", "", "apart.tb"}, {"domineering symmetry=true", "", "folded.tb"},
		{"explicit file=../data/graphs/coins.csv", "", "coins.tb"}, {"Script", "", "frogs.tb"},
	} {
		wantTable(t, library, c[0], c[1], c[2])
	}
	for _, c := range []struct {
		game, position string
		kind           error
		text           string
	}{
		{"chomp", "", tablebase.ErrAmbiguous, "starts differ"},
		{"octal", "3", tablebase.ErrAmbiguous, "o1.tb"},
		{"graph family=path:3", "", tablebase.ErrAmbiguous, "rules differ"},
		{"explicit", "start", tablebase.ErrAmbiguous, "coins.tb  --start=2-9-4-1"},
		{"chomp", "9,9,9", tablebase.ErrNotCovered, "9,9,9"},
		{"small", "5,1", tablebase.ErrNotCovered, "small.tb"},
		{"kayles misere=true", "7", tablebase.ErrNotCovered, "7"},
		{"nim", "3", tablebase.ErrNotCovered, "nim"},
		{"graph family=path:4", "", tablebase.ErrNotCovered, "graph"},
		{"chomp", "1,2", tablebase.ErrIllegal, "1,2"},
		{"nim", "-3", tablebase.ErrIllegal, "-3"},
		{"chomp rows=x", "1", tablebase.ErrIllegal, "--rows"},
		{"chomp code=0.7", "1", tablebase.ErrIllegal, "--code"},
		{"octal code=0.9", "1", tablebase.ErrIllegal, "9"},
		{"graph family=nonsense", "", tablebase.ErrIllegal, "nonsense"},
		{"graph file=none.txt", "", tablebase.ErrIllegal, "none.txt"},
		{"pins misere=true", "1", tablebase.ErrIllegal, "pins.tb"},
		{"shogi", "", tablebase.ErrNotFound, "kayles"},
		{filepath.Join(dir, "small.tb"), "", tablebase.ErrNotFound, "not the name"},
		{"../" + filepath.Base(dir) + "/small", "", tablebase.ErrNotFound, "not the name"},
	} {
		_, err := ask(library, c.game, c.position)
		wantError(t, err, c.kind, c.text)
	}
}

// One name never stands for two sets of rules, whatever the position.
func TestAFileNamedAfterItsGame(t *testing.T) {
	library, _ := shelf(t, "kayles.tb", "kayles total=5 misere=true", "pins.tb", "kayles max=30",
		"octal.tb", "octal code=0.161 max=9", "more.tb", "octal code=0.161 max=20")
	wantTable(t, library, "kayles", "3", "kayles.tb")
	wantTable(t, library, "kayles misere=false", "3", "pins.tb")
	wantTable(t, library, "octal", "15", "more.tb")
	_, err := ask(library, "kayles", "9")
	wantError(t, err, tablebase.ErrNotCovered, "no table of misère kayles")
	_, err = ask(library, "octal", "25")
	wantError(t, err, tablebase.ErrNotCovered, "25")
}

func TestANameForASpecialCaseMeansThatCase(t *testing.T) {
	library, dir := shelf(t, "wide.tb", "mnk rows=2 cols=4 k=3")
	_, err := ask(library, "tictactoe", "")
	wantError(t, err, tablebase.ErrNotCovered, "no table")
	wantTable(t, library, "tictactoe", "x.../....", "wide.tb")
	write(filepath.Join(dir, "square.tb"), game("mnk rows=3 cols=3 k=3 symmetry=false"), 0)
	wantTable(t, library, "tictactoe", "", "square.tb")
	wantTable(t, library, "mnk", "3x3", "square.tb")
}

func TestFlagsThatStandInTheWay(t *testing.T) {
	library, _ := shelf(t, "bar.tb", "chomp rows=3 cols=4", "pins.tb", "kayles max=30")
	for _, c := range [][3]string{
		{"chomp rows=2 cols=2", "2,1", "bar.tb holds it, so ask without --rows and --cols"},
		{"octal code=0.77 total=5", "9", "pins.tb holds it, so ask without --total"},
		{"kayles max=30", "40", "ask again without --max once"},
		{"nim max=5", "9", "ask again without --max once"},
	} {
		_, err := ask(library, c[0], c[1])
		wantError(t, err, tablebase.ErrNotCovered, c[2])
	}
	if _, err := ask(library, "nim max=09", "5"); err == nil || err.Error() != "no table of nim covers 5" {
		t.Errorf("a flag that the advice keeps gives %v", err)
	}
}

// Building what the advice says must make the same question answerable.
func TestAdviceWorks(t *testing.T) {
	questions := [][2]string{
		{"kayles misere=true", "4,3"}, {"kayles total=9", "4,3"}, {"octal code=0.77", "12"}, {"chomp rows=5", "3,1"}, {"chomp rows=2 cols=3", ""},
		{"divisors", "2-4,6"}, {"divisors", "1,4,6"}, {"divisors n=9", "1,4,6"}, {"cram", "2x3"}, {"cram misere=true", "2x3"},
		{"graph family=cycle:4 cover=first", ""}, {"graph file=../data/graphs/house.txt", ""}, {"node-kayles family=path:5", ""},
	}
	for _, spec := range catalog.All() {
		description := spec.Name
		for _, p := range spec.Example {
			if f, _ := spec.Flag(p.Name); f.Type == games.FileFlag {
				description += " " + p.Name + "=../" + p.Value
			}
		}
		if spec.Name != "connect4" || os.Getenv("MEXBASE_LONG") != "" {
			questions = append(questions, [2]string{description, spec.ExamplePosition})
		}
	}
	for _, q := range questions {
		library, dir := shelf(t)
		_, err := ask(library, q[0], q[1])
		var e *tablebase.NotCoveredError
		if !errors.As(err, &e) {
			t.Errorf("%v: got %v", q, err)
			continue
		}
		write(filepath.Join(dir, "new.tb"), makeGame(e.Game, e.Flags), 0)
		wantTable(t, library, q[0], q[1], "new.tb")
	}
}

func TestBadFiles(t *testing.T) {
	library, dir := shelf(t, "chomp-3x3.tb", "chomp rows=3 cols=3", "nim-9.tb", "nim max=9")
	spoil := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("<html>404</html>"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	spoil("chomp-9x9.tb")
	wantTable(t, library, "chomp", "2,1", "chomp-3x3.tb")
	for _, c := range []struct {
		game, position string
		kind           error
		text           string
	}{
		{"chomp", "5,5", tablebase.ErrDamaged, "chomp-9x9.tb"},
		{"chomp-9x9", "2,1", tablebase.ErrDamaged, "chomp-9x9.tb"},
		{"chomp", "1,2", tablebase.ErrIllegal, "1,2"},
		{"nim", "10", tablebase.ErrNotCovered, "10"},
	} {
		_, err := ask(library, c.game, c.position)
		wantError(t, err, c.kind, c.text)
	}
	spoil("download.tb")
	_, err := ask(library, "nim", "10")
	wantError(t, err, tablebase.ErrDamaged, "download.tb")
	if infos, failures, err := library.Tables(); err != nil || len(infos) != 2 || len(failures) != 2 || failures[0].Table != "chomp-9x9.tb" {
		t.Errorf("got %v, %v, %v", infos, failures, err)
	}

	// Damage that shows only in the lookup gives way to the next table too.
	write(filepath.Join(dir, "forged.tb"), forgetful{game("chomp rows=2 cols=3").(games.Indexed)}, 0)
	wantTable(t, library, "chomp", "1,1", "forged.tb")
	wantTable(t, library, "chomp", "2,2", "chomp-3x3.tb")
}

func TestLibraryFollowsItsFolder(t *testing.T) {
	library, dir := shelf(t, "t.tb", "nim max=5")
	path := filepath.Join(dir, "t.tb")
	old := must(library.Select(tablebase.Selector{Name: "t"}))
	oldTable := must(old.Only())

	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for range 100 {
				wantTable(t, library, "nim", "5", "t.tb")
			}
		})
	}
	write(path, game("nim max=9"), 0)
	readers.Wait()
	wantTable(t, library, "t", "9", "t.tb")

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	_, err := ask(library, "t", "3")
	wantError(t, err, tablebase.ErrNotFound, `"t"`)

	// This is the first read of the old table's values, so none is cached.
	if err := errors.Join(oldTable.Close(), library.Close()); err != nil {
		t.Fatal(err)
	}
	if v, err := oldTable.Value("5"); err != nil || v.Grundy != 5 || oldTable.Info().Positions != 6 {
		t.Errorf("the replaced table gives %+v, %v", v, err)
	}
	old.Close()
	old.Close()
}

func TestTerms(t *testing.T) {
	library, dir := shelf(t, "pins.tb", "kayles max=30", "sad.tb", "nim total=4 misere=true", "o.tb", "octal code=0.161 max=9")
	write(filepath.Join(dir, "timed.tb"), game("chomp rows=2 cols=2"), games.Outcome|games.Remoteness|games.Distance)
	write(filepath.Join(dir, "valued.tb"), game("chomp rows=2 cols=3"), games.Grundy)
	write(filepath.Join(dir, "wide.tb"), game("chomp rows=2 cols=5"), games.Outcome)

	_, flags := describe("octal code=0.77")
	terms, release, err := library.Terms(tablebase.Selector{Flags: flags}, "octal:5 11 + chomp:2", "+", "*8")
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if a := must(tablebase.Sum(terms, 0)); a.Grundy != 4^6^1^8 || *a.Terms[1].Table != "valued.tb" || len(a.Notes) != 1 {
		t.Errorf("got %+v", a)
	}
	// The code is for the octal term, though kayles has such a flag too.
	_, flags = describe("octal code=0.161")
	terms, release, err = library.Terms(tablebase.Selector{Flags: flags}, "kayles:5 + octal:7")
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if terms[0].Table.Name() != "pins.tb" || terms[1].Table.Name() != "o.tb" {
		t.Errorf("the tables are %s and %s", terms[0].Table.Name(), terms[1].Table.Name())
	}
	for _, c := range []struct {
		sum  string
		kind error
		text string
	}{
		{"", tablebase.ErrIllegal, "no terms"},
		{"*1 + pins", tablebase.ErrIllegal, "term 2 (pins)"},
		{"*-1", tablebase.ErrIllegal, "nimber"},
		{"pins:", tablebase.ErrIllegal, "position is missing"},
		{":3", tablebase.ErrIllegal, "table is missing"},
		{"shogi:3", tablebase.ErrNotFound, "shogi"},
		{"sad:9", tablebase.ErrUnsupported, "misère"},
		{"divisors:1-4", tablebase.ErrUnsupported, "scoring"},
		{"nim:3", tablebase.ErrNotCovered, "--misere"},
		{"chomp:5", tablebase.ErrNotCovered, "grundy"},
	} {
		_, _, err := library.Terms(tablebase.Selector{}, c.sum)
		wantError(t, err, c.kind, c.text)
	}
}
