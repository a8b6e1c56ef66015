package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A blurb is what the page says of a table's game.
type blurb struct {
	title, summary string
	// about is the rules and the notation, in paragraphs.
	about []string
}

// labelStamp ends the label of a script's table.
var labelStamp = regexp.MustCompile(`(-from)?-[0-9a-f]{8}$`)

// blurb takes a game's own words before the catalogue's. A script that declares
// none goes by the name of its file and by the comment that it opens with.
func (h *handler) blurb(r games.Rules) blurb {
	b := blurb{title: r.Game, about: []string{}}
	switch spec := h.spec(r.Game); {
	case r.Game == "script":
		if b.title, b.about = labelStamp.ReplaceAllString(r.Label, ""), openingComment(r.Text); len(b.about) > 0 {
			b.summary = b.about[0]
		}
	case spec.Name != "":
		b.summary, b.about = spec.Summary, []string{spec.About, spec.Notation}
	}
	if about := r.Declared.About; about != "" {
		b.summary, b.about = about, strings.Split(about, "\n\n")
	}
	b.title = cmp.Or(r.Declared.Name, b.title, r.Game)
	return b
}

// openingComment returns paragraphs, of which each item of a list is one.
func openingComment(script string) []string {
	paragraphs := []string{""}
	for line := range strings.Lines(strings.TrimSpace(script)) {
		if !strings.HasPrefix(line, "#") {
			break
		}
		if line = strings.TrimSpace(strings.TrimLeft(line, "#")); line == "" || strings.HasPrefix(line, "- ") {
			paragraphs = append(paragraphs, "")
		}
		last := &paragraphs[len(paragraphs)-1]
		*last = strings.TrimSpace(*last + " " + line)
	}
	return slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" })
}

// spec returns a game's catalogue entry, or an empty one for a game that has none.
func (h *handler) spec(game string) games.Spec {
	if i := slices.IndexFunc(h.Specs, func(s games.Spec) bool { return s.Name == game }); i >= 0 {
		return h.Specs[i]
	}
	return games.Spec{}
}
