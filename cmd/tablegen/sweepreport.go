package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// A sweepReport prints rows as they come, and tells of the failures.
type sweepReport struct {
	out          *render.Printer
	spec         games.Spec
	format       string
	meter        *progress.Meter
	rows, failed int
	// columns are those of the CSV, which its first row settles.
	columns []string
	// lastFailure is not told twice running, since a mistake in a flag fails every build alike.
	lastFailure string
	// onlyFlags counts the failures that were mistakes in the flags.
	onlyFlags int
}

// A sweepField is a column with its value in one row, which is null where it does not apply.
type sweepField struct {
	name string
	json json.RawMessage
}

func field[T string | games.Position | tablebase.Result | tablebase.Outcome | *uint64 | *int64 | json.Number | *tablebase.Infinite | *tablebase.Canonical](name string, value T) sweepField {
	text, _ := json.Marshal(value) // none of these can fail
	return sweepField{name, text}
}

func (s *sweepReport) fields(r *sweepRow) (fields []sweepField) {
	for _, p := range r.Swept {
		if f, _ := s.spec.Flag(p.Name); f.Type == games.IntFlag {
			fields = append(fields, field(p.Name, json.Number(strings.TrimSpace(p.Value))))
		} else {
			fields = append(fields, field(p.Name, p.Value))
		}
	}
	if r.err != nil {
		return append(fields, field("error", r.err.Error()))
	}
	v := r.start
	fields = append(fields, field("start", v.Position), field("result", v.Result), field("outcome", v.Outcome),
		field("grundy", v.Grundy), field("score", v.Score), field("remoteness", v.Remoteness),
		field("period", v.Period), field("preperiod", v.Preperiod), field("positions", &r.positions))
	if s.format == "csv" {
		return append(fields, r.added...)
	}
	return append(fields, field("infinite_grundy", v.Infinite), field("canonical", v.Canonical))
}

func (s *sweepReport) add(r *sweepRow) (err error) {
	failure := r.err
	switch {
	case s.format == "jsonl":
		err = s.jsonLine(s.fields(r))
	case r.err != nil:
	case s.format == "csv":
		s.csvRow(s.fields(r))
	case r.start.Grundy != nil:
		s.out.Term(r.Numbers[0], int64(*r.start.Grundy))
	case r.start.Score != nil:
		s.out.Term(r.Numbers[0], *r.start.Score)
	case r.start.Infinite != nil:
		failure = fmt.Errorf("its Grundy value is %v, and a b-file takes only numbers; use --format csv", r.start.Infinite)
	default:
		return kit.Usagef("a b-file lists Grundy values or scores, and this game has neither; use --format csv")
	}
	if failure == nil {
		s.rows++
	} else {
		s.fail(r, failure)
	}
	if err = cmp.Or(err, s.out.Flush()); errors.Is(err, syscall.EPIPE) {
		return kit.Silent(kit.ExitFailed) // the reader has had enough
	}
	return err
}

func (s *sweepReport) jsonLine(fields []sweepField) error {
	var members []byte
	for _, f := range fields {
		members = fmt.Appendf(members, ",%q:%s", f.name, f.json)
	}
	return s.out.JSON(json.RawMessage("{" + string(members[1:]) + "}"))
}

func (s *sweepReport) csvRow(fields []sweepField) {
	if s.columns == nil {
		for _, f := range fields {
			s.columns = append(s.columns, f.name)
		}
		s.out.CSVRow(s.columns...)
	}
	cells := make([]string, len(s.columns))
	for _, f := range fields {
		// A string comes out of its quotes, and null leaves the cell empty.
		if i := slices.Index(s.columns, f.name); i >= 0 && json.Unmarshal(f.json, &cells[i]) != nil {
			cells[i] = string(f.json)
		}
	}
	s.out.CSVRow(cells...)
}

func (s *sweepReport) fail(r *sweepRow, err error) {
	if s.failed++; kit.ExitCode(err, exitCode) == kit.ExitUsage {
		s.onlyFlags++
	}
	if text := err.Error(); text != s.lastFailure {
		s.lastFailure = text
		s.meter.Notice(fmt.Sprintf("tablegen: %s: %s", kit.Command(append([]string{s.spec.Name}, kit.FlagWords(r.Swept)...)...), text))
	}
}

// end is bad usage if the flags made no game at all.
func (s *sweepReport) end() error {
	if s.failed == 0 {
		return nil
	}
	err := fmt.Errorf("%d of %s failed", s.failed, counted(uint64(s.failed+s.rows), "build"))
	if s.rows == 0 && s.onlyFlags == s.failed {
		return kit.WithCode(kit.ExitUsage, err)
	}
	return err
}
