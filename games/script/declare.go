package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// The limits on what is declared, in characters.
const (
	maxName  = 80
	maxAbout = 4000
)

var declareKeywords = []string{"name", "about", "cycles", "starts", "first", "board", "symmetry"}

// A declaration is what a script has said through the builtin declare. Once
// closed it never changes, so goroutines may share it.
type declaration struct {
	games.Declaration
	cycles bool
	// starts are literals, with no turn.
	starts []games.Position
	// first is 0 if either player may begin.
	first        games.Player
	made, closed bool
}

// read is declare(name=, about=, cycles=, starts=, first=, board=, symmetry=).
func (d *declaration) read(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	switch {
	case d.made || d.closed:
		return nil, errors.New("declare: call it once, at the top level of the script")
	case len(args) > 0:
		return nil, errors.New(`declare: it takes only keywords, as in declare(name = "Hex")`)
	}
	d.made = true
	for _, pair := range kwargs {
		keyword := string(pair[0].(starlark.String))
		if err := d.set(keyword, pair[1]); err != nil {
			return nil, fmt.Errorf("declare: %s: %w", keyword, err)
		}
	}
	if err := d.Check(); err != nil {
		return nil, fmt.Errorf("declare: %w", err)
	}
	return starlark.None, nil
}

func (d *declaration) set(keyword string, v starlark.Value) (err error) {
	word, isString := starlark.AsString(v)
	switch {
	case !slices.Contains(declareKeywords, keyword):
		return errors.New("no such keyword; there are " + strings.Join(declareKeywords, ", "))
	case v == starlark.None: // so that a parameter can turn a feature off
	case keyword == "starts":
		d.starts, err = readStarts(v)
	case keyword == "first":
		player, _ := starlark.AsInt32(v)
		if d.first = games.Player(player); player != 1 && player != 2 {
			err = fmt.Errorf("the player who begins is 1 or 2, not %s", brief(v))
		}
	case keyword == "symmetry" && !isString:
		d.Symmetry = games.Permuted
		d.Permutations, err = readPermutations(v)
	case !isString:
		err = fmt.Errorf("give a string, not %s", brief(v))
	case keyword == "name":
		d.Name, err = prose(word, maxName)
	case keyword == "about":
		d.About, err = prose(word, maxAbout)
	case keyword == "cycles":
		if d.cycles = true; word != games.CyclesParam().Value {
			err = fmt.Errorf("the one rule for endless play is %q", games.CyclesParam().Value)
		}
	case keyword == "board":
		d.Board = games.Board(word)
	default:
		d.Symmetry = games.Symmetry(word)
	}
	return err
}

// prose returns text on one line, so that it may be written over several.
func prose(text string, most int) (string, error) {
	text = strings.Join(strings.Fields(text), " ")
	if !utf8.ValidString(text) || utf8.RuneCountInString(text) > most || strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("use at most %d characters of UTF-8, and no control characters", most)
	}
	return text, nil
}

func readStarts(v starlark.Value) (starts []games.Position, err error) {
	items, ok := v.(starlark.Iterable)
	if !ok {
		return nil, fmt.Errorf("give a list or a range of positions, not %s", brief(v))
	}
	var text []byte
	for item := range starlark.Elements(items) {
		if text, err = appendPosition(text[:0], item); err != nil {
			return nil, fmt.Errorf("start %d %w", len(starts)+1, err)
		}
		starts = append(starts, games.Position(text))
	}
	return starts, nil
}

func readPermutations(v starlark.Value) (permutations [][]int, _ error) {
	const most = 1024
	errForm := fmt.Errorf(`give a name such as "mirror", or a list of 1 to %d permutations, each a list of numbers, such as [[2, 1, 0]]`, most)
	list, ok := v.(starlark.Iterable)
	if !ok {
		return nil, errForm
	}
	for item := range starlark.Elements(list) {
		cells, ok := item.(starlark.Iterable)
		if !ok || len(permutations) == most {
			return nil, errForm
		}
		var permutation []int
		for cell := range starlark.Elements(cells) {
			n, err := starlark.AsInt32(cell)
			if err != nil {
				return nil, errForm
			}
			permutation = append(permutation, n)
		}
		permutations = append(permutations, permutation)
	}
	if permutations == nil {
		return nil, errForm
	}
	return permutations, nil
}
