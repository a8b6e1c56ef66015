package main

import (
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

func lookupCommand() *cli.Command {
	return &cli.Command{
		Name:  "query",
		Usage: "look positions up in tables of solved games",
		UsageText: "query TABLE [POSITION] [--after MOVES] [--explain] [--line] [--json]\n" +
			"query TABLE --batch [--json]\nquery COMMAND ...",
		Description: "TABLE is a path, a file's name in the library, or a game's name, which the\n" +
			"game's flags can narrow. With no POSITION it is the game's start.\n\"tablegen games GAME\" shows the notation.\n\n" +
			"Examples:\n  query chomp 4x7\n  query kayles 3 11 5 --explain\n  query divisors --n 10 --after '7 10' --line",
		Flags: tableFlags(append(stateFlags(),
			&cli.BoolFlag{Name: "explain", Usage: "show the working"},
			&cli.BoolFlag{Name: "line", Usage: "show best play to the end"},
			&cli.IntFlag{Name: "plies", Usage: "follow --line for at most `N` moves", Value: 10_000},
			limitFlag(),
			&cli.BoolFlag{Name: "batch", Usage: "answer a position a line from standard input"},
			jsonFlag(),
		)...),
		Action: printing(lookup),
	}
}

// stateFlags say what has happened in the game so far.
func stateFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "after", Usage: "play these `MOVES` first; spaces separate them, and quotes hold a name with spaces"},
		&cli.StringFlag{Name: "points", Usage: "the points `A,B` of players 1 and 2 before those moves"},
		&cli.StringFlag{Name: "to-move", Usage: "the `PLAYER` to move before those moves, 1 or 2"},
	}
}

func limitFlag() cli.Flag {
	return &cli.IntFlag{Name: "limit", Usage: "list at most `N` moves", Value: tablebase.DefaultLimit}
}

// maxText bounds the bytes of the positions in a list of moves, unless --limit is
// given, and in a line that is held for JSON.
const maxText = 64 << 20

func readLimit(c *cli.Context) (int, error) {
	switch limit := c.Int("limit"); {
	case limit > tablebase.MaxLimit:
		return 0, kit.Usagef("--limit %d is too large; the most is %d", limit, tablebase.MaxLimit)
	case limit == 0:
		return tablebase.NoMoves, nil
	default:
		return limit, nil
	}
}

// readPlayer returns 0 if the flag is not given.
func readPlayer(c *cli.Context, flag string) (games.Player, error) {
	if !c.IsSet(flag) {
		return 0, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(c.String(flag)))
	if err != nil || n != 1 && n != 2 {
		return 0, kit.Usagef("--%s is 1 or 2, not %q", flag, c.String(flag))
	}
	return games.Player(n), nil
}

// readQuery reads the arguments after the table's name, and stateFlags.
func readQuery(c *cli.Context) (q tablebase.Query, err error) {
	q = tablebase.Query{Position: strings.Join(c.Args().Tail(), " "), After: c.String("after")}
	if c.NArg() > 1 && strings.TrimSpace(q.Position) == "" {
		return q, kit.Usagef("the position is blank; leave it out, or write start, for the game's start")
	}
	if c.IsSet("points") {
		a, b, _ := strings.Cut(c.String("points"), ",")
		q.Points = new([2]int64)
		for i, text := range []string{a, b} {
			if q.Points[i], err = strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
				return q, kit.Usagef("--points takes two whole numbers, player 1's and player 2's, such as 7,3; not %q", c.String("points"))
			}
		}
	}
	q.ToMove, err = readPlayer(c, "to-move")
	return q, err
}

func lookup(c *cli.Context, out *render.Printer) error {
	q, err := readQuery(c)
	if err != nil {
		return err
	}
	if q.Limit, err = readLimit(c); err != nil {
		return err
	}
	if !c.IsSet("limit") {
		q.MaxText = maxText
	}
	if c.Bool("batch") {
		return batch(c, out, q)
	}
	brief := !c.Bool("json") && !c.IsSet("limit")
	if brief && len(q.Position) > 1000 {
		q.Limit = 30 // every move repeats the position, and few are shown
	}
	return withSelection(c, c.Args().First(), func(sel *tablebase.Selection) error {
		t, a, err := sel.Lookup(q)
		if err != nil {
			return err
		}
		notice(c, a.Notice)
		if c.Bool("json") {
			r, err := readExtras(c).report(t, a, q)
			if err != nil {
				return err
			}
			return out.Lookup(r, a)
		}
		out.Answer(t, a, brief)
		if c.Bool("explain") {
			e, err := t.Explain(q)
			if err != nil {
				return err
			}
			out.Explanation(e)
		}
		if c.Bool("line") {
			return printLine(out, t, a, q, c.Int("plies"))
		}
		return nil
	})
}

func printLine(out *render.Printer, t *tablebase.Table, a *tablebase.Answer, q tablebase.Query, plies int) error {
	if err := out.Line(t.Line(q), plies); err != nil {
		return err
	}
	record, err := t.Transcript(a, plies)
	if record != nil {
		out.Transcript(*record)
	}
	return err
}

// extras are what a lookup's JSON holds only on request.
type extras struct {
	explain, line bool
	plies         int
}

func readExtras(c *cli.Context) extras {
	return extras{c.Bool("explain"), c.Bool("line"), c.Int("plies")}
}

type report struct {
	*tablebase.Answer
	Explanation *tablebase.Explanation `json:"explanation,omitzero"`
	*bestPlay
}

// bestPlay is what --line adds.
type bestPlay struct {
	Line          []ply   `json:"line"`
	LineTruncated bool    `json:"line_truncated"`
	Movetext      *string `json:"movetext"`
}

type ply struct {
	Player games.Player `json:"player"`
	tablebase.Move
}

func (x extras) report(t *tablebase.Table, a *tablebase.Answer, q tablebase.Query) (r report, err error) {
	r.Answer = a
	if x.explain {
		if r.Explanation, err = t.Explain(q); err != nil {
			return r, err
		}
	}
	if !x.line {
		return r, nil
	}
	r.bestPlay = &bestPlay{Line: []ply{}}
	if record, err := t.Transcript(a, x.plies); err != nil {
		return r, err
	} else if record != nil {
		r.Movetext = &record.Movetext
	}
	text := 0
	for m, err := range t.Line(q) {
		if err != nil {
			return r, err
		}
		if r.LineTruncated = len(r.Line) == x.plies || text > maxText; r.LineTruncated {
			break
		}
		r.Line, text = append(r.Line, ply{m.Player, m}), text+len(m.To)
	}
	return r, nil
}
