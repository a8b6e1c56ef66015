package choose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// nearMiss says how to change the selector's flags, where they are what keeps
// the position of e from an answer.
func (s *Selection) nearMiss(e *Advice) string {
	if s.byFile {
		return ""
	}
	flags := s.selector.Flags
	if len(s.tables) == 0 && !flags.Has(misereFlag) {
		misere := s.matching(flags.With(games.Param{Name: misereFlag, Value: "true"}))
		if slices.ContainsFunc(misere, func(t *volume) bool { return t.Rules.Kind == games.Misere }) {
			return "it is there only in misère play, which --misere asks for"
		}
	}
	if s.spec == nil {
		return ""
	}
	if e.Position == "" {
		return ""
	}
	var extent, outgrown []string
	for _, p := range flags {
		if !isExtent(s.spec)(p) {
			continue
		}
		extent = append(extent, "--"+p.Name)
		f, _ := s.spec.Flag(p.Name)
		if value, _ := f.Check(p.Value); f.Type == games.IntFlag && !e.TooLarge && value != f.Default && e.Flags.Get(p.Name) != value {
			outgrown = append(outgrown, "--"+p.Name)
		}
	}
	if len(extent) == 0 {
		return ""
	}
	for _, t := range s.matching(slices.DeleteFunc(slices.Clone(flags), isExtent(s.spec))) {
		if t.Values.Has(s.selector.Values) && t.covers(referee.Query{Position: string(e.Position)}) == nil {
			return fmt.Sprintf("%s holds it, so ask without %s", t.name, strings.Join(extent, " and "))
		}
	}
	if len(outgrown) > 0 {
		return fmt.Sprintf("it needs another size, so ask again without %s once that is built", strings.Join(outgrown, " and "))
	}
	return ""
}

// matching returns the tables of the selector's game that these flags would select.
func (s *Selection) matching(flags games.Params) (tables []*volume) {
	m := matcher{spec: s.spec, name: s.selector.Name, flags: flags}
	for _, v := range s.borrowed {
		if v.err == nil && m.matches(v) {
			tables = append(tables, v)
		}
	}
	return tables
}
