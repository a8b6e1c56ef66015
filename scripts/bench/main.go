// Command bench measures one section of docs/performance.md. Run it through
// scripts/bench.sh, which builds the commands into its folder.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A bench is one section's run. The first failure is kept, and later steps do nothing.
type bench struct {
	bin, dir string
	err      error
}

var sections = map[string]func(*bench){
	"general":         (*bench).general,
	"lookup":          (*bench).lookup,
	"process":         (*bench).process,
	"peers":           (*bench).peers,
	"games":           (*bench).games,
	"periods":         (*bench).periods,
	"serve":           (*bench).serve,
	"checkpoint":      (*bench).checkpoint,
	"scale":           (*bench).scale,
	"budget":          (*bench).budget,
	"sweep":           (*bench).sweep,
	"check":           (*bench).check,
	"export":          (*bench).export,
	"chess":           (*bench).chess,
	"chess5":          (*bench).chess5,
	"checkers":        (*bench).checkers,
	"go":              (*bench).goBoards,
	"go-plain":        (*bench).goPlain,
	"scripts":         (*bench).scripts,
	"morris":          (*bench).morris,
	"cluster":         (*bench).cluster,
	"cluster-chess":   (*bench).clusterChess,
	"canonical":       (*bench).canonical,
	"canonical-large": (*bench).canonicalLarge,
	"quotient":        (*bench).quotient,
	"library":         (*bench).library,
	"release":         (*bench).release,
	"release-period":  (*bench).releasePeriod,
	"large":           (*bench).large,
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 || sections[args[0]] == nil {
		return fmt.Errorf("name one section of %v", slices.Sorted(maps.Keys(sections)))
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	b := &bench{bin: filepath.Dir(self)}
	if b.dir, err = os.MkdirTemp(b.bin, "tables"); err != nil {
		return err
	}
	fmt.Printf("\n== %s\n", args[0])
	sections[args[0]](b)
	return errors.Join(b.err, os.RemoveAll(b.dir))
}

// ok notes err, and reports whether all is still well.
func (b *bench) ok(err error) bool {
	if b.err == nil {
		b.err = err
	}
	return b.err == nil
}

// say prints a figure, unless something has failed.
func (b *bench) say(label, format string, args ...any) {
	if b.err == nil {
		fmt.Printf("%-52s %s\n", label, fmt.Sprintf(format, args...))
	}
}

// agree fails the run if a baseline and a table disagree: a time for a wrong answer means nothing.
func (b *bench) agree(what string, baseline, table int64) {
	if baseline != table {
		b.ok(fmt.Errorf("%s: the baseline says %d and the table %d", what, baseline, table))
	}
}

func median(seconds []float64) float64 {
	return slices.Sorted(slices.Values(seconds))[len(seconds)/2]
}

// race runs the contestants in turn for some rounds, so that noise falls on
// all alike, and returns each one's median.
func race(rounds int, contestants ...func() float64) []float64 {
	times := make([][]float64, len(contestants))
	for range rounds {
		for i, run := range contestants {
			times[i] = append(times[i], run())
		}
	}
	medians := make([]float64, len(times))
	for i := range times {
		medians[i] = median(times[i])
	}
	return medians
}
