package conway

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The words of the notation, by the player whom they favour.
var (
	arrows = [2]string{"^", "v"}
	tinies = [2]string{"Tiny", "Miny"}
)

// maxBars is the longest run of bars; a game that has it keeps its braces.
const maxBars = 4

// Text spells f as CGSuite does, the same in every arena:
//
//	3  -1/2  *  *2  ^  ^^  ^3  v  1^*   a number, ups and a nimber
//	^<2>  ^[2]                          {0|v*} and {^|*}
//	+-1  +-(2*)  +-{1,1*}               a game that is its own negative
//	Tiny(2)  1Miny(1/2)                 {0||0|-2}, and 1 - Tiny(1/2)
//	{3||2|1}                            {3|{2|1}}
//
// Text repeats what a form shares, so it can pass [MaxText] though f is small.
func (f Form) Text() (text string, err error) {
	defer f.arena.catch(&err)
	p := printer{Arena: f.arena}
	p.write(f.id, inBraces)
	return p.out.String(), nil
}

// String returns what Text does, or "{...}" if that fails.
func (f Form) String() string {
	text, err := f.Text()
	if err != nil {
		return "{...}"
	}
	return text
}

// A spelling is how a form is written: as a word, as a tiny, as a switch, or by its options.
type spelling struct {
	// word is all of an uptimal, or the start of a tiny.
	word string
	// uptimal is set for an uptimal, and subscript for a tiny.
	uptimal   *uptimal
	subscript id
	// options are in the order that they are written.
	options [2][]id
	// bars is 0 unless the form is written by its options.
	bars int
}

func (a *Arena) spelling(g id) *spelling {
	if sp := a.spellings[g]; sp != nil {
		return sp
	}
	sp := &spelling{}
	if u, ok := a.asUptimal(g); ok {
		sp.word, sp.uptimal = u.String(), &u
	} else {
		a.spellOptions(g, sp)
	}
	a.spellings[g] = sp
	return sp
}

func (a *Arena) spellOptions(g id, sp *spelling) {
	for _, s := range sides {
		sp.options[s] = slices.SortedFunc(slices.Values(a.options(g, s)), a.compareSpellings)
	}
	// Only a game whose stops are opposite can be its own negative.
	if stop := a.nodes[g].stop; stop[Left] == a.neg(stop[Right]) && a.neg(g) == g {
		return
	}
	for _, s := range sides {
		// x + Tiny(t) = {x || x | x-t}
		if x, threat, ok := a.asTiny(g, s); ok {
			sp.word, sp.subscript = tinies[s]+"(", a.favouring(s, a.add(x, a.neg(threat)))
			if x != 0 {
				sp.word = a.number(x).String() + sp.word
			}
			return
		}
	}
	sp.bars = 1
	for _, list := range sp.options {
		if len(list) == 1 {
			sp.bars = max(sp.bars, a.spelling(list[0]).bars%maxBars+1)
		}
	}
}

// pair returns the options of s and of the opponent, if g has one of each and is no atom.
func (a *Arena) pair(g id, s Side) (own, other id, ok bool) {
	if n := &a.nodes[g]; n.atom != 0 || n.count != [2]uint16{1, 1} {
		return 0, 0, false
	}
	return a.options(g, s)[0], a.options(g, s.Other())[0], true
}

func (a *Arena) asTiny(g id, s Side) (x, threat id, ok bool) {
	x, next, ok := a.pair(g, s)
	if !ok || !a.isNumber(x) {
		return 0, 0, false
	}
	answer, threat, ok := a.pair(next, s)
	return x, threat, ok && answer == x && a.thermograph(threat).mean().sub(a.number(x)).seenBy(s).sign() < 0
}

// compareSpellings puts numbers first, then nimbers, other uptimals, and the rest by their options.
func (a *Arena) compareSpellings(g, h id) int {
	if g == h {
		return 0
	}
	switch p, q := a.spelling(g), a.spelling(h); {
	case p.uptimal != nil && q.uptimal != nil:
		return p.uptimal.compare(q.uptimal)
	case p.uptimal != nil:
		return -1
	case q.uptimal != nil:
		return 1
	case !slices.Equal(p.options[Left], q.options[Left]):
		return slices.CompareFunc(p.options[Left], q.options[Left], a.compareSpellings)
	default:
		return slices.CompareFunc(p.options[Right], q.options[Right], a.compareSpellings)
	}
}

// A setting is where a form stands, which decides its brackets.
type setting int

const (
	// inBraces is alone or in a list.
	inBraces setting = iota
	// bare is as a player's only option.
	bare
	// afterSign is as the only option of a switch.
	afterSign
)

type printer struct {
	*Arena
	out strings.Builder
}

func (p *printer) put(text string) {
	if p.out.Len()+len(text) > MaxText {
		panic(errTooLong)
	}
	p.out.WriteString(text)
}

func (p *printer) write(g id, where setting) {
	sp := p.spelling(g)
	opening, closing := "", ""
	switch {
	case sp.bars == maxBars || sp.bars > 0 && where != bare:
		opening, closing = "{", "}"
	case where == afterSign && sp.word != "" && (sp.uptimal == nil || sp.uptimal.parts() > 1):
		opening, closing = "(", ")"
	}
	p.put(opening + sp.word)
	switch left := sp.options[Left]; {
	case sp.uptimal != nil:
	case sp.word != "":
		p.write(sp.subscript, inBraces)
		p.put(")")
	case sp.bars > 0:
		p.list(left, bare)
		p.put("||||"[:sp.bars])
		p.list(sp.options[Right], bare)
	case len(left) == 1:
		p.put("+-")
		p.list(left, afterSign)
	default:
		p.put("+-{")
		p.list(left, inBraces)
		p.put("}")
	}
	p.put(closing)
}

func (p *printer) list(options []id, alone setting) {
	if len(options) == 1 {
		p.write(options[0], alone)
		return
	}
	for i, o := range options {
		if i > 0 {
			p.put(",")
		}
		p.write(o, inBraces)
	}
}

func (u *uptimal) String() string {
	var text string
	if u.Number.sign() != 0 || u.parts() == 0 {
		text = u.Number.String()
	}
	arrow, count := arrows[Left], u.Ups
	if count < 0 {
		arrow, count = arrows[Right], -count
	}
	switch {
	case u.brackets != "":
		text += arrow + u.brackets[:1] + strconv.Itoa(u.order) + u.brackets[1:]
	case count > 2:
		text += arrow + strconv.FormatInt(count, 10)
	default:
		text += strings.Repeat(arrow, int(count))
	}
	switch {
	case u.Star > 1:
		text += "*" + strconv.FormatUint(u.Star, 10)
	case u.Star == 1:
		text += "*"
	}
	return text
}

// parts counts which of the number, the ups and the nimber are there.
func (u *uptimal) parts() (n int) {
	for _, there := range [...]bool{u.Number.sign() != 0, u.Ups != 0, u.Star != 0} {
		if there {
			n++
		}
	}
	return n
}

func (u *uptimal) compare(w *uptimal) int {
	class := func(u *uptimal) int {
		switch {
		case u.Ups == 0 && u.Star == 0:
			return 0
		case u.Ups == 0 && u.Number.sign() == 0:
			return 1
		}
		return 2
	}
	return cmp.Or(class(u)-class(w), u.Number.Compare(w.Number), slices.Compare(u.coefficients(), w.coefficients()), cmp.Compare(u.Star, w.Star))
}
