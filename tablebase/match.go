package tablebase

import (
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

var (
	misereFlag = games.MisereFlag().Name
	startFlag  = games.StartFlag().Name
)

// A matcher tells whether tables are of the game that a name and flags describe.
type matcher struct {
	// spec is nil for a game that is known only from tables.
	spec  *games.Spec
	name  string
	flags games.Params
	// anyExtent lets a table differ in an extent that the name settles.
	anyExtent bool
	// made keeps the rules that arguments gave, or nil for none: many tables lead
	// to the same arguments, and a game's file may be slow to read.
	made map[string]*games.Rules
}

// matches fills the gaps in the flags from the table's own, makes that game, and
// compares the rules. So any name for the same rules finds the table.
func (m *matcher) matches(t *Table) bool {
	stored := t.header.Rules
	if m.spec == nil || t.header.Index == store.Recorded {
		return m.calls(stored) && m.matchesStored(t)
	}
	readsFile := slices.ContainsFunc(m.flags, isFile(m.spec))
	ours := stored.Game == m.spec.Name
	switch {
	case readsFile && !ours:
		return false
	case !readsFile && ours && m.matchesStored(t):
		return true
	}
	params := slices.Clone(m.flags)
	for _, p := range slices.Concat(stored.Params, stored.Extent) {
		// A table never chooses a file to be opened, nor what a name for a special
		// case has settled, as tictactoe has the size of its board.
		f, ok := m.spec.Flag(p.Name)
		settled := !ours && f.Default != "" && f.Type != games.BoolFlag && (!f.Extent || !m.anyExtent)
		if ok && !settled && f.Type != games.FileFlag && p.Name != misereFlag && !m.flags.Has(p.Name) {
			params = append(params, p)
		}
	}
	rules := m.rulesOf(params, "")
	if rules == nil && stored.Text != "" && !readsFile {
		rules = m.rulesOf(params, stored.Text)
	}
	return rules != nil && rules.Equal(stored)
}

func (m *matcher) rulesOf(params games.Params, text string) *games.Rules {
	key := games.Rules{Params: params, Text: text}.Fingerprint()
	rules, known := m.made[key]
	if known {
		return rules
	}
	if g, err := m.spec.Make(games.Args{Params: params, Text: text}); err == nil {
		rules = pointerTo(g.Rules())
	}
	if m.made == nil {
		m.made = map[string]*games.Rules{}
	}
	m.made[key] = rules
	return rules
}

// calls reports whether the name is that of these rules. A user's game may also go
// by its label, which is its file's name without what makes that unique.
func (m *matcher) calls(rules games.Rules) bool {
	return strings.EqualFold(rules.Game, m.name) || m.spec == nil && rules.Label == m.name
}

// matchesStored compares flags as text. That is all that can be done for rules that
// cannot be made again, and for the others it is the quick way to say yes.
func (m *matcher) matchesStored(t *Table) bool {
	stored, wanted := t.header.Rules, m.flags
	if m.spec != nil && slices.ContainsFunc(m.flags, isFile(m.spec)) {
		rules := m.rulesOf(m.flags, "")
		if rules == nil || rules.Text != stored.Text {
			return false
		}
		wanted = slices.Concat(rules.Params, rules.Extent)
	}
	has := slices.Concat(stored.Params, stored.Extent)
	for _, p := range wanted {
		unsaid := p == games.Param{Name: misereFlag, Value: "false"} && !has.Has(p.Name)
		if !unsaid && !slices.Contains(has, p) && !t.respells(p) {
			return false
		}
	}
	return !has.Bool(misereFlag) || wanted.Bool(misereFlag) || !strings.EqualFold(stored.Game, m.name)
}

// respells reports whether p is another spelling of a flag that a recorded table
// was built with: its start, or a literal after "name=", as 3,8 is of (3,8).
func (t *Table) respells(p games.Param) bool {
	if t.header.Index != store.Recorded {
		return false
	}
	if p.Name == startFlag {
		v, err := t.Value(p.Value)
		return err == nil && v.Position == t.header.Start
	}
	name, text, _ := strings.Cut(p.Value, "=")
	text = strings.TrimSpace(text)
	readings := []games.Position{games.Position(games.AppendLiteralString(nil, text))}
	if literals, err := games.ReadLiteral(text, false); err == nil {
		readings = append(readings, literals[0])
	}
	for _, truth := range []games.Position{"True", "False"} {
		if strings.EqualFold(text, string(truth)) {
			readings = append(readings, truth)
		}
	}
	return slices.ContainsFunc(readings, func(r games.Position) bool {
		return slices.Contains(t.header.Rules.Params, games.Param{Name: p.Name, Value: strings.TrimSpace(name) + "=" + string(r)})
	})
}

func isFile(spec *games.Spec) func(games.Param) bool {
	return func(p games.Param) bool {
		f, ok := spec.Flag(p.Name)
		return ok && f.Type == games.FileFlag
	}
}

func isExtent(spec *games.Spec) func(games.Param) bool {
	return func(p games.Param) bool {
		f, _ := spec.Flag(p.Name)
		return f.Extent
	}
}

// checkFlags checks each flag by itself; together they need not be complete.
func checkFlags(spec *games.Spec, flags games.Params) error {
	lenient := games.Spec{Name: spec.Name, Flags: slices.Clone(spec.Flags)}
	for i := range lenient.Flags {
		lenient.Flags[i].Required = false
	}
	lenient.New = func(games.Args) (games.Game, error) { return nil, nil }
	if _, err := lenient.Make(games.Args{Params: flags}); err != nil {
		return blameInput(err, "")
	}
	return nil
}

// improvise makes a game from flags that may be incomplete, filling the gaps from
// the spec's example, and returns the flags that it used.
func improvise(spec *games.Spec, flags games.Params) (games.Game, games.Params, error) {
	var rules, extent games.Params
	for _, p := range spec.Example {
		switch {
		case flags.Has(p.Name) || isFile(spec)(p):
		case isExtent(spec)(p):
			extent = append(extent, p)
		case !slices.ContainsFunc(flags, isFile(spec)):
			rules = append(rules, p)
		}
	}
	// The first filling is the one most likely to be meant, so its error is the one to report.
	fillings := []games.Params{slices.Concat(rules, extent), extent}
	if slices.ContainsFunc(flags, isExtent(spec)) {
		fillings = append([]games.Params{rules, nil}, fillings...)
	} else {
		// The example's extent may not suit these rules where another kind does.
		for _, f := range spec.Flags {
			if f.Extent && f.Type == games.IntFlag && !extent.Has(f.Name) {
				fillings = append(fillings, rules.With(games.IntParam(f.Name, min(max(f.Min, 10), f.Max))))
			}
		}
	}
	var first error
	for _, filling := range fillings {
		params := slices.Concat(flags, filling)
		g, err := spec.Make(games.Args{Params: params})
		if err == nil {
			return g, params, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, nil, first
}
