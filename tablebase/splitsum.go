package tablebase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A termText is one term of a sum as it was typed.
type termText struct {
	text string
	// joined means that only a plus sign, with no space, parts it from the term before.
	joined bool
}

// splitSum cuts a sum into its terms. A word with no colon carries on the position before it.
func splitSum(sum string) (terms []termText) {
	open, end := -1, -1 // the last term ended at end, and began at open if it is a position that no plus has closed
	for at := 0; at < len(sum); {
		r, size := utf8.DecodeRuneInString(sum[at:])
		if r == '+' {
			open = -1
		}
		if unicode.IsSpace(r) || r == '+' && !startsSwitch(sum[at:]) {
			at += size
			continue
		}
		word := firstWord(sum[at:])
		if open < 0 || word[0] == '*' || word[0] != '"' && strings.Contains(word, ":") {
			if open = at; !strings.ContainsAny(word, `:"`) {
				word = firstValue(sum[at:])
			}
			terms = append(terms, termText{joined: at == end+1 && at > 0 && sum[end] == '+'})
		}
		at += len(word)
		if terms[len(terms)-1].text, end = sum[open:at], at; !strings.Contains(sum[open:at], ":") {
			open = -1
		}
	}
	return terms
}

func startsSwitch(text string) bool {
	return strings.HasPrefix(text, "+-") && !strings.Contains(firstWord(text[1:]), ":")
}

// firstWord returns text up to a space or a plus that is outside quotes.
func firstWord(text string) string {
	quoted := false
	for i, r := range text {
		if quoted = quoted != (r == '"'); !quoted && i > 0 && (unicode.IsSpace(r) || r == '+') {
			return text[:i]
		}
	}
	return text
}

// firstValue returns text up to a space or a plus that is outside brackets.
func firstValue(text string) string {
	depth := 0
	for i, r := range text {
		switch {
		case r == '{' || r == '(':
			depth++
		case r == '}' || r == ')':
			depth--
		case depth <= 0 && i > 0 && (unicode.IsSpace(r) || r == '+'):
			return text[:i]
		}
	}
	return text
}
