package games

import "fmt"

// Excerpt returns a user's text for a message: whole if it has at most so many
// characters, and otherwise that many and "...".
func Excerpt[T ~string | []byte](text T, most int) string {
	if start := fmt.Sprintf("%.*s", most, text); len(start) < len(text) {
		return start + "..."
	}
	return string(text)
}
