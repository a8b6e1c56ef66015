package heap

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A variant is a game's rules before the choice of an index.
type variant struct {
	name string
	// label is the start of its file names; empty means name.
	label  string
	params games.Params
	rule   rule
	proof  theorem
}

// namedCodes are the octal games that go by a name of their own.
var namedCodes = [...]struct{ name, code, summary, about string }{
	{"kayles", "0.77", "knock down one pin, or two side by side",
		"Knock down one pin, or two that stand side by side; the row may split in two."},
	{"dawsons-chess", "0.137", "take a token with its neighbours",
		"Take a token from a row, together with its neighbours; the row may split in two."},
	{"dawsons-kayles", "0.07", "knock down two pins side by side",
		"Knock down two pins that stand side by side; the row may split in two."},
	{"officers", "0.6", "take one token, and leave one or two heaps",
		"Take one token from a heap, and leave the rest as one heap or two. A heap of 1 allows no move."},
}

// Specs returns the catalogue entries of the heap games.
func Specs() []games.Spec {
	onlySplit := []take{{0, leaveTwo}}
	specs := []games.Spec{fixed("nim", rule{series: allNumbers}, "take any number of tokens from one heap",
		"Take any number of tokens, at least one, from one heap.")}
	for _, named := range namedCodes {
		s := newSpec(named.name, named.summary, named.about+" It is the octal game "+named.code+".", func(ps games.Params) (variant, error) {
			v, err := octal(ps.Get("code"))
			if err == nil && v.name != named.name {
				err = fmt.Errorf("%s is the octal game %s; for another code, use octal --code %s", named.name, named.code, v.params.Get("code"))
			}
			return v, err
		})
		s.Flags = append(s.Flags, games.Flag{Name: "code", Type: games.TextFlag, Default: named.code, Usage: "the octal code, which is always " + named.code})
		specs = append(specs, s)
	}
	return append(specs,
		fixed("grundy", rule{listed: onlySplit, unequal: true}, "Grundy's game: split a heap into two unequal heaps",
			"Split one heap into two heaps of different sizes. Heaps of 1 and 2 allow no move."),
		fixed("lasker", rule{listed: onlySplit, series: allNumbers}, "Lasker's Nim: take any number, or split a heap",
			"Take any number of tokens, at least one, from one heap; or split one heap in two and take nothing."),
		fixed("subtract-square", rule{series: allSquares}, "take a square number of tokens",
			"Take 1, 4, 9, 16 or any other square number of tokens from one heap."),
		family("octal", octal, games.Param{Name: "code", Value: "0.161"}, "the octal code, such as 0.161 or 4.07", "any take-and-break game, by its octal code",
			"Digit k after the point says what may be left after taking k tokens from one heap, as a sum of 1 for nothing, 2 for one heap and 4 for two heaps. "+
				"A 4 before the point allows a split that takes nothing."),
		family("subtract", subtraction, games.Param{Name: "set", Value: "1,3,4"}, "the numbers that may be taken, such as 1,3,4", "take a number of tokens from a fixed set",
			"Take tokens from one heap; their number must be in the set."),
	)
}

// fixed returns the entry of a game that has no parameter and no periodicity theorem.
func fixed(name string, r rule, summary, about string) games.Spec {
	return newSpec(name, summary, about, func(games.Params) (variant, error) { return variant{name: name, rule: r}, nil })
}

// family returns the entry of the games that one flag chooses among.
func family(name string, parse func(string) (variant, error), example games.Param, usage, summary, about string) games.Spec {
	s := newSpec(name, summary, about, func(ps games.Params) (variant, error) { return parse(ps.Get(example.Name)) })
	s.Flags = append([]games.Flag{{Name: example.Name, Type: games.TextFlag, Required: true, Usage: usage}}, s.Flags...)
	s.Example = append(games.Params{example}, s.Example...)
	return s
}

func newSpec(name, summary, about string, choose func(games.Params) (variant, error)) games.Spec {
	return games.Spec{
		Name:    name,
		Summary: summary,
		About:   about + " Whoever cannot move loses, or with --misere wins.",
		Notation: "A position is its heaps, 3,11,5 or 3 11 5, or rows of pins such as xx.xxx; 0 is no heap at all. " +
			"The move 11:3+7 turns a heap of 11 into heaps of 3 and 7, 11:9 leaves one heap, and 2:0 leaves nothing.",
		Syntax: games.NumbersSyntax,
		Flags: []games.Flag{
			{Name: "max", Type: games.IntFlag, Max: maxHeap, Extent: true, Usage: "solve the single heaps up to this size; sums follow by xor, or with --misere from the misère quotient"},
			{Name: "total", Type: games.IntFlag, Max: maxTotal, Extent: true, Usage: "solve every collection of heaps with up to this many tokens in all"},
			games.MisereFlag(),
		},
		Example:         games.Params{games.IntParam("max", 200)},
		ExamplePosition: "3,11,5",
		New: func(args games.Args) (games.Game, error) {
			v, err := choose(args.Params)
			if err != nil {
				return nil, err
			}
			return v.index(args.Params)
		},
	}
}

func octal(text string) (variant, error) {
	code, r, err := parseCode(text)
	v := variant{name: "octal", label: "octal-" + code, params: games.Params{{Name: "code", Value: code}}, rule: r, proof: guySmith}
	for _, named := range namedCodes {
		if named.code == code {
			v.name, v.label = named.name, ""
		}
	}
	return v, err
}

func subtraction(text string) (variant, error) {
	set, r, err := parseSet(text)
	label := "subtract-" + strings.ReplaceAll(set, ",", "-")
	return variant{name: "subtract", label: label, params: games.Params{{Name: "set", Value: set}}, rule: r, proof: window}, err
}

// index makes the game that --max or --total asks for.
func (v variant) index(ps games.Params) (games.Game, error) {
	extent := "max"
	switch {
	case ps.Has("max") && ps.Has("total"):
		return nil, errors.New("--max and --total make different tables; give one of them")
	case ps.Has("total"):
		extent = "total"
	case !ps.Has("max"):
		return nil, fmt.Errorf("%s needs --max N, for single heaps up to N, or --total T, for every collection of up to T tokens", v.name)
	}
	g := game{rule: v.rule, layer: v.rule.measure(), extent: uint64(ps.Int(extent))}
	g.rules = games.Rules{Game: v.name, Kind: games.Normal, Params: v.params, Label: cmp.Or(v.label, v.name)}
	if ps.Bool("misere") {
		g.rules.Kind = games.Misere
		g.rules.Params = g.rules.Params.With(games.Param{Name: "misere", Value: "true"})
		g.rules.Label += "-misere"
	}
	g.rules.Extent = games.Params{games.IntParam(extent, g.extent)}
	g.rules.Label += "-" + extent + g.rules.Extent[0].Value
	if extent == "total" {
		return &totals{g, partitions()}, nil
	}
	if g.rules.Kind == games.Misere {
		return misere{&singles{g, v.proof}}, nil
	}
	return &singles{g, v.proof}, nil
}
