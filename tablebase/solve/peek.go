package solve

import (
	"context"
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/engine"
	"github.com/mexbase/mexbase/tablebase/internal/lend"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Peek solves g as Build does, but writes no table: it lends use one that lasts
// for the call, and whose size is 0. A small game never touches the disk. A larger
// one has scratch files whose names begin with path, which must be the caller's
// alone and in a folder that exists. None outlives the call.
func Peek(ctx context.Context, g games.Game, path string, o Options, use func(*tablebase.Table) error) error {
	r, err := o.request(g, path)
	if err != nil {
		return err
	}
	defer r.Close()
	if err := openFrom(r, o.From); err != nil {
		return err
	}
	if err := admit(ctx, r); err != nil {
		return err
	}
	r.Lend = func(f *store.File) error {
		return errors.Join(use(lend.Table(f, r.Kind, g).(*tablebase.Table)), f.Close())
	}
	_, err = r.Run(ctx, engine.For(r).Begin)
	return err
}
