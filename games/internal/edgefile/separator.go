package edgefile

import (
	"fmt"
	"slices"
	"strings"
)

// A fit says how well a separator suits a sample of rows.
type fit struct {
	separator separator
	// pairs counts the rows with two fields, and splits means that they are at least half.
	pairs  int
	splits bool
	// headed means that a row has the usual names of columns.
	headed bool
	// shared holds the names that are in both of the first two columns, as some
	// are in most graphs.
	shared []string
	// numeric means that those columns are mostly numbers.
	numeric bool
	// ragged means that the rows differ in length.
	ragged bool
}

func (f fit) likely() bool { return f.splits && (f.numeric || len(f.shared) > 0) }

func (t *table) fit() fit {
	f := fit{separator: t.separator}
	from, to := map[string]bool{}, map[string]bool{}
	numeric := 0
	for i, w := range t.rows {
		f.ragged = f.ragged || len(w.fields) != len(t.rows[0].fields)
		if len(w.fields) < 2 || isFragment(w.fields[0]) {
			continue
		}
		a, b := w.fields[0], w.fields[1]
		f.pairs++
		f.headed = f.headed || i < maxTitleRows && namesColumns(w.fields) != unusual && t.fitsAbove(w, t.rows[i+1:])
		if isNumber(a) && isNumber(b) {
			numeric++
		}
		if to[a] {
			f.shared = append(f.shared, a)
		}
		if from[b] {
			f.shared = append(f.shared, b)
		}
		from[a], to[b] = true, true
	}
	f.splits = f.pairs > 0 && 2*f.pairs >= len(t.rows)+t.skipped
	f.numeric = 2*numeric > f.pairs
	return f
}

// isFragment reports whether a field was cut after a separator or inside a tuple.
func isFragment(field string) bool {
	return strings.HasSuffix(field, ",") || strings.HasSuffix(field, ";") ||
		strings.Contains(" "+field, " (") && strings.Count(field, "(") > strings.Count(field, ")")
}

// findSeparator takes the one that shows a header, or else the first that splits
// the rows, unless a later one makes better sense of them.
func findSeparator(text string, s splitter) (separator, error) {
	var fits []fit
	for _, s.separator = range separators {
		t, err := cut(text, 1, s, sampleRows, true)
		if err != nil {
			return "", err
		}
		t.dropMargin()
		f := t.fit()
		if f.headed && (f.pairs > 1 || f.separator != space) {
			return f.separator, nil
		}
		fits = append(fits, f)
	}
	i := slices.IndexFunc(fits, func(f fit) bool { return f.splits })
	if i < 0 { // mostly lone names or titles
		return separators[max(0, slices.IndexFunc(fits, func(f fit) bool { return f.pairs > 0 }))], nil
	}
	first := fits[i]
	if first.separator == arrow {
		return arrow, nil
	}
	// A dash or a colon is in too many names to be a rival.
	for _, rival := range fits[i+1 : max(i, slices.Index(separators, space))+1] {
		// In "3,2,1 3,2" the first separator is inside the names that the rival links.
		inside := slices.ContainsFunc(rival.shared, func(name string) bool { return strings.Contains(name, string(first.separator)) })
		if !rival.likely() || first.likely() && (!inside || rival.ragged && !first.ragged) {
			continue
		}
		if rival.separator == arrow && len(rival.shared) > 0 || first.pairs == 1 && rival.pairs > 1 { // or only a title has the first
			return rival.separator, nil
		}
		return "", fmt.Errorf("the columns may be separated by %q or by %q; say which with --separator", first.separator.name(), rival.separator.name())
	}
	return first.separator, nil
}
