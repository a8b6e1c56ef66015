package plan

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

// Whatever the flags, a sweep is refused or within its limit, and its points
// rise in order and spell their own numbers.
func FuzzRanges(f *testing.F) {
	f.Add("-2..2", "grid:3x1..12,09..11", "n=1..2")
	f.Add("-9223372036854775808..9223372036854775807", "1...2", "b=1..2x")
	f.Add("7", " -1 .. 1", "9223372036854775806..9223372036854775807")
	spec, _ := schema.Find("a")
	f.Fuzz(func(t *testing.T, rows, code, param string) {
		given := games.Params{{Name: "rows", Value: rows}, {Name: "code", Value: code}, {Name: "file", Value: code}, {Name: "param", Value: param}}
		s, err := NewSweep(spec, given)
		if err != nil {
			return
		}
		if s.Len() < 1 || s.Len() > MaxSweep {
			t.Fatalf("%d points", s.Len())
		}
		var before []int64
		for _, i := range slices.Compact([]int{0, min(1, s.Len()/2), s.Len() / 2, s.Len() - 1}) {
			at := s.At(i)
			if at.Params.Get("file") != code || len(at.Numbers) == 0 && !slices.Equal(at.Params, given) {
				t.Fatalf("point %d has changed a flag with no range: %v", i, at.Params)
			}
			if i > 0 && slices.Compare(before, at.Numbers) >= 0 {
				t.Fatalf("point %d has the numbers %v, after %v", i, at.Numbers, before)
			}
			before = at.Numbers
			rest := at.Swept.Get("rows") + " " + at.Swept.Get("code") + " " + at.Swept.Get("param")
			for _, n := range at.Numbers {
				var found bool
				if _, rest, found = strings.Cut(rest, strconv.FormatInt(n, 10)); !found {
					t.Fatalf("point %d is %v, which lacks %d", i, at.Swept, n)
				}
			}
		}
	})
}
