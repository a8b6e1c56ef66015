package script

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

const recursiveClosure = `
def make(kept = None):
    kept = kept or [0]
    def down(n, *rest, **more):
        if n == 99: kept.append(n)
        return [] if n == 0 else [n - 1] + down(n - 1)
    return down
def start(): return 3
`

func TestClosuresThatReferToThemselvesAreFrozen(t *testing.T) {
	for _, rest := range []string{
		"options = make()\ndef moves(n): return options(n)",
		"moves = make()",
		"held = {1: [(make(),), make()]}\ndef moves(n): return held[1][1](n)",
		"held = [move(make()), [make()].index]\ndef moves(n, f = make()): return f(n)",
		"def pair():\n    odd = lambda n: even(n)\n    even = lambda n: inner(n) if odd else []\n    inner = make()\n    return odd\nmoves = pair()",
	} {
		g := mustMake(t, recursiveClosure+rest)
		if moves, err := g.Moves("3"); len(moves) != 3 {
			t.Errorf("%s\ngives %v (%v)", rest, moves, err)
		}
		if _, err := g.Moves("99"); err == nil || !strings.Contains(err.Error(), "globals cannot change") {
			t.Errorf("%s\nchanges what the closure holds: %v", rest, err)
		}
	}
}

func TestDeepValuesAreRefusedBeforeTheStackOverflows(t *testing.T) {
	nest := "for _ in range(160000): n = " + strings.Repeat("(", 50) + "n" + strings.Repeat(",)", 50)
	for i, text := range []string{
		from3(nest + "\n    return [str(n), {n: 1}]"),
		countdown + "n = 0\n" + nest,
		countdown + "n = 0\n" + strings.Replace(nest, "160000", "10400", 1),
	} {
		if i > 0 && os.Getenv("MEXBASE_LONG") == "" {
			break
		}
		if err := firstError(fromFile(t, text)); !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), "nested deeper than the limit of 500000") {
			t.Errorf("%.90s\ngives %.300v", text, err)
		}
	}
}

func TestARepetitionPastTheMachineIsRefused(t *testing.T) {
	for text, refused := range map[string]bool{"[0] * 1000000000": true, "99999 * (1, 2)": true, "'x' * (1 << 21)": true, "[[0] * 9] * 9": false} {
		_, err := SpecWithin(1 << 20).Make(games.Args{Text: countdown + "x = " + text})
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "there are 1.0 MiB of memory") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestNearMissesGetANotice(t *testing.T) {
	for text, want := range map[string]string{
		countdown + "MISERE = True":                       "MISERE is not misere",
		countdown + "misère = True":                       "misère is not misere",
		countdown + "is_misere = True":                    "is_misere is not misere",
		countdown + "END_RESULT = lambda n: WIN":          "END_RESULT is not end_result",
		countdown + "def endpoints(n): return 1":          "endpoints is not end_points",
		countdown + "symmetry = 'mirror'":                 "declare(symmetry = ...)",
		"def Start(): return 3":                           "Start is not start",
		from3("misere = True\n    return []"):             "only at the top level",
		countdown + "def moves(n, Player = 1): return []": "Player is not player",
		countdown + "MISERE = False\nmisere = MISERE":     "",
		countdown + "START, MOVES = 1, 2":                 "",
		countdown + "name = 'x'\nprint(len(name))":        "",
	} {
		var notices []string
		_, _ = Spec().Make(games.Args{Text: text, Notice: func(s string) { notices = append(notices, s) }})
		all := strings.Join(notices, "\n")
		if !strings.Contains(all, want) || want == "" && (strings.Contains(all, " is not ") || strings.Contains(all, "nothing")) {
			t.Errorf("%s\ngets the notices %q, want %q", text, notices, want)
		}
	}
}
