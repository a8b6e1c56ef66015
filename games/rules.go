package games

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
)

// Kind says how a game is won, and so which values its positions have.
type Kind string

// The kinds of game.
const (
	// Normal is impartial, and whoever cannot move loses.
	Normal Kind = "normal"
	// Misere is impartial, and whoever cannot move wins.
	Misere Kind = "misere"
	// Poisoned is Misere where every position can move straight to the one end
	// position, as in Chomp. Forbidding that move gives an equivalent Normal
	// game, whose Grundy values it takes; the end position has none.
	Poisoned Kind = "poisoned"
	// WinDrawLoss ends in a win, a draw or a loss; the players' moves may differ.
	WinDrawLoss Kind = "win-draw-loss"
	// Scoring is won by whoever ends with more points.
	Scoring Kind = "scoring"
)

// Impartial reports whether positions of this kind have an outcome class, N or P.
func (k Kind) Impartial() bool { return k == Normal || k == Misere || k == Poisoned }

// Valid reports whether k is one of the kinds above.
func (k Kind) Valid() bool { return k.Impartial() || k == WinDrawLoss || k == Scoring }

// Rules identify a game and the part of it that a table holds. They are
// canonical: two ways to ask for the same thing give equal Rules.
//
// They are all that tells one table from another. If a game's moves or start
// change and its Rules do not, the old table is taken for the new.
type Rules struct {
	// Game is the game's name, in lower case with hyphens.
	Game string `json:"game"`
	Kind Kind   `json:"kind"`
	// Params decide what a position is worth, such as an octal code. They go by
	// the names of the flags that set them. A switch at its default is left out.
	Params Params `json:"params,omitempty"`
	// Extent decides only which positions a table holds, such as the largest
	// heap. Tables that differ in nothing else agree wherever they overlap.
	Extent Params `json:"extent,omitempty"`
	// Text holds rules too long for a parameter: a graph's edges, a script.
	Text string `json:"text,omitempty"`
	// Declared is only for a game that is not [Indexed].
	Declared Declaration `json:"declared,omitzero"`
	// Label names a table's file, such as "chomp-4x7", and is no part of the
	// identity. Different rules need different labels; see Stamped. Empty means
	// Game, stamped if there is more to the rules than that.
	Label string `json:"label,omitempty"`
}

// SameGame reports whether r and o differ at most in extent.
func (r Rules) SameGame(o Rules) bool {
	return r.Game == o.Game && r.Kind == o.Kind && r.Text == o.Text && slices.Equal(r.Params, o.Params) && r.Declared.equal(o.Declared)
}

// Equal reports whether r and o are the same game to the same extent.
func (r Rules) Equal(o Rules) bool { return r.SameGame(o) && slices.Equal(r.Extent, o.Extent) }

// Fingerprint returns a SHA-256, in hex, that is equal exactly for Equal rules.
// It is part of every table's digest, so its recipe never changes.
func (r Rules) Fingerprint() string {
	var b []byte
	count := func(n int) { b = binary.LittleEndian.AppendUint64(b, uint64(n)) }
	text := func(s string) { count(len(s)); b = append(b, s...) }
	text(r.Game)
	text(string(r.Kind))
	for _, list := range []Params{r.Params, r.Extent} {
		count(len(list))
		for _, p := range list {
			text(p.Name)
			text(p.Value)
		}
	}
	text(r.Text)
	if d := r.Declared; !d.IsZero() {
		for _, s := range []string{d.Name, d.About, string(d.Board), string(d.Symmetry), strconv.FormatBool(d.Parts)} {
			text(s)
		}
		for _, permutation := range d.Permutations {
			count(len(permutation))
			for _, cell := range permutation {
				count(cell)
			}
		}
	}
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:])
}

// Stamped returns r with some digits of its fingerprint added to its label, for
// rules that a label cannot spell out, such as those read from a file.
func (r Rules) Stamped() Rules {
	r.Label += "-" + r.Fingerprint()[:8]
	return r
}
