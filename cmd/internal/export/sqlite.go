package export

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/tablebase"
)

// The file is renamed only when whole, so it needs no journal. The indexes are made last, which is quicker.
const (
	sqlSchema = `PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE positions (
  id INTEGER PRIMARY KEY, -- the start is 1
  position TEXT NOT NULL,
  to_move INTEGER NOT NULL,
  result TEXT NOT NULL, -- win, draw or loss for the player to move
  outcome TEXT,
  grundy INTEGER,
  score INTEGER,
  remoteness INTEGER
);
CREATE TABLE moves (
  position_id INTEGER NOT NULL REFERENCES positions,
  move TEXT NOT NULL,
  to_id INTEGER NOT NULL REFERENCES positions,
  result TEXT NOT NULL, -- for the player who makes the move
  best INTEGER NOT NULL
);
CREATE TABLE source (name TEXT NOT NULL, game TEXT NOT NULL, kind TEXT NOT NULL, digest TEXT NOT NULL, strategy INTEGER);`
	sqlIndexes = `CREATE UNIQUE INDEX positions_by_position ON positions (position, to_move);
CREATE INDEX moves_by_position ON moves (position_id);`
)

func writeSQLite(ctx context.Context, g *graph, path string) (err error) {
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	// As a URI, since the driver would cut a plain name at a question mark.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	db.SetMaxOpenConns(1) // the pragmas hold for one connection
	if _, err := db.Exec(sqlSchema); err != nil {
		return err
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err = fillSQLite(ctx, g, tx); err == nil {
		_, err = tx.ExecContext(ctx, sqlIndexes)
	}
	if err != nil {
		_ = tx.Rollback() // the file is thrown away
		return errors.Join(err, ctx.Err())
	}
	return tx.Commit()
}

// An extraColumn is one of moves that only some games have.
type extraColumn struct {
	name  string
	value func(*stop, tablebase.Move) any
}

func extraColumns(g *graph) (columns []extraColumn) {
	if g.scoring() {
		columns = append(columns, extraColumn{"points", func(s *stop, m tablebase.Move) any { return s.gains(m) }})
	}
	if g.again {
		columns = append(columns, extraColumn{"again", func(s *stop, m tablebase.Move) any { return m.After.ToMove == s.ToMove }})
	}
	return columns
}

func fillSQLite(ctx context.Context, g *graph, tx *sql.Tx) error {
	info := g.Table.Info()
	if _, err := tx.Exec("INSERT INTO source VALUES (?, ?, ?, ?, nullif(?, 0))", info.Table, info.Game, info.Kind, info.Digest, g.Strategy); err != nil {
		return err
	}
	extras := extraColumns(g)
	for _, c := range extras {
		if _, err := tx.Exec(fmt.Sprintf("ALTER TABLE moves ADD COLUMN %s INTEGER", c.name)); err != nil {
			return err
		}
	}
	added := render.AddedColumns(g.Table)
	for _, c := range added {
		if _, err := tx.Exec(fmt.Sprintf("ALTER TABLE positions ADD COLUMN %s TEXT", c.Name)); err != nil {
			return err
		}
	}
	addPosition, err := tx.Prepare("INSERT INTO positions VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?, ?" + strings.Repeat(", nullif(?, '')", len(added)) + ")")
	if err != nil {
		return err
	}
	addMove, err := tx.Prepare("INSERT INTO moves VALUES (?, ?, ?, ?, ?" + strings.Repeat(", ?", len(extras)) + ")")
	if err != nil {
		return err
	}
	return g.each(ctx, func(s *stop) error {
		row := []any{s.id + 1, s.Position, s.ToMove, s.Result, s.Outcome, s.Grundy, s.Score, s.Remoteness}
		for _, c := range added {
			row = append(row, c.Cell(&tablebase.Value{Infinite: s.Infinite, Canonical: s.Canonical}))
		}
		if _, err := addPosition.Exec(row...); err != nil {
			return err
		}
		for _, m := range s.Moves {
			row := []any{s.id + 1, m.Name, g.target(m) + 1, m.Result, m.Best}
			for _, c := range extras {
				row = append(row, c.value(s, m))
			}
			if _, err := addMove.Exec(row...); err != nil {
				return err
			}
		}
		return nil
	})
}
