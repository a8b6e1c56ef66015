package web

import (
	"bytes"
	"encoding/json"
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/tablebase"
)

func TestWriteAnswerAgreesWithEncodingJSON(t *testing.T) {
	check(t, flag.Set("rapid.seed", "1"))
	outcome := rapid.SampledFrom([]tablebase.Outcome{"", tablebase.N, tablebase.P})
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Make[tablebase.Answer]().Draw(t, "answer")
		a.Moves = append([]tablebase.Move{}, a.Moves...)
		a.Outcome = outcome.Draw(t, "outcome")
		for i := range a.Moves {
			a.Moves[i].After.Outcome = outcome.Draw(t, "outcome after")
		}
		a.Table += `"moves":[`
		var got, want bytes.Buffer
		if err := json.NewEncoder(&want).Encode(&a); err != nil {
			t.Fatal(err)
		}
		if err := writeAnswer(&got, &a); err != nil || got.String() != want.String() {
			t.Fatalf("got  %s (%v)\nwant %s", &got, err, &want)
		}
	})
}
