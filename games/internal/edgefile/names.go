package edgefile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// respellNumbers writes the ends plainly if every one is a whole number.
func (r *reader) respellNumbers(rows []row, c columns) {
	var odd []*string
	for _, w := range rows {
		for _, i := range [...]int{c.from, c.to} {
			if name := cell(w.fields, i); name != "" && !isInteger(name) {
				if !isInteger(respell(name)) {
					return
				}
				odd = append(odd, &w.fields[i])
			}
		}
	}
	if len(odd) > 0 {
		r.notef("read the names as whole numbers, so %s is %s", Excerpt(*odd[0]), respell(*odd[0]))
	}
	for _, name := range odd {
		*name = respell(*name)
	}
}

// isSpreadsheetError reports whether a cell is what a failed formula leaves.
func isSpreadsheetError(name string) bool {
	return slices.Contains([]string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}, name)
}

// isMissing reports whether a name is what programs write for a number that they lack.
func isMissing(name string) bool {
	return slices.Contains([]string{"nan", "na", "n/a", "null", "inf", "-inf", "infinity"}, strings.ToLower(name))
}

// checkNames looks for names that are more likely slips than meant.
func (r *reader) checkNames() error {
	var words []string
	for _, name := range r.Names {
		if isSpreadsheetError(name) {
			return fmt.Errorf("%s is a spreadsheet's error and no name; correct that cell", name)
		}
		if len(words) < 2 && !isNumber(name) {
			words = append(words, name)
		}
	}
	if len(words) == 1 && len(r.Names) > 3 {
		if isMissing(words[0]) {
			return fmt.Errorf("%s looks like a missing number; fill it in, or rename it if it is a name", Excerpt(words[0]))
		}
		r.notef("%s is the only name that is not a number", Excerpt(words[0]))
	}
	// Only the few names that are not plain already need remembering.
	others := map[string]string{}
	for _, name := range r.Names[:min(len(r.Names), 100_000)] {
		plain := r.skeleton(name)
		if plain == name || plain == "" {
			continue
		}
		if r.knows(plain) {
			others[plain] = plain
		}
		if other, ok := others[plain]; ok {
			r.notef("%s and %s are different %s; spell them alike if they are one", Excerpt(other), Excerpt(name), r.term("vertices", "positions"))
			break
		}
		others[plain] = name
	}
	return nil
}

// skeleton is a name without what is easily mistyped. In a game's position the
// dots and zeros may be a board, so there they stay.
func (r *reader) skeleton(name string) string {
	plain := strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(c rune) bool {
		return unicode.IsSpace(c) || !unicode.IsPrint(c)
	}), " ")
	if r.want.Moves {
		return plain
	}
	return strings.TrimRight(strings.TrimLeft(plain, "0"), ".")
}
