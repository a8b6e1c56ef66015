package choose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// diagnose says why every table refuses q. Where a table could be built that
// would answer, the error is an *Advice.
func (s *Selection) diagnose(q referee.Query) (err error) {
	defer fault.GuardReading(&err)
	err = s.diagnoseByTables(q)
	if e := (*Advice)(nil); errors.As(err, &e) {
		if s.selector.Values.Has(games.Canonical) || len(s.tables) > 0 && s.tables[0].Values.Has(games.Canonical) {
			e.askCanonical()
		}
		hints := append([]string{s.nearMiss(e)}, s.absent()...)
		e.hint = strings.TrimPrefix(strings.Join(hints, "; "), "; ")
	}
	if len(s.failures) > 0 && errors.Is(err, fault.ErrNotCovered) {
		// The position may well be covered, so the second error is only quoted.
		return fmt.Errorf("%w\nIt may be the table that is needed: apart from it, %s", s.failures[0].Err, err.Error())
	}
	return err
}

// diagnoseByTables tells, for a query that no table answers, whether it is illegal or
// which table would answer it.
func (s *Selection) diagnoseByTables(q referee.Query) error {
	if len(s.tables) == 0 {
		return s.diagnoseWithoutTable(q)
	}
	if t, err := s.tables[0].open(); err == nil && s.selector.Values.Has(games.Canonical) && t.Load() == nil {
		if err := needsPartisan(t.Game, t.IndexKind.SelfContained); err != nil {
			return err
		}
	}
	var illegal error
	var outside *probe.Outside
	for _, t := range s.tables {
		if kind := t.foresee(q); illegal != nil && errors.Is(kind, fault.ErrIllegal) || outside != nil && refused(kind) {
			continue
		}
		var b *probe.Outside
		v, err := t.reach(q)
		switch {
		case err == nil:
			opened, _ := t.open() // it has just answered
			return s.adapt(Lacks(opened, s.selector.Values, v.Position), t.Rules, s.selector.Flags)
		case !errors.As(err, &b):
			illegal = cmp.Or(illegal, err)
		case outside == nil:
			outside = b
		}
	}
	if outside == nil {
		return illegal
	}
	t := outside.Table
	return s.adapt(adviseFor(outside, s.extentFor(index.GameFor(t.Game, s.selector.Values), outside.Position)), t.Header.Rules, s.selector.Flags)
}

func (s *Selection) diagnoseWithoutTable(q referee.Query) error {
	flags := s.selector.Flags
	if s.spec == nil {
		return fault.Errorf(fault.ErrNotFound, "no table of %s has these flags; query info lists those that there are", s.selector.Name)
	}
	g, used, err := improvise(s.spec, flags)
	if s.spec.UsualExtent != nil && (!referee.AsksForStart(q.Position) || q.After != "") {
		usual := *s.spec
		usual.Example = usual.UsualExtent
		g, used, err = improvise(&usual, flags)
	}
	if err != nil {
		needsFile := slices.ContainsFunc(s.spec.Example, isFile(s.spec))
		if needsFile && !slices.ContainsFunc(flags, isFile(s.spec)) {
			return &Advice{Game: s.spec.Name, Flags: slices.Insert(slices.Clone(flags), 0, unknownFile)}
		}
		return fault.BlameInput(err, "")
	}
	if s.selector.Values.Has(games.Grundy) {
		if err := Summable(g.Rules()); err != nil {
			return err
		}
	}
	if s.selector.Values.Has(games.Canonical) {
		if err := needsPartisan(g, false); err != nil {
			return err
		}
		g = index.GameFor(g, games.Canonical)
	}
	r := referee.New(g)
	at, _, err := r.Follow(q)
	if errors.Is(err, fault.ErrNotCovered) { // only a table can tell this game's moves
		at, err = r.Begin(q)
	}
	if err != nil {
		if guessed := slices.DeleteFunc(slices.Clone(used[len(flags):]), isExtent(s.spec)); len(guessed) > 0 {
			return fault.BlameInput(err, "the library has no table of %s, and with --%s %s for example: ", s.spec.Name, guessed[0].Name, guessed[0].Value)
		}
		return err
	}
	extent := append(games.Params{}, g.Rules().Extent...)
	if _, indexed := g.(games.Indexed); indexed && !referee.AsksForStart(q.Position) {
		extent = s.extentFor(g, at.Position)
	}
	e := advise(g.Rules(), extent)
	if !referee.AsksForStart(q.Position) {
		e.Position, e.detail = at.Position, r.Notice(q.Position)
		e.explainLimit(g)
	}
	return s.adapt(e, g.Rules(), used)
}

// reach is the most positions that advice asks anyone to solve, where --start can
// spare them: some hours' work.
const reach = 2e9

// withinReach returns extent, with p as its start if the whole game is out of reach.
func (s *Selection) withinReach(rules games.Rules, extent games.Params, p games.Position) games.Params {
	spec := s.library.spec(rules.Game)
	if spec == nil || extent == nil || extent.Has(startFlag) {
		return extent
	}
	whole, err := spec.Make(games.Args{Params: slices.Concat(rules.Params, extent), Text: rules.Text})
	if _, ok := spec.Flag(startFlag); !ok || err != nil || whole.Start() == p {
		return extent
	}
	if _, shape := index.Of(whole); shape.Estimate <= reach {
		return extent
	}
	return extent.With(games.Param{Name: startFlag, Value: string(p)})
}

// extentFor returns the extent of a table that would hold p. Where it can, it
// keeps to the selector's flags, so that the same question then finds that table.
func (s *Selection) extentFor(g games.Game, p games.Position) games.Params {
	least := s.withinReach(g.Rules(), cover(g, p), p)
	if s.spec == nil || least == nil {
		return least
	}
	extent := least
	for _, flag := range s.selector.Flags {
		if isExtent(s.spec)(flag) {
			extent = extent.With(flag)
		}
	}
	if slices.Equal(extent, least) {
		return least
	}
	if _, ok := s.spec.Flag(startFlag); ok { // only there is p sure to be reached from
		extent = extent.With(games.Param{Name: startFlag, Value: string(p)})
	}
	rules := g.Rules()
	// Flags of one kind of extent may not go with those of another.
	for _, extent := range []games.Params{extent, slices.DeleteFunc(slices.Clone(extent), func(p games.Param) bool { return !s.selector.Flags.Has(p.Name) })} {
		rules.Extent = extent
		own := s.library.spec(rules.Game)
		if own == nil {
			break
		}
		made, err := own.Make(games.Args{Params: slices.Concat(rules.Params, extent), Text: rules.Text})
		if err == nil && index.Holds(made, p) {
			return append(games.Params{}, made.Rules().Extent...)
		}
	}
	return least
}

// adapt fits advice to the way that the question was put. Given are the flags
// that the rules were chosen by, which may name their source.
func (s *Selection) adapt(e *Advice, rules games.Rules, given games.Params) error {
	if !s.byFile {
		e.Table = ""
	}
	spec := s.library.spec(rules.Game)
	if spec == nil {
		return e
	}
	e.Flags = slices.DeleteFunc(e.Flags, func(p games.Param) bool {
		f, _ := spec.Flag(p.Name)
		return f.Default != "" && f.Default == p.Value
	})
	// Rules that were read from a file hold its text, or a hash of it that is no flag.
	flags := slices.DeleteFunc(slices.Clone(e.Flags), func(p games.Param) bool {
		_, declared := spec.Flag(p.Name)
		return !declared || isFile(spec)(p)
	})
	if len(flags) == len(e.Flags) {
		return e
	}
	source := slices.DeleteFunc(slices.Clone(given), func(p games.Param) bool { return flags.Has(p.Name) || isExtent(spec)(p) })
	if e.Flags = slices.Concat(source, flags); slices.ContainsFunc(source, isFile(spec)) {
		return e
	}
	if g, err := spec.Make(games.Args{Params: e.Flags}); err != nil || !g.Rules().SameGame(rules) {
		e.Flags = slices.Insert(flags, 0, unknownFile)
	}
	return e
}
