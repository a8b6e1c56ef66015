package choose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// An Advice is the error that says which table would hold a position, as
// tablebase.NotCoveredError describes.
type Advice struct {
	Position games.Position
	Table    string
	Missing  games.Values
	Game     string
	Flags    games.Params
	TooLarge bool
	Remarks
}

// Remarks are the parts of an Advice that only its text shows.
type Remarks struct {
	misere bool
	// name is what the game calls itself, if it is a user's and says.
	name string
	// detail is a remark on the position, and hint one on the flags that were given.
	detail, hint string
	// obstacle is the game's own reason for TooLarge, if it gives one.
	obstacle string
}

func (e *Advice) Error() string {
	game := cmp.Or(e.name, e.Game)
	if e.misere {
		game = "misère " + game
	}
	var text string
	switch {
	case e.Missing != 0 && e.Table != "":
		text = fmt.Sprintf("%s was built without %s values", e.Table, e.Missing)
	case e.Missing != 0:
		text = fmt.Sprintf("no table of %s has %s values for %s", game, e.Missing, fault.Brief(e.Position))
	case e.Table != "":
		text = fmt.Sprintf("%s does not cover %s", e.Table, fault.Brief(e.Position))
	case e.Position == "":
		text = fmt.Sprintf("the library has no table of %s that fits", game)
	default:
		text = fmt.Sprintf("no table of %s covers %s", game, fault.Brief(e.Position))
	}
	if e.obstacle != "" {
		text += ", and no table can: " + e.obstacle
	} else if e.TooLarge {
		text += ", and the position is too large for any table"
	}
	if e.detail != "" {
		text += ": " + e.detail
	}
	if e.hint != "" {
		text += "; " + e.hint
	}
	return text
}

// Is matches fault.ErrNotCovered.
func (e *Advice) Is(target error) bool { return target == fault.ErrNotCovered }

// Advise returns the advice to build the smallest table that would hold a position.
func Advise(o *probe.Outside) *Advice {
	e := adviseFor(o, cover(o.Table.Game, o.Position))
	if o.Table.Header.Values.Has(games.Canonical) {
		e.askCanonical()
	}
	return e
}

func adviseFor(o *probe.Outside, extent games.Params) *Advice {
	e := advise(o.Table.Header.Rules, extent)
	e.Table, e.Position, e.detail = o.Table.Name, o.Position, o.Detail
	e.explainLimit(o.Table.Game)
	if o.Suggest != nil {
		if near := o.Suggest(o.Position); near != "" {
			e.detail += "; " + near
		}
	}
	return e
}

func (e *Advice) explainLimit(g games.Game) {
	if c, ok := g.(games.Chronicler); ok && e.TooLarge {
		e.obstacle = c.Obstacle(e.Position)
	}
}

// unknownFile stands for the file that a table's rules were read from.
var unknownFile = games.Param{Name: "file", Value: "FILE"}

// cover returns the extent of a table of g that would hold p, or nil if none can.
func cover(g games.Game, p games.Position) games.Params {
	if coverer, ok := g.(games.Coverer); ok {
		return coverer.Cover(p)
	}
	return g.Rules().Extent.With(games.Param{Name: startFlag, Value: string(p)})
}

// advise returns the advice to build these rules to another extent.
func advise(rules games.Rules, extent games.Params) *Advice {
	e := &Advice{Game: rules.Game, TooLarge: extent == nil, Remarks: Remarks{misere: rules.Kind == games.Misere, name: rules.Declared.Name}}
	if e.TooLarge {
		return e
	}
	e.Flags = slices.Concat(rules.Params, extent)
	if rules.Text != "" {
		e.Flags = slices.Insert(e.Flags, 0, unknownFile)
	}
	return e
}

// Lacks returns the advice to build t again with more values.
func Lacks(t *probe.Table, values games.Values, p games.Position) *Advice {
	e := advise(t.Header.Rules, append(games.Params{}, t.Header.Rules.Extent...))
	e.Table, e.Position, e.Missing = t.Name, p, values&^t.Header.Values
	return e
}

// ErrPartisan marks a game that has no Grundy values because its players differ.
var ErrPartisan = errors.New("not impartial")

// askCanonical makes the advice one to build canonical values.
func (e *Advice) askCanonical() {
	if !e.TooLarge {
		e.Flags = e.Flags.With(games.Param{Name: "values", Value: games.Canonical.String()})
	}
}

// needsPartisan says why a game cannot have canonical values, if it cannot. Of a
// table that holds its own moves, only one made by a script can be built again.
func needsPartisan(g games.Game, selfContained bool) error {
	if rules := g.Rules(); !index.Describe(g).Partisan && (!selfContained || rules.Cyclic() || cover(g, g.Start()) == nil) {
		return fault.Errorf(fault.ErrUnsupported, "%s cannot be a term: it is not an impartial game, nor one that has canonical values", rules.Game)
	}
	return nil
}

// Summable says why a game cannot be a term with a Grundy value, if it cannot.
func Summable(rules games.Rules) error {
	switch rules.Kind {
	case games.Misere:
		return fault.Errorf(fault.ErrUnsupported, "misère %s cannot be a term: in misère play the outcome of a sum does not follow from values of its parts; tabulate the whole position", rules.Game)
	case games.Scoring:
		return fault.Errorf(fault.ErrUnsupported, "%s cannot be a term: it is a scoring game, and scores do not add up as Grundy values do; tabulate the whole position", rules.Game)
	case games.WinDrawLoss:
		return fault.Mark(ErrPartisan, fault.Errorf(fault.ErrUnsupported, "%s cannot be a term: it is not an impartial game, so its positions have no Grundy values", rules.Game))
	default:
		return nil
	}
}
