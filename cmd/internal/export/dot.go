package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// maxLabelledMoves is the most moves whose names are drawn. More would hide the
// graph, and each label slows Graphviz as much as a position does.
const maxLabelledMoves = 100

// The colours differ in lightness too, and each label says its result in words.
var fills = map[tablebase.Result]string{tablebase.Win: "#cfe8ff", tablebase.Draw: "#ffffff", tablebase.Loss: "#f5a673"}

// writeDOT names each node by its position, the start first, and gives each edge
// the attributes that the game explicit reads: move and points.
func writeDOT(ctx context.Context, g *graph, w *bufio.Writer) error {
	title := g.Table.Name() + "\nFor the player to move, blue wins, orange loses and white draws. Best moves are bold."
	fmt.Fprintf(w, "digraph game {\n  label=%s;\n  fontname=Helvetica;\n", dotLabel(strings.Split(title, "\n")...))
	fmt.Fprint(w, "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica];\n  edge [color=gray60, fontname=Helvetica, fontsize=10];\n")
	scoring := g.scoring()
	ranks := map[uint64][]string{}
	// A strategy may reach a position at either turn. It is drawn once, with the moves of both.
	drawn := map[games.Position]map[string]bool{}
	err := g.each(ctx, func(s *stop) error {
		from := dotID(string(s.Position))
		if drawn[s.Position] == nil {
			drawn[s.Position] = map[string]bool{}
			fmt.Fprintf(w, "  %s [label=%s, fillcolor=%q];\n", from, dotLabel(string(s.Position), worth(s.Answer)), fills[s.Result])
			if rank := cmp.Or(s.Distance, s.Remoteness); rank != nil {
				ranks[*rank] = append(ranks[*rank], from)
			}
		}
		for _, m := range s.Moves {
			if !drawn[s.Position][m.Name] {
				drawn[s.Position][m.Name] = true
				fmt.Fprintf(w, "  %s -> %s [%s];\n", from, dotID(string(m.To)), strings.Join(edgeAttributes(g, s, m, scoring), ", "))
			}
		}
		return nil
	})
	for _, rank := range slices.Backward(slices.Sorted(maps.Keys(ranks))) {
		fmt.Fprintf(w, "  { rank=same; %s }\n", strings.Join(ranks[rank], "; "))
	}
	fmt.Fprint(w, "}\n")
	return err
}

func edgeAttributes(g *graph, s *stop, m tablebase.Move, scoring bool) []string {
	attributes := []string{"move=" + dotID(m.Name)}
	if scoring {
		attributes = append(attributes, fmt.Sprintf("points=%d", s.gains(m)))
	}
	if g.moves <= maxLabelledMoves && m.Name != string(m.To) {
		attributes = append(attributes, "label="+dotLabel(m.Name))
	}
	if m.Best {
		attributes = append(attributes, "color=black", "penwidth=2")
	}
	if m.After.ToMove == s.ToMove {
		attributes = append(attributes, "style=dashed")
	}
	return attributes
}

// worth says in a few words what a position is worth to the player to move.
func worth(a *tablebase.Answer) string {
	text := cmp.Or(string(a.Outcome), string(a.Result))
	switch value := render.GameValue(tablebase.GameValue{Grundy: a.Grundy, Infinite: a.Infinite, Canonical: a.Canonical}); {
	case a.Canonical != nil:
		return text + ", value " + value
	case value != "":
		return text + " " + value
	case a.Score != nil:
		return fmt.Sprintf("%s, score %+d", text, *a.Score)
	case a.Remoteness != nil && *a.Remoteness > 0:
		return fmt.Sprintf("%s in %d", text, *a.Remoteness)
	}
	return text
}

// DOT's one escape is \", so it cannot spell an odd number of backslashes before
// a quote or the end. Doubling every such run keeps different names different.
var lastBackslashes = regexp.MustCompile(`(\\+)("|$)`)

func dotID(name string) string {
	return `"` + strings.ReplaceAll(lastBackslashes.ReplaceAllString(kit.Safe(name), "$1$1$2"), `"`, `\"`) + `"`
}

// Graphviz reads escapes such as \N, and HTML's entities, in a label.
var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotLabel(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = labelEscapes.Replace(kit.Safe(games.Excerpt(line, 100)))
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}
