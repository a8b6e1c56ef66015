package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
