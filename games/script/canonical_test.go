package script_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func partisanScript(t *testing.T, text string, flags ...games.Param) games.Game {
	t.Helper()
	g, err := script.Spec().Make(games.Args{Params: flags, Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func toads(t *testing.T, file, strip string) *tablebase.Table {
	g := partisanScript(t, "", games.Param{Name: "file", Value: "../../data/rules/" + file}, games.Param{Name: "param", Value: "strip=" + strip})
	return tabletest.Build(t, g, solve.Options{Values: games.Canonical})
}

func TestPublishedToadsAndFrogs(t *testing.T) {
	for i, row := range ruletest.Published(t, "toads_and_frogs.tsv") {
		files := []string{"toads-and-frogs-parts.star", "toads-and-frogs.star"}
		if !ruletest.Long() {
			files = files[i%2:][:1]
		}
		for _, file := range files {
			v, err := toads(t, file, row[1]).Value("start")
			if err != nil {
				t.Fatal(err)
			}
			if got, want := fmt.Sprint(*v.Canonical), fmt.Sprintf("{%s %s %s %s}", row[2], row[4], row[5], row[6]); got != want {
				t.Errorf("%s: %s is %s, want %s", file, row[1], got, want)
			}
		}
	}
}

func TestPartsOfAPartisanScriptAddUp(t *testing.T) {
	// The published value of each is ^.
	a, err := toads(t, "toads-and-frogs-parts.star", "T.TFF").Lookup(tablebase.Query{Position: "T.TFF + T.TFF", ToMove: 2})
	if err != nil || a.Canonical.Value != "^^" || a.Result != tablebase.Loss || len(a.Moves) != 2 {
		t.Errorf("got %+v (%v)", a, err)
	}
}

func TestScriptsWithoutCanonicalValues(t *testing.T) {
	for moves, want := range map[string]string{
		"return [n - 1] if n else []\ndef end_result(n): return WIN": "does not lose",
		"return [move(n - 1, again = True)] if n else []":            "keeps the turn",
		"return [3 - n] if n in (1, 2) and player == 1 else []":      "twice running",
	} {
		g := partisanScript(t, "def start(): return 2\ndef moves(n, player):\n    "+moves+"\n")
		_, err := solve.Build(t.Context(), g, filepath.Join(t.TempDir(), "t.tb"), solve.Options{Values: games.Canonical})
		if !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", moves, err, want)
		}
	}
}
