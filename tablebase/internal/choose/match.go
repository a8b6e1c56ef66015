package choose

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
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
	key  []byte
}

// matches fills the gaps in the flags from the table's own, makes that game, and
// compares the rules. So any name for the same rules finds the table.
func (m *matcher) matches(t *volume) bool {
	stored := t.Rules
	if m.spec == nil || t.SelfContained {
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
	m.key = m.key[:0]
	for _, p := range params {
		m.key = append(append(binary.AppendUvarint(append(m.key, p.Name+"="...), uint64(len(p.Value))), p.Value...), ' ')
	}
	m.key = append(append(m.key, '='), text...)
	rules, known := m.made[string(m.key)]
	if known {
		return rules
	}
	if g, err := m.spec.Make(games.Args{Params: params, Text: text}); err == nil {
		made := g.Rules()
		rules = &made
	}
	if m.made == nil {
		m.made = map[string]*games.Rules{}
	}
	m.made[string(m.key)] = rules
	return rules
}

// calls reports whether the name is that of these rules. A user's game may also go
// by its label, which is its file's name without what makes that unique, or by the name
// that it declares.
func (m *matcher) calls(rules games.Rules) bool {
	declared := rules.Declared.Name != "" && sameWords(rules.Declared.Name, m.name)
	return strings.EqualFold(rules.Game, m.name) || m.spec == nil && (rules.Label == m.name || declared)
}

// sameWords ignores case and all but ASCII letters and digits, since a file's name
// keeps no more: six-mens-morris is Six Men's Morris.
func sameWords(a, b string) bool {
	plain := func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	words := strings.Map(plain, a)
	return strings.EqualFold(a, b) || words != "" && words == strings.Map(plain, b)
}

// matchesStored compares flags as text. That is all that can be done for rules that
// cannot be made again, and for the others it is the quick way to say yes.
func (m *matcher) matchesStored(t *volume) bool {
	stored, wanted := t.Rules, m.flags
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
		if !unsaid && !slices.Contains(has, p) && !respells(t, p) {
			return false
		}
	}
	return !has.Bool(misereFlag) || wanted.Bool(misereFlag) || !strings.EqualFold(stored.Game, m.name)
}

// respells reports whether p is another spelling of a flag that a self-contained table
// was built with: its start, or a literal after "name=", as 3,8 is of (3,8).
func respells(t *volume, p games.Param) bool {
	if !t.SelfContained {
		return false
	}
	if p.Name == startFlag {
		v, err := t.reach(referee.Query{Position: p.Value})
		return err == nil && v.Position == t.Start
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
		return slices.Contains(t.Rules.Params, games.Param{Name: p.Name, Value: strings.TrimSpace(name) + "=" + string(r)})
	})
}
