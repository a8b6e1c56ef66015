package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

func number(n uint64) string { return humanize.Comma(int64(n)) }

// gameWithFlags cuts each word to at most most characters.
func gameWithFlags(r games.Rules, most int) string {
	words := append([]string{r.Game}, kit.FlagWords(slices.Concat(r.Params, r.Extent))...)
	for i, word := range words {
		words[i] = games.Excerpt(word, most)
	}
	return kit.Command(words...)
}

// Info writes the facts of one table.
func (p *Printer) Info(info tablebase.Info) {
	var rows [][]cell
	fact := func(name, format string, args ...any) {
		rows = append(rows, []cell{{name, faint}, {fmt.Sprintf(format, args...), plain}})
	}
	fact("game", "%s", gameWithFlags(info.Rules, 200))
	for _, f := range declaredFacts(info.Rules.Declared) {
		fact(f[0], "%s", f[1])
	}
	fact("kind", "%s", map[games.Kind]string{
		games.Normal: "impartial, normal play", games.Misere: "impartial, misère play", games.Poisoned: "impartial, with a poisoned last move",
		games.WinDrawLoss: "win, draw or loss", games.Scoring: "scoring",
	}[info.Kind])
	if info.Rules.Text != "" {
		fact("rules", "%s of stored text, which --rules prints", count(strings.Count(strings.TrimRight(info.Rules.Text, "\n"), "\n")+1, "line"))
	}
	fact("start", "%s", short(info.Start))
	fact("positions", "%s (%s index)", number(info.Positions), info.Index)
	fact("results", "%s won, %s lost and %s drawn for the player to move", number(info.Counts.Win), number(info.Counts.Loss), number(info.Counts.Draw))
	if info.Kind == games.Scoring && !slices.Contains(info.Values, games.Remoteness.String()) {
		fact("", "by the sign of the stored score, which leaves out the points so far")
	}
	fact("values", "%s", strings.Join(info.Values, ", "))
	if l := info.Largest; l != nil && l.Position != "" {
		fact("largest", "*%d, first at %s", l.Grundy, short(l.Position))
	} else if l != nil {
		fact("largest", "*%d", l.Grundy)
	}
	switch period := info.Period; {
	case period != nil && info.SearchedTo != nil:
		fact("period", "%d, with preperiod %d; proved by the heaps 0 to %d", period.Period, period.Preperiod, *info.SearchedTo)
	case period != nil:
		fact("period", "%d, with preperiod %d; proved", period.Period, period.Preperiod)
	case info.SearchedTo != nil:
		fact("period", "none proved by the heaps 0 to %d", *info.SearchedTo)
	}
	fact("file", "%s, format version %d", humanize.IBytes(uint64(info.Bytes)), info.FormatVersion)
	fact("digest", "%s", info.Digest)
	p.line(p.paint(bold, kit.Safe(info.Table)))
	p.table(nil, rows)
	if info.Quotient != nil {
		p.quotient(info.Quotient)
	}
	if len(info.Groups) > 0 {
		p.line("")
		p.groups(info.Groups)
	}
}

func (p *Printer) groups(groups []tablebase.Group) {
	longest := func(remoteness *uint64) string {
		if remoteness == nil {
			return "-"
		}
		return number(*remoteness)
	}
	rows := make([][]cell, len(groups))
	for i, g := range groups {
		rows[i] = cells(plain, g.Name, number(g.Positions), number(g.Counts.Win), number(g.Counts.Draw), number(g.Counts.Loss),
			longest(g.LongestWin), longest(g.LongestLoss))
	}
	p.table([]string{"group", "positions", "won", "drawn", "lost", "longest win", "longest loss"}, rows)
}

// declaredFacts returns the name and the text of each line on what a game declares.
func declaredFacts(d games.Declaration) (facts [][2]string) {
	add := func(name, text string, applies bool) {
		for line := range strings.SplitSeq(kit.Wrap("", text), "\n") {
			if applies {
				facts, name = append(facts, [2]string{name, line}), ""
			}
		}
	}
	add("name", d.Name, d.Name != "")
	add("about", d.About, d.About != "")
	add("symmetry", string(d.Symmetry)+"; a position and its images count once", d.Symmetry != "")
	add("parts", "only single parts count; type a sum as a + b", d.Parts)
	return facts
}

// Library writes a line for each table.
func (p *Printer) Library(infos []tablebase.Info) {
	if len(infos) == 0 {
		return
	}
	rows := make([][]cell, len(infos))
	for i, info := range infos {
		rows[i] = cells(plain, info.Table, gameWithFlags(info.Rules, 20), number(info.Positions), humanize.IBytes(uint64(info.Bytes)), strings.Join(info.Values, ","))
	}
	p.table([]string{"table", "game", "positions", "size", "values"}, rows)
}

// Text writes stored text as it is, but for control codes.
func (p *Printer) Text(text string) { fmt.Fprintln(p.w, kit.SafeLines(strings.TrimSuffix(text, "\n"))) }
