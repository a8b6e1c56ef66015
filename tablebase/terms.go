package tablebase

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/choose"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

// Terms reads sums such as "nim:3 + kayles:11,4 + *2" and finds a table for each
// term. The plus signs are optional. A position or a table's name that holds a plus
// sign or a colon goes in double quotes. After a term of a script with parts, one that
// names no table is another part of the same: "arcs:3 + 4". Any other term
// that names no table is a value in the notation of package conway.
//
// Of s it uses Paths, and gives each term's game the Flags that it takes; a flag
// that none takes is an error. The tables stay open until release is called; on an
// error there is none to call.
func (l *Library) Terms(s Selector, sums ...string) (terms []Term, release func(), err error) {
	finder := termFinder{library: l, base: s, selections: map[wanted]*Selection{}}
	for _, sum := range sums {
		parted := "" // the table of the term before, if its positions are sums
		for _, piece := range splitSum(sum) {
			text := piece.text
			term, err := finder.next(piece, terms, &parted)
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

const termForm = "a term is TABLE:POSITION, such as kayles:7, or a value, such as *5, 3/4 or {2|0}"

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
		return Term{Form: text}, "", nil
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
	selections map[wanted]*Selection
	taken      games.Params // the flags that went to some term
}

// wanted is a name, and the values that its tables must hold.
type wanted struct {
	name   string
	values games.Values
}

// next finds the term that follows those before. Parted names the table of the last, if its positions are sums.
func (f *termFinder) next(piece termText, before []Term, parted *string) (Term, error) {
	term, name, err := parseTerm(piece.text)
	last := *parted
	*parted = ""
	switch {
	case err != nil:
	case name != "":
		if term, err = f.find(term, name); err == nil && term.Table.probe.Header.Rules.Declared.Parts {
			*parted = name
		}
	case last != "" && !strings.ContainsAny(piece.text[:1], "*{+"):
		part, err := f.find(Term{Position: piece.text}, last)
		// Beside a partisan game, what is no part may yet be a value.
		if err == nil || !before[len(before)-1].needsForms() || fault.IsDamage(err) || checkForm(term.Form) != nil {
			*parted = last
			return part, err
		}
	case term.Form == "":
	case piece.joined && unicode.IsDigit(rune(term.Form[0])) && before[len(before)-1].Table != nil && !before[len(before)-1].needsForms():
		err = fault.Errorf(ErrIllegal, "it could be a heap or a number; write heaps with commas, as in nim:3,4, or a number with spaces, as in nim:3 + 4")
	default:
		err = checkForm(term.Form)
	}
	return term, err
}

func checkForm(text string) error {
	if _, err := conway.NewArena().Parse(text); err != nil {
		return badForm(err)
	}
	return nil
}

func (f *termFinder) release() {
	for _, sel := range f.selections {
		sel.Close()
	}
}

// find gives a term a table that has Grundy values, or else canonical ones.
func (f *termFinder) find(term Term, name string) (Term, error) {
	found, err := f.findIn(term, wanted{name, games.Grundy})
	if errors.Is(err, choose.ErrPartisan) {
		return f.findIn(term, wanted{name, games.Canonical})
	}
	return found, err
}

func (f *termFinder) findIn(term Term, w wanted) (Term, error) {
	sel, err := f.selection(w)
	if err != nil {
		return Term{}, err
	}
	term.Table, err = sel.Covering(Query{Position: term.Position})
	// Quotes may be part of a game's notation, so they come off only if they must.
	if bare := unquoted(term.Position); bare != term.Position && err != nil && !fault.IsDamage(err) {
		term.Position = bare
		term.Table, err = sel.Covering(Query{Position: bare})
	}
	if errors.Is(err, ErrNotCovered) && w.values == games.Grundy {
		// No larger table would help a game that cannot be a term at all.
		for rules := range sel.chosen.Rules(term.Position) {
			if err := choose.Summable(rules); err != nil {
				return Term{}, err
			}
		}
	}
	return term, err
}

func (f *termFinder) selection(w wanted) (*Selection, error) {
	if sel := f.selections[w]; sel != nil {
		return sel, nil
	}
	s := Selector{Name: w.name, Flags: f.library.files.Taken(w.name, f.base.Flags), Values: w.values, Paths: f.base.Paths}
	f.taken = append(f.taken, s.Flags...)
	sel, err := f.library.Select(s)
	if err != nil {
		return nil, err
	}
	all := slices.Collect(sel.chosen.Rules(""))
	if w.values == games.Grundy && len(all) > 0 && !slices.ContainsFunc(all, func(r games.Rules) bool { return choose.Summable(r) == nil }) {
		sel.Close()
		return nil, choose.Summable(all[0])
	}
	f.selections[w] = sel
	return sel, nil
}
