package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

const playHelp = "Type a move, or moves, hint, undo or quit."

func playCommand() *cli.Command {
	return &cli.Command{
		Name:        "play",
		Usage:       "play against the table, which plays perfectly",
		UsageText:   "query play TABLE [POSITION] [--side 1|2]",
		Description: playHelp + " NO_COLOR turns colour off.\n\nExample:\n  query play chomp 4x7",
		Flags: tableFlags(append(stateFlags(),
			&cli.StringFlag{Name: "side", Usage: "the `PLAYER` that you are, 1 or 2", DefaultText: "the one to move"})...),
		Action: printing(play),
	}
}

// A match is a game between a person and a table.
type match struct {
	table *tablebase.Table
	out   *render.Printer
	input lineReader
	// echo repeats what was typed, which only a terminal shows by itself.
	echo   bool
	person games.Player
	now    *tablebase.Answer
	// past holds the positions in which either side has moved.
	past []*tablebase.Answer
}

var errQuit = errors.New("quit")

func play(c *cli.Context, out *render.Printer) error {
	q, err := readQuery(c)
	if err != nil {
		return err
	}
	side, err := readPlayer(c, "side")
	if err != nil {
		return err
	}
	return withSelection(c, c.Args().First(), func(sel *tablebase.Selection) error {
		t, a, err := sel.Lookup(q)
		if err != nil {
			return err
		}
		notice(c, a.Notice)
		m := match{table: t, out: out, input: readLines(c.App.Reader, out.Flush), echo: true, person: cmp.Or(side, a.ToMove), now: a}
		if w, ok := c.App.Reader.(io.Writer); ok {
			_, terminal := kit.Terminal(w)
			m.echo = !terminal
		}
		out.Say("You are player %d. %s", m.person, playHelp)
		if err := m.run(); !errors.Is(err, errQuit) {
			return err
		}
		return nil
	})
}

func (m *match) run() error {
	for len(m.now.Moves) > 0 {
		turn := m.personMoves
		if m.now.ToMove != m.person {
			turn = m.tableMoves
		}
		if err := turn(); err != nil {
			return err
		}
	}
	m.draw()
	m.out.Verdict(m.now)
	m.out.Say("%s", map[tablebase.Result]string{
		tablebase.Win: "You win.", tablebase.Draw: "Nobody wins.", tablebase.Loss: "You lose.",
	}[m.prospect(m.now)])
	return nil
}

func (m *match) draw() {
	m.out.Say("")
	m.out.Board(m.table, m.now)
}

// prospect returns the person's result from a position on.
func (m *match) prospect(a *tablebase.Answer) tablebase.Result {
	if a.ToMove == m.person {
		return a.Result
	}
	return [...]tablebase.Result{tablebase.Win, tablebase.Draw, tablebase.Loss}[a.Result.Sign()+1]
}

func (m *match) tableMoves() error {
	best := m.now.Moves[0]
	m.out.Say("Player %d plays %s.", best.Player, tablebase.QuoteMove(best.Label()))
	next, err := m.table.Lookup(best.Next())
	if err != nil {
		return err
	}
	if since := m.advance(next); len(since) > 0 && !slices.ContainsFunc(since, m.personToMove) {
		m.out.Say("Player %d can keep the turn for ever, so the game stops here.", best.Player)
		return errQuit
	}
	return nil
}

func (m *match) personToMove(a *tablebase.Answer) bool { return a.ToMove == m.person }

// advance makes next the position. If that has come before, it says so, and returns the positions from then on.
func (m *match) advance(next *tablebase.Answer) (since []*tablebase.Answer) {
	m.past, m.now = append(m.past, m.now), next
	if !m.table.Cyclic() {
		return nil
	}
	for i, a := range slices.Backward(m.past) {
		if a.Position == next.Position && a.ToMove == next.ToMove {
			m.out.Say("This position repeats. Endless play %s; type quit to stop.", render.Endless(next.Points))
			return m.past[i:]
		}
	}
	return nil
}

// undo goes back to the person's last move, if there is one.
func (m *match) undo() {
	for i, a := range slices.Backward(m.past) {
		if m.personToMove(a) {
			m.past, m.now = m.past[:i], a
			return
		}
	}
	m.out.Say("There is nothing to undo.")
}

// personMoves asks until the position changes.
func (m *match) personMoves() error {
	m.draw()
	for before := m.now; m.now == before; {
		if err := m.out.Prompt(fmt.Sprintf("player %d> ", m.person)); err != nil {
			return err
		}
		line, err := m.input.next()
		if line = strings.TrimSpace(line); m.echo || errors.Is(err, io.EOF) {
			m.out.Fields(line)
		}
		switch {
		case errors.Is(err, io.EOF):
			return errQuit
		case errors.Is(err, errLongLine):
			m.out.Say("That is too long for a move. %s", playHelp)
		case err != nil:
			return kit.Usagef("standard input: %w", err)
		case line != "":
			if err := m.obey(line); err != nil {
				return err
			}
		}
	}
	return nil
}

// obey takes a line as a move if it is one, so that a move may be called "hint".
func (m *match) obey(line string) error {
	next, err := m.table.Lookup(tablebase.Query{Position: string(m.now.Position), ToMove: m.now.ToMove, Points: m.now.Points, After: line})
	switch {
	case err == nil && len(next.Played) > 1:
		m.out.Say("One move at a time, please.")
		return nil
	case err == nil:
		m.judge(next)
		m.advance(next)
		return nil
	case !errors.Is(err, tablebase.ErrIllegal):
		return err
	}
	switch strings.ToLower(line) {
	case "quit", "q", "exit":
		return errQuit
	case "hint", "h":
		m.out.Hint(m.now)
	case "moves", "m":
		m.out.MoveNames(m.now)
	case "help", "?":
		m.out.Say(playHelp)
	case "undo", "u":
		m.undo()
	default:
		m.out.Say("Try again: %v", err)
	}
	return nil
}

// judge says what the person's move, which leaves next, has thrown away.
func (m *match) judge(next *tablebase.Answer) {
	before, after := m.prospect(m.now), m.prospect(next)
	best := tablebase.QuoteMove(m.now.Moves[0].Label())
	switch {
	case after != before:
		m.out.Say("That move threw the %s away: now it is a %s against best play. The best move was %s.", before, after, best)
	case next.FinalMargin != nil && *next.FinalMargin != *m.now.FinalMargin:
		lost := *next.FinalMargin - *m.now.FinalMargin
		m.out.Say("That move cost you %d of the margin. The best move was %s.", max(lost, -lost), best)
	}
}
