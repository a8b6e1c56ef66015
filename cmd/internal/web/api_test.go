package web

import (
	"bytes"
	"encoding/json"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/chart"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// In Chomp on two rows, a P-position's bottom row is one longer than its top row.
func TestLookup(t *testing.T) {
	s := newSite(t).withChomp()
	for query, want := range map[string]struct {
		position games.Position
		outcome  tablebase.Outcome
		moves    int
	}{
		"table=bar.tb":                            {"3,3", tablebase.N, 6},
		"table=bar&position=&after=":              {"3,3", tablebase.N, 6},
		"table=CHOMP&position=2,1":                {"2,1", tablebase.P, 3},
		"table=bar&position=2x3&after=r2c3":       {"3,2", tablebase.P, 5},
		"table=bar&after=r2c3+r2c1":               {"3", tablebase.N, 3},
		"table=bar&after=r2c3&move=r2c1&limit=2":  {"3", tablebase.N, 2},
		"table=bar&move=r2c3&move=r1c2&move=r2c1": {"1", tablebase.P, 1},
		"table=bar&limit=0&_=17":                  {"3,3", tablebase.N, 0},
	} {
		a := decode[tablebase.Answer](s, "/api/lookup?"+query)
		if a.Table != "bar.tb" || a.Position != want.position || a.Outcome != want.outcome || len(a.Moves) != want.moves {
			t.Errorf("%s: got %s, %s, %d moves; want %+v", query, a.Position, a.Outcome, len(a.Moves), want)
		}
	}
}

func TestLookupIsTheAnswersJSON(t *testing.T) {
	s := newSite(t).withChomp().build("sums.tb", "divisors", "n=10").build("xo.tb", "tictactoe")
	for _, name := range []string{"bar", "sums", "xo"} {
		check(t, s.answer(url.Values{"table": {name}}, func(_ *tablebase.Table, _ tablebase.Query, a *tablebase.Answer) error {
			want, err := json.Marshal(a)
			if got := s.get("/api/lookup?table=" + name).Body.String(); got != string(want)+"\n" {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			return err
		}))
	}
}

func TestFailures(t *testing.T) {
	s := newSite(t).withChomp().build("sums.tb", "divisors", "n=6")
	check(t, os.WriteFile(filepath.Join(s.dir, "broken.tb"), []byte("<html>not found</html>"), 0o644))
	for _, c := range []struct {
		target string
		status int
		text   string
	}{
		{"lookup", 400, "table= is missing"},
		{"lookup?table=bar&position=1,2", 400, "longer than the row below"},
		{"lookup?table=bar&after=r9c9", 400, "illegal move"},
		{"lookup?table=bar&position=%zz", 400, "percent-encode"},
		{"lookup?table=bar&position=1;1", 400, "percent-encode"},
		{"lookup?table=bar&limit=10001", 400, "0 to 10000"},
		{"lookup?table=bar&limit=-1", 400, "0 to 10000"},
		{"lookup?table=bar&limit=all", 400, "0 to 10000"},
		{"lookup?table=bar&misere=true", 400, "is not a parameter"},
		{"lookup?table=bar&position=1&position=2", 400, "more than once"},
		{"lookup?table=bar&position=5x5", 404, "tablegen build chomp --rows 5 --cols 5"},
		{"lookup?table=shogi", 404, "shogi"},
		{"lookup?table=broken", 500, "broken.tb"},
		{"sum", 400, "no terms"},
		{"sum?term=sums:1-6", 400, "scoring"},
		{"sum?term=" + strings.Repeat("*1+", maxTerms+1), 400, "at most 100 terms"},
		{"sum?term=*2&move=1:*2", 400, "goes to a smaller one"},
		{"sum?term=*2&move=2:*1", 400, "a term's number"},
		{"sum?term=bar:2&move=1:r1c1", 400, "poison"},
		{"sum?term={1|0}&move=1:0", 400, "no option of player 1"},
		{"spell?table=bar", 400, "no pieces to place"},
		{"plot?table=bar&kind=pie", 400, "not a kind of plot"},
		{"plot?table=bar&format=pdf", 400, "svg or png"},
		{"plot?table=bar&theme=pink", 400, "light or dark"},
		{"plot?table=sums&kind=values", 400, "no plot of its values"},
	} {
		s.expect("/api/"+c.target, c.status, c.text)
	}
	if infos := decode[[]tablebase.Info](s, "/api/tables"); len(infos) != 2 || infos[0].Table != "bar.tb" || infos[0].Positions != 10 {
		t.Errorf("beside a damaged file, the tables are %+v", infos)
	}
	if l := decode[shelf](s, "/api/library"); len(l.Tables) != 2 || l.Tables[0].Summary == "" || len(l.Failures) != 1 {
		t.Errorf("the library is %+v", l)
	}
}

func TestView(t *testing.T) {
	s := newSite(t).withChomp().build("nim.tb", "nim", "max=500")
	v := decode[view](s, "/api/view?table=bar&move=r2c3")
	if v.Drawing.Style != games.StyleChocolate || len(v.Drawing.Clicks) != 5 || len(v.Explanation.Steps) == 0 || len(v.About) != 2 ||
		v.Example != "" || !slices.Equal(v.Plots, []chart.Kind{chart.Values, chart.Distance}) {
		t.Errorf("got %+v", v)
	}
	if v := decode[view](s, "/api/view?table=nim"); v.Answer.Position != "500" || v.Example == "" {
		t.Errorf("the heap %s has the example %q", v.Answer.Position, v.Example)
	}
}

func TestViewTurnsOnlyToTablesOfTheSameRules(t *testing.T) {
	s := newSite(t).build("small.tb", "nim", "max=3").build("sad.tb", "nim", "max=9", "misere=true")
	s.expect("/api/view?table=small.tb&position=7", http.StatusNotFound, "small.tb does not cover")
	s.build("large.tb", "nim", "max=9")
	if v := decode[view](s, "/api/view?table=small.tb&position=7"); !v.Elsewhere || v.Answer.Table != "large.tb" {
		t.Errorf("%s answered", v.Answer.Table)
	}
	s.expect("/api/lookup?table=small.tb&position=7", http.StatusNotFound, "small.tb does not cover")
}

// Nim's 3 + 5 + *2 is *4, and only the heap of 5 has the bit 4.
func TestSum(t *testing.T) {
	a := decode[tablebase.SumAnswer](newSite(t).build("nim.tb", "nim", "max=9"), "/api/sum?term=nim:3&term=nim.tb:5&term=*2")
	if a.Grundy != 4 || len(a.Moves) != 1 || a.Moves[0].Term != 2 || a.Moves[0].To != "1" {
		t.Errorf("got %+v", a)
	}
}

func TestPlotsAreCachedWithinBounds(t *testing.T) {
	s := newSite(t).withChomp()
	first := s.get("/api/plot?table=bar")
	if first.Header().Get("Content-Type") != svgType || first.Header().Get("Content-Security-Policy") != plotPolicy {
		t.Errorf("the headers are %v", first.Header())
	}
	// With the gate shut, only the cache can answer.
	open := s.plots.gate
	s.plots.gate = newGate(0, 0)
	if again := s.get("/api/plot?table=chomp&kind=auto"); !bytes.Equal(again.Body.Bytes(), first.Body.Bytes()) {
		t.Errorf("asked again: got %d %.100s", again.Code, again.Body)
	}
	s.expect("/api/plot?table=bar&theme=dark", http.StatusServiceUnavailable, "busy")
	s.plots.gate = open

	if _, err := png.DecodeConfig(s.get("/api/plot?table=bar&format=png").Body); err != nil {
		t.Error(err)
	}
	for range 2 * maxCachedPlots {
		s.plots.keep(plotKey{}, nil)
	}
	if len(s.plots.latest) != maxCachedPlots {
		t.Errorf("%d plots are kept", len(s.plots.latest))
	}
}

func FuzzRequest(f *testing.F) {
	s := newSite(f).withChomp().build("nim.tb", "nim", "max=9")
	f.Add("table=bar&position=3,2&after=r1c2&limit=1")
	f.Add("table=nim&move=%229:1&term=nim:3+*2")
	f.Fuzz(func(t *testing.T, query string) {
		for path := range s.routes {
			w := s.send(&http.Request{Method: http.MethodGet, Host: "localhost", URL: &url.URL{Path: path, RawQuery: query}})
			if w.Code >= http.StatusInternalServerError || !json.Valid(w.Body.Bytes()) {
				t.Errorf("%s: got %d %.200s", path, w.Code, w.Body)
			}
		}
	})
}

// A heap of 1 has only the end as an option, and in misère play that is N though it has no option that is P.
func TestWhyFollowsMiserePlay(t *testing.T) {
	s := newSite(t).build("sad.tb", "nim", "total=3", "misere=true")
	s.expect("/api/view?table=sad&position=1", http.StatusOK, "N exactly when it has no option at all, or one that is P")
	s.expect("/api/view?table=sad&position=1&move=1:0", http.StatusOK, "Whoever moved last has lost")
}

func TestCommandsNameTheLibrary(t *testing.T) {
	s := newSite(t)
	s.Dir = "my tables"
	if got := decode[shelf](s, "/api/library").Starter; got != "tablegen batch --dir 'my tables'" {
		t.Errorf("the starter set comes from: %s", got)
	}
}

func TestReplacedTableIsRefused(t *testing.T) {
	s := newSite(t).build("pins:2.tb", "kayles", "max=9")
	seen := "&seen=" + url.QueryEscape(decode[view](s, "/api/view?table=pins:2").Seen[0])
	for _, c := range []struct {
		max    string
		status int
	}{{"max=9", http.StatusOK}, {"max=8", http.StatusConflict}} {
		s.build("pins:2.tb", "kayles", c.max)
		for _, target := range []string{"view?table=pins:2&position=9", `sum?term="pins:2":3`, "plot?table=pins:2"} {
			s.expect("/api/"+target+seen, c.status, "")
		}
	}
}
