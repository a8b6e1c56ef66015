package referee

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

// QuoteMove spells a move's name so that it is one word in [Query.After].
func QuoteMove(name string) string {
	if name != "" && name[0] != '"' && name[0] != '\'' && !strings.ContainsFunc(name, unicode.IsSpace) {
		return name
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name) + `"`
}

// cutWord takes the first word off text, which starts with no space. A word that
// opens with a quote runs to the closing one; between double quotes a backslash
// protects a quote or another backslash.
func cutWord(text string) (word, rest string) {
	if quote := text[0]; quote == '"' || quote == '\'' {
		var b []byte
		for i := 1; i < len(text); i++ {
			switch c := text[i]; {
			case c == quote && endsWord(text[i+1:]):
				return string(b), text[i+1:]
			case c == '\\' && quote == '"' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\'):
				i++
			}
			b = append(b, text[i])
		}
	}
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// restOfSum joins to a word those that a plus ties it to, as in 3 + 4.
func restOfSum(word, rest string) (string, string) {
	for {
		next := strings.TrimSpace(rest)
		if next == "" || next[0] != '+' && !strings.HasSuffix(word, "+") {
			return word, rest
		}
		next, rest = cutWord(next)
		word += next
	}
}

func endsWord(rest string) bool {
	return rest == "" || len(strings.TrimLeftFunc(rest, unicode.IsSpace)) < len(rest)
}

// readMove takes one move of p off the front of text. Played counts those before it.
func (r *Referee) readMove(p games.Position, text string, played int) (games.Move, string, error) {
	word, rest := cutWord(text)
	if r.Game.Rules().Declared.Parts {
		word, rest = restOfSum(word, rest)
	}
	illegal := func(err error) (games.Move, string, error) {
		which := ""
		if played > 0 {
			which = fmt.Sprintf(" (move %d)", played+1)
		}
		return games.Move{}, "", fault.BlameInput(err, "illegal move %q%s in %s: ", fault.Brief(word), which, fault.Brief(p))
	}
	var reason error
	if r.moveParser != nil {
		m, err := r.moveParser.ParseMove(p, word)
		if err == nil {
			return m, rest, nil
		}
		if several := games.SeveralMovesError(nil); errors.As(err, &several) && len(several) > 1 {
			return r.readMove(p, strings.Join(several, " ")+rest, played)
		}
		if reason = err; !r.ownNames {
			return illegal(err)
		}
	}
	moves, err := r.Game.Moves(p)
	if err != nil {
		return illegal(err)
	}
	if m, ok := r.named(moves, word); ok {
		return m, rest, nil
	}
	if m, ok := leading(moves, text); ok {
		return m, text[len(MoveName(m)):], nil
	}
	if reason == nil {
		reason = choices(moves)
	}
	return illegal(reason)
}

// named finds a move by its name: exactly, else in any letter case where that is
// allowed, else by another spelling of the position that an unnamed move leaves.
func (r *Referee) named(moves []games.Move, name string) (games.Move, bool) {
	for _, m := range moves {
		if MoveName(m) == name {
			return m, true
		}
	}
	to, err := r.Game.Parse(name)
	for _, m := range moves {
		if !r.ownNames && strings.EqualFold(m.Name, name) && name != "" || err == nil && m.Name == "" && m.To == to {
			return m, true
		}
	}
	return games.Move{}, false
}

// leading finds the move with the longest name that text starts with, so that a
// name with spaces or quotes of its own can be pasted as it was printed.
func leading(moves []games.Move, text string) (best games.Move, found bool) {
	for _, m := range moves {
		name := MoveName(m)
		if rest, ok := strings.CutPrefix(text, name); ok && name != "" && endsWord(rest) && (!found || len(name) > len(MoveName(best))) {
			best, found = m, true
		}
	}
	return best, found
}

func choices(moves []games.Move) error {
	const most = 12
	if len(moves) == 0 {
		return errors.New("the game is over")
	}
	var names []string
	for _, m := range moves[:min(len(moves), most)] {
		names = append(names, QuoteMove(fault.Brief(MoveName(m))))
	}
	if len(moves) > most {
		names = append(names, fmt.Sprintf("and %d more", len(moves)-most))
	}
	return fmt.Errorf("the moves are %s", strings.Join(names, " "))
}
