package script_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func TestSixMensMorris(t *testing.T) {
	if !ruletest.Long() {
		t.Skip("it takes minutes; set MEXBASE_LONG")
	}
	table := build(t, "script --file "+examples+"six-mens-morris.star")
	for _, row := range ruletest.Published(t, "morris.tsv") {
		if slices.Equal(row[:3], []string{"six", "nofly", "reachable"}) && fmt.Sprint(table.Info().Positions) != row[4] {
			t.Errorf("%d positions up to symmetry, want %s", table.Info().Positions, row[4])
		}
	}
	for _, row := range ruletest.Published(t, "morris_positions.tsv") {
		if row[0] != "six" || row[1] != "nofly" {
			continue
		}
		board := "._._./_..._/.._../_..._/._._."
		for _, mark := range strings.ReplaceAll(row[2], "/", "") {
			board = strings.Replace(board, ".", strings.Replace(string(mark), ".", "?", 1), 1)
		}
		x, _ := strconv.Atoi(row[4])
		o, _ := strconv.Atoi(row[5])
		position := fmt.Sprintf("(%s,%d)@%d", strings.ReplaceAll(board, "?", "."), x+o, 1+strings.Index("xo", row[3]))
		if got := resultAndPlies(t, table, position); !slices.Equal(got, row[6:8]) {
			t.Errorf("%s is %v, want %v", position, got, row[6:8])
		}
	}
}
