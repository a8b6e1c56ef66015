package recorded

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
)

// A suggestion reads at most so many blobs of names, and tries so many guesses.
const (
	nearBlobs   = 128
	nearGuesses = 512
)

// Suggest names what the table holds that text, a position which it lacks, may have
// been meant for. It returns "" if the other turn is held, as the error has said.
func (g *Game) Suggest(text games.Position) string {
	readings, err := g.readings(string(text))
	if err != nil || !g.layout.Has(FlagLiteral) {
		return ""
	}
	if other, _ := g.holdsOtherTurn(readings[0]); other {
		return ""
	}
	if board := g.respelt(string(text)); board != "" {
		return "it holds " + Show(board) + ", which is how the script spells that board"
	}
	// The reading of the start's type is the one to compare: 1010 may be a string.
	p := readings[max(slices.IndexFunc(readings, func(r games.Position) bool { return typeOf(r) == typeOf(g.start) }), 0)]
	if p, err = g.lacking(p); p == "" || err != nil {
		return ""
	}
	for _, kind := range []games.Symmetry{games.Sorted, games.Rectangle, games.Square} {
		group, _ := symmetry.New(games.Declaration{Symmetry: kind})
		for _, image := range images(group, p) {
			if held, _ := g.holds(image); held && kind == games.Sorted {
				return "it holds " + Show(image) + `, and would answer for every order if the script had declare(symmetry = "sorted")`
			} else if held && !strings.Contains(string(image), ",") {
				return "it holds the image " + Show(image) + ", and would answer for both if the script could declare that symmetry"
			}
		}
	}
	if near := g.nearest(p); near != "" {
		return "a near position that it holds is " + Show(near)
	}
	return ""
}

// respelt returns the held board that text is but for its letters' case and what
// parts its rows, or else "".
func (g *Game) respelt(text string) games.Position {
	rows := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '|' || r == '/' || unicode.IsSpace(r) }), "/")
	for _, board := range []string{rows, strings.ToLower(rows), strings.ToUpper(rows)} {
		if p, err := g.Parse(board); err == nil && board != text && typeOf(p) == typeOf("x/o") {
			return p
		}
	}
	return ""
}

// typeOf tells a tuple, a string and anything else apart.
func typeOf(p games.Position) [2]bool {
	_, _, _, isString := games.CutBoard(p)
	isTuple := strings.HasPrefix(string(p), "(")
	return [2]bool{isTuple, isString && !isTuple}
}

// images returns p and some or all of its images. The group may be nil.
func images(group *symmetry.Group, p games.Position) []games.Position {
	if group == nil {
		return []games.Position{p}
	}
	stored, _, err := group.Fold(p)
	if err != nil {
		return []games.Position{p}
	}
	all := []games.Position{p, stored}
	turns, _ := group.Turns(stored)
	for _, turn := range turns {
		if image, err := group.Unfold(stored, turn); err == nil {
			all = append(all, image)
		}
	}
	return all
}

// nearest returns the held position that is least unlike p: of all in a small table,
// and in a large one of a sample and of those that differ from p in one place.
func (g *Game) nearest(p games.Position) games.Position {
	const mostImages = 17
	var asked [][]token
	for i, image := range images(g.group, p) {
		if i < mostImages {
			asked = append(asked, tokens(nil, image))
		}
	}
	var best games.Position
	var scratch []token
	least := 0.0
	consider := func(held games.Position, among [][]token) {
		scratch = tokens(scratch[:0], held)
		for _, wanted := range among {
			if d := unlikeness(wanted, scratch); best == "" || d < least {
				best, least = held, d
			}
		}
	}
	blobs := (g.size + NamesPerBlob - 1) / NamesPerBlob
	for i := range min(blobs, nearBlobs) {
		names, _, err := g.nameBlock(i * blobs / min(blobs, nearBlobs) * NamesPerBlob)
		if err != nil {
			return ""
		}
		for j := range names.second {
			consider(games.Position(names.name(uint64(j))), asked)
		}
	}
	if blobs > nearBlobs {
		for _, guess := range guesses(p, g.start+best) {
			if held, _ := g.holds(guess); held {
				consider(guess, asked[:1])
			}
		}
	}
	// Turn it to face the way that p does.
	candidates := images(g.group, best)
	best = ""
	for _, image := range candidates {
		consider(image, asked[:1])
	}
	return best
}

// A token is a whole number outside any board, or else one byte. Size is its bytes.
type token struct {
	value    int64
	size     int
	isNumber bool
}

// tokens leaves out the turn, which --to-move can change.
func tokens(dst []token, p games.Position) []token {
	p, _ = games.SplitTurn(p)
	boardEnd := 0
	if _, _, after, ok := games.CutBoard(p); ok {
		boardEnd = len(p) - len(after)
	}
	for i := 0; i < len(p); i += dst[len(dst)-1].size {
		t := token{isNumber: true}
		for ; i >= boardEnd && i+t.size < len(p) && t.size < 18 && p[i+t.size]-'0' <= 9; t.size++ {
			t.value = 10*t.value + int64(p[i+t.size]-'0')
		}
		if t.size == 0 {
			t = token{value: int64(p[i]), size: 1}
		}
		dst = append(dst, t)
	}
	return dst
}

// unlikeness counts the places in which two positions differ. Numbers count the
// less, the closer they are.
func unlikeness(a, b []token) (d float64) {
	if len(a) != len(b) {
		// Most likely something is left out, so the ends still match.
		for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		d = float64(max(len(a)-len(b), len(b)-len(a)))
	}
	for i := range min(len(a), len(b)) {
		if gap := float64(max(a[i].value-b[i].value, b[i].value-a[i].value)); a[i].isNumber && b[i].isNumber && gap > 0 {
			d += 1 - 0.4/gap
		} else if a[i] != b[i] {
			d++
		}
	}
	return d
}

// guesses returns positions that differ from p in one place: by 1 in a number, or
// by another of the characters of sample, and each with the other turn too.
func guesses(p, sample games.Position) (all []games.Position) {
	letters := slices.Compact(slices.Sorted(slices.Values([]byte(sample))))
	literal, player := games.SplitTurn(p)
	at := 0
	for _, t := range tokens(nil, p) {
		others := []string{strconv.FormatInt(t.value-1, 10), strconv.FormatInt(t.value+1, 10)}
		if !t.isNumber {
			others = strings.Split(string(letters), "")
		}
		for _, other := range others {
			if guess := literal[:at] + games.Position(other) + literal[at+t.size:]; !strings.ContainsAny(other+string(literal[at]), `(),/"@`) && len(all) < nearGuesses {
				all = append(all, games.JoinTurn(guess, player), games.JoinTurn(guess, player.Other()))
			}
		}
		at += t.size
	}
	return all
}
