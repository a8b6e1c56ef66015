package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// A request is a table as a command line or a plan asks for it.
type request struct {
	plan.Build
	// library's first folder takes the table unless it has an output. Its "from" is
	// looked for in base, and then in all of them.
	library []string
	base    string
}

// A job is a request whose game has been made.
type job struct {
	request
	game    games.Game
	path    string
	options solve.Options
}

// prepare makes the game and names its file. It writes nothing.
func (r request) prepare(ctx context.Context, notice func(string)) (*job, error) {
	o, err := options(r.Settings)
	if err != nil {
		return nil, kit.BadInput(err)
	}
	limitHeap(o.Memory)
	j := &job{request: r, options: o, path: r.Settings.Get("output")}
	if j.game, err = makeGame(ctx, r.Spec, games.Args{Params: r.Params, Notice: notice}); err != nil {
		return nil, err
	}
	name, err := solve.FileName(j.game, o.Values)
	if err != nil {
		return nil, err
	}
	if j.path == "" {
		j.path = filepath.Join(r.library[0], name)
	} else if info, err := os.Stat(j.path); err == nil && info.IsDir() || os.IsPathSeparator(j.path[len(j.path)-1]) {
		return nil, kit.Usagef("the output %s is a folder; name a file, or give the folder as --dir", j.path)
	}
	if from, ok := r.Settings.Lookup("from"); ok {
		j.options.From = findTable(from, r.base, r.library)
	}
	return j, nil
}

// makeGame does not wait for a large file or a slow script once ctx is cancelled.
func makeGame(ctx context.Context, spec games.Spec, args games.Args) (games.Game, error) {
	var game games.Game
	done := make(chan error, 1)
	go func() {
		done <- kit.Guard(func() (err error) {
			game, err = spec.Make(args)
			return kit.BadInput(err)
		})
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return game, err
	}
}

// tablePaths lists what a name may mean: a path from base, or a table of the library.
func tablePaths(name, base string, library []string) []string {
	paths := []string{plan.Path(base, name)}
	if name == filepath.Base(name) {
		for _, dir := range library {
			paths = append(paths, filepath.Join(dir, name), filepath.Join(dir, name+".tb"))
		}
	}
	return paths
}

// findTable returns the first of tablePaths that exists, else the first.
func findTable(name, base string, library []string) string {
	paths := tablePaths(name, base, library)
	for _, path := range paths {
		if exists(path) {
			return path
		}
	}
	return paths[0]
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

func (j *job) checkFrom() error {
	if j.options.From != "" && !exists(j.options.From) {
		return kit.Usagef("--from: there is no table %s, nor one of that name in %s", j.options.From, strings.Join(j.library, " or "))
	}
	return nil
}

// A result is a finished build.
type result struct {
	solve.Report
	took time.Duration
}

func (j *job) run(ctx context.Context, meter *progress.Meter) (result, error) {
	if err := j.checkFrom(); err != nil {
		return result{}, err
	}
	defer meter.Done()
	o := j.options
	o.Notice, o.Progress = meter.Notice, show(meter)
	began := time.Now()
	report, err := solve.Build(ctx, j.game, j.path, o)
	return result{report, time.Since(began)}, j.advise(err, began)
}

func show(meter *progress.Meter) func(solve.Progress) {
	return func(p solve.Progress) { meter.Update(progress.Step(p)) }
}

// resumable words an interruption as what to do next, and passes other errors on.
func resumable(err error) error {
	if errors.Is(err, context.Canceled) {
		return kit.WithCode(kit.ExitInterrupted, errors.New("interrupted; the work is kept: run the same command again to resume"))
	}
	return err
}
