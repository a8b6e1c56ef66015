// Package movetext numbers moves as PGN and PDN do.
package movetext

import (
	"strconv"
	"strings"
)

// Join returns the moves with their numbers, and then the result. The first is of
// that move number, and replying means that it is the second player's.
func Join(number int, replying bool, moves []string, result string) string {
	var words []string
	for i, move := range moves {
		if !replying {
			words = append(words, strconv.Itoa(number)+".")
		} else if i == 0 {
			words = append(words, strconv.Itoa(number)+"...")
		}
		if words, replying = append(words, move), !replying; !replying {
			number++
		}
	}
	return strings.Join(append(words, result), " ")
}
