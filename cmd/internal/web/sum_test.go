package web

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// A playedSum is what a test reads of a sumView.
type playedSum struct {
	Result  tablebase.Result
	Repeats bool
	Options []struct {
		Play   string
		Result tablebase.Result
		Best   bool
	}
}

func (s playedSum) String() string {
	words := []string{string(s.Result) + ":"}
	for _, o := range s.Options {
		words = append(words, fmt.Sprintf("%s=%s%s", o.Play, o.Result, map[bool]string{true: "!"}[o.Best]))
	}
	if s.Repeats {
		words = append(words, "again")
	}
	return strings.Join(words, " ")
}

func TestOptionsOfSums(t *testing.T) {
	// From x both moves win, but y only comes back to x. From a and b play never ends.
	file := filepath.Join(t.TempDir(), "moves.csv")
	check(t, os.WriteFile(file, []byte("from,to\ntop,x\ntop,a\nx,y\nx,end\ny,x\na,b\nb,a\n"), 0o644))
	s := newSite(t).withChomp().build("loop.tb", "explicit", "file="+file, "cycles=draw").build("sad.tb", "nim", "max=3", "misere=true")
	for query, want := range map[string]string{
		"term=bar:2&term=*2":                    "win: 2:*1=win! 1:r1c2=loss 2:*0=loss",
		"term=loop:x":                           "win: 1:end=win! 1:y=win",
		"term=loop:x&move=1:y&move=1:x":         "win: 1:end=win! 1:y=win again",
		"term=loop:a&term=*1":                   "draw: 1:b=draw! 2:*0=draw!",
		"term=loop:top":                         "draw: 1:a=draw! 1:x=loss",
		"term={1,-1|-2}":                        "win: 1:1=win! 1:-1=loss",
		"term={1,-1|-2}&first=2":                "win: 1:-2=win!",
		"term=1&first=2":                        "loss:",
		"term=sad:1&term=sad:2":                 "win: 2:2:0=win! 1:1:0=loss 2:2:1=loss",
		"term=sad:1&term=sad:0&move=1:1:0":      "win:",
		"term=sad:1&term=sad:1&term=sad.tb:1,1": "win: 1:1:0=win! 2:1:0=win! 3:1:0=win!",
	} {
		if got := decode[playedSum](s, "/api/sum?"+query).String(); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

// Every line of play is followed, and who wins is found from the ends alone.
func TestResultsOfSumsFollowFromTheirMoves(t *testing.T) {
	s := newSite(t).withChomp().build("sad.tb", "kayles", "max=5", "misere=true").
		solve("forms.tb", cmdtest.Game(t, "domineering", "rows=2", "cols=3"), games.Canonical)
	for _, c := range []struct {
		query   string
		atEnd   tablebase.Result
		options int
	}{
		{"term=bar:2,2&term=*2", tablebase.Loss, 3 + 2},
		{"term=sad:4&term=sad:2", tablebase.Win, 4 + 2},
		{"term=forms:2x3&term=*1&term={1|-1}", tablebase.Loss, 3 + 1 + 1},
		{"term=forms:2x3&term=-1/2&first=2", tablebase.Loss, 4 + 1},
	} {
		var solve func(query string) (tablebase.Result, int)
		solve = func(query string) (tablebase.Result, int) {
			sum, want := decode[playedSum](s, "/api/sum?"+query), tablebase.Loss
			if len(sum.Options) == 0 {
				want = c.atEnd
			}
			for _, o := range sum.Options {
				left, _ := solve(query + "&move=" + url.QueryEscape(o.Play))
				if left == tablebase.Loss {
					want = tablebase.Win
				}
				if o.Result.Sign() != -left.Sign() {
					t.Errorf("%s: %s is called a %s, but leaves a %s", query, o.Play, o.Result, left)
				}
			}
			if sum.Result != want || len(sum.Options) > 0 && (sum.Options[0].Result != want || !sum.Options[0].Best) {
				t.Errorf("%s: got %s, want a %s", query, sum, want)
			}
			return want, len(sum.Options)
		}
		if _, options := solve(c.query); options != c.options {
			t.Errorf("%s: got %d moves, want %d", c.query, options, c.options)
		}
	}
}
