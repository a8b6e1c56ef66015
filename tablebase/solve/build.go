package solve

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A Report describes a finished table.
type Report struct {
	Positions uint64
	Bytes     int64
	Digest    string
	// Resumed counts the positions that were found or solved before this run.
	Resumed uint64
	// Existed means that the table was there already, and nothing was done.
	Existed bool
}

// Build solves g and writes its table to path, whose folder it creates.
//
// If that table is there already, Build does nothing. Otherwise the file at
// path is untouched until the new one is whole. After a failure, or when ctx is
// done, the work so far stays in path+".partial", and the same call goes on from it.
// A failed Build does not wait for a call to g.Moves that is under way.
func Build(ctx context.Context, g games.Game, path string, o Options) (Report, error) {
	r, err := o.request(g, path)
	if err != nil {
		return Report{}, err
	}
	defer r.Close()
	if report, err := existing(ctx, r, o.Force); report.Existed || err != nil {
		if report.Existed {
			r.Sweep()
		}
		return report, err
	}
	if err := openFrom(r, o.From); err != nil {
		return Report{}, err
	}
	if err := admit(ctx, r); err != nil {
		return Report{}, err
	}
	unlock, err := Reserve(path, 0)
	if err != nil {
		return Report{}, err
	}
	defer unlock()
	// Another build may have finished since the first look.
	if report, err := existing(ctx, r, o.Force); report.Existed || err != nil {
		return report, err
	}
	resumed, err := r.Run(ctx, engine.For(r).Begin)
	if err != nil {
		return Report{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return Report{}, err
	}
	return Report{Positions: r.Header.Positions, Bytes: info.Size(), Digest: r.Header.Digest, Resumed: resumed}, nil
}

// Reserve is for a program that brings a table to path by other means than
// Build, such as a download. It creates the folder, and keeps builds and other
// such programs off that path until release is called. It fails with ErrLocked,
// or with ErrNoSpace if the disk has no room for so many more bytes.
func Reserve(path string, bytes int64) (release func(), err error) { return work.Reserve(path, bytes) }

// openFrom opens the table to grow from, if there is one, and checks that it will serve.
func openFrom(r *work.Request, path string) (err error) {
	if path == "" {
		return nil
	}
	rules, e := r.Header.Rules, engine.For(r)
	if !e.Grows(r.Shape) {
		return fault.Errorf(ErrOptions, "a table of %s cannot be grown from another; leave out --from", rules.Game)
	}
	if r.From, _, err = index.OpenFile(path); errors.Is(err, fs.ErrNotExist) {
		return fault.Errorf(ErrOptions, "there is no table %s to grow from", path)
	} else if err != nil {
		return err
	}
	old := r.From.Header()
	if !old.Rules.SameGame(rules) {
		return fault.Errorf(ErrOptions, "%s has other rules; --from needs a smaller table of the same game", path)
	}
	return e.CheckFrom(r, &old, path)
}

// checkedBytes is the largest table that is read through before it counts as already there.
const checkedBytes = 256 << 20

// existing reports on the file at the path: nothing if the build may go ahead.
func existing(ctx context.Context, r *work.Request, force bool) (Report, error) {
	info, err := os.Stat(r.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Report{}, nil
	case err != nil:
		return Report{}, err
	case !info.Mode().IsRegular():
		return Report{}, fault.Errorf(ErrOptions, "%s is not a regular file; name a file for the table, such as %s", r.Path, filepath.Join("data", "my.tb"))
	case force:
		return Report{}, nil
	}
	f, _, err := index.OpenFile(r.Path)
	if fault.IsDamage(err) {
		return Report{}, fault.Errorf(ErrExists, "%s exists and is not a readable table; replace it with --force, or choose another file with -o", r.Path)
	} else if err != nil {
		return Report{}, err
	}
	defer f.Close()
	h := f.Header()
	if !h.Rules.Equal(r.Header.Rules) || h.Values != r.Header.Values {
		return Report{}, fault.Errorf(ErrExists, "%s holds another table; replace it with --force, or choose another file with -o", r.Path)
	}
	if f.Size() <= checkedBytes {
		var damage *store.DamagedError
		if err := f.CheckSums(ctx); errors.As(err, &damage) {
			return Report{}, fault.Errorf(ErrExists, "%s %s; replace it with --force", r.Path, damage.Reason)
		} else if err != nil {
			return Report{}, err
		}
	}
	return Report{Positions: h.Positions, Bytes: f.Size(), Digest: h.Digest, Resumed: h.Positions, Existed: true}, nil
}
