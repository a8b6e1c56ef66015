package checkers

import (
	"fmt"
	"math/bits"
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestPublished(t *testing.T) {
	pieces := 3
	if ruletest.Long() {
		pieces = 5
	}
	table := tabletest.Build(t, ruletest.Make(t, Spec(), fmt.Sprint("pieces=", pieces)), solve.Options{})
	check := func(fen, result, plies string) {
		if b, _ := parse(fen); fen == "" || bits.OnesCount32(b.occupied()) > pieces {
			return
		}
		a, err := table.Lookup(tablebase.Query{Position: fen})
		if err != nil || string(a.Result) != result || plies != "" && strconv.FormatUint(*a.Remoteness, 10) != plies {
			t.Fatalf("%s is %+v, %v; want %s in %s", fen, a, err, result, plies)
		}
	}
	for _, row := range ruletest.Columns(t, "checkers_positions.tsv") {
		check(row[0], row[1], row[2])
	}
	slices := slicesOf(t, table)
	for _, row := range ruletest.Columns(t, "checkers_slices.tsv") {
		if row[0] > strconv.Itoa(pieces) {
			continue
		}
		var m material
		for k := range m {
			m[k] = row[1+k][0] - '0'
		}
		if got, want := slices[m].String(), fmt.Sprint(row[5:13]); got != want {
			t.Errorf("%v has %s, want %s", m, got, want)
		}
		check(row[13], "win", row[10])
		check(row[14], "loss", row[11])
	}
}

// A slice has the columns of checkers_slices.tsv for one material, the mover's first.
type slice struct {
	counts, longest [3]uint64 // win, draw, loss
	blocked, plies  uint64
}

func (s *slice) String() string {
	longest := func(result int) any {
		if s.counts[result] == 0 {
			return ""
		}
		return s.longest[result]
	}
	return fmt.Sprint([]any{s.counts[0] + s.counts[1] + s.counts[2], s.counts[0], s.counts[1], s.counts[2], s.blocked, longest(0), longest(2), s.plies})
}

func slicesOf(t *testing.T, table *tablebase.Table) map[material]*slice {
	all := map[material]*slice{}
	for v, err := range table.List(tablebase.ListOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		b := read(v.Position)
		if b.turn == white {
			b.swapColours()
		}
		s, result := all[b.material()], 1-v.Result.Sign()
		if s == nil {
			s = new(slice)
			all[b.material()] = s
		}
		s.counts[result]++
		s.longest[result], s.plies = max(s.longest[result], v.Remoteness), s.plies+v.Remoteness
		if v.Result == tablebase.Loss && v.Remoteness == 0 {
			s.blocked++
		}
	}
	return all
}
