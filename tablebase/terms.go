package tablebase

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/choose"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

// Terms reads sums such as "nim:3 + kayles:11,4 + *2" and finds a table for each
// term. The plus signs are optional. A position or a table's name that holds a plus
// sign or a colon goes in double quotes. After a term of a script with parts, one that
// names no table is another part of the same: "arcs:3 + 4".
//
// Of s it uses Paths, and gives each term's game the Flags that it takes; a flag
// that none takes is an error. The tables stay open until release is called; on an
// error there is none to call.
func (l *Library) Terms(s Selector, sums ...string) (terms []Term, release func(), err error) {
	finder := termFinder{library: l, base: s, selections: map[string]*Selection{}}
	for _, sum := range sums {
		parted := "" // the table of the term before, if its positions are sums
		for _, text := range splitSum(sum) {
			if _, table, _ := parseTerm(text); parted != "" && table == "" && !strings.ContainsAny(text[:1], "*{") {
				text = `"` + parted + `":` + text
			}
			term, err := finder.find(text)
			if parted = ""; err == nil && term.Table != nil && term.Table.probe.Header.Rules.Declared.Parts {
				_, parted, _ = parseTerm(text)
			}
			if err != nil {
				finder.release()
				return nil, nil, fmt.Errorf("term %d (%s): %w", len(terms)+1, fault.Brief(text), err)
			}
			terms = append(terms, term)
		}
	}
	if len(terms) == 0 {
		return nil, nil, fault.Errorf(ErrIllegal, "the sum has no terms; %s", termForm)
	}
	misereFlag := games.MisereFlag().Name
	if s.Flags.Bool(misereFlag) {
		finder.release()
		return nil, nil, choose.Summable(games.Rules{Game: "play", Kind: games.Misere})
	}
	for _, p := range s.Flags {
		if p.Name != misereFlag && !finder.taken.Has(p.Name) {
			finder.release()
			return nil, nil, fault.Errorf(ErrIllegal, "no term's game takes --%s %s; leave it out, or name the term by a game that does", p.Name, fault.Brief(p.Value))
		}
	}
	return terms, finder.release, nil
}

const termForm = "a term is TABLE:POSITION, such as kayles:7, or a nimber, such as *5"

// splitSum cuts a sum into its terms. A word with no colon carries on the position before it.
func splitSum(sum string) []string {
	var terms []string
	quoted, open, from := false, -1, 0 // the last term began at open, unless a plus has closed it
	for i, r := range sum + " " {
		if r == '"' {
			quoted = !quoted
		}
		if i < len(sum) && (quoted || !unicode.IsSpace(r) && r != '+') {
			continue
		}
		if word := sum[from:i]; word != "" {
			if open < 0 || word[0] == '*' || word[0] != '"' && strings.Contains(word, ":") || !strings.Contains(sum[open:from], ":") {
				terms, open = append(terms, ""), from
			}
			terms[len(terms)-1] = sum[open:i]
		}
		if from = i + len(string(r)); r == '+' {
			open = -1
		}
	}
	return terms
}

// parseTerm returns a term with no table yet, and the name of its table, if any.
func parseTerm(text string) (term Term, table string, err error) {
	if digits, ok := strings.CutPrefix(text, "*"); ok {
		if digits == "" {
			return Term{Nimber: 1}, "", nil // the literature's plain star
		}
		if term.Nimber, err = strconv.ParseUint(digits, 10, 64); err != nil {
			return Term{}, "", fault.Errorf(ErrIllegal, "a nimber is * and a whole number from 0 to 2^64-1, such as *5")
		}
		return term, "", nil
	}
	colon := strings.Index(text, ":")
	if i := strings.Index(text, choose.Extension+":"); i >= 0 && colon == 1 { // the first follows a drive letter
		colon = i + len(choose.Extension)
	}
	if i := strings.Index(text, `":`); i > 0 && text[0] == '"' { // a name in quotes may hold colons
		colon = i + 1
	}
	switch {
	case colon < 0:
		return Term{}, "", fault.Errorf(ErrIllegal, "it has no colon; %s", termForm)
	case colon == 0:
		return Term{}, "", fault.Errorf(ErrIllegal, "the table is missing before the colon; %s", termForm)
	case colon == len(text)-1:
		return Term{}, "", fault.Errorf(ErrIllegal, "the position is missing after the colon; %s", termForm)
	}
	return Term{Position: strings.TrimSpace(text[colon+1:])}, unquoted(text[:colon]), nil
}

func unquoted(text string) string {
	if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

// A termFinder selects each name once, however many terms use it.
type termFinder struct {
	library    *Library
	base       Selector
	selections map[string]*Selection
	taken      games.Params // the flags that went to some term
}

func (f *termFinder) release() {
	for _, sel := range f.selections {
		sel.Close()
	}
}

func (f *termFinder) find(text string) (Term, error) {
	term, name, err := parseTerm(text)
	if err != nil || name == "" {
		return term, err
	}
	sel, err := f.selection(name)
	if err != nil {
		return Term{}, err
	}
	term.Table, err = sel.Covering(Query{Position: term.Position})
	// Quotes may be part of a game's notation, so they come off only if they must.
	if bare := unquoted(term.Position); bare != term.Position && err != nil && !fault.IsDamage(err) {
		term.Position = bare
		term.Table, err = sel.Covering(Query{Position: bare})
	}
	if errors.Is(err, ErrNotCovered) {
		// No larger table would help a game that cannot be a term at all.
		for rules := range sel.chosen.Rules(term.Position) {
			if err := choose.Summable(rules); err != nil {
				return Term{}, err
			}
		}
	}
	return term, err
}

func (f *termFinder) selection(name string) (*Selection, error) {
	if sel := f.selections[name]; sel != nil {
		return sel, nil
	}
	s := Selector{Name: name, Flags: f.library.files.Taken(name, f.base.Flags), Values: games.Grundy, Paths: f.base.Paths}
	f.taken = append(f.taken, s.Flags...)
	sel, err := f.library.Select(s)
	if err != nil {
		return nil, err
	}
	f.selections[name] = sel
	if all := slices.Collect(sel.chosen.Rules("")); len(all) > 0 && !slices.ContainsFunc(all, func(r games.Rules) bool { return choose.Summable(r) == nil }) {
		return nil, choose.Summable(all[0])
	}
	return sel, nil
}
