package games_test

import (
	"testing"

	"github.com/mexbase/mexbase/games"
)

func TestExcerpt(t *testing.T) {
	for text, want := range map[string]string{"": "", "abc": "abc", "abcd": "abc...", "äöü": "äöü", "äöüß": "äöü...", "\xff\xff\xff\xff": "\xff\xff\xff..."} {
		if got := games.Excerpt(text, 3); got != want {
			t.Errorf("Excerpt(%q, 3) = %q, want %q", text, got, want)
		}
	}
}
