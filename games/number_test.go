package games_test

import (
	"testing"

	"github.com/mexbase/mexbase/games"
)

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	flag := games.Flag{Name: "max", Max: 1 << 62}
	for text, want := range map[string]string{
		" 010": "10", "1e6": "1000000", "2.5E+3": "2500", "2^20": "1048576", "10**3": "1000", "1,000": "1000", "12_345_678": "12345678",
		"9007199254740993e0": "9007199254740993", "010e1": "100",
		"1,00": "", "0,100": "", "1,2": "", "1.000": "", "1.5e0": "", "1e-3": "", "2^63": "", "9e999": "", "2^": "", "1,000_000": "",
	} {
		if got, err := flag.Check(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q is %q (%v), want %q", text, got, err, want)
		}
	}
}
