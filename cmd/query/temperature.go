package main

import (
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games/conway"
)

// temperatures reads one temperature, or a range of them that may lack either end.
func temperatures(text string) (*[2]conway.Number, error) {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		high = low
	}
	ends := [2]conway.Number{conway.Integer(-1), conway.Integer(conway.MaxNumber)}
	for i, end := range [...]string{low, high} {
		if end = strings.TrimSpace(end); end != "" || !isRange {
			var err error
			if ends[i], err = conway.ParseNumber(end); err != nil {
				return nil, kit.Usagef("--temperature: %w; a range is written 1..3/2, 2.. or ..0", err)
			}
		}
	}
	if ends[0].Compare(ends[1]) > 0 {
		return nil, kit.Usagef("--temperature %s holds no temperature: the lower end comes first, and the lowest is -1", kit.Quote(text))
	}
	return &ends, nil
}
