package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games/textfile"
	"github.com/mexbase/mexbase/tablebase"
)

// maxLine bounds a line of input.
const maxLine = 1 << 20

var errLongLine = kit.Usagef("the line is longer than %d bytes; put one position on each line", maxLine)

// A lineReader reads text as people save it, a line at a time.
type lineReader struct{ r *bufio.Reader }

// readLines calls wait before it waits for more input.
func readLines(r io.Reader, wait func() error) lineReader {
	return lineReader{bufio.NewReaderSize(textfile.NewReader(patient{r, wait}), maxLine)}
}

type patient struct {
	io.Reader
	wait func() error
}

func (p patient) Read(b []byte) (int, error) {
	if err := p.wait(); err != nil {
		return 0, err
	}
	return p.Reader.Read(b)
}

// next returns a line without its end, errLongLine for one that it
// skipped, or io.EOF after the last.
func (l lineReader) next() (string, error) {
	line, err := l.r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = l.r.ReadSlice('\n')
		}
		return "", errLongLine
	}
	if errors.Is(err, io.EOF) && len(line) > 0 {
		err = nil
	}
	return strings.TrimSuffix(string(line), "\n"), err
}

// A batchRun answers one line after another.
type batchRun struct {
	c      *cli.Context
	out    *render.Printer
	sel    *tablebase.Selection
	query  tablebase.Query
	json   bool
	extras extras
	list   positionList
	// status is the exit code of the first failure.
	status int
}

func batch(c *cli.Context, out *render.Printer, q tablebase.Query) error {
	b := batchRun{c: c, out: out, query: q, json: c.Bool("json"), extras: readExtras(c)}
	switch {
	case c.NArg() > 1:
		return kit.Usagef("--batch reads its positions from standard input, as in: query TABLE --batch < FILE")
	case !b.json && (b.extras.explain || b.extras.line):
		return kit.Usagef("--explain and --line do not fit on one line of text; add --json, or leave --batch out")
	case !b.json:
		b.query.Limit = 1
	}
	err := withSelection(c, c.Args().First(), func(sel *tablebase.Selection) error {
		b.sel = sel
		// Answers go out before each wait, so that another program can ask and listen in turn.
		lines := readLines(c.App.Reader, out.Flush)
		for number := 1; ; number++ {
			line, err := lines.next()
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case errors.Is(err, errLongLine):
				err = b.fail(number, "", err)
			case err != nil && out.Flush() == nil:
				err = kit.Usagef("standard input: %w", err)
			case err == nil:
				err = b.answer(number, line)
			}
			if err != nil {
				return err
			}
		}
	})
	return cmp.Or(err, out.Flush(), kit.Silent(b.status))
}

// answer returns an error only if the output fails.
func (b *batchRun) answer(number int, line string) error {
	var (
		t *tablebase.Table
		a *tablebase.Answer
	)
	q := b.query
	found, err := b.list.read(line, func(position string) (err error) {
		q.Position = position
		t, a, err = b.sel.Lookup(q)
		return err
	})
	switch {
	case err != nil:
		return b.fail(number, line, err)
	case !found:
		return nil
	case a.Notice != "":
		notice(b.c, fmt.Sprintf("line %d: %s", number, a.Notice))
	}
	if !b.json {
		b.out.Brief(a)
		return nil
	}
	r, err := b.extras.report(t, a, q)
	if err != nil {
		return b.fail(number, line, err)
	}
	return b.out.Lookup(r, a)
}

func (b *batchRun) fail(number int, line string, err error) error {
	code := kit.ExitCode(err, render.ExitCode)
	b.status = cmp.Or(b.status, code)
	text := render.Error(err, b.c.String("dir")).Error()
	if b.json {
		return b.out.JSON(struct {
			Error string `json:"error"`
			Line  int    `json:"line"`
			Exit  int    `json:"exit"`
		}{text, number, code})
	}
	b.out.Fields(strings.TrimSpace(line), "error")
	if err := b.out.Flush(); err != nil {
		return err
	}
	fmt.Fprintf(b.c.App.ErrWriter, "query: line %d: %s\n", number, kit.SafeLines(text))
	return nil
}
