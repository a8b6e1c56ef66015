// Package export writes the part of a table that play reaches as a file for other
// programs: a page that plays the game, a SQLite database or a Graphviz graph.
//
// The game is walked twice. The first walk numbers the positions and holds them
// to the format's limits; only the second writes.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// A Format is a kind of file, with the most that it may hold.
type Format struct {
	Extension        string
	Positions, Moves int
	// board means that positions are drawn, and clicks on them followed.
	board bool
	write func(ctx context.Context, g *graph, path string) error
}

// Formats returns every format.
func Formats() []Format {
	return []Format{
		{Extension: ".html", Positions: 1_000_000, Moves: 5_000_000, board: true, write: buffered(writeHTML)},
		{Extension: ".sqlite", Positions: 5_000_000, Moves: 20_000_000, write: writeSQLite},
		{Extension: ".dot", Positions: 20_000, Moves: 200_000, write: buffered(writeDOT)},
	}
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, bool) {
	for _, f := range Formats() {
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			return f, true
		}
	}
	return Format{}, false
}

// A Request says what to export.
type Request struct {
	Table *tablebase.Table
	// Start is where play begins; empty means the table's start.
	Start string
	// Strategy, unless 0, is the player of whose moves only one best is kept.
	Strategy games.Player
	// About holds paragraphs on the rules, for a page.
	About []string
	// Progress is told how many positions a phase has done, and of how many if that is known.
	Progress func(phase string, done, total int)
}

// A Size counts what an export holds.
type Size struct {
	Positions, Moves int
	Bytes            int64
}

// Write exports to path, which is untouched until the new file is whole.
func (f Format) Write(ctx context.Context, r Request, path string) (Size, error) {
	// The table's size is only a guess at what play reaches, but walking that many would take long.
	if held := r.Table.Info().Positions; r.Start == "" && r.Strategy == 0 && held > uint64(f.Positions) {
		return Size{}, f.tooLarge(r, fmt.Sprintf("%s holds %s positions", r.Table.Name(), humanize.Comma(int64(held))))
	}
	scratch := fmt.Sprintf("%s.partial-%d", path, os.Getpid())
	file, err := os.Create(scratch)
	if err != nil {
		return Size{}, fmt.Errorf("cannot write %s: %w; give -o a file in a folder that you can write to", path, errors.Unwrap(err))
	}
	defer os.Remove(scratch)
	g, err := walk(ctx, f, r)
	if err != nil {
		return Size{}, errors.Join(err, file.Close())
	}
	if err = cmp.Or(f.write(ctx, g, scratch), ctx.Err()); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return Size{}, fmt.Errorf("%s was not written: %w; check that its disk has room", path, err)
	}
	info, err := os.Stat(scratch)
	if err != nil {
		return Size{}, err
	}
	return Size{len(g.nodes), g.moves, info.Size()}, os.Rename(scratch, path)
}

func (f Format) tooLarge(r Request, fact string) error {
	remedy := "keep one player's best moves with --strategy 1 or --strategy 2, or begin later with --start"
	if r.Strategy != 0 {
		remedy = "that is so even with --strategy, so begin later with --start"
	}
	return fmt.Errorf("%s, and a %s file takes at most %s positions and %s moves; %s",
		fact, f.Extension, humanize.Comma(int64(f.Positions)), humanize.Comma(int64(f.Moves)), remedy)
}

// buffered opens the file for a format that is one stream. A failed write shows in the flush.
func buffered(write func(context.Context, *graph, *bufio.Writer) error) func(context.Context, *graph, string) error {
	return func(ctx context.Context, g *graph, path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		w := bufio.NewWriter(file)
		if err = write(ctx, g, w); err == nil {
			err = w.Flush()
		}
		return errors.Join(err, file.Close())
	}
}
