package games_test

import (
	"errors"
	"math"
	"strconv"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/mexbase/mexbase/games"
)

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]int64{
		"1000": 1000, " 010 ": 10, "-3": -3, "1,000": 1000, "12_345_678": 12345678, "1e6": 1000000, "2.5E+3": 2500, "2^20": 1048576, "10**3": 1000,
		"9.007199254740993e15": 9007199254740993, "9223372036854775807e0": math.MaxInt64,
	} {
		if got, err := games.ParseNumber(text); got != want || err != nil {
			t.Errorf("%q is %d (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "1.5", "1.000", "1,00", "1,0000", "0,100", "1,000_000", "1e-3", "1.25e1", "0x10", "10k", "2^-1", "2^2^2", "1 000"} {
		if got, err := games.ParseNumber(text); !errors.Is(err, strconv.ErrSyntax) {
			t.Errorf("%q is %d (%v), want it refused", text, got, err)
		}
	}
	for _, text := range []string{"2^63", "1e19", "9^999", "9,223,372,036,854,775,808"} {
		if got, err := games.ParseNumber(text); !errors.Is(err, strconv.ErrRange) {
			t.Errorf("%q is %d (%v), want it too large", text, got, err)
		}
	}
}

func FuzzParseNumber(f *testing.F) {
	for _, text := range []string{"1,000", "1_000", "2.5e3", "2^20", "7**2", "-010"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := games.ParseNumber(text)
		if err != nil {
			return
		}
		if x, err := strconv.ParseFloat(text, 64); err == nil && x != float64(n) {
			t.Errorf("%q is %d, but as a float %v", text, n, x)
		}
		if again, err := games.ParseNumber(humanize.Comma(n)); n >= 0 && (again != n || err != nil) {
			t.Errorf("%s is %d (%v)", humanize.Comma(n), again, err)
		}
	})
}
