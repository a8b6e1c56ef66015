package conway

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads a game and returns its canonical form. It takes all that
// [Form.Text] writes, with or without spaces between the options, and also:
//
//	{{2|0}|0}    plain nested braces, simplified or not
//	{*0,*1}      options that both players have
//	1+*  -{2|0}  sums and negatives; +- is always the sign of a switch
//	↑ ↓ ⇑ ⇓ ± ∗  the symbols that books print
func (a *Arena) Parse(text string) (Form, error) {
	f, _, err := a.ParseOptions(text)
	return f, err
}

// ParseOptions is Parse that also returns Left's and Right's options as they were
// written, before any was dominated or reversed. They are nil unless the text is one
// pair of braces, or one switch.
func (a *Arena) ParseOptions(text string) (f Form, options *[2][]Form, err error) {
	defer a.catch(&err)
	if len(text) > MaxText {
		panic(errTooLong)
	}
	p := parser{Arena: a, rest: symbols.Replace(text)}
	g := p.sum()
	if p.skipSpace(); p.rest != "" {
		p.expected("the end")
	}
	if p.outer != nil && p.outerTerms == 1 {
		options = &[2][]Form{a.forms(p.outer[Left]), a.forms(p.outer[Right])}
	}
	return Form{a, g}, options, nil
}

var (
	symbols    = strings.NewReplacer("↑", "^", "↓", "v", "⇑", "^^", "⇓", "vv", "±", "+-", "∗", "*", "−", "-", "‖", "||")
	errTooLong = tooLarge("a game's text passes %d bytes", MaxText)
)

type parser struct {
	*Arena
	rest  string
	depth int
	// outerTerms counts the terms at depth 1, and outer has the last options that were written there.
	outerTerms int
	outer      *[2][]id
}

// written is make for options that the text has.
func (p *parser) written(left, right []id) id {
	if p.depth == 1 {
		p.outer = &[2][]id{left, right}
	}
	return p.make(left, right)
}

func (p *parser) expected(what string) {
	found := "the end"
	if p.rest != "" {
		r, _ := utf8.DecodeRuneInString(p.rest)
		found = strconv.QuoteRune(r)
	}
	panic(failure{fmt.Errorf("expected %s and found %s", what, found)})
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

// take passes over s, if that comes next.
func (p *parser) take(s string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, s)
	return ok
}

// token is take after any spaces.
func (p *parser) token(s string) bool {
	p.skipSpace()
	return p.take(s)
}

func (p *parser) need(s string) {
	if !p.token(s) {
		p.expected(s)
	}
}

// run passes over all the characters of a set that come next, and returns them.
func (p *parser) run(set string) string {
	all := p.rest
	p.rest = strings.TrimLeft(all, set)
	return all[:len(all)-len(p.rest)]
}

const digits = "0123456789"

// count reads a whole number up to most, or returns usual if none comes next.
func (p *parser) count(usual, most uint64) uint64 {
	text := p.run(digits)
	if text == "" {
		return usual
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n > most {
		panic(tooLarge("a count passes %d", most))
	}
	return n
}

func (p *parser) sum() id {
	g := p.term()
	for p.skipSpace(); strings.HasPrefix(p.rest, "+-") || p.take("+"); p.skipSpace() {
		g = p.add(g, p.term())
	}
	return g
}

func (p *parser) term() id {
	if p.depth++; p.depth > MaxDepth {
		panic(errTooDeep)
	}
	defer func() { p.depth-- }()
	if p.depth == 1 {
		p.outerTerms++
	}
	switch {
	case p.token("+-"):
		var left, right []id
		if p.token("{") {
			left = p.braces()
		} else {
			left = []id{p.term()}
		}
		for _, o := range left {
			right = append(right, p.neg(o))
		}
		return p.written(left, right)
	case p.token("("):
		return p.closing()
	case p.token("{"):
		lists, bars := p.lists()
		if len(bars) == 0 {
			return p.written(lists[0], lists[0])
		}
		return p.nest(lists, bars)[0]
	case !startsNumber(p.rest) && p.take("-"):
		return p.neg(p.term())
	}
	return p.joined()
}

// closing reads what follows an opening parenthesis.
func (p *parser) closing() id {
	g := p.sum()
	p.need(")")
	return g
}

// braces reads what follows an opening brace: a list if it has no bar, and else one game.
func (p *parser) braces() []id { return p.nest(p.lists()) }

// lists reads up to a closing brace: the lists of games, and the number of bars between each two.
func (p *parser) lists() (lists [][]id, bars []int) {
	for {
		var list []id
		if p.skipSpace(); !strings.HasPrefix(p.rest, "|") && !strings.HasPrefix(p.rest, "}") {
			for more := true; more; more = p.token(",") {
				list = append(list, p.sum())
			}
		}
		if lists = append(lists, list); p.take("}") {
			return lists, bars
		}
		if bars = append(bars, len(p.run("|"))); bars[len(bars)-1] == 0 {
			p.expected("a comma, a bar or }")
		}
	}
}

// nest splits lists at the most bars. Without any, the one list stands as it is.
func (p *parser) nest(lists [][]id, bars []int) []id {
	if len(bars) == 0 {
		return lists[0]
	}
	p.spend(len(bars))
	i := slices.Index(bars, slices.Max(bars))
	if slices.Contains(bars[i+1:], bars[i]) {
		panic(failure{errors.New("two equal runs of bars leave it unclear where Left's options end; use braces or more bars, as in {3|{2|1}} or {3||2|1}")})
	}
	return []id{p.written(p.nest(lists[:i+1], bars[:i]), p.nest(lists[i+1:], bars[i+1:]))}
}

func startsNumber(text string) bool {
	text = strings.TrimPrefix(text, "-")
	return text != "" && text[0] >= '0' && text[0] <= '9'
}

// joined reads a number, then ups and a nimber or else a tiny. Any one will do.
func (p *parser) joined() (g id) {
	start := p.rest
	if startsNumber(start) {
		p.take("-")
		p.run(digits + "/.")
		x, err := ParseNumber(start[:len(start)-len(p.rest)])
		if err != nil {
			panic(failure{err})
		}
		g = p.atom(NumberUpStar{Number: x})
	}
	for _, s := range sides {
		if p.take(tinies[s] + "(") {
			tiny := p.make([]id{0}, []id{p.make([]id{0}, []id{p.neg(p.closing())})})
			return p.add(g, p.favouring(s, tiny))
		}
	}
	for _, s := range sides {
		if n := len(p.run(arrows[s])); n > 0 {
			g = p.add(g, p.favouring(s, p.ups(n)))
			break
		}
	}
	if p.take("*") {
		g = p.add(g, p.atom(NumberUpStar{Star: p.count(1, 1<<64-1)}))
	}
	if len(p.rest) == len(start) {
		p.expected("a game, such as 3/4, ^* or {2|0},")
	}
	return g
}

// ups reads what may follow that many arrows.
func (p *parser) ups(arrows int) id {
	if arrows > 1 {
		return p.atom(NumberUpStar{Ups: int64(arrows)})
	}
	for _, brackets := range [...]string{power, series} {
		if p.take(brackets[:1]) {
			n := p.count(0, MaxDepth)
			if n == 0 {
				p.expected("a whole number from 1")
			}
			p.need(brackets[1:])
			return p.uptimal(brackets, int(n))
		}
	}
	return p.atom(NumberUpStar{Ups: int64(p.count(1, MaxNumber))})
}

// favouring returns g for Left, and its negative for Right.
func (a *Arena) favouring(s Side, g id) id {
	if s == Right {
		return a.neg(g)
	}
	return g
}
