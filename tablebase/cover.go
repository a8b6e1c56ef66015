package tablebase

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/record"
)

// unknownFile stands for the file that a table's rules were read from.
var unknownFile = games.Param{Name: "file", Value: "FILE"}

// beyond is a NotCoveredError that is not worked out yet. Finding the table to
// build can take a search, which is wasted when the next table covers the position.
type beyond struct {
	table    *Table
	position games.Position
	detail   string
}

func (b beyond) Error() string { return b.advise(cover(b.table.game, b.position)).Error() }

func (beyond) Is(target error) bool { return target == ErrNotCovered }

func (b beyond) As(target any) bool {
	e, ok := target.(**NotCoveredError)
	if ok {
		*e = b.advise(cover(b.table.game, b.position))
	}
	return ok
}

func (b beyond) advise(extent games.Params) *NotCoveredError {
	e := advise(b.table.header.Rules, extent)
	e.Table, e.Position, e.detail = b.table.name, b.position, b.detail
	return e
}

// refusal types the error from looking for p, to which q has led. A recorded game does not know its
// rules: a name that it lacks is illegal only if it holds every name there is.
func (t *Table) refusal(err error, p games.Position, q Query) error {
	switch {
	case errors.Is(err, errBeyond):
		return beyond{t, p, t.notice(q.Position)}
	case !errors.Is(err, record.ErrUnknown):
		return err
	case t.recorded.Cover(p) == nil:
		return kindError{err, ErrIllegal}
	}
	if q.ToMove != 0 {
		if turned, err := t.recorded.WithToMove(p, q.ToMove); err == nil {
			p = turned
		}
	}
	_, detail, _ := strings.Cut(err.Error(), record.ErrUnknown.Error()+": ")
	return beyond{t, p, detail}
}

// cover returns the extent of a table of g that would hold p, or nil if none can.
func cover(g games.Game, p games.Position) games.Params {
	if coverer, ok := g.(games.Coverer); ok {
		return coverer.Cover(p)
	}
	return g.Rules().Extent.With(games.Param{Name: startFlag, Value: string(p)})
}

// advise returns the advice to build these rules to another extent.
func advise(rules games.Rules, extent games.Params) *NotCoveredError {
	e := &NotCoveredError{Game: rules.Game, TooLarge: extent == nil, misere: rules.Kind == games.Misere}
	if e.TooLarge {
		return e
	}
	e.Flags = slices.Concat(rules.Params, extent)
	if rules.Text != "" {
		e.Flags = slices.Insert(e.Flags, 0, unknownFile)
	}
	return e
}

// lacks returns the advice to build t again with more values.
func (t *Table) lacks(values games.Values, p games.Position) *NotCoveredError {
	e := advise(t.header.Rules, append(games.Params{}, t.header.Rules.Extent...))
	e.Table, e.Position, e.Missing = t.name, p, values&^t.header.Values
	return e
}

// diagnose tells, for a query that no table answers, whether it is illegal or
// which table would answer it.
func (s *Selection) diagnose(q Query) error {
	if len(s.tables) == 0 {
		return s.diagnoseWithoutTable(q)
	}
	var illegal error
	var outside *beyond
	for _, t := range s.tables {
		var b beyond
		v, _, err := t.reach(q)
		switch {
		case err == nil:
			return s.adapt(t.lacks(s.selector.Values, v.Position), t.header.Rules, s.selector.Flags)
		case !errors.As(err, &b):
			illegal = cmp.Or(illegal, err)
		case outside == nil:
			outside = &b
		}
	}
	if outside == nil {
		return illegal
	}
	t := outside.table
	return s.adapt(outside.advise(s.extentFor(t.game, outside.position)), t.header.Rules, s.selector.Flags)
}

func (s *Selection) diagnoseWithoutTable(q Query) error {
	flags := s.selector.Flags
	if s.spec == nil {
		return errorf(ErrNotFound, "no table of %s has these flags; query info lists those that there are", s.selector.Name)
	}
	g, used, err := improvise(s.spec, flags)
	if err != nil {
		needsFile := slices.ContainsFunc(s.spec.Example, isFile(s.spec))
		if needsFile && !slices.ContainsFunc(flags, isFile(s.spec)) {
			return &NotCoveredError{Game: s.spec.Name, Flags: slices.Insert(slices.Clone(flags), 0, unknownFile)}
		}
		return blameInput(err, "")
	}
	if s.selector.Values.Has(games.Grundy) {
		if err := summable(g.Rules()); err != nil {
			return err
		}
	}
	r := newReferee(g)
	at, _, err := r.follow(q)
	if errors.Is(err, ErrNotCovered) { // only a table can tell this game's moves
		at, err = r.begin(q)
	}
	if err != nil {
		if guessed := slices.DeleteFunc(slices.Clone(used[len(flags):]), isExtent(s.spec)); len(guessed) > 0 {
			return blameInput(err, "the library has no table of %s, and with --%s %s for example: ", s.spec.Name, guessed[0].Name, guessed[0].Value)
		}
		return err
	}
	extent := append(games.Params{}, g.Rules().Extent...)
	if _, indexed := g.(games.Indexed); indexed && !asksForStart(q.Position) {
		extent = s.extentFor(g, at.position)
	}
	e := advise(g.Rules(), extent)
	if !asksForStart(q.Position) {
		e.Position, e.detail = at.position, r.notice(q.Position)
	}
	return s.adapt(e, g.Rules(), used)
}

// extentFor returns the extent of a table that would hold p. Where it can, it
// keeps to the selector's flags, so that the same question then finds that table.
func (s *Selection) extentFor(g games.Game, p games.Position) games.Params {
	least := cover(g, p)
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
		if indexed, ok := made.(games.Indexed); err == nil && ok && holds(indexed, p) {
			return append(games.Params{}, made.Rules().Extent...)
		}
	}
	return least
}

// holds reports whether g's extent certainly includes p.
func holds(g games.Indexed, p games.Position) bool {
	size := g.Shape().Size
	if size == 0 {
		return g.Start() == p
	}
	keys, ok := g.Keys(p, nil)
	return ok && !slices.ContainsFunc(keys, func(k games.Key) bool { return k.Lo >= size })
}

// adapt fits advice to the way that the question was put. Given are the flags
// that the rules were chosen by, which may name their source.
func (s *Selection) adapt(e *NotCoveredError, rules games.Rules, given games.Params) error {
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
