package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// NoParts is the empty sum, which has no moves. No literal is spelt so.
const NoParts Position = "-"

// SplitParts returns the parts of a position of a game that declares them: the
// literals that "+" joins, each with the turn of the whole. So 3+(1,2)@2 has
// the parts 3@2 and (1,2)@2. The one part of NoParts is itself.
func SplitParts(p Position) []Position {
	sum, player := SplitTurn(p)
	var parts []Position
	for _, term := range splitTerms(string(sum)) {
		parts = append(parts, JoinTurn(Position(term), player))
	}
	return parts
}

// JoinParts returns the sum of positions, which may be sums themselves, with
// the turn given to player.
func JoinParts(parts []Position, player Player) Position {
	var terms []string
	for _, p := range parts {
		if p, _ = SplitTurn(p); p != NoParts {
			terms = append(terms, string(p))
		}
	}
	if terms == nil {
		return JoinTurn(NoParts, player)
	}
	return JoinTurn(Position(strings.Join(terms, "+")), player)
}

// splitTerms cuts text at each plus that is outside quotes.
func splitTerms(text string) (terms []string) {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && c == '+':
			terms, text, i = append(terms, text[:i]), text[i+1:], -1
		}
	}
	return append(terms, text)
}

// ReadSum reads what a person typed as a sum. It gives read each term, followed
// by the "@2" that the whole text may end in.
func ReadSum(text string, sided bool, read func(term string) (Position, error)) (Position, error) {
	text, turn, player := cutTypedTurn(text, sided)
	var parts []Position
	for _, term := range splitTerms(text) {
		switch term = strings.TrimSpace(term); term {
		case "":
			return "", errors.New("a part is missing; write a sum as a + b, and the empty one as " + string(NoParts))
		case string(NoParts):
			continue
		}
		p, err := read(term + turn)
		if err != nil {
			return "", err
		}
		parts = append(parts, p)
	}
	return JoinParts(parts, player), nil
}

// maxSumBytes bounds the positions that the moves of a sum leave, each nearly as long as it.
const maxSumBytes = 16 << 20

// SumMoves returns the moves of a sum, given those of a single part. A move in
// one of several parts goes by the sum it leaves, or if it has a name of its own
// by the part's number and that: 2:a1.
func SumMoves(p Position, movesOf func(part Position) ([]Move, error)) ([]Move, error) {
	if sum, _ := SplitTurn(p); sum == NoParts {
		return nil, nil
	}
	parts := SplitParts(p)
	if len(parts) == 1 {
		return movesOf(p)
	}
	var moves []Move
	size := 0
	seen := map[Move]bool{} // moves in two parts can leave the same sum
	for i, part := range parts {
		own, err := movesOf(part)
		if err != nil {
			return nil, err
		}
		for _, m := range own {
			left, player := SplitTurn(m.To)
			sum := Move{To: JoinParts(slices.Concat(parts[:i], []Position{left}, parts[i+1:]), player)}
			switch m.Name {
			case "":
			case string(left):
				whole, _ := SplitTurn(sum.To)
				sum.Name = string(whole)
			default:
				sum.Name = strconv.Itoa(i+1) + ":" + m.Name
			}
			if size += len(sum.To); size > maxSumBytes {
				return nil, fmt.Errorf("the moves of this sum leave more than %d bytes of positions; give its parts to query sum", maxSumBytes)
			}
			if !seen[sum] {
				seen[sum], moves = true, append(moves, sum)
			}
		}
	}
	return moves, nil
}
