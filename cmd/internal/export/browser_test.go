//go:build browser

package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/browsertest"
	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestPageInChromium(t *testing.T) { testPage(t, browsertest.Chromium(t)) }

func TestPageInFirefox(t *testing.T) { testPage(t, browsertest.Firefox(t)) }

func testPage(t *testing.T, browser *browsertest.Browser) {
	open := func(t *testing.T, r Request) *browsertest.Tab {
		path, _ := write(t, r, "game.html")
		p := browser.Open(t, (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String())
		p.Visit("")
		return p
	}
	cell := func(move string) string {
		return fmt.Sprintf("#board [aria-label^=%s] .reach", browsertest.Quote(move+" "))
	}

	t.Run("the computer punishes a mistake", func(t *testing.T) {
		r := request(t, "tictactoe")
		r.Strategy = 2
		p := open(t, r)
		p.WantPart("#verdict", "draws")
		p.Until(`!document.querySelector("nav").checkVisibility()`)
		// The centre is the one answer to a corner. The block then makes a threat, which a2 ignores.
		p.Click(cell("a1"))
		p.WantPart("#history", "b2")
		p.Click(cell("b1"))
		p.WantPart("#history", "c1")
		p.Click(cell("a2"))
		p.WantPart("#verdict", "Game over: player 2 wins")
		p.Click("#undo")
		p.WantPart("#verdict", "draws")
		p.Until(`performance.getEntriesByType("resource").every((entry) => entry.name.startsWith("data:"))`)
	})

	t.Run("a link and a position that is not there", func(t *testing.T) {
		p := open(t, request(t, "chomp", "rows=2", "cols=3"))
		p.Visit("table=any&position=2,2&move=r2c2")
		p.WantPosition("2,1")
		p.Visit("table=any&position=4")
		p.WantPart("#error", "has no position")
	})

	t.Run("names stay text", func(t *testing.T) {
		const start, end = "</script><script>alert(1)</script>", "<!--<img src=x onerror=alert(2)>"
		file := filepath.Join(t.TempDir(), "names.csv")
		check(t, os.WriteFile(file, []byte("from,to,move\n"+start+","+end+",__proto__\n"), 0o600))
		p := open(t, request(t, "explicit", "file="+file))
		p.WantPosition(start)
		p.Click("#best")
		p.WantPosition(end)
	})

	t.Run("canonical values", func(t *testing.T) {
		table := tabletest.Build(t, cmdtest.Game(t, "domineering", "rows=2", "cols=3"), solve.Options{Values: games.Canonical})
		p := open(t, Request{Table: table, Progress: func(string, int, int) {}})
		p.WantPart("main", "{2|-1/2}")
		followLine(t, p, table, 1)
	})

	// The page works out the turn and the points itself, so it is held to lookups along whole games.
	for _, game := range [][]string{{"divisors", "n=12"}, {"dots-and-boxes", "rows=1", "cols=2"}, {"kayles", "max=9"}, {"connect4", "rows=3", "cols=4"},
		{"go", "rows=1", "cols=3"}, {"nim", "max=5", "misere=true"}} {
		t.Run(game[0], func(t *testing.T) {
			r := request(t, game[0], game[1:]...)
			p := open(t, r)
			for stride := range 3 {
				followLine(t, p, r.Table, stride)
			}
		})
	}
}

// followLine plays one game by clicks' moves, and compares each view with the table's.
func followLine(t *testing.T, p *browsertest.Tab, table *tablebase.Table, stride int) {
	var q tablebase.Query
	for line := []string{}; ; {
		a, err := table.Lookup(q)
		check(t, err)
		d, _ := table.Draw(a.Position)
		moves, _ := json.Marshal(line)
		p.Evaluate(fmt.Sprintf(`window.got = null, import("api.js").then((api) => api.get("view", { move: %s })).then((view) => window.got = view)`, moves), nil)
		p.Until("window.got")
		var got, want any
		p.Evaluate("[got.answer, got.drawing.cells, got.drawing.clicks.length ? got.drawing.clicks : null]", &got)
		text, _ := json.Marshal([]any{a, d.Cells, d.Clicks})
		check(t, json.Unmarshal(text, &want))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("after %q the page has\n%v, and the table\n%v", line, got, want)
		}
		if len(d.Clicks) == 0 || len(line) == 20 { // Go may never end
			return
		}
		click := d.Clicks[(stride*(len(line)+2))%len(d.Clicks)]
		line = append(line, cmp.Or(click.As, click.Move))
		q.After += " " + tablebase.QuoteMove(line[len(line)-1])
	}
}
