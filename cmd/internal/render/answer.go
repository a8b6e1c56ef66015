package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// Board writes the position of an answer: its name, its drawing and its points.
func (p *Printer) Board(t *tablebase.Table, a *tablebase.Answer) {
	game := a.Game
	if g, err := t.Game(); err == nil {
		if game = cmp.Or(g.Rules().Declared.Name, game); g.Rules().Kind == games.Misere {
			game = "misère " + game
		}
	}
	p.line(p.paint(bold, kit.Safe(game+" "+short(a.Position))) + "  " + p.paint(faint, kit.Safe("("+a.Table+")")))
	p.line("")
	if d, ok := t.Draw(a.Position); ok {
		p.Drawing(d)
	}
	if a.Points != nil && *a.Points != [2]int64{} {
		p.Say("Points so far: player 1 has %d, player 2 has %d.", a.Points[0], a.Points[1])
	}
	if len(a.Moves) == 0 && !a.MovesTruncated {
		p.endPoints("", a.Score, a.ToMove)
	}
}

// endPoints tells of the points that an end position brings, which no move has scored.
func (p *Printer) endPoints(indent string, score *int64, toMove games.Player) {
	if score == nil || *score == 0 {
		return
	}
	if *score < 0 {
		toMove = toMove.Other()
	}
	p.line(fmt.Sprintf("%sThe end position adds %s for player %d.", indent, count(max(*score, -*score), "point"), toMove))
}

// Answer writes a lookup. With brief set it shows only the first few of many moves.
func (p *Printer) Answer(t *tablebase.Table, a *tablebase.Answer, brief bool) {
	p.Board(t, a)
	p.Verdict(a)
	if values := values(a); values != "" {
		p.Say("%s.", values)
	}
	shown := len(a.Moves)
	// Those who write SAN expect every move ranked, and have few.
	if brief && shown > 0 && a.Moves[0].SAN == nil {
		shown = fewMoves(a.Moves)
	}
	if shown > 0 {
		p.line("")
		p.Moves(a.Moves[:shown])
	}
	if rest := a.Moves[shown:]; a.MovesTruncated {
		p.line(p.paint(faint, "  ... and more moves; --limit N shows N of them"))
	} else if len(rest) > 0 {
		all := ""
		if rest[0].Result == rest[len(rest)-1].Result {
			all = ", each a " + string(rest[0].Result)
		}
		p.line(p.paint(faint, fmt.Sprintf("  ... and %d more%s; --limit %d shows every move", len(rest), all, len(a.Moves))))
	}
}

// fewMoves returns how many moves a person wants to see: all of a few, and of
// many the first ten, or the winning ones if those are more.
func fewMoves(moves []tablebase.Move) int {
	const few, slack, most = 10, 2, 24
	n := min(few, len(moves))
	for n < min(most, len(moves)) && moves[n].Result == tablebase.Win && moves[n].After.Points == nil {
		n++
	}
	if n+slack >= len(moves) {
		return len(moves)
	}
	return n
}

// Moves writes a table of moves.
func (p *Printer) Moves(moves []tablebase.Move) {
	rows := make([][]cell, len(moves))
	for i, m := range moves {
		best := ""
		if m.Best && (m.Result != tablebase.Loss || m.After.Remoteness != nil || m.After.Score != nil) {
			best = "best"
		}
		value := shortValue(tablebase.GameValue{Grundy: m.After.Grundy, Infinite: m.After.Infinite, Canonical: m.After.Canonical})
		rows[i] = []cell{sanCell(m), {moveName(m.Name), bold}, {leaves(m), plain}, {value, plain}, {moveResult(m), resultInk(m.Result)}, {best, bold}}
	}
	p.table([]string{"san", "move", "leaves", "value", "result", ""}, rows)
}

// GameValue spells a value in a sum, whichever kind it is, or returns "" if there is none.
func GameValue(w tablebase.GameValue) string {
	switch {
	case w.Infinite != nil:
		return w.Infinite.String()
	case w.Grundy != nil:
		return fmt.Sprintf("*%d", *w.Grundy)
	case w.Canonical != nil:
		return w.Canonical.Value
	}
	return ""
}

func shortValue(w tablebase.GameValue) string { return short(GameValue(w)) }

func moveName(name string) string { return tablebase.QuoteMove(short(name)) }

func sanCell(m tablebase.Move) cell {
	if m.SAN == nil {
		return cell{}
	}
	return cell{*m.SAN, bold}
}

func leaves(m tablebase.Move) string {
	if m.Name == string(m.To) {
		return ""
	}
	return short(m.To)
}

func moveResult(m tablebase.Move) string {
	text := string(m.Result)
	if m.Margin != 0 {
		text += fmt.Sprintf(" by %d", max(m.Margin, -m.Margin))
	}
	if m.After.Remoteness != nil {
		text += fmt.Sprintf(" in %d", *m.After.Remoteness+1)
	}
	if m.After.ToMove == m.Player {
		text += ", moves again"
	}
	return text
}

func values(a *tablebase.Answer) string {
	phrases := a.Phrases()
	if a.Outcome != "" {
		phrases = slices.Insert(phrases, 0, string(a.Outcome)+"-position")
	} else if a.Score == nil {
		phrases = slices.Insert(phrases, 0, "Minimax value "+[...]string{"-1", "0", "+1"}[a.Minimax+1])
	}
	return strings.Join(phrases, ", ")
}

// Verdict writes the sentence on who wins.
func (p *Printer) Verdict(a *tablebase.Answer) {
	p.line(p.paint(bold, kit.Wrap("", kit.Safe(Verdict(a)))))
}

// Verdict returns one sentence on who wins and how. Names in it are as they
// came, and not yet safe for a terminal.
func Verdict(a *tablebase.Answer) string {
	if gloss := a.Gloss(); gloss != "" {
		// The game's own words may count a move by each side as one.
		return gloss + " " + verdict(a, "ply", "plies")
	}
	return verdict(a, "move", "moves")
}

func verdict(a *tablebase.Answer, one, many string) string {
	margin := ""
	if a.FinalMargin != nil && *a.FinalMargin != 0 {
		margin = " by " + count(max(*a.FinalMargin, -*a.FinalMargin), "point")
	}
	if len(a.Moves) == 0 && !a.MovesTruncated {
		if a.Result == tablebase.Draw {
			return "The game is over, and it is a draw."
		}
		return fmt.Sprintf("The game is over: player %d has won%s.", winner(a), margin)
	}
	if a.Remoteness != nil {
		if *a.Remoteness == 1 {
			many = one
		}
		margin += fmt.Sprintf(" in %d %s", *a.Remoteness, many)
	}
	verb := map[tablebase.Result]string{tablebase.Win: "wins", tablebase.Draw: "draws", tablebase.Loss: "loses"}[a.Result]
	text := fmt.Sprintf("Player %d, to move, %s%s", a.ToMove, verb, margin)
	switch {
	case a.Result == tablebase.Loss && (a.Score == nil || len(a.Moves) == 0):
		return text + " against best play."
	case a.Result == tablebase.Loss:
		return text + " at best: play " + bestMoves(a.Moves) + "."
	case len(a.Moves) == 0:
		return text + "."
	default:
		return text + ": play " + bestMoves(a.Moves) + "."
	}
}

func winner(a *tablebase.Answer) games.Player {
	if a.Minimax > 0 {
		return 1
	}
	return 2
}

// bestMoves names the best moves, or the first of them if they are many.
func bestMoves(moves []tablebase.Move) string {
	const most = 3
	var names []string
	for _, m := range moves[:min(len(moves), most+1)] {
		if m.Best {
			names = append(names, moveName(m.Label()))
		}
	}
	switch last := len(names) - 1; last {
	case 0:
		return names[0]
	case most:
		return names[0] + " or another best move"
	default:
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
}

// Brief writes an answer as one line of fields with tabs between them: the
// position, the result, the values and the best move.
func (p *Printer) Brief(a *tablebase.Answer) {
	best := ""
	if len(a.Moves) > 0 {
		best = "best move " + tablebase.QuoteMove(a.Moves[0].Name)
	}
	p.Fields(string(a.Position), string(a.Result), values(a), best)
}

// Fields writes one line with tabs between its fields.
func (p *Printer) Fields(fields ...string) {
	for i, field := range fields {
		fields[i] = kit.Safe(field)
	}
	fmt.Fprintln(p.w, strings.Join(fields, "\t"))
}

// Explanation writes the working behind an answer.
func (p *Printer) Explanation(e *tablebase.Explanation) {
	for _, step := range e.Steps {
		p.line("")
		if len(step.Rows) == 0 {
			p.Say("%s %s", step.Text, step.Conclusion)
			continue
		}
		p.Say("%s", step.Text)
		p.line("")
		rows := make([][]cell, len(step.Rows))
		for i, row := range step.Rows {
			rows[i] = cells(plain, row...)
		}
		p.table(step.Columns, rows)
		if step.Truncated {
			p.line(p.paint(faint, "  (some rows are left out)"))
		}
		p.line("")
		p.Say("%s", step.Conclusion)
	}
}

// Hint writes who wins, and names a best move even in a lost position.
func (p *Printer) Hint(a *tablebase.Answer) {
	p.Verdict(a)
	switch {
	case a.Result != tablebase.Loss || a.Score != nil:
	case a.Remoteness != nil:
		p.Say("You hold out longest with %s.", bestMoves(a.Moves))
	default:
		p.Say("Every move loses; %s is as good as any.", moveName(a.Moves[0].Name))
	}
}

// MoveNames lists the legal moves by name, which gives nothing away.
func (p *Printer) MoveNames(a *tablebase.Answer) {
	const most = 100
	names := make([]string, len(a.Moves))
	for i, m := range a.Moves {
		names[i] = moveName(m.Label())
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	if len(names) > most || a.MovesTruncated {
		names = append(names[:min(len(names), most)], "and more")
	}
	p.Say("%s", strings.Join(names, " "))
}
