package render

import (
	"bytes"
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/tablebase"
)

func TestWriteLookupAgreesWithEncodingJSON(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	outcome := rapid.SampledFrom([]tablebase.Outcome{"", tablebase.N, tablebase.P})
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Make[tablebase.Answer]().Draw(t, "answer")
		a.Moves = append([]tablebase.Move{}, a.Moves...)
		a.Outcome = outcome.Draw(t, "outcome")
		if a.Canonical != nil {
			a.Canonical.Outcome = tablebase.R
		}
		for i := range a.Moves {
			a.Moves[i].After.Outcome = outcome.Draw(t, "outcome after")
			if c := a.Moves[i].After.Canonical; c != nil {
				c.Outcome = tablebase.L
			}
		}
		a.Table += `"moves":[`
		want, err := marshal(&a)
		if err != nil {
			t.Fatal(err)
		}
		var got bytes.Buffer
		if err := WriteLookup(&got, &a, &a); err != nil || got.String() != string(want)+"\n" {
			t.Fatalf("got  %s (%v)\nwant %s", &got, err, want)
		}
	})
}
