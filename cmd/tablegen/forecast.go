package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func dryRunFlag() cli.Flag {
	return &cli.BoolFlag{Name: "dry-run", Usage: "show the cost in positions, disk, memory and time, and write nothing"}
}

type costJSON struct {
	File         string  `json:"file"`
	Certainty    string  `json:"certainty"`
	Positions    uint64  `json:"positions"`
	Bytes        int64   `json:"bytes"`
	ScratchBytes int64   `json:"scratch_bytes"`
	MemoryBytes  int64   `json:"memory_bytes"`
	Seconds      float64 `json:"seconds"`
	Solver       string  `json:"solver"`
	MayEndEarly  bool    `json:"may_end_early"`
	Exists       bool    `json:"exists"`
	Refusal      *string `json:"refusal"`
}

// forecast prints what the job would cost. That a build would be refused is part of the answer, not an error.
func (j *job) forecast(c *cli.Context) (solve.Cost, error) {
	if err := j.checkFrom(); err != nil {
		return solve.Cost{}, err
	}
	cost, err := solve.Estimate(c.Context, j.game, j.path, j.options)
	if err != nil {
		return cost, err
	}
	cost.Refusal = j.advise(cost.Refusal, time.Now())
	if c.Bool("json") {
		printJSON(c.App.Writer, newCostJSON(j.path, cost))
	} else {
		printCost(c.App.Writer, j.path, cost)
	}
	return cost, nil
}

// certainty says how the number of positions is known.
func certainty(cost solve.Cost) string {
	switch cost.Certainty {
	case solve.Counted:
		return "counted"
	case solve.Estimated:
		return "estimated"
	}
	return "lower bound"
}

func solver(cost solve.Cost) string {
	if cost.Fast {
		return "fast"
	}
	return "general"
}

func newCostJSON(path string, cost solve.Cost) costJSON {
	out := costJSON{
		File: path, Certainty: certainty(cost), Positions: cost.Positions, Bytes: cost.FileBytes,
		ScratchBytes: cost.ScratchBytes, MemoryBytes: cost.MemoryBytes, Seconds: cost.Seconds,
		Solver: solver(cost), MayEndEarly: cost.MayEndEarly, Exists: cost.Exists,
	}
	if cost.Refusal != nil {
		text := cost.Refusal.Error()
		out.Refusal = &text
	}
	return out
}

func printCost(w io.Writer, path string, cost solve.Cost) {
	if cost.Exists {
		fmt.Fprintf(w, "%s is already there: %s, %s\n", kit.Safe(path), positions(cost.Positions), progress.Size(cost.FileBytes))
		return
	}
	fmt.Fprintln(w, kit.Safe(path))
	fmt.Fprintf(w, "  Size:     %s (%s)\n", positions(cost.Positions), certainty(cost))
	fmt.Fprintf(w, "  File:     about %s\n", progress.Size(cost.FileBytes))
	fmt.Fprintf(w, "  Scratch:  about %s beside the file, until it is finished\n", progress.Size(cost.ScratchBytes))
	fmt.Fprintf(w, "  Memory:   about %s\n", progress.Size(cost.MemoryBytes))
	fmt.Fprintf(w, "  Time:     %s, with the %s solver\n", roughly(cost.Seconds), solver(cost))
	switch {
	case cost.MayEndEarly:
		fmt.Fprintln(w, "  These are upper bounds: the build stops early if it proves a period.")
	case cost.Certainty == solve.Unknown:
		fmt.Fprintln(w, "  These are lower bounds, for the positions found so far. There may be many more:\n  only building the game finds them all.")
	case cost.Certainty == solve.Estimated:
		fmt.Fprintln(w, "  This estimate comes from a sample of the game, and may be low.")
	}
	if cost.Refusal != nil {
		fmt.Fprintf(w, "  Refused:  %s\n", strings.ReplaceAll(kit.SafeLines(cost.Refusal.Error()), "\n", "\n            "))
	}
}

func roughly(seconds float64) string {
	const year = 365.25 * 24 * 3600
	switch years := seconds / year; {
	case years >= 1000:
		return "over a thousand years"
	case years >= 2:
		return fmt.Sprintf("roughly %.0f years", years)
	}
	d := time.Duration(seconds * float64(time.Second))
	switch {
	case d < time.Second:
		return "under a second"
	case d < time.Minute:
		d = d.Round(time.Second)
	case d < time.Hour:
		return fmt.Sprintf("roughly %d min", d.Round(time.Minute)/time.Minute)
	}
	return "roughly " + progress.Duration(d)
}

// A planCost adds up the forecasts of a plan's builds.
type planCost struct {
	total                                     solve.Cost
	toBuild, there, refused, unknown, crowded int
	// claimed is the bytes of the tables so far, by folder.
	claimed map[string]int64
}

func (p *planCost) add(path string, cost solve.Cost) {
	switch {
	case cost.Exists:
		p.there++
		return
	case cost.Refusal != nil:
		p.refused++
		return
	case cost.Certainty == solve.Unknown:
		p.unknown++
	}
	p.toBuild++
	// A period may leave next to nothing of a table's bound.
	if folder := filepath.Dir(path); !cost.MayEndEarly {
		if cost.FileBytes+cost.ScratchBytes > cost.FreeBytes-p.claimed[folder] {
			p.crowded++
		} else {
			p.claimed[folder] += cost.FileBytes
		}
	}
	p.total.FileBytes += min(cost.FileBytes, math.MaxInt64-p.total.FileBytes)
	p.total.ScratchBytes = max(p.total.ScratchBytes, cost.ScratchBytes)
	p.total.MemoryBytes = max(p.total.MemoryBytes, cost.MemoryBytes)
	p.total.Seconds += cost.Seconds
}

func (p *planCost) print(w io.Writer) {
	fmt.Fprintf(w, "\n%d to build, %d already there, %d refused\n", p.toBuild, p.there, p.refused)
	fmt.Fprintf(w, "In all: about %s of files, %s of scratch and %s of memory; %s\n",
		progress.Size(p.total.FileBytes), progress.Size(p.total.ScratchBytes), progress.Size(p.total.MemoryBytes), roughly(p.total.Seconds))
	if p.unknown > 0 {
		fmt.Fprintf(w, "For %d of them the figures are only lower bounds.\n", p.unknown)
	}
	if p.crowded > 0 {
		fmt.Fprintf(w, "The disk has room for each, but not for all: %d would be refused in their turn.\n", p.crowded)
	}
}

func forecastAll(c *cli.Context, tasks []task) error {
	sum, code := planCost{claimed: map[string]int64{}}, 0
	for i, t := range tasks {
		j, err := t.prepare(c.Context, nil)
		var cost solve.Cost
		if err == nil {
			if t.awaits(tasks[:i]) && !exists(j.options.From) {
				j.options.From = ""
			}
			cost, err = j.forecast(c)
		}
		if c.Err() != nil {
			return c.Err()
		}
		if err != nil {
			reportFailure(c, t.path, err)
			cost, code = solve.Cost{Refusal: err}, cmp.Or(code, kit.ExitCode(err, exitCode))
		}
		sum.add(t.path, cost)
	}
	if !c.Bool("json") {
		sum.print(c.App.Writer)
	}
	return kit.Silent(code)
}
