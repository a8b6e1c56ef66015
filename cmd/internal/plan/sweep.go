package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// MaxSweep is the most combinations that a sweep may have.
const MaxSweep = 1_000_000

// A Sweep is a game's flags with ranges in them. It stands for every combination,
// in the order of the game's flags, the last changing fastest.
type Sweep struct {
	names    []string
	patterns []pattern
	count    int
}

// A Point is one combination.
type Point struct {
	Params games.Params
	// Swept are the flags that have a range. The values of a repeated one are joined by spaces.
	Swept games.Params
	// Numbers has the number of each range.
	Numbers []int64
}

// NewSweep finds the ranges in params.
func NewSweep(spec games.Spec, params games.Params) (*Sweep, error) {
	for _, p := range params {
		if _, ok := spec.Flag(p.Name); !ok {
			return nil, fmt.Errorf("%s takes no --%s; its flags are %s", spec.Name, p.Name, names(spec.Flags))
		}
	}
	s := &Sweep{count: 1}
	for _, f := range spec.Flags {
		for _, p := range params {
			if p.Name != f.Name {
				continue
			}
			found, err := parsePattern(f, p.Value, MaxSweep/s.count)
			if errors.Is(err, errTooMany) {
				return nil, fmt.Errorf("the ranges give more than %d builds; narrow them", MaxSweep)
			} else if err != nil {
				return nil, fmt.Errorf("--%s: %w", f.Name, err)
			}
			s.names, s.patterns, s.count = append(s.names, f.Name), append(s.patterns, found), s.count*found.len()
		}
	}
	return s, nil
}

// Len returns the number of combinations.
func (s *Sweep) Len() int { return s.count }

// At returns the i-th combination.
func (s *Sweep) At(i int) Point {
	var at Point
	step := s.count
	for j, text := range s.patterns {
		step /= text.len()
		value, numbers := text.at(i / step % text.len())
		p := games.Param{Name: s.names[j], Value: value}
		if at.Params = append(at.Params, p); len(numbers) == 0 {
			continue
		}
		if earlier, ok := at.Swept.Lookup(p.Name); ok {
			p.Value = earlier + " " + value
		}
		at.Swept, at.Numbers = at.Swept.With(p), slices.Concat(at.Numbers, numbers)
	}
	return at
}
